"""The fields of a game: all that is noted about it beside its events."""

import unicodedata
from datetime import datetime

from companion.exchange.fields import Fields
from companion.games.match import AnyMatch
from companion.games.rules import require

PLACE, NOTE, DATE, SERIES = "place", "note", "date", "series"
DELETED = "deleted"  # true, or the id of the game that it was deleted as a copy of
SEATS = "seats"  # once a player was replaced: the set-up that this is for, then the players' ids
FILE = "file"  # what its game file said when it was last imported
RATING = "rating "  # and the seat
SAME_AS = "same_as "  # and another game's id: `ASKED`, and then whether it is the same play
ASKED = "asked"
MAX_PLACE = 60
MAX_NOTE = 500


def rating_of(seat: int) -> str:
    return f"{RATING}{seat}"


def clean_place(typed: str) -> str:
    place = _plain(" ".join(typed.split()))
    require(
        len(place) <= MAX_PLACE,
        "The place has {length} characters; the limit is {limit}.",
        length=len(place),
        limit=MAX_PLACE,
    )
    return place


def clean_note(typed: str) -> str:
    note = _plain("\n".join(" ".join(line.split()) for line in typed.splitlines()).strip())
    require(
        len(note) <= MAX_NOTE,
        "The note has {length} characters; the limit is {limit}.",
        length=len(note),
        limit=MAX_NOTE,
    )
    return note


def _plain(text: str) -> str:
    if len(text) > 10 * MAX_NOTE:  # too long in any form, and slow to look through
        return text
    kinds = {unicodedata.category(letter) for letter in text if letter != "\n"}
    require(not kinds & {"Cc", "Cs"}, "A place or a note cannot hold a control character.")
    return unicodedata.normalize("NFC", text)


def note_on(match: AnyMatch, fields: Fields) -> None:
    texts = (fields[name].value or "" for name in (PLACE, NOTE, DATE, SERIES))
    match.place, match.note, date, match.series = texts
    match.started = datetime.fromisoformat(date) if date else match.clock_start
    match.ratings = {seat: n for seat in match.seats if (n := fields[rating_of(seat)].value)}
