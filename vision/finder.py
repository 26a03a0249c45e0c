"""Finds everything that looks like a card's number, at any size and rotation."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.crops import GREY, Pyramid
from vision.networks import FINDER, Network
from vision.vocabulary import SIZE, STRIDE

_SMALLEST_LEVEL = 28
_STRIP = 960  # rows searched at once, which bounds memory
_OVERLAP = 32  # half of what the network sees around a cell
_LEAST_SCORE = 0.18
_MOST = 400
_FAINTEST = 32  # contrast, of 255, that counts as more than bare table


def find_numbers(pixels: Pixels, network: Network = FINDER) -> tuple[Floats, Floats]:
    """Poses and scores, best first. An angle may be half a turn out."""
    pyramid = Pyramid(brightened(pixels))
    found = [np.empty((0, 5))]
    index = 0
    while min(pyramid.level(index).shape[:2]) >= _SMALLEST_LEVEL:
        rows_used, columns_used = _not_bare(pyramid.level(index))
        for rows in _search(pyramid.level(index)[rows_used, columns_used], network):
            rows[:, :2] += columns_used.start, rows_used.start
            rows[:, :3] *= 2**index
            rows[:, :2] -= 0.5
            found.append(rows)
        index += 1
    rows = np.concatenate(found)
    rows = rows[np.argsort(-rows[:, 4])[: _MOST * 8]]
    rows = rows[distinct(rows[:, :4], 0.5)[:_MOST]]
    return rows[:, :4], rows[:, 4]


def brightened(pixels: Pixels) -> Pixels:
    """The picture with its highlights near white."""
    highlight = float(np.percentile(pixels[::10, ::10].max(axis=2), 99))
    return cv2.convertScaleAbs(pixels, alpha=235 / max(highlight, 40))


def centred(pictures: Pixels) -> Floats:
    """Network input from a batch of pictures."""
    # Several times faster than cv2.dnn.blobFromImages.
    planes = np.subtract(pictures.transpose(0, 3, 1, 2), GREY[0], dtype=np.float32, order="C")
    planes /= 64
    return np.asarray(planes)


def distinct(poses: Floats, apart: float) -> list[int]:
    """The first of each group of poses that are within `apart` heights and alike in size."""
    x, y, size = poses[:, :3].T
    free = np.ones(len(poses), bool)
    kept = []
    for index in range(len(poses)):
        if free[index]:
            kept.append(index)
            near = np.hypot(x - x[index], y - y[index]) < apart * np.maximum(size, size[index])
            free &= ~(near & (size < 1.7 * size[index]) & (size[index] < 1.7 * size))
    return kept


def _not_bare(level: Pixels) -> tuple[slice, slice]:
    """The rows and columns left when bare table is trimmed from the four sides."""
    contrast = cv2.morphologyEx(level, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    inked = (contrast > _FAINTEST).view(np.uint8)
    x, y, width, height = cv2.boundingRect(inked.reshape(len(level), -1))

    def span(start: int, stop: int) -> slice:
        return slice(max(0, start - _OVERLAP) // STRIDE * STRIDE, stop + _OVERLAP)

    return span(y, y + height), span(x // 3, (x + width) // 3)


def _search(level: Pixels, network: Network) -> Iterator[Floats]:
    height, width = level.shape[:2]
    level = cv2.copyMakeBorder(
        level, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_CONSTANT, value=GREY
    )
    for top in range(0, height, _STRIP):
        start = max(0, top - _OVERLAP)
        maps = network(centred(level[None, start : top + _STRIP + _OVERLAP]))[0]
        maps = maps[:, (top - start) // STRIDE :][:, : _STRIP // STRIDE]
        rows, columns = np.nonzero(maps[0] > np.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
        heat, dx, dy, growth, cos, sin = maps[:, rows, columns].astype(np.float64)
        x, y = (columns + 0.5 + dx) * STRIDE, (rows + 0.5 + dy) * STRIDE + top
        size = SIZE * np.exp(np.clip(growth, -1, 1))
        yield np.stack([x, y, size, np.arctan2(sin, cos) / 2, 1 / (1 + np.exp(-heat))], axis=1)
