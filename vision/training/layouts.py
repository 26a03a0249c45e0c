"""How people lay cards out. A place is x, y and angle; lengths are in card heights."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats

LAYOUTS = ("grid", "columns", "rows", "fan", "loose")


def places(rng: Generator, layout: str, count: int, width: float, index: Floats) -> Floats:
    """Places in the order of laying, centred on the origin.

    `width` is the card's, and `index` is how far its corner number reaches across and down.
    """
    order = np.arange(count, dtype=float)
    untidy = rng.uniform(0.2, 1)
    if layout == "fan":
        spots = _fans(rng, count, width, index[0])
    elif layout == "loose":
        spots = _loose(rng, count)
    elif layout == "grid":
        across = max(1, round(np.sqrt(count * rng.uniform(1.3, 2.6))))
        gap = rng.uniform(0.02, 0.25)
        x, y = order % across * (width + gap), order // across * (1 + gap)
        spots = np.stack([x, y, np.pi * (rng.random(count) < 0.3)], 1)
    else:
        length = int(rng.integers(3, 9))
        pile, depth = order // length, order % length
        gap = rng.uniform(0.04, 0.35)
        if layout == "columns":
            x, y = pile * (width + gap), depth * (index[1] + rng.uniform(0.03, 0.2))
        else:
            x, y = depth * (index[0] + rng.uniform(0.02, 0.15)), pile * (1 + gap)
        spots = np.stack([x, y, np.zeros(count)], 1)
    spots += (
        rng.normal(0, (0.018, 0.014, 0.04), (count, 3)) * untidy * (0.4 if layout == "fan" else 1)
    )
    spots[:, :2] -= (spots[:, :2].min(0) + spots[:, :2].max(0)) / 2
    return spots


def _fans(rng: Generator, count: int, width: float, reach: float) -> Floats:
    radius = rng.uniform(0.35, 1.3)
    step = (reach + rng.uniform(0, 0.08)) / (radius + 0.4)
    length = int(np.clip(rng.uniform(1.1, 2.2) / step, 3, 13))
    fan, depth = np.arange(count) // length, np.arange(count) % length
    angle = (depth - (length - 1) / 2) * step
    span = 2 * (radius + 0.5) * np.sin(min(1.5, length * step / 2)) + width
    x = radius * np.sin(angle) + fan % 2 * span
    return np.stack([x, -radius * np.cos(angle) + fan // 2 * 1.7, angle], 1)


def _loose(rng: Generator, count: int) -> Floats:
    apart = rng.uniform(0.5, 1.15)
    room = np.sqrt(count) * apart * np.array([1.35, 1.0])
    spots = np.empty((0, 2))
    for _ in range(count):
        tries = rng.random((12, 2)) * room
        nearest = np.linalg.norm(tries[:, None] - spots, axis=2).min(1, initial=apart)
        spots = np.vstack([spots, tries[nearest.argmax()]])
    return np.column_stack([spots, rng.uniform(0, 2 * np.pi, count)])
