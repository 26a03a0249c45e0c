"""The parts of a picture that are worth searching, as a mask with a cell for each block."""

from collections.abc import Iterator

import numpy as np

from vision import imaging
from vision.arrays import Floats, Mask, Pixels
from vision.networks.poses import Poses

BLOCK = 16  # pixels
# Contrast, of 255, that is surely bare table and surely not; between them, times the grain.
_FAINTEST, _PRINT, _GRAIN = 32, 85, 1.7

Box = tuple[slice, slice]  # rows and columns, in pixels


def not_bare(pixels: Pixels) -> Mask:
    contrast = _block_peaks(imaging.contrast(pixels, 5))
    shaded = contrast / (_block_peaks(pixels) + 30)  # the same under a shadow
    # Where most blocks are table, their middle one shows how strong its grain is.
    busy = (contrast > min(_GRAIN * np.median(contrast), _PRINT)) | (
        shaded > min(_GRAIN * np.median(shaded), _PRINT / 200)
    )
    return np.asarray(busy & (contrast > _FAINTEST))


def around(poses: Poses, reach: float, shape: tuple[int, ...]) -> Mask:
    """The blocks within `reach` number heights of a pose."""
    mask = np.zeros(shape, bool)
    for x, y, size, _ in poses.scaled(1 / BLOCK):
        top, left = (max(0, int(at - reach * size)) for at in (y, x))
        mask[top : int(y + reach * size) + 1, left : int(x + reach * size) + 1] = True
    return mask


def boxes(mask: Mask, margin: int, top: int = 0, left: int = 0) -> Iterator[Box]:
    """Boxes that cover the mask with `margin` pixels to spare, parted where that saves work."""
    down, across = (_runs(np.asarray(mask.any(axis)), 2 * margin / BLOCK) for axis in (1, 0))
    if len(down) == len(across) == 1:
        rows, columns = (
            slice(max(0, (at + run.start) * BLOCK - margin), (at + run.stop) * BLOCK + margin)
            for at, run in ((top, down[0]), (left, across[0]))
        )
        yield rows, columns
        return
    for rows in down:
        for columns in across:
            yield from boxes(mask[rows, columns], margin, top + rows.start, left + columns.start)


def _runs(line: Mask, apart: float) -> list[slice]:
    at = np.flatnonzero(line)
    runs = np.split(at, np.flatnonzero(np.diff(at) > apart + 1) + 1)
    return [slice(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _block_peaks(pixels: Pixels) -> Floats:
    """The highest value of any channel in each whole block."""
    rows, columns = (side // BLOCK for side in pixels.shape[:2])
    if not rows or not columns:
        return np.zeros((1, 1), np.float32)
    strips = pixels[: rows * BLOCK, : columns * BLOCK].reshape(rows, BLOCK, -1).max(axis=1)
    return np.asarray(strips.reshape(rows, columns, -1).max(axis=2), np.float32)
