"""The fields of a game: all that is noted about it beside its events."""

import unicodedata
from collections.abc import Sequence
from datetime import datetime

from companion.exchange.fields import Fields
from companion.games.match import AnyMatch
from companion.games.rules import require

PLACE, NOTE, DATE, SERIES = "place", "note", "date", "series"
DELETED = "deleted"  # true, or the id of the game that it was deleted as a copy of
ORIGIN = "origin"  # names the device that it was entered on
FILE = "file"  # what its game file said when it was last imported
SEATS = "seats"  # once that file has other players: the set-up that this is for, then their ids
# These are followed by an id.
RATING = "rating "
INSTEAD_OF = "instead_of "  # the player who really had that player's seat
SAME_AS = "same_as "  # false, or if it is the same play as that game, a digest of this one
PUT_ASIDE = "put_aside"  # in place of that digest, for a version that the other has replaced
MAX_PLACE = 60
MAX_NOTE = 500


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


def seated(entered: Sequence[str], fields: Fields) -> list[str]:
    """Who has each seat. Where replacements would seat someone twice, the earlier gives way."""
    replaced = {key: field for key in entered if (field := fields[INSTEAD_OF + key]).value}
    while True:
        seats = [replaced[key].value if key in replaced else key for key in entered]
        twice = [key for key, field in replaced.items() if seats.count(field.value) > 1]
        if not twice:
            return seats
        del replaced[min(twice, key=lambda key: (replaced[key].at, key))]


def note_on(match: AnyMatch, entered: Sequence[str], fields: Fields) -> None:
    texts = (fields[name].value or "" for name in (PLACE, NOTE, DATE, SERIES))
    match.place, match.note, date, match.series = texts
    match.started = datetime.fromisoformat(date) if date else match.clock_start
    ratings = (fields[RATING + key].value for key in seated(entered, fields))
    match.ratings = {seat: rating for seat, rating in enumerate(ratings) if rating}
