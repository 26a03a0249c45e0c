"""A match as database rows, and back."""

import json
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from companion.games import GAMES, codec
from companion.games.match import AnyMatch, Entry, Match, Player
from companion.storage.database import Database


@dataclass(frozen=True)
class Change:
    revision: int
    device: str
    touched: set[str]
    label: str


@dataclass
class Stored:
    """A match with what ties it to its rows."""

    match: AnyMatch
    number: int
    revision: int  # grows with every write; an event's position is the revision that wrote it
    positions: list[int]
    undone: list[tuple[int, Entry[Any]]]  # with their positions, the latest undo last
    changes: deque[Change] = field(default_factory=lambda: deque(maxlen=200))


def load(db: Database, number: int) -> Stored:
    with db.transaction(writes=False):
        [(match_id, game, started, setup, revision)] = db.run(
            "SELECT id, game, started, setup, revision FROM matches WHERE number = ?", number
        )
        seated = db.run(
            "SELECT id, name, rating FROM seats JOIN players ON id = player"
            " WHERE match = ? ORDER BY seat",
            number,
        )
        events = db.run(
            "SELECT position, id, at, device, body, undone FROM events"
            " WHERE match = ? ORDER BY undone, position",
            number,
        )
    try:
        rules, seats = GAMES[game], range(len(seated))
        match = Match(
            rules,
            [Player(player_id, name) for player_id, name, _ in seated],
            codec.decode(json.loads(setup), rules.setup, seats, "setup"),
            id=match_id,
            started=datetime.fromisoformat(started),
        )
        match.ratings = {seat: row[2] for seat, row in enumerate(seated) if row[2]}
        stored = Stored(match, number, revision, [], [])
        for position, entry_id, at, device, body, undone in events:
            event = codec.decode_event(rules, json.loads(body), seats)
            entry = Entry(event, device, entry_id, datetime.fromisoformat(at))
            if undone:
                stored.undone.append((position, entry))
            else:
                match.add(entry)
                stored.positions.append(position)
    except (ValueError, TypeError, KeyError) as error:
        raise db.damaged(f"the game of {started} cannot be replayed: {error}") from error
    return stored


def insert(db: Database, match: AnyMatch, match_id: str, player_ids: list[str]) -> None:
    game, started = match.rules.key, match.started.isoformat()
    setup = json.dumps(codec.encode(match.setup, match.rules.setup, match.seats))
    db.run(
        "INSERT INTO matches (id, game, started, setup, revision) VALUES (?, ?, ?, ?, 0)",
        *(match_id, game, started, setup),
    )
    [(number,)] = db.run("SELECT last_insert_rowid()")
    db.run_many(
        "INSERT INTO seats (match, seat, player, rating, game) VALUES (?, ?, ?, ?, ?)",
        [(number, s, player, match.ratings.get(s), game) for s, player in enumerate(player_ids)],
    )
    db.run_many(
        "UPDATE players SET last_played = max(last_played, ?) WHERE id = ?",
        [(started, player) for player in player_ids],
    )
    append(db, number, match, match.entries, 1)
    summarise(db, number, match, len(match.entries))


def append(db: Database, number: int, match: AnyMatch, entries: list[Entry[Any]], at: int) -> None:
    bodies = (json.dumps(codec.encode_event(match.rules, e.event, match.seats)) for e in entries)
    db.run_many(
        "INSERT INTO events (match, position, id, at, device, body) VALUES (?, ?, ?, ?, ?, ?)",
        [
            (number, position, entry.id, entry.at.isoformat(), entry.device, body)
            for position, (entry, body) in enumerate(zip(entries, bodies, strict=True), at)
        ],
    )


def summarise(db: Database, number: int, match: AnyMatch, revision: int) -> None:
    """Keep the result beside the events, so that history and statistics replay nothing."""
    result = match.result
    db.run(
        "UPDATE matches SET revision = ?, finished = ?, provisional = ?, headline = ?"
        " WHERE number = ?",
        revision,
        result is not None,
        bool(result and result.provisional),
        result.reason if result else match.rules.progress(match.state),
        number,
    )
    if result is None:
        drop_result(db, number)
        return
    db.run_many(
        "UPDATE seats SET rank = ?, score = ?, strengths = ? WHERE match = ? AND seat = ?",
        [
            (placing.rank, placing.score, json.dumps(placing.strengths), number, seat)
            for seat, placing in enumerate(result.placings)
        ],
    )


def drop_result(db: Database, number: int) -> None:
    """A seat without a rank counts in no statistic."""
    db.run("UPDATE seats SET rank = NULL WHERE match = ? AND rank IS NOT NULL", number)
