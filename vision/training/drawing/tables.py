"""Table tops."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.training.drawing import paint as p
from vision.training.drawing.materials import Materials


def table(rng: Generator, materials: Materials, width: int, height: int) -> Pixels:
    kind = p.pick(rng, (3, 2.5, 2.5, 3.5, 1))
    if kind == 3:
        return (materials.collage if rng.random() < 0.5 else materials.photo)(rng, width, height)
    side = int(np.hypot(width, height) / 1.5) + 2
    if kind == 0:
        wood = p.hsv(rng.uniform(15, 42), rng.uniform(0.1, 0.7), rng.uniform(0.25, 0.95))
        top = p.filled(side, side, wood)
        grain = p.clouds(rng, side, side, 4, 30) + p.clouds(rng, side, side, 12, side // 3)
    else:
        top = p.filled(side, side, (p.any_paint, p.any_paint, p.pale, p.dark)[rng.integers(4)](rng))
        grain = p.clouds(rng, side, side, *[int(rng.integers(5, side // 2 + 6))] * 2) * 1.5
    if kind == 2:
        top = _creased(rng, _checked(rng, top))
    if kind == 4:
        p.scribble(rng, top, [p.any_paint(rng) for _ in range(3)], int(rng.integers(30, 250)))
    top = p.shaded(top, 1 + grain * np.float32(rng.random() ** 2 * 0.12))
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1.5)
    turn[:, 2] = np.add(turn[:, 2], ((width - side) / 2, (height - side) / 2))
    return cv2.warpAffine(top, turn, (width, height), borderMode=cv2.BORDER_REFLECT)


def _checked(rng: Generator, top: Pixels) -> Pixels:
    """Gingham, stripes, tiles or dots."""
    period = rng.uniform(6, 60)
    bands = (np.arange(len(top)) / period % 1 < rng.choice([0.5, 0.5, 0.1])).astype(np.uint8)
    rows, columns = bands[:, None], bands[None, :]
    weave = (rows + columns, rows + columns, rows * columns * 2, rows * 2 + columns * 0)
    other = p.pale(rng) if rng.random() < 0.5 else p.any_paint(rng)
    p.blend(top, other, weave[rng.integers(4)] * np.uint8(127))
    return top


def _creased(rng: Generator, cloth: Pixels) -> Pixels:
    side = len(cloth)
    folds = [p.clouds(rng, side, side, *rng.integers(3, 14, 2)) for _ in range(2)]
    depth = np.float32(rng.uniform(0, 9))
    even = np.arange(side, dtype=np.float32)
    xs, ys = even + folds[0] * depth, even[:, None] + folds[1] * depth
    cloth = cv2.remap(cloth, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return p.shaded(cloth, 1 + folds[0] * depth / 70)
