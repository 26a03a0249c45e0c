"""The one way to change a match: check, commit, then tell whoever is watching."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from companion.games.match import AnyMatch, Entry, Match, check_rating, now
from companion.games.rules import Refused, Rules
from companion.storage import rows
from companion.storage.database import Database, StorageError
from companion.storage.players import Players
from companion.storage.rows import Change, Stored

HOST = "host"
KEPT_OPEN = 8
KEPT_AFTER_DELETING = timedelta(days=30)


class Missing(Refused):
    """No such match, or it was deleted."""


class Matches:
    def __init__(self, db: Database, players: Players) -> None:
        self._db = db
        self._players = players
        self._open: dict[str, Stored] = {}
        self.watchers: set[Callable[[str], None]] = set()  # called with a changed match's id

    def start(self, rules: Rules[Any, Any, Any], names: Sequence[str], setup: Any) -> AnyMatch:
        match = Match(rules, names, setup)
        with self._db.transaction():
            rows.insert(self._db, match, match.id, [self._players.called(n) for n in match.names])
        return self.get(match.id)

    def get(self, match_id: str) -> AnyMatch:
        return self._stored(match_id).match

    def revision(self, match_id: str) -> int:
        return self._stored(match_id).revision

    def record(
        self, match_id: str, event: Any, device: str = HOST, seen: int | None = None
    ) -> None:
        """`seen` is the revision that the sender was looking at."""
        with self._changing(match_id) as stored:
            match, touched = stored.match, stored.match.rules.touches(event)
            for change in reversed(stored.changes):
                if seen is None or change.revision <= seen:
                    break
                if change.device != device and change.touched & touched:
                    raise Refused(f"Another phone got there first: {change.label}.")
            self._append(stored, Entry(event, device))
            # A new change ends what this device could redo.
            for undone in [u for u in stored.undone if u[1].device == device]:
                self._forget(stored, undone)
            self._note(stored, device, event, match.label(len(match.entries) - 1))

    def undo_label(self, match_id: str, device: str = HOST) -> str | None:
        match = self.get(match_id)
        index = _last_by(match, device)
        return None if index is None else match.label(index)

    def undo(self, match_id: str, device: str = HOST) -> str:
        """Take back the device's own last change, and say what it was."""
        with self._changing(match_id) as stored:
            match = stored.match
            index = _last_by(match, device)
            if index is None:
                raise Refused("There is nothing to undo.")
            entry, label = match.entries[index], match.label(index)
            try:
                match.rewrite(index, match.entries[index + 1 :])
            except Refused as refusal:
                raise Refused(
                    f"“{label}” cannot be undone, as another phone built on it. {refusal}"
                ) from None
            position = stored.positions.pop(index)
            stored.undone.append((position, entry))
            self._db.run(
                "UPDATE events SET undone = ? WHERE match = ? AND position = ?",
                *(stored.revision + 1, stored.number, position),
            )
            self._note(stored, device, entry.event, f"“{label}” was undone")
        return label

    def can_redo(self, match_id: str, device: str = HOST) -> bool:
        return any(entry.device == device for _, entry in self._stored(match_id).undone)

    def redo(self, match_id: str, device: str = HOST) -> str:
        with self._changing(match_id) as stored:
            undone = next((u for u in reversed(stored.undone) if u[1].device == device), None)
            if undone is None:
                raise Refused("There is nothing to redo.")
            self._append(stored, undone[1])
            self._forget(stored, undone)
            label = stored.match.label(len(stored.match.entries) - 1)
            self._note(stored, device, undone[1].event, label)
        return label

    def rate(self, match_id: str, seat: int, rating: int | None) -> None:
        with self._changing(match_id) as stored:
            if rating is None:
                stored.match.ratings.pop(seat, None)
            else:
                stored.match.ratings[seat] = check_rating(rating)
            self._db.run(
                "UPDATE seats SET rating = ? WHERE match = ? AND seat = ?",
                *(rating, stored.number, seat),
            )

    def delete(self, match_id: str) -> None:
        with self._db.transaction():
            number = self._stored(match_id).number
            self._db.run(
                "UPDATE matches SET deleted = ? WHERE number = ?", now().isoformat(), number
            )
            rows.drop_result(self._db, number)
            expired = (now() - KEPT_AFTER_DELETING).isoformat()
            self._db.run("DELETE FROM matches WHERE deleted < ?", expired)
        self.announce(match_id)

    def restore(self, match_id: str) -> None:
        with self._db.transaction():
            self._db.run("UPDATE matches SET deleted = NULL WHERE id = ?", match_id)
            stored = self._stored(match_id)
            rows.summarise(self._db, stored.number, stored.match, stored.revision)

    def on_table(self) -> str | None:
        """The match that the host last played, which is the one that guests join."""
        found = self._db.run(
            "SELECT id FROM on_table JOIN matches ON number = match WHERE deleted IS NULL"
        )
        return str(found[0][0]) if found else None

    def put_on_table(self, match_id: str) -> None:
        if self.on_table() != match_id:
            with self._db.transaction():
                self._db.run("DELETE FROM on_table")
                self._db.run("INSERT INTO on_table VALUES (?)", self._stored(match_id).number)
            self.announce(match_id)

    def every(self) -> Iterator[AnyMatch]:
        for (number,) in self._db.run(
            "SELECT number FROM matches WHERE deleted IS NULL ORDER BY started, number"
        ):
            yield rows.load(self._db, number).match

    def announce(self, match_id: str) -> None:
        for watcher in list(self.watchers):
            watcher(match_id)

    def _stored(self, match_id: str) -> Stored:
        found = self._db.run(
            "SELECT number, revision FROM matches WHERE id = ? AND deleted IS NULL", match_id
        )
        if not found:
            raise Missing("That game is no longer here.")
        [(number, revision)] = found
        stored = self._open.pop(match_id, None)
        if stored is None or stored.revision != revision:  # another process may have written
            stored = rows.load(self._db, number)
        self._open[match_id] = stored
        if len(self._open) > KEPT_OPEN:
            del self._open[next(iter(self._open))]
        return stored

    @contextmanager
    def _changing(self, match_id: str) -> Iterator[Stored]:
        try:
            with self._db.transaction():
                stored = self._stored(match_id)
                yield stored
                stored.revision += 1
                rows.summarise(self._db, stored.number, stored.match, stored.revision)
        except StorageError:
            self._open.pop(match_id, None)  # it may be ahead of the disk
            raise
        self.announce(match_id)

    def _append(self, stored: Stored, entry: Entry[Any]) -> None:
        stored.match.add(entry)
        stored.positions.append(stored.revision + 1)
        rows.append(self._db, stored.number, stored.match, [entry], stored.revision + 1)

    def _forget(self, stored: Stored, undone: tuple[int, Entry[Any]]) -> None:
        stored.undone.remove(undone)
        self._db.run(
            "DELETE FROM events WHERE match = ? AND position = ?", stored.number, undone[0]
        )

    def _note(self, stored: Stored, device: str, event: Any, label: str) -> None:
        touched = stored.match.rules.touches(event)
        stored.changes.append(Change(stored.revision + 1, device, touched, label))


def _last_by(match: AnyMatch, device: str) -> int | None:
    indexes = range(len(match.entries) - 1, -1, -1)
    return next((index for index in indexes if match.entries[index].device == device), None)
