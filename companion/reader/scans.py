"""What the app keeps of a photo. None of it needs `vision`."""

from dataclasses import dataclass

from companion.games.gargon.cards import Card, Colour
from companion.games.rules import require


@dataclass(frozen=True)
class Lesson:
    """A card that looked like `tint` (Lab, in hundredths) really was `colour`."""

    tint: tuple[int, ...]
    colour: Colour

    def __post_init__(self) -> None:
        in_range = all(abs(part) < 100_000 for part in self.tint)
        require(len(self.tint) == 3 and in_range, "A tint is three Lab numbers, in hundredths.")


@dataclass(frozen=True)
class ReaderPreferences:
    lessons: tuple[Lesson, ...] = ()


@dataclass(frozen=True)
class CardInPhoto:
    card: Card
    confidence: float = 1.0
    doubtful: bool = False
    runners_up: tuple[Card, ...] = ()
    place: tuple[float, float] = (0, 0)  # as shares of the photo's width and height
    tint: tuple[int, ...] = ()  # as in a Lesson
    pile: int = 0  # from 0, clockwise from the bottom of the photo
    amulets: int | None = None  # None if they are covered or unclear
    size: float = 0  # the number's height, as a share of the photo's width
    close_up: bytes = b""  # a small square JPEG of the number and its amulets, upright


@dataclass(frozen=True)
class Scan:
    """A photo's cards, and a copy of it to check them against."""

    cards: tuple[CardInPhoto, ...]
    picture: bytes  # a JPEG
    aspect: float  # width over height
    flaw: str | None  # a `vision.Flaw`; see `flaw_words`
    maybe: tuple[CardInPhoto, ...] = ()  # likely misses, each with the best guess at it
