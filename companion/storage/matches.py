"""The one way to change a match: check, commit, then tell whoever is watching."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from companion.exchange.diary import (
    DATE,
    DELETED,
    INSTEAD_OF,
    NOTE,
    ORIGIN,
    PLACE,
    RATING,
    clean_note,
    clean_place,
)
from companion.exchange.fields import Field, Fields
from companion.exchange.game_file import date_of
from companion.exchange.merging import chosen
from companion.exchange.people import root
from companion.exchange.plays.row_ids import as_last_said
from companion.exchange.stamps import stamp_now
from companion.exchange.steps import Edit, UndoStep, entries_of
from companion.exchange.versions import MergeableMatch, version_of
from companion.games.logged import Logged, LoggedRules, Outcome
from companion.games.match import AnyMatch, Blocked, Entry, Match, check_rating, now
from companion.games.messages import Message
from companion.games.rules import AnyRules, Refused, Unanswered, require
from companion.storage import field_rows, mergeable, rows, undo
from companion.storage.database import Database, StorageError
from companion.storage.duplicates import Duplicates
from companion.storage.players import Players
from companion.storage.rows import LoadedMatch

HOST = "host"
KEPT_OPEN = 8


class Missing(Refused):
    """No such match, or it was deleted."""


class Matches:
    def __init__(self, db: Database, players: Players, duplicates: Duplicates) -> None:
        self._db, self._players, self._duplicates = db, players, duplicates
        self._open: dict[str, LoadedMatch] = {}
        # Called with a changed match's id, or with "" when any match or player may have changed.
        self.watchers: set[Callable[[str], None]] = set()

    def start(self, rules: AnyRules, names: Sequence[str], setup: Any) -> AnyMatch:
        return self._insert(Match(rules, names, setup))

    def log_past(
        self, rules: AnyRules, names: Sequence[str], outcome: Outcome, date: datetime
    ) -> AnyMatch:
        """A game that was played without the app."""
        match = self._insert(Match(LoggedRules(rules), names, Logged(outcome), started=_past(date)))
        self.announce(match.id)
        return match

    def _insert(self, match: AnyMatch) -> AnyMatch:
        with self._db.transaction():
            version = version_of(match, [], [self._players.called(name) for name in match.names])
            version.played = stamp_now()
            [(origin,)] = self._db.run("SELECT origin FROM device")
            game = MergeableMatch(match.id, [version], Fields({ORIGIN: Field.guess(origin)}))
            mergeable.add(self._db, self._players, game)
        return self.get(match.id)

    def change_setup(self, match_id: str, setup: Any) -> None:
        """Only while nothing is entered."""
        with self._db.transaction():
            old, game = self.get(match_id), mergeable.find(self._db, match_id)
            assert game and not old.entries
            new = Match(old.rules, old.names, setup, started=old.clock_start)
            version = chosen(version_of(new, [], game.versions[0].seats), game.versions[:1])
            mergeable.write(
                self._db, self._players, replace(game, versions=[version, *game.versions[1:]]), game
            )
        self.announce(match_id)

    def get(self, match_id: str) -> AnyMatch:
        return self._stored(match_id).match

    def forget_loaded(self) -> None:
        self._open.clear()
        self.announce()

    def record(self, match_id: str, event: Any, device: str = HOST) -> None:
        with self._playing(match_id) as stored:
            ends_redo = not stored.match.rules.is_display_only(event)
            self._take(stored, Entry(event, device), ends_redo=ends_redo)

    def edit(self, match_id: str, changes: Mapping[str, Any], device: str = HOST) -> None:
        """Give entries, by their ids, a new event or None, as one step. May raise `Blocked`."""
        events = {entry.id: entry.event for entry in self.get(match_id).entries}
        real = {key: new for key, new in changes.items() if key not in events or new != events[key]}
        if real:
            with self._playing(match_id) as stored:
                self._take(stored, Entry(Edit(real), device), ends_redo=True)

    def undo_label(self, match_id: str, device: str = HOST) -> Message | None:
        stored = self._stored(match_id)
        index = undo.last_by(stored, device)
        return None if index is None else undo.label(stored, index)

    def undo_event(self, match_id: str, device: str = HOST) -> Any:
        """What Undo would take back, or None. For an edit, the first event that it changed."""
        stored = self._stored(match_id)
        index = undo.last_by(stored, device)
        return None if index is None else undo.event_of(stored, index)

    def entries_after_undo(self, match_id: str, device: str = HOST) -> list[Entry[Any]]:
        stored = self._stored(match_id)
        index = undo.last_by(stored, device)
        return stored.match.entries if index is None else undo.entries_without(stored, index)

    def undo(self, match_id: str, device: str = HOST) -> Message:
        """Take back the device's own last change, and say what it was."""
        with self._playing(match_id) as stored:
            index = undo.last_by(stored, device)
            if index is None:
                raise Refused(Message("There is nothing to undo."))
            label = undo.label(stored, index)
            try:
                undo.take_back(self._db, stored, index)
            except Unanswered:
                raise Blocked(
                    Message("“{entry}” cannot be undone, as the result rests on it.", entry=label)
                ) from None
            except Refused as refusal:
                message = Message(
                    "“{entry}” cannot be undone, as another phone built on it. {cause}",
                    entry=label,
                    cause=refusal.message,
                )
                raise Blocked(message, getattr(refusal, "entry_id", "")) from None
        return label

    def can_redo(self, match_id: str, device: str = HOST) -> bool:
        return any(step.device == device for _, step in self._stored(match_id).undone)

    def entries_after_redo(self, match_id: str, device: str = HOST) -> list[Entry[Any]]:
        stored = self._stored(match_id)
        own = [step for _, step in stored.undone if step.device == device]
        return entries_of([*stored.steps, *own[-1:]])

    def redo(self, match_id: str, device: str = HOST) -> Message:
        with self._playing(match_id) as stored:
            undone = next((u for u in reversed(stored.undone) if u[1].device == device), None)
            if undone is None:
                raise Refused(Message("There is nothing to redo."))
            undo.take_again(self._db, stored, undone)
        return undo.label(stored, len(stored.steps) - 1)

    def rate(self, match_id: str, seat: int, rating: int | None) -> None:
        number, _ = self._find(match_id)
        found = self._db.run(
            "SELECT entered_as FROM seats WHERE match = ? AND seat = ?", number, seat
        )
        require(found, "There is no seat {seat} at this table.", seat=seat)
        checked = rating if rating is None else check_rating(rating)
        self.write_down(match_id, RATING + found[0][0], checked)

    def replace_player(self, match_id: str, seat: int, player_id: str) -> None:
        """In this game alone. The seat's entries and result go to the new player."""
        with self._db.transaction():
            seated, known = self.get(match_id).players, self._players.known()
            new = known[root(known, player_id)]
            require(
                all(player.id != new.id for player in seated),
                "{name} is already in this game.",
                name=new.name,
            )
            game = mergeable.find(self._db, match_id)
            assert game
            first = game.versions[0].seats[seat]
            instead = None if root(known, first) == new.id else new.id
            fields = game.fields.changed({INSTEAD_OF + first: instead})
            mergeable.write(self._db, self._players, replace(game, fields=fields), game)
            self._players.settle()
        self.announce(match_id)

    def set_place(self, match_id: str, typed: str) -> None:
        self.write_down(match_id, PLACE, clean_place(typed))

    def set_note(self, match_id: str, typed: str) -> None:
        self.write_down(match_id, NOTE, clean_note(typed))

    def set_date(self, match_id: str, date: datetime) -> None:
        self.write_down(match_id, DATE, _past(date).isoformat())

    def write_down(self, match_id: str, name: str, value: Any, *, announce: bool = True) -> None:
        """One field of the game, already checked. It is no step, so Undo leaves it."""
        with self._db.transaction():
            number, _ = self._find(match_id)
            before = self.fields(match_id)
            if (fields := before.updated({name: value})) == before:
                return
            rows.write_fields(self._db, number, match_id, fields, before)
        if announce:
            self.announce(match_id)

    def fields(self, match_id: str) -> Fields:
        return field_rows.read(self._db, field_rows.GAME, match_id)

    def delete(self, match_id: str) -> None:
        """It needs no replay, so a damaged game can be deleted too."""
        self._find(match_id)
        self._duplicates.delete(match_id)
        self.announce(match_id)

    def restore(self, match_id: str) -> None:
        """Bring back a deleted game. It is on the table again if it was then."""
        with self._db.transaction():
            self._db.run("UPDATE matches SET deleted = NULL WHERE id = ?", match_id)
            self.write_down(match_id, DELETED, False, announce=False)
            self._players.settle()  # its players may have been merged or removed meanwhile
            stored = self._stored(match_id)
            rows.summarise(self._db, stored.number, stored.match)
        self.announce(match_id)

    def erase(self, match_ids: Sequence[str]) -> None:
        """For good, those that are deleted. Only the deletion is kept, so that it still travels."""
        with self._db.transaction():
            for match_id in match_ids:
                if (before := self.fields(match_id))[DELETED].value:
                    self._db.run("DELETE FROM matches WHERE id = ?", match_id)
                    gone = Fields({DELETED: before[DELETED]})
                    field_rows.write(self._db, field_rows.GAME, match_id, gone, before)
                    # Its sheet may have corrected it, and would bring it back under another id.
                    ids = as_last_said(match_id, before)
                    if row := next((k for k in ids if k == match_id or not self.fields(k)), None):
                        field_rows.write(self._db, field_rows.GAME, row, gone, self.fields(row))
        self.announce()

    def note_backup(self) -> None:
        """All games count as being in a backup, until they are played on."""
        with self._db.transaction():
            self._db.run("UPDATE matches SET in_backup = 1 WHERE NOT in_backup AND deleted IS NULL")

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

    def announce(self, match_id: str = "") -> None:
        for watcher in list(self.watchers):
            watcher(match_id)

    def _find(self, match_id: str) -> tuple[int, int]:
        found = self._db.run(
            "SELECT number, revision FROM matches WHERE id = ? AND deleted IS NULL", match_id
        )
        if not found:
            raise Missing(Message("That game is no longer here."))
        [(number, revision)] = found
        return number, revision

    def _stored(self, match_id: str) -> LoadedMatch:
        number, revision = self._find(match_id)
        stored = self._open.pop(match_id, None)
        if stored is None or (stored.number, stored.revision) != (number, revision):
            stored = rows.load(self._db, number)  # a restore or another process has written
        self._open[match_id] = stored
        if len(self._open) > KEPT_OPEN:
            del self._open[next(iter(self._open))]
        return stored

    @contextmanager
    def _playing(self, match_id: str) -> Iterator[LoadedMatch]:
        try:
            with self._db.transaction():
                stored = self._stored(match_id)
                yield stored
                stored.revision += 1
                self._db.run(
                    "UPDATE matches SET revision = ?, played = ?, marks = ?, in_backup = 0"
                    " WHERE number = ?",
                    *(stored.revision, stamp_now(), json.dumps(stored.marks), stored.number),
                )
                rows.summarise(self._db, stored.number, stored.match)
        except StorageError:
            self._open.pop(match_id, None)  # it may be ahead of the disk
            raise
        self.announce(match_id)

    def _take(self, stored: LoadedMatch, step: UndoStep, *, ends_redo: bool) -> None:
        undo.take(self._db, stored, step)
        if ends_redo:
            for undone in [u for u in stored.undone if u[1].device == step.device]:
                undo.forget(self._db, stored, undone)


def _past(date: datetime) -> datetime:
    checked = date_of({DATE: date.isoformat()}, DATE)
    require(checked < now() + timedelta(days=1), "That date has not come yet.")
    return checked
