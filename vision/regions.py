"""The parts of a picture that are worth searching, as a mask with a cell for each block."""

import numpy as np

from vision import imaging
from vision.arrays import Floats, Indices, Mask, Pixels
from vision.networks.poses import Poses

BLOCK = 16  # pixels
# Contrast, of 255, that is surely bare table and surely not; between them, times the grain.
_FAINTEST, _PRINT, _GRAIN = 32, 85, 1.7
_LEAST_PARTED, _FULL = 5, 0.8  # a box of fewer blocks a side, or a fuller one, stays whole
_WORK_OF_A_BOX = 2000  # as much as so many pixels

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


def boxes(mask: Mask, margin: int, top: int = 0, left: int = 0) -> list[Box]:
    """Boxes that cover the mask with `margin` pixels to spare, parted where that saves work."""
    if not mask.any():
        return []
    down, across = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
    mask = mask[down[0] : down[-1] + 1, across[0] : across[-1] + 1]
    top, left = top + int(down[0]), left + int(across[0])
    rows, columns = (
        slice(max(0, at * BLOCK - margin), (at + side) * BLOCK + margin)
        for at, side in zip((top, left), mask.shape, strict=True)
    )
    if max(mask.shape) < _LEAST_PARTED or mask.mean() > _FULL:
        return [(rows, columns)]
    if len(mask) > mask.shape[1]:
        cut = _emptiest(mask.sum(axis=1))
        parts = boxes(mask[:cut], margin, top, left) + boxes(mask[cut:], margin, top + cut, left)
    else:
        cut = _emptiest(mask.sum(axis=0))
        parts = boxes(mask[:, :cut], margin, top, left)
        parts += boxes(mask[:, cut:], margin, top, left + cut)
    return min([(rows, columns)], parts, key=_work)


def _emptiest(counts: Indices) -> int:
    """The line with least in it, and of those the nearest to the middle."""
    off_middle = np.abs(np.linspace(-1, 1, len(counts)))
    return 1 + int((counts + off_middle * counts.mean())[1:].argmin())


def _work(parts: list[Box]) -> int:
    return sum((r.stop - r.start) * (c.stop - c.start) + _WORK_OF_A_BOX for r, c in parts)


def _block_peaks(pixels: Pixels) -> Floats:
    """The highest value of any channel in each whole block."""
    rows, columns = (side // BLOCK for side in pixels.shape[:2])
    if not rows or not columns:
        return np.zeros((1, 1), np.float32)
    strips = pixels[: rows * BLOCK, : columns * BLOCK].reshape(rows, BLOCK, -1).max(axis=1)
    return np.asarray(strips.reshape(rows, columns, -1).max(axis=2), np.float32)
