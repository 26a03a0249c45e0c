"""What the reader reports."""

from dataclasses import dataclass, field
from typing import Literal

DOUBTFUL = 0.9
"""A read with less confidence than this deserves a second look."""

Tint = tuple[float, float, float]
"""A colour as photographed, in CIELAB: L from 0 to 100, then a and b."""

Flaw = Literal["dark", "blurred", "mirrored", "glare", "pale", "colourless", "tinted", "tilted"]


@dataclass(frozen=True)
class Reading:
    colour: str
    value: int
    confidence: float


@dataclass(frozen=True)
class SeenCard:
    """One physical card. `x`, `y` and `size` are its clearest number's centre and height.

    They are in pixels of the upright photo at full size.
    """

    colour: str
    value: int
    confidence: float
    x: float
    y: float
    size: float
    runners_up: tuple[Reading, ...]
    tint: Tint
    pile: int = 0  # from 0, clockwise from the bottom of the photo
    amulets: int | None = None  # counted by the number; None if they are covered or unclear
    angle: float = 0.0  # of that number, in radians clockwise from upright
    look: bytes = field(default=b"", repr=False)  # how it is printed, for a `Lesson`

    @property
    def doubtful(self) -> bool:
        return self.confidence < DOUBTFUL


@dataclass(frozen=True)
class DrawPile:
    """A fan of face-down cards. `x` and `y` are its middle, in full-size pixels."""

    x: float
    y: float
    angle: float  # from the bottom card towards the top card: atan2(down, right)
    colours: tuple[str, ...]  # from the top card down
    sure: bool  # of the count
    top_in_view: bool  # the top card lies whole in the photo, and nothing covers it


@dataclass(frozen=True)
class Findings:
    """All that one photo shows."""

    cards: list[SeenCard]
    maybe: list[SeenCard]  # likely misses, each with the best guess at it, the likeliest first
    flaw: Flaw | None
    unread: int = 0  # how many of the first in `maybe` are surely cards
    in_middle: int | None = None  # the pile that the others lie around, such as the discards
    draw_piles: list[DrawPile] = field(default_factory=list)  # the left or nearer one first
    too_far: bool = False  # the cards or backs are too small for numbers to be read reliably
