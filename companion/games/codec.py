"""Dataclasses as plain JSON values, driven by their type annotations."""

import dataclasses
from base64 import b64decode, b64encode
from collections.abc import Sequence
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

from companion.games.messages import Message
from companion.games.rules import AnyRules, Refused, Seat
from companion.games.words import folded, quoted

# How seats are written: by name in files, and by number in storage, where players get renamed.
Seats = Sequence[str | int]
_WANTED = {
    bool: Message("true or false"),
    int: Message("a whole number"),
    float: Message("a number"),
    str: Message("text"),
    list: Message("a list"),
    dict: Message("an object"),
}


@cache
def fields_of(kind: Any) -> dict[str, tuple[Any, Any]]:
    """Each field's type and default."""
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: (hints[field.name], _default(field)) for field in dataclasses.fields(kind)}


def _default(field: dataclasses.Field[Any]) -> Any:
    make = field.default_factory
    return field.default if make is dataclasses.MISSING else make()


@cache
def _shape(kind: Any) -> tuple[str, Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if kind == Seat:
        return "seat", kind
    if origin is tuple and ... not in parts:
        return "row", parts
    if origin in (tuple, list, set, frozenset):
        return "list", parts[0]
    if origin is dict:
        return "pairs", tuple[parts[0], parts[1]]  # type: ignore[valid-type]
    if NoneType in parts:
        return "optional", parts[0]
    if kind is bytes:
        return "bytes", kind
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
                raise Refused(Message("There is no seat {seat} at this table.", seat=quoted(value)))
            return seats[value]
        case "list":
            return [encode(item, inner, seats) for item in value]
        case "row":
            return [encode(item, part, seats) for item, part in zip(value, inner, strict=True)]
        case "pairs":
            return [encode(pair, inner, seats) for pair in value.items()]
        case "optional":
            return None if value is None else encode(value, inner, seats)
        case "record":
            # Only empty defaults are left out, so no stored game depends on a default's value.
            return {
                name: encode(getattr(value, name), hint, seats)
                for name, (hint, default) in fields_of(kind).items()
                if hint == Seat or default or getattr(value, name) != default
            }
        case "words":
            return str(value)
        case "bytes":
            return b64encode(value).decode()
        case "choice":
            return str(value) if isinstance(value, str) else value.name.lower()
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
            wanted = Message("one of the players")
        case "list" | "pairs":
            if isinstance(data, list):
                return kind.__origin__(decode(item, inner, seats, field) for item in data)
            wanted = _WANTED[list]
        case "row":
            if isinstance(data, list) and len(data) == len(inner):
                return tuple(decode(data[n], part, seats, field) for n, part in enumerate(inner))
            wanted = _WANTED[list]
        case "optional":
            return None if data is None else decode(data, inner, seats, field)
        case "record":
            if isinstance(data, dict):
                return _decode_record(data, kind, seats)
            wanted = _WANTED[dict]
        case "words":
            if isinstance(data, str):
                return kind.parse(data)
            wanted = _WANTED[str]
        case "bytes":
            if isinstance(data, str):
                return b64decode(data)
            wanted = _WANTED[str]
        case "choice":
            if isinstance(data, str) and data.upper() in kind.__members__:
                return kind[data.upper()]
            if data in list(kind):
                return kind(data)
            wanted = Message("one of {choices}", choices=", ".join(map(str, kind)))
        case _:
            if type(data) is kind or (kind is float and type(data) is int):
                return data
            wanted = _WANTED[kind]
    raise wrong_type(field, wanted, data)


def wrong_type(field: str, wanted: Message | type, found: object) -> Refused:
    return Refused(
        Message(
            '"{field}" must be {wanted}, not {found}.',
            field=field,
            wanted=_WANTED[wanted] if isinstance(wanted, type) else wanted,
            found=quoted(found),
        )
    )


def missing(field: str) -> Refused:
    return Refused(Message('"{field}" is missing.', field=field))


def _decode_record(data: dict[str, Any], kind: type, seats: Seats) -> Any:
    fields = fields_of(kind)
    for name in data:
        if name not in fields:
            raise Refused(Message("The field {field} is not known.", field=quoted(name)))
    for name, (_, default) in fields.items():
        if name not in data and default is dataclasses.MISSING:
            raise missing(name)
    return kind(**{name: decode(data[name], fields[name][0], seats, name) for name in data})


def encode_event(rules: AnyRules, event: Any, seats: Seats) -> dict[str, Any]:
    for name, kind in rules.events.items():
        if type(event) is kind:
            return {"type": name, **encode(event, kind, seats)}
    raise Refused(
        Message("{kind} is not an event of {game}.", kind=type(event).__name__, game=rules.title)
    )


def decode_event(rules: AnyRules, data: dict[str, Any], seats: Seats) -> Any:
    fields = dict(data)
    name = fields.pop("type", None)
    if not isinstance(name, str) or name not in rules.events:
        raise Refused(
            Message("{game} has no event of type {kind}.", game=rules.title, kind=quoted(name))
        )
    return _decode_record(fields, rules.events[name], seats)
