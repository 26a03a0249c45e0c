"""What every game supplies, and the words they share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Protocol, TypeVar

from companion.games.messages import Message, Verbatim

# A place at the table, counted clockwise from 0. Files show the player's name instead.
Seat = Annotated[int, "seat"]

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
EventT = TypeVar("EventT")
T = TypeVar("T")


class Refused(ValueError):
    """Something that cannot be so. The message gives the cause in the players' words."""

    def __init__(self, *args: Message) -> None:
        super().__init__(*args)

    @property
    def message(self) -> Message:
        said = self.args[0] if self.args else ""
        return said if isinstance(said, Message) else Verbatim(said)


class AgainstRules(Refused):
    """Something possible but not allowed, which the table may overrule."""


class Unanswered(Refused):
    """A result needs something that nobody has told the app. `about` says what, for its game."""

    about: Sequence[Any] = ()


@dataclass(frozen=True, slots=True)
class Placing:
    rank: int
    score: int
    # How much each colour or Gigamon gave this player, for statistics.
    strengths: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Result:
    """How a finished game came out. `placings` is in seat order."""

    names: tuple[str, ...]
    placings: tuple[Placing, ...]
    reason: Message
    provisional: bool = False

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(n for n, p in zip(self.names, self.placings, strict=True) if p.rank == 1)

    @property
    def order(self) -> list[Seat]:
        return sorted(range(len(self.names)), key=lambda seat: self.placings[seat].rank)


class Progress(Protocol):
    """How far an unfinished game has come. A frozen dataclass, so that it can be stored."""

    @property
    def message(self) -> Message: ...


@dataclass(frozen=True)
class Rules(Generic[SetupT, StateT, EventT]):
    """One game. A set-up is a frozen dataclass with a `start` seat; events are frozen too."""

    key: str
    title: Message
    bgg_id: int
    players: range
    score_words: Callable[[int], Message]  # a `Placing.score` with its unit
    has_points: bool
    setup: type[SetupT]
    events: Mapping[str, type[Any]]  # by their name in files and storage
    begin: Callable[[tuple[str, ...], SetupT], StateT]
    apply: Callable[[StateT, EventT], StateT]  # raises Refused
    describe: Callable[[StateT, EventT, StateT], Message]  # before, event, after
    is_over: Callable[[StateT], bool]
    result: Callable[[StateT], Result | None]
    progress: Callable[[StateT], Progress]
    progress_type: type[Any]
    provisional_note: Message | None = None  # why a result can be provisional
    # Raises `Unanswered` if a change (before, after) would give a result that rests on a guess.
    # Stored games and files are not asked, so they keep theirs.
    check_result: Callable[[StateT, StateT], None] = lambda *_: None
    preferences: type[Any] | None = None
    house_rules: Callable[[StateT], Message | None] = lambda _: None  # unless they are the usual
    # What an event would discard or skip (before, event, after). The screens ask first.
    warning: Callable[[StateT, EventT, StateT], Message | None] = lambda *_: None
    # A label that gives nothing away, for an event that is secret in this state.
    concealed: Callable[[StateT, EventT], Message | None] = lambda *_: None
    # What else must change, by index, when the event at an index is replaced or removed.
    knock_on: Callable[[Sequence[EventT], int, EventT | None], Mapping[int, EventT | None]] = (
        lambda *_: {}
    )
    is_display_only: Callable[[EventT], bool] = lambda _: False
    # The setting that the score rests on, so that games can be found for rescoring.
    basis: Callable[[StateT], str | None] = lambda _: None


def require(condition: object, cause: str, /, **values: object) -> None:
    """`cause` is a message, or the literal text of one with its values."""
    if not condition:
        raise Refused(cause if isinstance(cause, Message) else Message(cause, **values))


def ranks(merits: Sequence[Any]) -> list[int]:
    """Highest first, with shared places: 1, 1, 3."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """`items` less one copy of `item`."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def clockwise(first: Seat, players: int) -> list[Seat]:
    return [(first + step) % players for step in range(players)]
