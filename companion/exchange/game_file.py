"""One match as readable JSON. docs/formats.md describes the format."""

import hashlib
import json
import re
from datetime import UTC, datetime
from typing import Any, TypeVar

from companion.exchange.diary import clean_note, clean_place
from companion.exchange.files import MEGABYTE
from companion.exchange.ids import derived_id, usual_id
from companion.exchange.upgrades import finish_refereed, told_apart
from companion.games import GAMES, codec
from companion.games.logged import rules_for
from companion.games.match import AnyMatch, Entry, Match, Player, check_rating, local, now
from companion.games.messages import Message
from companion.games.rules import AnyRules, Refused, require
from companion.games.words import quoted

FORMAT = "table-companion-game"
VERSION = 2
MAX_BYTES = 256 * MEGABYTE
T = TypeVar("T")
_LABEL = re.compile(r"[A-Za-z0-9_-]{1,64}")


def write_game(match: AnyMatch) -> dict[str, Any]:
    rules, names = match.rules, match.names
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": rules.key,
        "id": match.id,
        "started": match.started.isoformat(),
        **({"place": match.place} if match.place else {}),
        **({"note": match.note} if match.note else {}),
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
    require(
        isinstance(data, dict) and data.get("format") == name,
        'This is not a Table Companion file of the format "{format}".',
        format=name,
    )
    found = member(data, "version", int)
    require(found >= 1, "There is no format version {version}.", version=quoted(found))
    require(
        found <= version,
        "The file is from a newer Table Companion (format version {version}; "
        "this one reads up to {newest}). Update the app.",
        version=quoted(found),
        newest=version,
    )


def member(data: Any, name: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(data, dict):
        raise Refused(Message("Expected an object, not {found}.", found=quoted(data)))
    value = data.get(name, default)
    if type(value) is not kind:
        raise codec.wrong_type(name, kind, value) if name in data else codec.missing(name)
    return value


def label(data: Any, name: str, default: str | None = None) -> str:
    """An id or a device name: short, and safe inside an address."""
    text = member(data, name, str, default)
    if text != default and not _LABEL.fullmatch(text):
        raise Refused(Message('"{field}" is not valid: {found}.', field=name, found=quoted(text)))
    return text


def rules_of(data: Any) -> AnyRules:
    key = member(data, "game", str)
    require(
        key in GAMES,
        "The game {game} is not one of {games}.",
        game=quoted(key),
        games=", ".join(GAMES),
    )
    return GAMES[key]


def read_game(data: Any) -> AnyMatch:
    check_format(data, FORMAT, VERSION)
    rules = rules_for(rules_of(data), data.get("setup"))
    match_id = label(data, "id", None if "id" in data else _content_id(data))
    seated = [{"name": p} if isinstance(p, str) else p for p in member(data, "players", list)]
    players = [_player(player) for player in seated[: 2 * rules.players[-1]]]
    names = [player.name for player in players]
    require(names, "The game has no players.")
    require("house_rules" not in data, '"house_rules" belongs inside "setup".')
    setup = codec.decode(member(data, "setup", dict, {}), rules.setup, names, "setup")
    old = data["version"] < 2
    started = date_of(data, "started", old=old) if "started" in data else None
    if old and all("id" in player for player in seated[: len(players)]):
        players = told_apart(players)
    match = Match(rules, players, setup, id=match_id, started=started)
    require(len({p.id for p in players}) == len(players), "Two players have the same id.")
    match.place, match.note = clean_place(_text(data, "place")), clean_note(_text(data, "note"))
    for seat, player in enumerate(seated):
        if player.get("rating") is not None:
            match.ratings[seat] = check_rating(member(player, "rating", int))
    ids: set[str] = set()
    for number, event in enumerate(member(data, "events", list), 1):
        try:
            match.add(_entry(match, event, number, names, ids))
        except Refused as refusal:
            kind = event.get("type") if isinstance(event, dict) else None
            named = (
                f"{number} ({kind})" if isinstance(kind, str) and kind in rules.events else number
            )
            raise Refused(
                Message("event {event}: {cause}", event=named, cause=refusal.message)
            ) from None
    if old:
        finish_refereed(match, match.entries)
    return match


def _text(data: Any, name: str) -> str:
    return "" if data.get(name) is None else member(data, name, str)


def _content_id(data: Any) -> str:
    return derived_id(hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest())


def _player(data: Any) -> Player:
    name = member(data, "name", str)
    return Player(label(data, "id", usual_id(name)), name)


def _entry(match: AnyMatch, data: Any, number: int, names: list[str], ids: set[str]) -> Entry[Any]:
    entry_id = label(data, "id", "")
    if not entry_id or entry_id in ids:  # as when a line is copied by hand
        entry_id = derived_id(match.id, str(number))
    ids.add(entry_id)
    fields = {key: value for key, value in data.items() if key not in ("id", "at", "device")}
    event = codec.decode_event(match.rules, fields, names)
    return Entry(event, label(data, "device", ""), entry_id, time_of(data, "at", match.started))


def time_of(data: Any, name: str, default: datetime | None = None) -> datetime:
    """In UTC."""
    return (default if default and name not in data else date_of(data, name)).astimezone(UTC)


def date_of(data: Any, name: str, *, old: bool = False) -> datetime:
    """With the offset of where it was. If the text does not say, that is taken to be here.

    "Z" does not say, and neither does the "+00:00" that `old` formats wrote everywhere.
    """
    text = member(data, name, str)
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise codec.wrong_type(name, Message("a time like 2026-03-14T19:30:00Z"), text) from None
    # Wide, as it must take whatever a device's wrong clock has said.
    if not 1900 <= time.year <= 9000:
        raise Refused(
            Message('"{field}" is not a likely date: {found}.', field=name, found=quoted(text))
        )
    if len(text) <= len("2026-03-14"):
        return time.replace(hour=12, tzinfo=local(now()).tzinfo)
    if time.tzinfo is None or text.endswith("Z") or (old and not time.utcoffset()):
        return local(time.replace(tzinfo=UTC))
    return time
