"""What the owner has confirmed about their cards, and what that comes to for the deck."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from vision import looks
from vision.arrays import Floats
from vision.cards import SeenCard, Tint
from vision.digits import Digits
from vision.looks import Look
from vision.networks.outputs import COLOURS, MOST_AMULETS, VALUES, Position
from vision.tints import in_one_light

_ENOUGH = 4  # cards, to tell where a deck has its numbers


@dataclass(frozen=True)
class Lesson:
    """What is known of one card: that which photographed as `tint` is of this `colour`, and so on.

    `amulets` and `look` go with the `value`. Lessons of one `photo` were seen in one light.
    """

    tint: Tint | None = None
    colour: str | None = None
    value: int | None = None
    amulets: int | None = None
    look: bytes = field(default=b"", repr=False)
    photo: int = 0

    def __post_init__(self) -> None:
        if self.tint is not None and (len(self.tint) != 3 or not np.isfinite(self.tint).all()):
            raise ValueError(f"{self.tint!r} is not three CIELAB numbers")
        if self.colour not in (None, *COLOURS):
            raise ValueError(f"{self.colour!r} is not one of {', '.join(COLOURS)}")
        if self.value not in (None, *range(VALUES)):
            raise ValueError(f"{self.value!r} is not a value from 0 to {VALUES - 1}")
        if self.amulets not in (None, *range(MOST_AMULETS + 1)):
            raise ValueError(f"{self.amulets!r} is not a count from 0 to {MOST_AMULETS}")
        if len(self.look) not in (0, looks.LENGTH):
            raise ValueError("the look is not that of a SeenCard")


def lessons_from(cards: Sequence[SeenCard]) -> list[Lesson]:
    """From the cards of one photo, once they have been checked."""
    photo = zlib.crc32(repr([card.tint for card in cards]).encode())
    return [Lesson(c.tint, c.colour, c.value, c.amulets, c.look, photo) for c in cards]


class Deck:
    """Each part takes the middle of its lessons, so that a few wrong ones do no harm."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.suits = in_one_light(
            [
                (one.photo, COLOURS.index(one.colour), one.tint)
                for one in lessons
                if one.colour and one.tint is not None
            ]
        )
        self.amulets = np.zeros((VALUES, MOST_AMULETS + 1))  # how often each value had each count
        self.reaches: dict[int, float] = {}  # by count, as in a Look
        by_value: defaultdict[int, list[Look]] = defaultdict(list)
        for lesson in lessons:
            if lesson.value is not None and lesson.amulets is not None:
                self.amulets[lesson.value, lesson.amulets] += 1
            if lesson.value is not None and lesson.look:
                by_value[lesson.value].append(look := Look.of(lesson.look))
                if lesson.amulets and look.reach:
                    reach = max(look.reach, self.reaches.get(lesson.amulets, 0))
                    self.reaches[lesson.amulets] = reach
        shapes = {value: _most_typical(own) for value, own in by_value.items()}
        self.digits = Digits(shapes) if shapes else None
        whole = [look for own in by_value.values() for look in own if look.to_centre.all()]
        self.to_centre: Floats | None = None
        self.positions = set(Position)
        if len(whole) >= _ENOUGH:
            self.to_centre = np.median([look.to_centre for look in whole], axis=0)
            used = Counter(position for look in whole for position in look.positions)
            self.positions = {position for position in used if used[position] > len(whole) / 4}


def _most_typical(own: Sequence[Look]) -> Floats:
    """Of two that differ, the earlier."""
    shapes = np.array([look.shape for look in own])
    likeness = shapes @ shapes.T
    alike = likeness[likeness.sum(axis=1).round(3).argmax()] > 0.94
    mean = shapes[alike].sum(axis=0)
    return np.asarray(mean / max(np.linalg.norm(mean), 1e-6))
