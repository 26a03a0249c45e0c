"""A card's face, or any other flat thing on the table, and what is printed on it."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.networks.outputs import NOTHING, SHAPE_SIDE, UNREADABLE, Position
from vision.training.drawing import paint as p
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
    shape: Floats = field(default_factory=lambda: np.zeros(SHAPE_SIDE**2))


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
        decoy: bool = False,
    ) -> None:
        stamp.print(self.pixels, *at, *paints, turned)
        ink = (-stamp.ink if turned else stamp.ink) + np.array(at)
        size = stamp.height, stamp.width
        value = NOTHING if decoy else self.value
        self.prints.append(Print(*at, *size, turned, value, position, ink, amulets, stamp.shape))

    def smear(self, rng: Generator) -> None:
        """Makes most of its numbers unreadable, as glare, a smudge or a crumb would."""
        for index, printed in enumerate(self.prints):
            if printed.value == NOTHING or rng.random() < 0.3:
                continue
            mask = np.zeros(self.mask.shape, np.uint8)
            reach = np.array([printed.width, printed.height]) * rng.uniform(0.55, 0.75)
            at = np.add((printed.x, printed.y), rng.normal(0, 0.07, 2) * printed.height)
            cv2.ellipse(mask, p.point(*at), p.point(*reach + 1), 0, 0, 360, 255, -1)
            side = round(printed.height * rng.uniform(0.55, 0.9))
            smudge = cv2.blur(cv2.blur(self.pixels, (side, side)), (side // 2, side // 2))
            cover = (smudge, p.pale(rng), p.any_paint(rng))[p.pick(rng, (3, 2, 1))]
            p.blend(self.pixels, cover, cv2.blur(mask, (side // 2, side // 2)))
            self.prints[index] = replace(printed, value=UNREADABLE)
