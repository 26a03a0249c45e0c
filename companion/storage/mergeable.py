"""A game with all that a merge needs of it, out of the database and back in."""

import json
from contextlib import suppress
from dataclasses import replace

from companion.exchange import backup, people
from companion.exchange.backup_reader import read_version
from companion.exchange.stamps import moment_of
from companion.exchange.versions import MatchVersion, MergeableMatch, Rating, checked
from companion.games.match import now
from companion.games.rules import Refused
from companion.storage import rows
from companion.storage.database import Database
from companion.storage.players import Players


def number_of(db: Database, match_id: str) -> int | None:
    found = db.run("SELECT number FROM matches WHERE id = ?", match_id)
    return int(found[0][0]) if found else None


def read(db: Database, number: int) -> MergeableMatch:
    """Nothing is replayed, so no version has a summary."""
    with db.transaction(writes=False):
        [(match_id, changed, deleted)] = db.run(
            "SELECT id, changed, deleted FROM matches WHERE number = ?", number
        )
        rated = db.run("SELECT seat, rated, rating FROM seats WHERE match = ? AND rated", number)
        others = db.run("SELECT body FROM other_versions WHERE match = ? ORDER BY rowid", number)
        versions, diary = [rows.read_version(db, number)], rows.diary_of(db, number)
    versions += [read_version(json.loads(body)) for (body,) in others]
    ratings = {seat: Rating(stamp, rating or 0) for seat, stamp, rating in rated}
    return MergeableMatch(match_id, versions, ratings, changed, deleted is not None, diary)


def replayed(game: MergeableMatch) -> MergeableMatch:
    return replace(game, versions=[checked(version) for version in game.versions])


def write(
    db: Database, players: Players, game: MergeableMatch, before: MergeableMatch | None
) -> None:
    """`before` is what is stored, so that steps that are the same stay, and with them Redo."""
    version = game.versions[0]
    known = players.known(*version.seats)
    seated = [people.root(known, player_id) for player_id in version.seats]
    number = number_of(db, game.id)
    if number is None:
        number = rows.insert(db, game.id, version, seated)
        db.run("DELETE FROM erased WHERE id = ?", game.id)
    elif before is None or played_as(version) != played_as(before.versions[0]):
        rows.write_version(db, number, version, seated)
    elif version.summary:
        rows.write_summary(db, number, version.summary)
    db.run(
        "UPDATE matches SET marks = ?, played = ?, changed = ?, revision = revision + 1,"
        " deleted = iif(?, coalesce(deleted, ?), NULL) WHERE number = ?",
        *(json.dumps(version.marks), version.played, game.changed),
        *(game.deleted, deleted_at(game.changed), number),
    )
    db.run_many(
        "UPDATE seats SET rated = ?, rating = nullif(?, 0) WHERE match = ? AND seat = ?",
        [(*rating, number, seat) for seat, rating in game.ratings.items()],
    )
    rows.write_diary(db, number, game.diary)
    db.run("DELETE FROM other_versions WHERE match = ?", number)
    for other in map(backup.write_version, game.versions[1:]):
        with suppress(Refused):  # one too damaged to be read back gives way to the one that counts
            read_version(other)
            db.run("INSERT INTO other_versions VALUES (?, ?)", number, json.dumps(other))
    if game.deleted:
        rows.drop_result(db, number)
    elif len(set(seated)) < len(seated) or any(known[player].removed for player in seated):
        players.settle()


def deleted_at(stamp: int) -> str:
    """With the clock at 1970, a game's 30 days would be over as soon as that is put right."""
    return max(now(), moment_of(stamp)).isoformat()


def played_as(version: MatchVersion) -> MatchVersion:
    """Without the bookkeeping."""
    return replace(version, marks={}, played=0, summary=None)
