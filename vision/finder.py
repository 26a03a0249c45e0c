"""Finds everything that looks like a card's number, at any size and rotation."""

from collections.abc import Iterator

import numpy as np

from vision import imaging
from vision.arrays import Floats, Pixels
from vision.networks import FINDER, Network
from vision.networks.crops import GREY, Pyramid
from vision.networks.outputs import FINDER_SIZE, FINDER_STRIDE
from vision.networks.poses import Poses

_SMALLEST_LEVEL = 28  # pixels on the shorter side
_STRIP = 960  # rows searched at once, which bounds memory
_OVERLAP = 32  # pixels: half of what the network sees around a cell
_LEAST_SCORE = 0.18
_MOST_FOUND = 400
_BLOCK = 16  # pixels
# Contrast, of 255, that is surely bare table and surely not; between them, times the grain.
_FAINTEST, _PRINT, _GRAIN = 32, 85, 1.7


def find_numbers(pixels: Pixels, network: Network = FINDER) -> tuple[Poses, Floats]:
    """Poses and their (n,) scores from 0 to 1, best first. An angle may be half a turn out."""
    pyramid = Pyramid(brightened(pixels))
    found: list[Poses] = []
    found_scores = [np.empty(0)]
    index = 0
    while min(pyramid.level(index).shape[:2]) >= _SMALLEST_LEVEL:
        rows, columns = _not_bare(pyramid.level(index))
        for poses, scores in _search(pyramid.level(index)[rows, columns], network):
            # The last move is from measuring at pixels' corners to measuring at their centres.
            found.append(poses.moved(columns.start, rows.start).scaled(2**index).moved(-0.5, -0.5))
            found_scores.append(scores)
        index += 1
    poses, scores = Poses.concatenate(found), np.concatenate(found_scores)
    best = np.argsort(-scores)[: _MOST_FOUND * 8]
    best = best[poses[best].distinct(0.5)[:_MOST_FOUND]]
    return poses[best], scores[best]


def brightened(pixels: Pixels) -> Pixels:
    """The picture with its highlights near white."""
    highlight = float(np.percentile(pixels[::10, ::10].max(axis=2), 99))
    return imaging.multiplied(pixels, 235 / max(highlight, 40))


def finder_input(pictures: Pixels) -> Floats:
    """From (n, rows, columns, 3) to (n, 3, rows, columns), with grey at zero."""
    # Several times faster than cv2.dnn.blobFromImages.
    planes = np.subtract(pictures.transpose(0, 3, 1, 2), GREY[0], dtype=np.float32, order="C")
    planes /= 64
    return np.asarray(planes)


def _not_bare(level: Pixels) -> tuple[slice, slice]:
    """The rows and columns left when bare table is trimmed from the four sides."""
    contrast = _block_peaks(imaging.contrast(level, 5))
    shaded = contrast / (_block_peaks(level) + 30)  # the same under a shadow
    # Where most blocks are table, their middle one shows how strong its grain is.
    busy = (contrast > min(_GRAIN * np.median(contrast), _PRINT)) | (
        shaded > min(_GRAIN * np.median(shaded), _PRINT / 200)
    )
    inked = busy & (contrast > _FAINTEST)

    def span(axis: int) -> slice:
        at = np.flatnonzero(inked.any(axis=axis)) * _BLOCK
        start, stop = (int(at[0]), int(at[-1]) + _BLOCK) if len(at) else (0, 0)
        return slice(max(0, start - _OVERLAP), stop + _OVERLAP)

    return span(1), span(0)


def _block_peaks(pixels: Pixels) -> Floats:
    """The highest value of any channel in each whole block."""
    rows, columns = (max(1, side // _BLOCK) for side in pixels.shape[:2])
    strips = pixels[: rows * _BLOCK, : columns * _BLOCK].reshape(rows, _BLOCK, -1).max(axis=1)
    return np.asarray(strips.reshape(rows, columns, -1).max(axis=2), np.float32)


def _search(level: Pixels, network: Network) -> Iterator[tuple[Poses, Floats]]:
    height, width = level.shape[:2]
    margins = (0, -height % FINDER_STRIDE), (0, -width % FINDER_STRIDE), (0, 0)
    level = np.pad(level, margins, constant_values=GREY[0])
    for top in range(0, height, _STRIP):
        start = max(0, top - _OVERLAP)
        maps = network(finder_input(level[None, start : top + _STRIP + _OVERLAP]))[0]
        maps = maps[:, (top - start) // FINDER_STRIDE :][:, : _STRIP // FINDER_STRIDE]
        rows, columns = np.nonzero(maps[0] > np.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
        logit, dx, dy, growth, cos, sin = maps[:, rows, columns].astype(np.float64)
        x, y = (columns + 0.5 + dx) * FINDER_STRIDE, (rows + 0.5 + dy) * FINDER_STRIDE + top
        size = FINDER_SIZE * np.exp(np.clip(growth, -1, 1))
        # The network gives the cosine and sine of twice the angle.
        yield Poses(x, y, size, np.arctan2(sin, cos) / 2), 1 / (1 + np.exp(-logit))
