"""A card's face, or any other flat thing on the table, and what is printed on it."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Floats, Pixels
from vision.networks.outputs import NOTHING, Position
from vision.training.drawing.lettering import Stamp
from vision.training.drawing.paint import Paint

IGNORED = -1  # a label that teaches nothing


@dataclass(frozen=True)
class PrintedAmulets:
    count: int
    places: Floats  # (n, 2) that must show to tell the count: for none, where one would be


@dataclass(frozen=True)
class Print:
    """Something printed on a face, in the face's pixels."""

    x: float
    y: float
    height: float
    width: float
    turned: bool
    value: int
    position: Position
    ink: Floats
    amulets: PrintedAmulets | None = None  # None where counting them makes no sense


@dataclass
class Face:
    pixels: Pixels
    mask: Pixels
    colour: int = IGNORED
    value: int = NOTHING
    inked: bool = False  # whether the suit is in the number's ink, and not in the card's ground
    prints: list[Print] = field(default_factory=list)

    def stamp(
        self,
        stamp: Stamp,
        at: tuple[float, float],
        paints: tuple[Paint, Paint],
        turned: bool = False,
        position: Position = Position.CENTRE,
        amulets: PrintedAmulets | None = None,
    ) -> None:
        stamp.print(self.pixels, *at, *paints, turned)
        ink = (-stamp.ink if turned else stamp.ink) + np.array(at)
        size = stamp.height, stamp.width
        self.prints.append(Print(*at, *size, turned, self.value, position, ink, amulets))
