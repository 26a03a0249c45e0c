"""Merging a checked backup into what is stored, in short transactions."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from companion.exchange import merging, people
from companion.exchange.backup_reader import Backup, ImportedMatch
from companion.exchange.people import People
from companion.exchange.stamps import next_stamp
from companion.exchange.versions import MergeableMatch
from companion.games.messages import Joined, Message, Plural
from companion.storage import mergeable, rows
from companion.storage.database import Database
from companion.storage.jobs import STEP_SECONDS
from companion.storage.players import Players
from companion.storage.preferences import PreferenceStore


class RestoreStatus(Enum):
    ADDED = auto()
    UPDATED = auto()
    DELETED = auto()
    PRESENT = auto()
    STAYS_DELETED = auto()
    # These two are counted besides one of the above.
    TWO_VERSIONS = auto()
    UNREPLAYABLE = auto()


@dataclass
class Restored:
    games: Counter[RestoreStatus] = field(default_factory=Counter)
    notes: list[Message] = field(default_factory=list)  # on players and preferences

    @property
    def lines(self) -> list[Message]:
        added, updated, deleted, present, stays, two, broken = (
            self.games[o] for o in RestoreStatus
        )
        counts = [
            Plural("{n} game added", "{n} games added", added),
            updated and Plural("{n} brought up to date", "{n} brought up to date", updated),
            deleted and Plural("{n} deleted", "{n} deleted", deleted),
            present and Plural("{n} already here", "{n} already here", present),
        ]
        lines = [
            Joined("", [Joined(", ", filter(None, counts)), "."]),
            stays
            and Plural(
                "{n} game was deleted here later, and stays deleted.",
                "{n} games were deleted here later, and stay deleted.",
                stays,
            ),
            two
            and Plural(
                "{n} game went two ways. The later version counts until you choose in Settings.",
                "{n} games went two ways. The later versions count until you choose in Settings.",
                two,
            ),
            broken
            and Plural(
                "{n} game cannot be replayed, and is kept as it is.",
                "{n} games cannot be replayed, and are kept as they are.",
                broken,
            ),
        ]
        return [line for line in lines if line] + self.notes

    @property
    def message(self) -> Message:
        return Joined("\n", self.lines)

    def __str__(self) -> str:
        return str(self.message)


class Restore:
    def __init__(
        self, db: Database, players: Players, preferences: PreferenceStore, backup: Backup
    ) -> None:
        self._db, self._players, self._preferences = db, players, preferences
        self._backup = backup
        self._kept_rating = False  # ours stayed, though a version 1 backup has another
        self.report = Restored()

    def steps(self) -> Iterator[float]:
        """Yields the share that is done, each time with no transaction open."""
        backup, before = self._backup, self._players.known()
        with self._db.transaction():
            # Deletions first: a game that is gone must not stand against a merge of its players.
            for match_id, stamp in (backup.deleted | backup.erased).items():
                self._delete(match_id, stamp)
            self._players.settle(people.combined(before, backup.players, stamped=backup.stamped))
            preferred = self._preferences.merge(backup.preferences)
        games, done = backup.games(), 0
        while done < len(backup.packed):
            with self._db.transaction():
                until = time.monotonic() + STEP_SECONDS
                for incoming in games:
                    self._merge(incoming)
                    done += 1
                    if time.monotonic() > until:
                        break
            yield done / len(backup.packed)
        self._players.give_faces()  # only now, as it goes by their games
        after = self._players.known()
        if backup.left_out:
            self.report.notes.append(
                Plural(
                    "{n} game that was set aside cannot be read, and is only in the file.",
                    "{n} games that were set aside cannot be read, and are only in the file.",
                    backup.left_out,
                )
            )
        if self._kept_rating or (not backup.stamped and _kept_name(backup.players, before, after)):
            self.report.notes.append(
                Message(
                    "The file has other names or ratings, but does not say when they were given. "
                    "Those here were kept."
                )
            )
        self.report.notes += _player_notes(before, after)
        if preferred:
            self.report.notes.append(Message("Settings were taken from the backup."))

    def _delete(self, match_id: str, stamp: int) -> None:
        number = mergeable.number_of(self._db, match_id)
        if number is None:
            if match_id in self._backup.erased:
                self._db.run(
                    "INSERT INTO erased VALUES (?1, ?2)"
                    " ON CONFLICT DO UPDATE SET changed = max(changed, ?2)",
                    *(match_id, stamp),
                )
            return
        [(changed, deleted)] = self._db.run(
            "SELECT changed, deleted FROM matches WHERE number = ?", number
        )
        if stamp >= changed:
            self._db.run(
                "UPDATE matches SET changed = ?, deleted = ? WHERE number = ?",
                *(stamp, deleted or mergeable.deleted_at(stamp), number),
            )
            rows.drop_result(self._db, number)
            self.report.games[RestoreStatus.DELETED] += not deleted

    def _merge(self, incoming: ImportedMatch) -> None:
        theirs, count = incoming.game, self.report.games
        number = mergeable.number_of(self._db, theirs.id)
        ours = None if number is None else mergeable.read(self._db, number)
        if ours is None:
            erased = self._db.run("SELECT changed FROM erased WHERE id = ?", theirs.id)
            if erased and self._backup.single:
                theirs.changed = next_stamp(erased[0][0])
            elif erased and erased[0][0] >= theirs.changed:
                count[RestoreStatus.STAYS_DELETED] += not theirs.deleted
                return
            game = theirs
        elif ours == _bare(theirs):
            game = ours
        else:
            if ours.deleted and self._backup.single:  # to import one game is to ask for it
                theirs.changed = next_stamp(ours.changed)
            ours = mergeable.replayed(ours)
            game = merging.merged(ours, theirs, stamped=incoming.stamped)
        if game != ours:
            self._seat_by_name(incoming, game)
            mergeable.write(self._db, self._players, game, ours)
        if game.deleted:
            count[RestoreStatus.STAYS_DELETED] += not theirs.deleted
            return
        self._kept_rating |= not incoming.stamped and any(
            rating.value != game.ratings[seat].value for seat, rating in theirs.ratings.items()
        )
        if ours is None or ours.deleted:
            count[RestoreStatus.ADDED] += 1
            count[RestoreStatus.UNREPLAYABLE] += game.versions[0].summary is None
        else:
            count[
                RestoreStatus.PRESENT if _shown(game) == _shown(ours) else RestoreStatus.UPDATED
            ] += 1
        count[RestoreStatus.TWO_VERSIONS] += len(game.versions) > 1

    def _seat_by_name(self, incoming: ImportedMatch, game: MergeableMatch) -> None:
        """Only if the file's version is kept, so that a repeat adds no players."""
        seats = incoming.game.versions[0].seats
        if not incoming.by_name or not any(version.seats is seats for version in game.versions):
            return
        known = self._players.known()
        taken = {people.root(known, p) for s, p in enumerate(seats) if s not in incoming.by_name}
        for seat, name in incoming.by_name.items():
            found = people.by_name(known, name, seats[seat], taken, incoming.by_name.values())
            if found is None:
                listed = {p.name.casefold() for p in known.values() if p.listed}
                found = people.free_id(known, seats[seat])
                self._players.add(found, people.free_name(name, listed))
                known = self._players.known()
            seats[seat] = found
            taken.add(people.root(known, found))


def _bare(game: MergeableMatch) -> MergeableMatch:
    return replace(game, versions=[replace(version, summary=None) for version in game.versions])


def _shown(game: MergeableMatch) -> object:
    ratings = {seat: rating.value for seat, rating in game.ratings.items() if rating.value}
    diary = {name: noted.value for name, noted in game.diary.items() if noted.value}
    return [(version.setup, version.steps) for version in game.versions], ratings, diary


def _kept_name(theirs: People, before: People, after: People) -> bool:
    return any(
        player.id in before and after[player.id].listed and after[player.id].name != player.name
        for player in theirs.values()
    )


def _player_notes(before: People, after: People) -> Iterator[Message]:
    for old in sorted(before.values(), key=lambda player: player.name):
        new = after[old.id]
        if old.listed and new.merged_into:
            kept_as = after[people.root(after, old.id)].name
            if kept_as != old.name:
                yield Message("{name} was merged into {other}.", name=old.name, other=kept_as)
        elif old.listed and new.removed:
            yield Message("{name} was removed.", name=old.name)
        elif old.listed and new.name != old.name:
            yield Message("{name} is now called {other}.", name=old.name, other=new.name)
        elif new.listed and not old.listed:
            root = before[people.root(before, old.id)]
            if root.name != new.name or root.removed:
                yield Message("{name} is a player of their own again.", name=new.name)
