"""A game as database rows, and back."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from companion.exchange import versions
from companion.exchange.diary import DATE, DELETED, NOTE, ORIGIN, PLACE, RATING, SERIES, note_on
from companion.exchange.fields import Fields
from companion.exchange.people import distinct_names
from companion.exchange.steps import UndoStep, fingerprint_of
from companion.exchange.versions import EncodedStep, MatchVersion, Summary
from companion.games.match import AnyMatch, Player, now
from companion.games.messages import Message
from companion.games.words import quoted
from companion.language.formats import day_and_time
from companion.storage import field_rows
from companion.storage.database import Database, Unreplayable

_STEP = "id, at, device, CAST(body AS BLOB)"  # SQLite's driver fails on text that is garbled
LOGGED = """(setup LIKE '{"result":%')"""
_BY_PLAYER = (
    "FROM (SELECT players.rowid AS who, rank, score FROM seats CROSS JOIN players"
    " ON players.id = player WHERE match = number AND rank IS NOT NULL ORDER BY who)"
)
# Sets what two entries of one play have in common, for duplicates.py. NULL without a result.
LIKENESS = (
    "likeness = substr(started, 1, 10) || game"
    f" || (SELECT group_concat(iif(rank = 1, -who, who)) {_BY_PLAYER}),"
    f" totals = (SELECT group_concat(score) {_BY_PLAYER})"
)

Seats = Sequence[tuple[str, str]]  # who has each, and whom that id stands for after all merges


@dataclass
class LoadedMatch:
    """A match with what ties it to its rows."""

    match: AnyMatch
    number: int
    revision: int  # grows with every write; a step's position is the revision that wrote it
    steps: list[UndoStep]
    positions: list[int]
    undone: list[tuple[int, UndoStep]]  # what can be redone, with positions, the latest undo last
    marks: dict[str, int]  # as in a MatchVersion


def load(db: Database, number: int, version: MatchVersion | None = None) -> LoadedMatch:
    """`version` is the game's own, if it has just been read."""
    with db.transaction(writes=False):
        [(match_id, revision)] = db.run("SELECT id, revision FROM matches WHERE number = ?", number)
        version = version or read_version(db, number)
        players = players_of(db, number)
        positions = db.run(
            "SELECT position FROM events WHERE match = ? AND undone IS NULL ORDER BY 1", number
        )
        undone, fields = _undone(db, number), field_rows.read(db, field_rows.GAME, match_id)
    try:
        match, steps = versions.replay(version, players, match_id)
        note_on(match, version.seats, fields)
    except ValueError as error:
        raise Unreplayable(unreplayable(version, error)) from error
    stored = LoadedMatch(
        match, number, revision, steps, [p for (p,) in positions], [], version.marks
    )
    for position, row in undone:
        with suppress(ValueError, TypeError):  # then it cannot be redone, but the game is whole
            stored.undone.append((position, versions.step_of(match, row)))
    return stored


def unreplayable(version: MatchVersion, error: ValueError) -> Message:
    return Message(
        "The game of {date} cannot be replayed: {cause}",
        date=date_of(version),
        cause=getattr(error, "message", str(error)),
    )


def date_of(version: MatchVersion) -> str:
    try:
        return day_and_time(datetime.fromisoformat(version.started))
    except (ValueError, OverflowError):
        return quoted(version.started)


def players_of(db: Database, number: int) -> list[Player]:
    found = db.run(
        "SELECT id, name, avatar, picked FROM seats JOIN players ON id = player"
        " WHERE match = ? ORDER BY seat",
        number,
    )
    # Two seats of a deleted game may have been merged into one player since.
    names = distinct_names([name for _, name, *_ in found])
    return [Player(row[0], name, *row[2:]) for row, name in zip(found, names, strict=True)]


def write_fields(db: Database, number: int, match_id: str, fields: Fields, before: Fields) -> None:
    """And their values into the game's columns."""
    field_rows.write(db, field_rows.GAME, match_id, fields, before)
    *texts, date = (fields[name].value or "" for name in (PLACE, NOTE, SERIES, ORIGIN, DATE))
    db.run(
        "UPDATE matches SET place = ?, note = ?, series = ?, origin = ?, revision = revision + 1,"
        " deleted = iif(?, coalesce(deleted, ?), NULL),"
        " began = iif(?7 = '', NULL, coalesce(began, started)),"
        " started = coalesce(nullif(?7, ''), began, started) WHERE number = ?8",
        *(*texts, bool(fields[DELETED].value), now().isoformat(), date, number),
    )
    seats = db.run("SELECT seat, entered_as FROM seats WHERE match = ?", number)
    db.run_many(
        "UPDATE seats SET rating = ? WHERE match = ? AND seat = ?",
        [(fields[RATING + key].value or None, number, seat) for seat, key in seats],
    )
    if fields[DELETED].value:
        _drop_result(db, number)
    db.run(f"UPDATE matches SET {LIKENESS} WHERE number = ?", number)


def read_version(db: Database, number: int) -> MatchVersion:
    """The version that counts, as it stands in the rows and with no summary."""
    [(game, started, setup, marks, played)] = db.run(
        "SELECT game, coalesce(began, started), setup, marks, played FROM matches WHERE number = ?",
        number,
    )
    seats = db.run(
        "SELECT coalesce(instead_of, entered_as) FROM seats WHERE match = ? ORDER BY seat", number
    )
    found = db.run(
        f"SELECT {_STEP} FROM events WHERE match = ? AND undone IS NULL ORDER BY position",
        number,
    )
    # Database version 1 kept undone steps, but no marks.
    marked = {fingerprint_of(row.id, row.body): 1 for _, row in _undone(db, number)}
    with suppress(ValueError, TypeError):  # without them the game is still whole
        marked |= json.loads(marks)
    steps = [_step(*row) for row in found]
    return MatchVersion(game, started, setup, [seat for (seat,) in seats], steps, marked, played)


def _undone(db: Database, number: int) -> list[tuple[int, EncodedStep]]:
    found = db.run(
        f"SELECT position, {_STEP} FROM events WHERE match = ? AND undone ORDER BY undone",
        number,
    )
    return [(position, _step(*row)) for position, *row in found]


def _step(step_id: str, at: str, device: str, body: bytes) -> EncodedStep:
    return EncodedStep(step_id, at, device, body.decode(errors="replace"))


def insert(db: Database, match_id: str, version: MatchVersion, seats: Seats) -> int:
    db.run(
        "INSERT INTO matches (id, game, started, setup, revision) VALUES (?, '', '', '', -1)",
        match_id,
    )
    [(number,)] = db.run("SELECT last_insert_rowid()")
    write_version(db, number, version, seats)
    return int(number)


def write_version(db: Database, number: int, version: MatchVersion, seats: Seats) -> None:
    """The fields have to be written again afterwards."""
    [(revision,)] = db.run("SELECT revision FROM matches WHERE number = ?", number)
    db.run(
        "UPDATE matches SET game = ?, started = ?, began = NULL, setup = ?, marks = ?, played = ?,"
        " revision = ? WHERE number = ?",
        *(version.game, version.started, version.setup, json.dumps(version.marks)),
        *(version.played, revision + 1 + len(version.steps), number),
    )
    write_seats(db, number, version, seats)
    db.run("DELETE FROM events WHERE match = ?", number)
    append(db, number, version.steps, revision + 2)
    write_summary(db, number, version.summary or Summary())


def write_seats(db: Database, number: int, version: MatchVersion, seats: Seats) -> None:
    db.run("DELETE FROM seats WHERE match = ? AND seat >= ?", number, len(seats))
    db.run_many(
        "INSERT INTO seats (match, seat, entered_as, player, instead_of, game)"
        " VALUES (?1, ?2, ?3, ?4, nullif(?5, ?3), ?6) ON CONFLICT DO UPDATE"
        " SET entered_as = ?3, player = ?4, instead_of = nullif(?5, ?3), game = ?6",
        [(number, n, *seat, version.seats[n], version.game) for n, seat in enumerate(seats)],
    )
    db.run_many(
        "UPDATE players SET last_played = max(last_played, ?) WHERE id = ?",
        [(version.started, player) for _, player in seats],
    )


def append(db: Database, number: int, steps: Sequence[EncodedStep], position: int) -> None:
    db.run_many(
        "INSERT INTO events (match, position, id, at, device, body) VALUES (?, ?, ?, ?, ?, ?)",
        [(number, at, *step) for at, step in enumerate(steps, position)],
    )


def summarise(db: Database, number: int, match: AnyMatch) -> None:
    write_summary(db, number, versions.summary_of(match))
    db.run(
        f"UPDATE matches SET {LIKENESS} WHERE number = ? AND (finished OR likeness NOTNULL)", number
    )


def write_summary(db: Database, number: int, summary: Summary) -> None:
    """Keep the result beside the events, so that history and statistics replay nothing."""
    db.run(
        "UPDATE matches SET finished = ?, provisional = ?, progress = ?, basis = ?"
        " WHERE number = ?",
        *(bool(summary.placings), summary.provisional, summary.progress, summary.basis, number),
    )
    if not summary.placings:
        _drop_result(db, number)
    db.run_many(
        "UPDATE seats SET rank = ?, score = ?, strengths = ? WHERE match = ? AND seat = ?",
        [(*placing, number, seat) for seat, placing in enumerate(summary.placings)],
    )


def _drop_result(db: Database, number: int) -> None:
    """A seat without a rank counts in no statistic."""
    db.run("UPDATE seats SET rank = NULL WHERE match = ? AND rank IS NOT NULL", number)
