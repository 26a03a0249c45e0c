"""Set-ups and events as plain JSON values, driven by their type annotations."""

import dataclasses
from collections.abc import Sequence
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

from companion.games.rules import Refused, Rules, Seat
from companion.games.words import folded, quoted

# How seats are written: by name in files, and by number in storage, where players get renamed.
Seats = Sequence[str | int]
_PLAIN = {bool: "true or false", int: "a whole number", str: "text"}


@cache
def _fields(kind: type) -> dict[str, tuple[Any, Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: (hints[field.name], field.default) for field in dataclasses.fields(kind)}


@cache
def _shape(kind: Any) -> tuple[str, Any]:
    if kind == Seat:
        return "seat", kind
    if get_origin(kind) is tuple:
        return "list", get_args(kind)[0]
    if NoneType in get_args(kind):
        return "optional", get_args(kind)[0]
    if hasattr(kind, "parse"):
        return "words", kind
    if dataclasses.is_dataclass(kind):
        return "record", kind
    return "choice" if issubclass(kind, Enum) else "plain", kind


def encode(value: Any, kind: Any, seats: Seats) -> Any:
    shape, inner = _shape(kind)
    match shape:
        case "seat":
            if value not in range(len(seats)):
                raise Refused(f"There is no seat {quoted(value)} at this table.")
            return seats[value]
        case "list":
            return [encode(item, inner, seats) for item in value]
        case "optional":
            return None if value is None else encode(value, inner, seats)
        case "record":
            # Only empty defaults are left out, so no stored game depends on a default's value.
            return {
                name: encode(getattr(value, name), hint, seats)
                for name, (hint, default) in _fields(kind).items()
                if hint == Seat or default or getattr(value, name) != default
            }
        case "words" | "choice":
            return str(value)
    return value


def decode(data: Any, kind: Any, seats: Seats, field: str) -> Any:
    shape, inner = _shape(kind)
    match shape:
        case "seat":
            if type(data) is type(seats[0]) and data in seats:
                return seats.index(data)
            if isinstance(data, str) and isinstance(seats[0], str):  # as typed by hand
                for seat, name in enumerate(seats):
                    if folded(str(name)) == folded(data):
                        return seat
            wanted = "one of the players"
        case "list":
            if isinstance(data, list):
                return tuple(decode(item, inner, seats, field) for item in data)
            wanted = "a list"
        case "optional":
            return None if data is None else decode(data, inner, seats, field)
        case "record":
            if isinstance(data, dict):
                return _decode_record(data, kind, seats)
            wanted = "an object"
        case "words":
            if isinstance(data, str):
                return kind.parse(data)
            wanted = "text"
        case "choice":
            if isinstance(data, str) and data.upper() in kind.__members__:
                return kind[data.upper()]
            wanted = f"one of {', '.join(kind)}"
        case _:
            if type(data) is kind:
                return data
            wanted = _PLAIN[kind]
    raise Refused(f'"{field}" must be {wanted}, not {quoted(data)}.')


def _decode_record(data: dict[str, Any], kind: type, seats: Seats) -> Any:
    fields = _fields(kind)
    for name in data:
        if name not in fields:
            raise Refused(f"The field {quoted(name)} is not known.")
    for name, (_, default) in fields.items():
        if name not in data and default is dataclasses.MISSING:
            raise Refused(f'"{name}" is missing.')
    return kind(**{name: decode(data[name], fields[name][0], seats, name) for name in data})


def encode_event(rules: Rules[Any, Any, Any], event: Any, seats: Seats) -> dict[str, Any]:
    for name, kind in rules.events.items():
        if type(event) is kind:
            return {"type": name, **encode(event, kind, seats)}
    raise Refused(f"{type(event).__name__} is not an event of {rules.title}.")


def decode_event(rules: Rules[Any, Any, Any], data: dict[str, Any], seats: Seats) -> Any:
    fields = dict(data)
    name = fields.pop("type", None)
    if not isinstance(name, str) or name not in rules.events:
        raise Refused(f"{rules.title} has no event of type {quoted(name)}.")
    return _decode_record(fields, rules.events[name], seats)
