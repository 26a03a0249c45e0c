"""Colours, noise and compositing for the scene generator."""

import colorsys
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels

Paint = tuple[float, float, float]

# Hue in degrees, saturation and value, each from low to high, in the order of COLOURS.
_SUITS = (
    ((0, 360), (0.0, 0.12), (0.55, 1.0)),
    ((192, 230), (0.5, 1.0), (0.45, 0.98)),
    ((262, 308), (0.38, 0.9), (0.38, 0.85)),
    ((-14, 12), (0.68, 1.0), (0.55, 1.0)),
    ((40, 60), (0.6, 1.0), (0.75, 1.0)),
    ((80, 162), (0.5, 1.0), (0.33, 0.82)),
)
# What some publishers still call by those names: sky blue, mauve, orange, lime and so on.
_ODD_SUITS = (
    ((0, 360), (0.0, 0.14), (0.45, 1.0)),
    ((186, 232), (0.35, 1.0), (0.35, 1.0)),
    ((258, 326), (0.28, 0.9), (0.3, 0.92)),
    ((-18, 14), (0.58, 1.0), (0.45, 1.0)),
    ((32, 56), (0.5, 1.0), (0.78, 1.0)),
    ((72, 165), (0.42, 1.0), (0.28, 0.85)),
)


def hsv(hue: float, saturation: float, value: float) -> Paint:
    red, green, blue = colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)
    return blue * 255, green * 255, red * 255


def suit_paint(rng: Generator, colour: int) -> Paint:
    spans = (_ODD_SUITS if rng.random() < 0.2 else _SUITS)[colour]
    hue, saturation, value = (rng.uniform(*span) for span in spans)
    return hsv(rng.choice([45, 215, 215, hue]) if colour == 0 else hue, saturation, value)


def any_paint(rng: Generator) -> Paint:
    return hsv(rng.uniform(0, 360), rng.random() ** 1.3, rng.uniform(0.08, 1))


def pale(rng: Generator) -> Paint:
    return hsv(rng.uniform(30, 60), rng.random() ** 3 * 0.25, rng.uniform(0.9, 1))


def dark(rng: Generator) -> Paint:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), rng.uniform(0.02, 0.18))


def gold(rng: Generator) -> Paint:
    return hsv(rng.uniform(38, 54), rng.uniform(0.35, 0.9), rng.uniform(0.78, 1))


def mixed(first: Paint, second: Paint, share: float) -> Paint:
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def lightness(paint: Paint) -> float:
    return 0.11 * paint[0] + 0.59 * paint[1] + 0.3 * paint[2]


def filled(width: int, height: int, paint: Paint) -> Pixels:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), paint, -1)


def clouds(rng: Generator, width: int, height: int, across: int, along: int) -> Floats:
    """Smooth noise of unit spread with about `across` by `along` blobs."""
    coarse = rng.standard_normal((max(2, along), max(2, across)), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def shaded(picture: Pixels, gain: Floats) -> Pixels:
    return cv2.multiply(picture, cv2.merge([gain] * 3), dtype=cv2.CV_8U)


def blend(picture: Pixels, top: Pixels | Paint, mask: Pixels, x: int = 0, y: int = 0) -> None:
    """Lay `top` through an 8-bit mask with its top left corner at x, y, clipped to the picture."""
    left, upper = max(0, -x), max(0, -y)
    right, lower = min(mask.shape[1], picture.shape[1] - x), min(len(mask), len(picture) - y)
    if right <= left or lower <= upper:
        return
    under = picture[y + upper : y + lower, x + left : x + right]
    share = mask[upper:lower, left:right] * np.float32(1 / 255)
    if isinstance(top, tuple):
        over = filled(right - left, lower - upper, top)
    else:
        over = top[upper:lower, left:right]
    under[:] = cv2.blendLinear(over, under, share, 1 - share)


def resized(picture: Pixels, width: float, height: float) -> Pixels:
    size = max(2, round(width)), max(2, round(height))
    shrinks = size[1] < 0.7 * len(picture)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)


def rounded(width: int, height: int, inset: float, radius: float) -> Pixels:
    """The mask of a rectangle with round corners, `inset` pixels inside the given size."""
    mask = np.zeros((height, width), np.uint8)
    r = max(1, round(radius))
    near = round(inset) + r
    cv2.rectangle(mask, (near, near), (width - 1 - near, height - 1 - near), 255, -1)
    cv2.rectangle(
        mask, (near, near), (width - 1 - near, height - 1 - near), 255, 2 * r, cv2.LINE_AA
    )
    return mask


def point(x: float, y: float) -> tuple[int, int]:
    return round(x), round(y)


def pick(rng: Generator, weights: Sequence[float]) -> int:
    return int(np.searchsorted(np.cumsum(weights), rng.random() * sum(weights)))


def named(rng: Generator, weights: Mapping[str, float]) -> str:
    return list(weights)[pick(rng, list(weights.values()))]


def scribble(rng: Generator, picture: Pixels, paints: Sequence[Paint], count: int) -> None:
    """Strokes, rings and blobs: the shapes in art that look most like digits."""
    height, width = picture.shape[:2]
    unit = min(width, height, 260)
    for _ in range(count):
        paint = paints[int(rng.integers(len(paints)))]
        at = rng.random(2) * (width, height)
        thickness = max(1, round(unit * rng.uniform(0.004, 0.03)))
        if rng.random() < 0.5:
            axes = point(*rng.uniform(0.02, 0.22, 2) * unit)
            arc, turn = rng.choice([360, rng.uniform(90, 300)]), rng.uniform(0, 360)
            fill = -1 if rng.random() < 0.35 else thickness
            cv2.ellipse(picture, point(*at), axes, turn, 0, arc, paint, fill, cv2.LINE_AA)
        else:
            heading = np.cumsum(rng.normal(0, 0.5, 10)) + rng.uniform(0, 7)
            steps = np.stack([np.cos(heading), np.sin(heading)], 1) * unit * rng.uniform(0.01, 0.05)
            path = (at + np.cumsum(steps, 0)).astype(np.int32)
            cv2.polylines(picture, [path], False, paint, thickness, cv2.LINE_AA)
