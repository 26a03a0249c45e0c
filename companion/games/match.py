"""A match: its set-up, a list of events, and the state that folding them gives."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any, Generic
from uuid import uuid4

from companion.games import codec
from companion.games.messages import Message
from companion.games.rules import EventT, Refused, Result, Rules, SetupT, StateT, require
from companion.games.words import clean_names

LONG_PAUSE = timedelta(hours=1)  # a table may well play a whole game between two taps
FEWEST_MINUTES_AROUND_A_PAUSE = 10


def new_id() -> str:
    return str(uuid4())


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def local(moment: datetime) -> datetime:
    """As this device's clock shows it. A game's date keeps that offset wherever it travels."""
    with suppress(OSError, OverflowError):  # Windows knows no local time before 1970
        return moment.astimezone()
    return moment


def check_rating(rating: int) -> int:
    require(1 <= rating <= 10, "A rating is from 1 to 10.")
    return rating


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    avatar: str | None = None  # a short key, which only the screens interpret
    picked: bool = False  # someone chose that avatar; otherwise it was given


@dataclass(frozen=True, slots=True)
class Entry(Generic[EventT]):
    """An event with its identity, its time and the device it came from."""

    event: EventT
    device: str = ""
    id: str = field(default_factory=new_id)
    at: datetime = field(default_factory=now)


class Blocked(Refused):
    """A change to earlier entries would make a later one impossible."""

    def __init__(self, message: Message, entry_id: str = "") -> None:
        super().__init__(message)
        self.entry_id = entry_id


def with_changes(
    entries: Iterable[Entry[EventT]], changes: Mapping[str, EventT | None]
) -> list[Entry[EventT]]:
    """`changes` gives, by an entry's id, its new event, or None to remove it."""
    events = ((entry, changes.get(entry.id, entry.event)) for entry in entries)
    return [
        entry if event is entry.event else replace(entry, event=event)
        for entry, event in events
        if event is not None
    ]


class Match(Generic[SetupT, StateT, EventT]):
    def __init__(
        self,
        rules: Rules[SetupT, StateT, EventT],
        players: Sequence[str | Player],
        setup: SetupT | None = None,
        *,
        id: str | None = None,
        started: datetime | None = None,
    ) -> None:
        rules.check_players(len(players))
        self.rules = rules
        self.id = id or new_id()
        self.clock_start = started or local(now())
        self.started = self.clock_start  # the date that is shown, which can be changed
        self.place = self.note = self.series = ""
        self.names = clean_names(p if isinstance(p, str) else p.name for p in players)
        self.players = tuple(
            Player(new_id(), name) if isinstance(player, str) else replace(player, name=name)
            for player, name in zip(players, self.names, strict=True)
        )
        self.seats = range(len(players))
        self.setup = rules.setup() if setup is None else setup
        self.first: int = codec.encode(self.setup, rules.setup, self.seats)["start"]
        self.ratings: dict[int, int] = {}  # by seat, 1 to 10
        self.entries: list[Entry[EventT]] = []
        # One more than the entries, so that undo and the log need no replay.
        self._states = [rules.begin(self.names, self.setup)]

    @property
    def state(self) -> StateT:
        return self._states[-1]

    @property
    def result(self) -> Result | None:
        return self.rules.result(self.state)

    @property
    def ended(self) -> datetime | None:
        """When play stopped. Later corrections do not move it."""
        played = self._played()
        return played[-1].at if played else None

    @property
    def is_only_scored(self) -> bool:
        return bool(getattr(self.setup, "score_only", False))

    @property
    def minutes(self) -> int | None:
        """The play time without long pauses. None if the app did not see the game played."""
        played = self._played()
        if len(played) < 2 or self.is_only_scored:
            return None
        gaps = [b - a for a, b in pairwise([self.clock_start, *(entry.at for entry in played)])]
        playing = [gap for gap in gaps if timedelta() <= gap <= LONG_PAUSE]
        minutes = round(sum(playing, timedelta()) / timedelta(minutes=1))
        # With little else, the pause was the game, and the rest is the counting.
        fewest = 1 if len(playing) == len(gaps) else FEWEST_MINUTES_AROUND_A_PAUSE
        return minutes if minutes >= fewest else None

    def _played(self) -> list[Entry[EventT]]:
        """The entries up to the one that ended the game, or none if no entry did."""
        index = len(self.entries)
        while index >= 0 and self.rules.is_over(self._states[index]):
            index -= 1
        return self.entries[: index + 1] if index < len(self.entries) else []

    def state_before(self, index: int) -> StateT:
        return self._states[index]

    def check(self, event: EventT) -> StateT:
        """The state that `event` would lead to, or `Refused`. Changes nothing."""
        after = self.state_after(event)
        self.rules.check_result(self.state, after)
        return after

    def state_after(self, event: EventT) -> StateT:
        """As `check`, but its result may rest on a guess."""
        codec.encode_event(self.rules, event, self.seats)  # refuses foreign events and seats
        return self.rules.apply(self.state, event)

    def play(self, event: EventT) -> None:
        self.add(Entry(event), new=True)

    def undo(self) -> EventT:
        """Take back the last event and return it."""
        require(self.entries, "There is nothing to undo.")
        event = self.entries[-1].event
        self.rewrite(self.entries[:-1])
        return event

    def log(self) -> list[str]:
        return [str(self.label(index)) for index in range(len(self.entries))]

    def label(self, index: int) -> Message:
        before, after = self._states[index : index + 2]
        return self.rules.describe(before, self.entries[index].event, after)

    def add(self, entry: Entry[EventT], *, new: bool = False) -> None:
        """One that is not `new` was decoded from a file, and keeps the result that it had."""
        event = entry.event
        self._states.append(self.check(event) if new else self.rules.apply(self.state, event))
        self.entries.append(entry)

    def edited(self, changes: Mapping[str, EventT | None]) -> StateT:
        """The state after replacing or removing entries, by their ids. Changes nothing."""
        known = {entry.id for entry in self.entries}
        require(changes.keys() <= known, "That entry is no longer in the log.")
        for event in changes.values():
            if event is not None:
                codec.encode_event(self.rules, event, self.seats)
        after = self.replayed(with_changes(self.entries, changes))[-1]
        self.rules.check_result(self.state, after)
        return after

    def rewrite(self, entries: Sequence[Entry[EventT]]) -> None:
        """Put `entries` in place of the present ones, or refuse and change nothing."""
        self._states = self.replayed(entries)
        self.entries[:] = entries

    def in_common(self, entries: Sequence[Entry[EventT]]) -> int:
        """How many of `entries`, from the first, are the present ones."""
        pairs = enumerate(zip(self.entries, entries, strict=False))
        shorter = min(len(entries), len(self.entries))
        return next((n for n, (old, new) in pairs if old is not new and old != new), shorter)

    def replayed(self, entries: Sequence[Entry[EventT]]) -> list[StateT]:
        """The state before each of `entries`, and after the last. Changes nothing."""
        same = self.in_common(entries)
        states = self._states[: same + 1]
        for entry in entries[same:]:
            try:
                states.append(self.rules.apply(states[-1], entry.event))
            except Refused as refusal:
                if entry not in self.entries:
                    raise  # the changed entry itself is at fault
                message = Message(
                    "A later entry would no longer be possible: “{entry}”. {cause}",
                    entry=self.label(self.entries.index(entry)),
                    cause=refusal.message,
                )
                raise Blocked(message, entry.id) from None
        return states


AnyMatch = Match[Any, Any, Any]
