"""How people lay cards out. A place is x, y and angle; lengths are in card heights."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats

LAYOUTS = ("grid", "columns", "rows", "fan", "loose")


def places(
    rng: Generator, layout: str, width: float, reaches: Floats, tight: bool = False
) -> Floats:
    """Places in the order of laying, centred on the origin.

    `width` is a card's, and `reaches` is (n, 2): how far each one's corner number reaches across
    and down. `tight` cards touch, or show little more than their numbers.
    """
    count = len(reaches)
    order = np.arange(count, dtype=float)
    untidy = rng.uniform(0.03, 0.3) if tight else rng.uniform(0.2, 1)
    steps = reaches + rng.uniform(0, 0.02, (count, 1)) + rng.uniform(0.003, 0.025)
    if not tight:
        steps = np.tile(reaches.max(axis=0) + rng.uniform((0.02, 0.03), (0.17, 0.45)), (count, 1))
    if layout == "fan":
        spots = _fans(rng, width, steps[:, 0] if tight else np.minimum(steps, reaches + 0.1)[:, 0])
    elif layout == "loose":
        spots = _loose(rng, count)
    elif layout == "grid":
        across = max(1, round(np.sqrt(count * rng.uniform(1.3, 2.6))))
        gap = rng.uniform(-0.01, 0.02) if tight else rng.uniform(0.02, 0.25)
        x, y = order % across * (width + gap), order // across * (1 + gap)
        spots = np.stack([x, y, np.pi * (rng.random(count) < rng.choice([0, 0.4]))], 1)
    else:
        length = int(rng.integers(6, 16) if tight and layout == "rows" else rng.integers(3, 9))
        pile, gap = order // length, rng.uniform(0.02, 0.35)
        if layout == "columns":
            x, y = pile * (width + gap), _along(steps[:, 1], length)
        else:
            x, y = _along(steps[:, 0], length), pile * (1 + gap)
        spots = np.stack([x, y, np.zeros(count)], 1)
    spots += (
        rng.normal(0, (0.018, 0.014, 0.04), (count, 3)) * untidy * (0.4 if layout == "fan" else 1)
    )
    spots[:, :2] -= (spots[:, :2].min(0) + spots[:, :2].max(0)) / 2
    return spots


def racks(rng: Generator, count: int, width: float, reach: float) -> Floats:
    """Tiles side by side, in rows that may hide the row behind from `reach` down."""
    order, length = np.arange(count), int(rng.integers(4, 13))
    x = order % length * (width + rng.uniform(-0.01, 0.04)) + rng.random(count)[order // length]
    y = order // length * (reach + rng.uniform(0.02, 0.15) if rng.random() < 0.6 else 1.2)
    spots = np.stack([x - x.mean(), y - y.mean(), np.zeros(count)], 1)
    return spots + rng.normal(0, (0.004, 0.008, 0.01), (count, 3))


def _along(steps: Floats, length: int) -> Floats:
    """How far each card is from the first of its run of `length`."""
    before = np.cumsum(steps) - steps
    return np.asarray(before - before[np.arange(len(steps)) // length * length])


def _fans(rng: Generator, width: float, reaches: Floats) -> Floats:
    radius = rng.uniform(0.25, 1.6)
    steps = reaches / (radius + 0.36)
    length = int(np.clip(rng.uniform(1.1, 2.2) / steps.mean(), 3, 14))
    fan, spread = np.arange(len(steps)) // length, length * steps.mean()
    angle = _along(steps, length) - spread / 2
    span = 2 * (radius + 0.5) * np.sin(min(1.5, spread / 2)) + width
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
