"""Checking the fields in a backup, and making fields of what older backups hold instead."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.exchange import diary, people
from companion.exchange.fields import Field, Fields
from companion.exchange.game_file import date_of, label, member
from companion.exchange.stamps import LATEST
from companion.games import codec
from companion.games.match import check_rating
from companion.games.messages import Message
from companion.games.rules import Refused, require
from companion.games.words import clean_name, quoted

# Given the object and the name of a member that is not empty, it returns the value to store.
Check = Callable[[dict[str, Any], str], Any]


def _seats(data: dict[str, Any], name: str) -> list[str]:
    setup, *seats = codec.decode(data[name], list[str], (), name) or [""]
    require(len(set(seats)) == len(seats), "The seats do not fit the game.")
    return [setup, *(label({name: seat}, name) for seat in seats)]


def _flag_or_label(data: dict[str, Any], name: str) -> bool | str:
    return data[name] is True or label(data, name)


def _name(data: dict[str, Any], name: str) -> str:
    return clean_name(member(data, name, str), invisible=True)


GAME: dict[str, Check] = {
    diary.PLACE: lambda data, name: diary.clean_place(member(data, name, str)),
    diary.NOTE: lambda data, name: diary.clean_note(member(data, name, str)),
    diary.DATE: lambda data, name: date_of(data, name).isoformat(),
    diary.SERIES: label,
    diary.ORIGIN: label,
    diary.INSTEAD_OF: label,
    diary.DELETED: _flag_or_label,
    diary.SEATS: _seats,
    diary.FILE: lambda data, name: codec.decode(data[name], list[str], (), name),
    diary.RATING: lambda data, name: check_rating(member(data, name, int)),
    diary.SAME_AS: label,
}
PLAYER: dict[str, Check] = {
    people.NAME: _name,
    people.MERGED_INTO: label,
    people.REMOVED: lambda data, name: member(data, name, bool),
    people.APART_FROM: _flag_or_label,
    people.FACE: label,
    people.GIVEN_FACE: label,
}


def read_fields(data: Any, checks: Mapping[str, Check] | None = None) -> Fields:
    """A field that `checks` lacks is left out. Without them, any value will do."""
    fields = {}
    for name, rows in member(data, "fields", dict).items():
        kind, space, which = name.partition(" ")
        if checks is None or kind + space in checks:
            label({"fields": kind}, "fields")
            label({"fields": which}, "fields", "")
            check = checks and checks[kind + space]
            rows = member({name: rows}, name, list)
            fields[name] = Field.of(_change(name, row, check or None) for row in rows)
    return Fields().having(fields)


def _change(name: str, row: Any, check: Check | None) -> list[Any]:
    if not (isinstance(row, list | tuple) and len(row) in (2, 3)):
        raise codec.wrong_type(name, Message("a list of changes"), row)
    at, tag, *value = row
    if check and value and value[0] not in (None, False, ""):
        value = [check({name: value[0]}, name)]
    return [read_stamp(at), label({name: tag}, name, ""), *value]


def read_stamp(value: Any, least: int = 0) -> int:
    if type(value) is not int:
        raise Refused(Message("{value} is not a valid stamp.", value=quoted(value)))
    return min(max(value, least), LATEST)


def of_old_game(data: Any, seats: list[str], *, deleted: bool) -> Fields:
    """Backups 2 and 3. Any later change took back a deletion, so it is kept as having done that."""
    changed = data.get("changed")
    rows: dict[str, Any] = {diary.DELETED: [(changed, "", True) if deleted else (changed, "")]}
    rated = codec.decode(data.get("ratings"), list[tuple[int, int, int]], (), "ratings")
    for seat, stamp, rating in rated:
        if seat in range(len(seats)):
            rows[diary.RATING + seats[seat]] = [(stamp, "", rating or None)]
    noted = member(data, "diary", dict, {})
    for name in noted.keys() & {diary.PLACE, diary.NOTE, diary.DATE, diary.SERIES}:
        stamp, text = codec.decode(noted[name], tuple[int, str], (), name)
        if text and name == diary.DATE:
            text = date_of({name: text}, name, old=True).isoformat()
        rows[name] = [(stamp, "", text)]
    return read_fields({"fields": rows}, GAME)


def of_old_player(data: Any, guess: int) -> Fields:
    """Backups 1 to 3. `guess` stands in for the stamps that version 1 lacks."""
    into, face = label(data, "merged_into", ""), label(data, "avatar", "")
    rows: dict[str, Any] = {people.NAME: [(data.get("named", guess), "", _name(data, "name"))]}
    if linked := data.get("linked", guess if into else 0):
        rows[people.MERGED_INTO] = [(linked, "", into or None)]
        rows[people.REMOVED] = [(linked, "", data.get("removed", False))]
    if face:
        picked = data.get("pictured", 0)
        rows[people.FACE if picked else people.GIVEN_FACE] = [(picked, "", face)]
    return read_fields({"fields": rows}, PLAYER)
