"""Everything known about a game of Gigamon at one moment. Where tiles lie is never known."""

from dataclasses import dataclass
from enum import StrEnum

from companion.games.gigamon.elemons import GRID, PAIR, PILE, TILES_PER_KIND, TRADE, Elemon, TileSet
from companion.games.messages import Message, Term
from companion.games.rules import Seat

Tiles = tuple[Elemon, ...]


class PlayerColour(StrEnum):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"

    @property
    def message(self) -> Message:
        return _COLOURS[self]


_COLOURS = {
    PlayerColour.RED: Term("colour", "red|title=Red"),
    PlayerColour.BLUE: Term("colour", "blue|title=Blue"),
    PlayerColour.GREEN: Term("colour", "green|title=Green"),
    PlayerColour.YELLOW: Term("colour", "yellow|title=Yellow"),
}


@dataclass(frozen=True, slots=True)
class Setup:
    start: Seat = 0
    tiles: TileSet = TileSet.LAVAMON
    effects: bool = True
    stealing: bool | None = None  # None follows the set: only the Polymon set steals
    covered: bool = False
    colours: tuple[PlayerColour, ...] = ()  # by seat; empty takes them in order
    score_only: bool = False  # only the final boards are entered

    @property
    def steals(self) -> bool:
        return self.tiles is TileSet.POLYMON if self.stealing is None else self.stealing


@dataclass(frozen=True, slots=True)
class Table:
    names: tuple[str, ...]
    setup: Setup
    held: tuple[Tiles, ...]
    boards: tuple[Tiles, ...]
    pairs: tuple[int, ...]
    effects_used: tuple[int, ...]
    turn: Seat
    pile: int = PILE
    out: Tiles = ()  # traded or destroyed
    firing: Elemon | None = None  # its effect waits; until then the grid is not refilled
    optional: bool = False  # the effect that waits needs no answer: going on skips it
    rocks: tuple[Seat, ...] = ()  # who put each one down
    just_moved: Seat | None = None
    stopped: bool = False  # no pair is left and the last trades were declined
    final_held: tuple[int, ...] | None = None  # set where the game was finished by hand
    final_known: tuple[Seat, ...] = ()  # whose count in `final_held` was tracked or stated
    unrecorded: int = 0  # tiles that left the pile unrecorded, going by its last correction
    # The pile when only recorded tiles count as gone. It equals `pile` until that is corrected.
    # Stored games fix what goes by it: the ending, and whether an effect must be answered.
    reserve: int = PILE
    paid: tuple[tuple[Seat, Elemon], ...] = ()  # who gave three of their own tiles for a Gigamon

    @property
    def kinds(self) -> Tiles:
        return self.setup.tiles.kinds

    @property
    def face_down(self) -> int:
        """Tiles in the grid and the pile together."""
        return TILES_PER_KIND * len(self.kinds) - len(self.out) - sum(map(len, self.held))

    @property
    def grid(self) -> int:
        return self.face_down - self.reserve

    @property
    def beyond_grid(self) -> int:
        """The face-down tiles that the grid has no room for. It is refilled after an effect."""
        return self.face_down - GRID + (PAIR if self.firing else 0)

    @property
    def owes_draw(self) -> bool:
        """Whether a log answers a draw here. What is offered goes by `pile` alone."""
        return bool(self.reserve or (self.unrecorded < 0 and self.pile))

    def colour(self, player: Seat) -> PlayerColour:
        return (self.setup.colours or tuple(PlayerColour))[player]

    def unseen(self, kind: Elemon) -> int:
        return TILES_PER_KIND - self.out.count(kind) - sum(h.count(kind) for h in self.held)

    def is_wild(self, kind: Elemon) -> bool:
        return kind is Elemon.POLYMON and self.setup.effects

    def partners(self, kind: Elemon) -> list[Elemon]:
        """The kinds that a face-down tile of `kind` could still pair with."""
        wild = self.is_wild(kind)
        if not self.unseen(kind):
            return []
        return [k for k in (self.kinds if wild else [kind]) if self.unseen(k) > (k is kind)]

    def trades(self, player: Seat) -> list[Elemon]:
        owned = self.boards[player] if self.setup.steals else ()
        return [k for k in self.kinds if self.held[player].count(k) >= TRADE and k not in owned]

    def elemons(self, player: Seat) -> int:
        return self.final_held[player] if self.final_held else len(self.held[player])
