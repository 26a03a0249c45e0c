"""Finds everything that looks like a card's number, at any size and rotation."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from vision import imaging, regions
from vision.arrays import Floats, Mask, Pixels
from vision.networks import FINDER, Network
from vision.networks.crops import GREY, Pyramid
from vision.networks.outputs import FINDER_SIZE, FINDER_STRIDE
from vision.networks.poses import Poses
from vision.photos.photo import scaled

_SMALLEST_LEVEL = 28  # pixels on the shorter side
_STRIP = 960  # rows searched at once, which bounds memory
_OVERLAP = 32  # pixels: half of what the network sees around a cell
_MARGIN = 22  # pixels around a region: enough for a number at its edge
_LEAST_SCORE = 0.18
_MOST_FOUND = 600

Finds = tuple[Poses, Floats]  # with (n,) scores from 0 to 1


def find_numbers(pixels: Pixels, network: Network = FINDER) -> Finds:
    """Of every size, best first. An angle may be half a turn out."""
    pyramid, index = Pyramid(brightened(pixels)), 0
    found: list[Finds] = []
    while min((level := pyramid.level(index)).shape[:2]) >= _SMALLEST_LEVEL:
        for rows, columns in regions.boxes(regions.not_bare(level), _MARGIN):
            for poses, scores in _search(level[rows, columns], network):
                # The last move is from measuring at pixels' corners to measuring at their centres.
                moved = poses.moved(columns.start, rows.start).scaled(2**index).moved(-0.5, -0.5)
                found.append((moved, scores))
        index += 1
    return best_of(found)


def find_closer(pyramid: Pyramid, copy: Pixels, wanted: Mask, zoom: float) -> Finds:
    """Only the smallest numbers at this zoom, in the `wanted` blocks of a small copy."""
    index = max(0, math.floor(-math.log2(zoom)))
    level, gain = pyramid.level(index), _gain(copy)
    to_level, scale = max(level.shape[:2]) / max(copy.shape[:2]), zoom * 2**index
    found: list[Finds] = []
    for box in regions.boxes(wanted, math.ceil(_MARGIN / scale / to_level)):
        rows, columns = (slice(int(s.start * to_level), int(s.stop * to_level)) for s in box)
        part = level[rows, columns]
        searched = scaled(part, max(1, round(max(part.shape[:2]) * scale)))
        for poses, scores in _search(imaging.multiplied(searched, gain), FINDER):
            poses = poses.scaled(max(part.shape[:2]) / max(searched.shape[:2]))
            moved = poses.moved(columns.start, rows.start).scaled(2**index).moved(-0.5, -0.5)
            found.append((moved, scores))
    return best_of(found)


def best_of(found: Sequence[Finds]) -> Finds:
    """One for each place, best first."""
    poses = Poses.concatenate(poses for poses, _ in found)
    scores = np.concatenate([np.empty(0), *(scores for _, scores in found)])
    best = np.argsort(-scores)[: _MOST_FOUND * 8]
    best = best[poses[best].distinct(0.5)[:_MOST_FOUND]]
    return poses[best], scores[best]


def brightened(pixels: Pixels) -> Pixels:
    """The picture with its highlights near white."""
    return imaging.multiplied(pixels, _gain(pixels))


def _gain(pixels: Pixels) -> float:
    return 235 / max(float(np.percentile(pixels[::10, ::10].max(axis=2), 99)), 40)


def finder_input(pictures: Pixels) -> Floats:
    """From (n, rows, columns, 3) to (n, 3, rows, columns), with grey at zero."""
    # Several times faster than cv2.dnn.blobFromImages.
    planes = np.subtract(pictures.transpose(0, 3, 1, 2), GREY[0], dtype=np.float32, order="C")
    planes /= 64
    return np.asarray(planes)


def _search(level: Pixels, network: Network) -> Iterator[Finds]:
    height, width = level.shape[:2]
    margins = (0, -height % FINDER_STRIDE), (0, -width % FINDER_STRIDE), (0, 0)
    level = np.pad(level, margins, constant_values=GREY[0])
    for top in range(0, height, _STRIP):
        start = max(0, top - _OVERLAP)
        maps = network(finder_input(level[None, start : top + _STRIP + _OVERLAP]))[0]
        maps = maps[:, (top - start) // FINDER_STRIDE :][:, : _STRIP // FINDER_STRIDE]
        rows, columns = np.nonzero(maps[0] > np.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
        logit, dx, dy, growth, cos, sin, right, down = maps[:, rows, columns].astype(np.float64)
        x, y = (columns + 0.5 + dx) * FINDER_STRIDE, (rows + 0.5 + dy) * FINDER_STRIDE + top
        size = FINDER_SIZE * np.exp(np.clip(growth, -1, 1))
        # The cosine and sine are of twice the angle, which is sure even where the way up is not.
        angle = np.arctan2(sin, cos) / 2
        angle += np.pi * (np.cos(angle) * right + np.sin(angle) * down < 0)
        yield Poses(x, y, size, angle), 1 / (1 + np.exp(-logit))
