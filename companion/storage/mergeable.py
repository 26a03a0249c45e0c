"""A game with all that a merge needs of it, out of the database and back in."""

import json
from contextlib import suppress
from dataclasses import replace

from companion.exchange import backup, people
from companion.exchange.backup_reader import read_version
from companion.exchange.versions import MatchVersion, MergeableMatch, checked
from companion.games.rules import Refused
from companion.storage import field_rows, rows
from companion.storage.database import Database
from companion.storage.players import Players


def number_of(db: Database, match_id: str) -> int | None:
    found = db.run("SELECT number FROM matches WHERE id = ?", match_id)
    return int(found[0][0]) if found else None


def find(db: Database, match_id: str) -> MergeableMatch | None:
    """Nothing is replayed, so no version has a summary."""
    with db.transaction(writes=False):
        if (number := number_of(db, match_id)) is None:
            return None
        others = db.run("SELECT body FROM other_versions WHERE match = ? ORDER BY rowid", number)
        versions = [rows.read_version(db, number)]
        fields = field_rows.read(db, field_rows.GAME, match_id)
    versions += [read_version(json.loads(body)) for (body,) in others]
    return MergeableMatch(match_id, versions, fields)


def replayed(game: MergeableMatch) -> MergeableMatch:
    return replace(game, versions=[checked(version) for version in game.versions])


def add(db: Database, players: Players, game: MergeableMatch) -> None:
    """Unless it is here already."""
    if number_of(db, game.id) is None:
        write(db, players, game, None)


def write(
    db: Database, players: Players, game: MergeableMatch, before: MergeableMatch | None
) -> None:
    """`before` is what is stored, so that steps that are the same stay, and with them Redo.

    The players have to be settled afterwards.
    """
    version = game.versions[0]
    known = players.known(*game.seats)
    seated = [(key, people.root(known, key)) for key in game.seats]
    number = number_of(db, game.id)
    if number is None:
        number = rows.insert(db, game.id, version, seated)
    elif before is None or _played_as(version) != _played_as(before.versions[0]):
        rows.write_version(db, number, version, seated)
    else:
        rows.write_seats(db, number, version, seated)
        if version.summary:
            rows.write_summary(db, number, version.summary)
    db.run(
        "UPDATE matches SET marks = ?, played = ? WHERE number = ?",
        *(json.dumps(version.marks), version.played, number),
    )
    stored = field_rows.read(db, field_rows.GAME, game.id)
    rows.write_fields(db, number, game.id, game.fields, stored)
    db.run("DELETE FROM other_versions WHERE match = ?", number)
    for other in map(backup.write_version, game.versions[1:]):
        with suppress(Refused):  # one too damaged to be read back gives way to the one that counts
            read_version(other)
            db.run("INSERT INTO other_versions VALUES (?, ?)", number, json.dumps(other))


def _played_as(version: MatchVersion) -> MatchVersion:
    """Without the bookkeeping."""
    return replace(version, marks={}, played=0, summary=None)
