"""How one card is printed. Lessons are stored with these bytes, so their meaning is fixed."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from vision.arrays import Floats
from vision.networks.outputs import SHAPE_SIDE, Position

LENGTH = SHAPE_SIDE**2 + 4
_STEPS = 10  # to a number height


@dataclass(frozen=True, eq=False)
class Look:
    """Lengths are in number heights, and 0 where they were not seen."""

    shape: Floats  # of its number, upright, as in the classifier's SHAPE
    positions: frozenset[Position]  # of its numbers
    to_centre: Floats  # (2,) from a corner number to the card's centre, across and along
    reach: float = 0  # from the number down to the end of its amulets

    def as_bytes(self) -> bytes:
        ink = self.shape / max(self.shape.max(), 1e-6) * 255
        lengths = np.array([*self.to_centre, self.reach]) * _STEPS
        positions = sum(1 << position for position in self.positions)
        return bytes(np.clip(np.round([*ink, positions, *lengths]), 0, 255).astype(np.uint8))

    @classmethod
    def of(cls, look: bytes) -> Self:
        *_, positions, across, along, reach = look
        ink = np.frombuffer(look, np.uint8, SHAPE_SIDE**2).astype(float)
        return cls(
            ink / max(np.linalg.norm(ink), 1),
            frozenset(position for position in Position if positions >> position & 1),
            np.array([across, along]) / _STEPS,
            reach / _STEPS,
        )
