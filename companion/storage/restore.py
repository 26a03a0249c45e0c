"""Merging a backup into what is already stored."""

import json
from dataclasses import dataclass
from itertools import count
from typing import Any

from companion.exchange.backup import Backup, KnownPlayer
from companion.exchange.game_file import derived_id
from companion.games import codec
from companion.games.match import AnyMatch, Player
from companion.games.words import MAX_NAME, counted
from companion.storage import rows
from companion.storage.database import Database
from companion.storage.players import Players


@dataclass
class Restored:
    added: int = 0
    continued: int = 0  # unfinished here, and further along in the file
    copied: int = 0  # same id as a stored game, but played differently: both are kept
    present: int = 0

    def __str__(self) -> str:
        notes = (
            (self.continued, "brought up to date"),
            (self.copied, "kept beside a different game with the same id"),
            (self.present, "already here"),
        )
        rest = "".join(f", {number} {note}" for number, note in notes if number)
        return f"{counted(self.added, 'game')} added{rest}."


class _People:
    """Finds the stored player for one in a file: by id, else by name, else as someone new."""

    def __init__(self, players: Players) -> None:
        self._players = players
        known = players.with_merged()
        self._ids = {p.id: p.merged_into or p.id for p in known}
        self._names = {p.name.casefold(): p.id for p in known if not p.merged_into}

    def learn(self, listed: list[KnownPlayer]) -> None:
        # A namesake of someone whom the file lists separately is another person.
        claimed = {self._ids[p.id] for p in listed if p.id in self._ids}
        for player in listed:
            if not player.merged_into and player.id not in self._ids:
                claimed.add(self._find(Player(player.id, player.name), claimed))
        for player in listed:
            if player.merged_into in self._ids and player.id not in self._ids:
                self._add(player.id, player.name, self._ids[player.merged_into])

    def seat(self, players: tuple[Player, ...]) -> list[str]:
        seated: list[str] = []
        for player in players:
            seated.append(self._find(player, set(seated)))
        return seated

    def _find(self, player: Player, taken: set[str]) -> str:
        if player.id in self._ids:
            known = self._ids[player.id]
            if known not in taken:
                return known
            return self._find(Player(derived_id("apart", player.id), player.name), taken)
        namesake = self._names.get(player.name.casefold())
        if namesake and namesake not in taken:
            return self._add(player.id, player.name, namesake)
        numbered = (f"{player.name[: MAX_NAME - 6]} ({n})" for n in count(2))
        free = next(n for n in numbered if n.casefold() not in self._names)
        return self._add(player.id, free if namesake else player.name, None)

    def _add(self, player_id: str, name: str, same_as: str | None) -> str:
        self._players.add(KnownPlayer(player_id, name, same_as))
        self._ids[player_id] = same_as or player_id
        if not same_as:
            self._names[name.casefold()] = player_id
        return self._ids[player_id]


def merge(db: Database, players: Players, backup: Backup) -> Restored:
    people, restored = _People(players), Restored()
    people.learn(backup.players)
    for match in backup.matches:
        seated = people.seat(match.players)
        found = db.run("SELECT number, deleted FROM matches WHERE id = ?", match.id)
        if not found:
            rows.insert(db, match, match.id, seated)
            restored.added += 1
        elif not _merge_same_game(db, match, seated, *found[0], restored=restored):
            copy_id = derived_id(match.id, json.dumps([seated, _record(match)]))
            if db.run("SELECT 1 FROM matches WHERE id = ?", copy_id):
                restored.present += 1
            else:
                rows.insert(db, match, copy_id, seated)
                restored.copied += 1
    return restored


def _record(match: AnyMatch) -> list[Any]:
    rules, seats = match.rules, match.seats
    events = [codec.encode_event(rules, entry.event, seats) for entry in match.entries]
    return [rules.key, codec.encode(match.setup, rules.setup, seats), *events]


def _merge_same_game(
    db: Database,
    match: AnyMatch,
    seated: list[str],
    number: int,
    deleted: str | None,
    *,
    restored: Restored,
) -> bool:
    """False if the stored game with this id is a different one."""
    stored = rows.load(db, number)
    ours, theirs = _record(stored.match), _record(match)
    shared = min(len(ours), len(theirs))
    more = match.entries[len(stored.match.entries) :]
    if ours[:shared] != theirs[:shared] or seated != [p.id for p in stored.match.players]:
        return False
    if more and stored.match.result:
        return False
    ratings = [(r, number, s) for s, r in match.ratings.items() if s not in stored.match.ratings]
    if more or deleted or ratings:
        if more:
            db.run("DELETE FROM events WHERE match = ? AND undone", number)
        db.run("UPDATE matches SET deleted = NULL WHERE number = ?", number)
        db.run_many("UPDATE seats SET rating = ? WHERE match = ? AND seat = ?", ratings)
        rows.append(db, number, match, more, stored.revision + 1)
        rows.summarise(db, number, match if more else stored.match, stored.revision + len(more) + 1)
    if deleted:
        restored.added += 1
    elif more or ratings:
        restored.continued += 1
    else:
        restored.present += 1
    return True
