"""Everything that can be recorded in a game of Gigamon."""

from dataclasses import dataclass

from companion.games.gigamon.elemons import Elemon
from companion.games.rules import Seat


@dataclass(frozen=True, slots=True)
class Miss:
    player: Seat


@dataclass(frozen=True, slots=True)
class Pair:
    """A pair, for any player: turns in between count as misses. `partner` goes with a Polymon."""

    player: Seat
    kind: Elemon
    partner: Elemon | None = None
    declined: bool = False  # no answer follows: its effect is skipped, or would change nothing


@dataclass(frozen=True, slots=True)
class Use:
    """Use the effect that is firing, with as much as it needs: whom, which kind, and for what."""

    target: Seat | None = None
    kind: Elemon | None = None
    give: Elemon | None = None


@dataclass(frozen=True, slots=True)
class Decline:
    pass


@dataclass(frozen=True, slots=True)
class Trade:
    player: Seat
    kind: Elemon


@dataclass(frozen=True, slots=True)
class Stop:
    """With no pair left, end the game without the trades that are still possible."""


@dataclass(frozen=True, slots=True)
class FinalBoard:
    gigamons: tuple[Elemon, ...] = ()
    elemons: int = 0


@dataclass(frozen=True, slots=True)
class FinishNow:
    boards: tuple[FinalBoard, ...]  # by seat


@dataclass(frozen=True, slots=True)
class SetElemons:
    player: Seat
    kind: Elemon
    count: int


@dataclass(frozen=True, slots=True)
class SetBoard:
    player: Seat
    gigamons: tuple[Elemon, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """Put a Gigamon on a board, take one off, or both. The other places stay as they are."""

    player: Seat
    kind: Elemon | None = None
    instead_of: Elemon | None = None


@dataclass(frozen=True, slots=True)
class SetOut:
    kind: Elemon
    count: int


@dataclass(frozen=True, slots=True)
class SetPile:
    count: int


@dataclass(frozen=True, slots=True)
class SetTurn:
    player: Seat


@dataclass(frozen=True, slots=True)
class Recap:
    """The whole table, in place of all before it. `Table` explains the fields."""

    held: tuple[tuple[Elemon, ...], ...]
    boards: tuple[tuple[Elemon, ...], ...]
    pairs: tuple[int, ...]
    effects_used: tuple[int, ...]
    turn: Seat
    pile: int = 0
    reserve: int = 0
    out: tuple[Elemon, ...] = ()
    paid: tuple[tuple[Seat, Elemon], ...] = ()
    just_moved: Seat | None = None
    firing: Elemon | None = None
    optional: bool = False
    rocks: tuple[Seat, ...] = ()
    stopped: bool = False
    final_held: tuple[int, ...] | None = None
    final_known: tuple[Seat, ...] = ()
    unrecorded: int = 0


Correction = SetElemons | SetBoard | Place | SetOut | SetPile | SetTurn | FinishNow
Turn = Miss | Pair | Use | Decline | Trade | Stop
Event = Turn | Recap | Correction

# These names are stored, so they never change.
BY_NAME: dict[str, type[Event]] = {
    "miss": Miss,
    "pair": Pair,
    "use": Use,
    "decline": Decline,
    "trade": Trade,
    "stop": Stop,
    "finish_now": FinishNow,
    "set_elemons": SetElemons,
    "set_board": SetBoard,
    "place": Place,
    "set_out": SetOut,
    "set_pile": SetPile,
    "set_turn": SetTurn,
    "recap": Recap,
}
