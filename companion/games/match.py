"""A match: its set-up, a list of events, and the state that folding them gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Generic
from uuid import uuid4

from companion.games import codec
from companion.games.rules import EventT, Result, Rules, SetupT, StateT, require
from companion.games.words import clean_names


def new_id() -> str:
    return str(uuid4())


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def check_rating(rating: int) -> int:
    require(1 <= rating <= 10, "A rating is from 1 to 10.")
    return rating


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Entry(Generic[EventT]):
    """An event with its identity, its time and the device it came from."""

    event: EventT
    device: str = ""
    id: str = field(default_factory=new_id)
    at: datetime = field(default_factory=now)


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
        fewest, most = rules.players[0], rules.players[-1]
        require(
            len(players) in rules.players,
            f"{rules.title} is for {fewest} to {most} players, not {len(players)}.",
        )
        self.rules = rules
        self.id = id or new_id()
        self.started = started or now()
        self.names = clean_names(p if isinstance(p, str) else p.name for p in players)
        self.players = tuple(
            Player(new_id() if isinstance(player, str) else player.id, name)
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
        index = len(self.entries)
        while index and self.rules.is_over(self._states[index]):
            index -= 1
        return self.entries[index].at if index < len(self.entries) else None

    def check(self, event: EventT) -> StateT:
        """The state that `event` would lead to, or `Refused`. Changes nothing."""
        codec.encode_event(self.rules, event, self.seats)  # refuses foreign events and seats
        return self.rules.apply(self.state, event)

    def play(self, event: EventT) -> None:
        self.add(Entry(event))

    def undo(self) -> EventT:
        """Take back the last event and return it."""
        require(self.entries, "There is nothing to undo.")
        event = self.entries[-1].event
        self.rewrite(len(self.entries) - 1, [])
        return event

    def log(self) -> list[str]:
        return [self.label(index) for index in range(len(self.entries))]

    def label(self, index: int) -> str:
        before, after = self._states[index : index + 2]
        return self.rules.describe(before, self.entries[index].event, after)

    def add(self, entry: Entry[EventT]) -> None:
        self._states.append(self.check(entry.event))
        self.entries.append(entry)

    def rewrite(self, index: int, entries: Iterable[Entry[EventT]]) -> None:
        """Put `entries` in place of everything from `index` on, or refuse and change nothing."""
        entries, states = list(entries), [self._states[index]]
        for entry in entries:
            states.append(self.rules.apply(states[-1], entry.event))
        self.entries[index:] = entries
        self._states[index:] = states


AnyMatch = Match[Any, Any, Any]
