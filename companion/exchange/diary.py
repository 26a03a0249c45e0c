"""What is noted about a game beside its events: where, when, how it was, and in which series."""

import unicodedata
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from companion.games.match import AnyMatch
from companion.games.rules import require

PLACE, NOTE, DATE, SERIES = FIELDS = "place", "note", "date", "series"
MAX_PLACE = 60
MAX_NOTE = 500


class Noted(NamedTuple):
    """One field. Of two, the greater is the later, so each field merges on its own."""

    stamp: int = 0
    value: str = ""  # empty for none


Diary = dict[str, Noted]  # by field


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


def note_on(match: AnyMatch, diary: Mapping[str, Noted]) -> None:
    match.place, match.note, date, match.series = (diary.get(f, Noted()).value for f in FIELDS)
    match.started = datetime.fromisoformat(date) if date else match.clock_start
