"""What the owner has told the app. None of it changes a past result."""

from dataclasses import dataclass
from enum import StrEnum

from companion.games.gargon.cards import Amulets, Colour
from companion.games.rules import require


class Theme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class Lesson:
    """A card that looked like `tint` (Lab, in hundredths) really was `colour`."""

    tint: tuple[int, ...]
    colour: Colour

    def __post_init__(self) -> None:
        in_range = all(abs(part) < 100_000 for part in self.tint)
        require(len(self.tint) == 3 and in_range, "A tint is three Lab numbers, in hundredths.")


@dataclass(frozen=True)
class Preferences:
    theme: Theme | None = None
    amulets: Amulets | None = None  # for new games; None until the owner has been asked
    lessons: tuple[Lesson, ...] = ()
