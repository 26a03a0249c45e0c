"""Where each card lies, worked out from its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Mask
from vision.joining import CORNER_SIGNS, Group
from vision.networks.outputs import Position

_MARGIN = 0.9  # number heights from a corner number's centre to the card's edge
_AROUND_CENTRE = (1.0, 1.5)  # half a card's width and height, in heights of a centre number


@dataclass(frozen=True, eq=False)
class Outlines:
    """n rectangles. Places are complex numbers, x + iy, and lengths are in pixels."""

    centres: Floats
    turns: Floats  # of length 1: along the card's top edge
    halves: Floats  # (n, 2): half the width and height

    def __getitem__(self, wanted: Mask) -> "Outlines":
        return Outlines(self.centres[wanted], self.turns[wanted], self.halves[wanted])

    def corners(self) -> Floats:
        """(n, 4)"""
        offsets = (self.halves[:, None] * CORNER_SIGNS[[0, 1, 4, 3]]) @ np.array([1, 1j])
        return np.asarray(self.centres[:, None] + offsets * self.turns[:, None])

    def shrunk(self, scale: float) -> "Outlines":
        return Outlines(self.centres, self.turns, self.halves * scale)

    def outside(self, places: Floats) -> Floats:
        """(..., n): how far each place is from each rectangle, or 0 inside it."""
        local = (places[..., None] - self.centres) / self.turns
        across = np.maximum(np.abs(local.real) - self.halves[:, 0], 0)
        along = np.maximum(np.abs(local.imag) - self.halves[:, 1], 0)
        return np.asarray(np.hypot(across, along))


def outlines(groups: Sequence[Group]) -> Outlines:
    """One for each group, covered parts included."""
    in_corners = [[p for p in group if p.position != Position.CENTRE] for group in groups]
    guesses = [p.view.to_centre for corners in in_corners for p in corners]
    to_centre = np.median(guesses, axis=0) if guesses else np.ones(2)
    centres, turns, halves = [], [], []
    for group, corners in zip(groups, in_corners, strict=True):
        used = corners or group
        size = np.mean([p.view.pose.size for p in used])
        ways = np.exp(1j * np.array([p.view.pose.angle for p in used]))
        places = np.array([complex(p.view.pose.x, p.view.pose.y) for p in used])
        steps = (CORNER_SIGNS[[p.position for p in used]] * to_centre * size) @ np.array([1, 1j])
        centres.append((places - steps * ways).mean())
        turns.append(ways[0])
        halves.append((to_centre + _MARGIN if corners else np.array(_AROUND_CENTRE)) * size)
    return Outlines(np.array(centres), np.array(turns), np.array(halves).reshape(-1, 2))
