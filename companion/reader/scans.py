"""What the app keeps of a photo. None of it needs `vision`."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.gargon.cards import VALUES, Card, Colour
from companion.games.rules import require

LOOK_BYTES = 148  # as vision.looks.LENGTH
LESSONS_KEPT = 160  # about three tables


@dataclass(frozen=True)
class Lesson:
    """A card that looked like `tint` (Lab, in hundredths) really was `colour`.

    It is a `vision.Lesson` as it is stored, without the amulets, which the amulet table has.
    """

    tint: tuple[int, ...]
    colour: Colour
    value: int | None = None
    look: bytes = b""
    photo: int = 0

    def __post_init__(self) -> None:
        in_range = all(abs(part) < 100_000 for part in self.tint)
        require(len(self.tint) == 3 and in_range, "A tint is three Lab numbers, in hundredths.")
        whole = self.value in (None, *VALUES) and len(self.look) in (0, LOOK_BYTES)
        require(whole, "This lesson is not that of a card.")


@dataclass(frozen=True)
class ReaderPreferences:
    """Once a deck is met, its later lessons are stored with it, so that a restore mixes none."""

    deck: tuple[Lesson, ...] = ()  # one card of each value, then those of later photos
    lessons: tuple[Lesson, ...] = ()  # of the latest photos, until a deck is met

    @property
    def all(self) -> tuple[Lesson, ...]:
        return self.deck or self.lessons

    @property
    def met(self) -> tuple[Lesson, ...]:
        return self.deck[: len(VALUES)]

    @property
    def later(self) -> tuple[Lesson, ...]:
        return self.all[len(self.met) :]

    def with_later(self, later: Sequence[Lesson]) -> "ReaderPreferences":
        kept = tuple(later[-LESSONS_KEPT:])
        return ReaderPreferences(self.met + kept) if self.deck else ReaderPreferences((), kept)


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
    look: bytes = b""  # as in a Lesson


@dataclass(frozen=True)
class FanInPhoto:
    """A draw pile, as a `vision.DrawPile`."""

    colours: tuple[Colour, ...]  # from the top card down
    sure: bool = True  # of the count
    top_in_view: bool = True  # the top card lies whole in the photo, and nothing covers it
    place: tuple[float, float] = (0, 0)  # its middle, as shares of the photo's width and height
    angle: float = 0  # from the bottom card towards the top card: atan2(down, right)


@dataclass(frozen=True)
class Scan:
    """A photo's cards, and a copy of it to check them against."""

    cards: tuple[CardInPhoto, ...]
    picture: bytes  # a JPEG
    aspect: float  # width over height
    flaw: str | None  # a `vision.Flaw`; see `flaw_words`
    maybe: tuple[CardInPhoto, ...] = ()  # likely misses, each with the best guess at it
    unread: int = 0  # how many of the first of those are surely cards
    in_middle: int | None = None  # the pile that the others lie around
    fans: tuple[FanInPhoto, ...] = ()  # in a round's photo: the left or nearer one first
    too_far: bool = False  # the cards or backs are too small for numbers to be read reliably

    @property
    def reads(self) -> tuple[CardInPhoto, ...]:
        """The cards, and then the likely misses."""
        return (*self.cards, *self.maybe)
