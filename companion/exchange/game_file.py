"""One match as readable JSON. docs/formats.md describes the format."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Any, TypeVar
from uuid import NAMESPACE_URL, uuid5

from companion.exchange.files import MEGABYTE
from companion.games import GAMES, codec
from companion.games.match import AnyMatch, Entry, Match, Player, check_rating, now
from companion.games.rules import Refused, require
from companion.games.words import quoted

FORMAT = "table-companion-game"
VERSION = 1
MAX_BYTES = 256 * MEGABYTE
T = TypeVar("T")
_KIND_WORDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def derived_id(*parts: str) -> str:
    """An id that is the same each time, so that importing a file twice adds nothing."""
    return str(uuid5(NAMESPACE_URL, "/".join(("table-companion", *parts))))


def write_game(match: AnyMatch) -> dict[str, Any]:
    rules, names = match.rules, match.names
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": rules.key,
        "id": match.id,
        "started": match.started.isoformat(),
        "players": [
            {"name": player.name, "id": player.id}
            | ({"rating": match.ratings[seat]} if seat in match.ratings else {})
            for seat, player in enumerate(match.players)
        ],
        "setup": codec.encode(match.setup, rules.setup, names),
        "events": [
            codec.encode_event(rules, entry.event, names)
            | {"id": entry.id, "at": entry.at.isoformat(), "device": entry.device}
            for entry in match.entries
        ],
    }


def check_format(data: Any, name: str, version: int) -> None:
    if not isinstance(data, dict) or data.get("format") != name:
        raise Refused(f'This is not a Table Companion file of the format "{name}".')
    found = member(data, "version", int)
    require(found >= 1, f"There is no format version {found}.")
    require(
        found <= version,
        f"The file is from a newer Table Companion (format version {quoted(found)}; "
        f"this one reads up to {version}). Update the app.",
    )


def member(data: Any, name: str, kind: type[T], default: T | None = None) -> T:
    require(isinstance(data, dict), f"Expected an object, not {quoted(data)}.")
    value = data.get(name, default)
    if type(value) is not kind:
        require(name in data, f'"{name}" is missing.')
        raise Refused(f'"{name}" must be {_KIND_WORDS[kind]}, not {quoted(value)}.')
    return value


def label(data: Any, name: str, default: str | None = None) -> str:
    """An id or a device name: short, and safe inside an address."""
    text = member(data, name, str, default)
    plain = text.isascii() and text.replace("-", "0").replace("_", "0").isalnum()
    require(
        text == default or (plain and len(text) <= 64), f'"{name}" is not valid: {quoted(text)}.'
    )
    return text


def read_game(data: Any) -> AnyMatch:
    check_format(data, FORMAT, VERSION)
    key = member(data, "game", str)
    require(key in GAMES, f"The game {quoted(key)} is not one of {', '.join(GAMES)}.")
    rules = GAMES[key]
    match_id = label(data, "id", None if "id" in data else _content_id(data))
    seated = [{"name": p} if isinstance(p, str) else p for p in member(data, "players", list)]
    players = [_player(player) for player in seated[: 2 * rules.players[-1]]]
    names = [player.name for player in players]
    require(names, "The game has no players.")
    setup = codec.decode(member(data, "setup", dict, {}), rules.setup, names, "setup")
    match = Match(rules, players, setup, id=match_id, started=_time(data, "started", now()))
    require(len({p.id for p in players}) == len(players), "Two players have the same id.")
    for seat, player in enumerate(seated):
        if player.get("rating") is not None:
            match.ratings[seat] = check_rating(member(player, "rating", int))
    for number, event in enumerate(member(data, "events", list), 1):
        try:
            match.add(_entry(match, event, number, names))
        except Refused as refusal:
            kind = event.get("type") if isinstance(event, dict) else None
            named = f" ({kind})" if isinstance(kind, str) and kind in rules.events else ""
            raise Refused(f"event {number}{named}: {refusal}") from None
    return match


def _content_id(data: Any) -> str:
    return derived_id(hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest())


def _player(data: Any) -> Player:
    name = member(data, "name", str)
    return Player(label(data, "id", derived_id("player", ascii(name.casefold()))), name)


def _entry(match: AnyMatch, data: Any, number: int, names: list[str]) -> Entry[Any]:
    entry_id = label(data, "id", "") or derived_id(match.id, str(number))
    fields = {key: value for key, value in data.items() if key not in ("id", "at", "device")}
    event = codec.decode_event(match.rules, fields, names)
    return Entry(event, label(data, "device", ""), entry_id, _time(data, "at", match.started))


def _time(data: Any, name: str, default: datetime) -> datetime:
    if name not in data:
        return default
    text = member(data, name, str)
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise Refused(
            f'"{name}" must be a time like 2026-03-14T19:30:00Z, not {quoted(text)}.'
        ) from None
    require(1971 <= time.year <= 2999, f'"{name}" is not a likely date: {quoted(text)}.')
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
