"""Upright crops of a number, cut from an image pyramid."""

import math

import numpy as np

from vision import imaging
from vision.arrays import Floats, Pixels
from vision.networks.poses import Pose, Poses

SIDE = 48  # of a crop, in pixels
GREY = (114, 114, 114)  # stands for whatever is outside the picture

# A crop is magnified in the middle and squeezed at the rim, so that it shows both the
# strokes of the number and the card's edges 2.3 number heights away.
_EVEN = (np.arange(SIDE, dtype=np.float32) + 0.5) / (SIDE / 2) - 1
_RIGHT, _DOWN = np.meshgrid(*[1.1 * _EVEN + 1.2 * _EVEN**3] * 2)
# A wide crop shows the card under a number, 5.3 number heights down and 3.5 to each side. It is
# finest just under the number, since a gold amulet on yellow shows only a thin rim.
_ACROSS, _ALONG = np.linspace(-1, 1, 64, dtype=np.float32), np.linspace(0, 1, 80, dtype=np.float32)
_WIDE_RIGHT, WIDE_DOWN = np.meshgrid(
    1.8 * _ACROSS + 1.7 * _ACROSS**3, -0.55 + 3.9 * _ALONG + 1.95 * _ALONG**2
)
_LARGEST_WIDE = 32
_LARGEST_UNALIASED = 30  # pixels; a taller number is sampled from a smaller level


class Pyramid:
    """A picture at full, half, quarter... size, each made when first asked for."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]

    def level(self, index: int) -> Pixels:
        while len(self._levels) <= index:
            last = self._levels[-1]
            if min(last.shape[:2]) < 2:
                return last
            rows, columns = last.shape[0] // 2, last.shape[1] // 2
            even = last[: rows * 2, : columns * 2]
            self._levels.append(imaging.resized(even, (columns, rows), averaged=True))
        return self._levels[index]

    def sample(
        self, pose: Pose, right: Floats, down: Floats, finest: float = _LARGEST_UNALIASED
    ) -> Pixels:
        """The pixels at offsets from a pose, given in number heights along the number's axes.

        They come from the first level at which the number is at most `finest` pixels high.
        """
        x, y, size, angle = pose
        index = max(0, math.ceil(math.log2(size / finest)))
        scale = 0.5**index
        cos, sin = math.cos(angle) * size * scale, math.sin(angle) * size * scale
        xs = imaging.weighted(right, cos, down, -sin, (x + 0.5) * scale - 0.5)
        ys = imaging.weighted(right, sin, down, cos, (y + 0.5) * scale - 0.5)
        return imaging.remapped(self.level(index), xs, ys, GREY)

    def crops(self, poses: Poses) -> Pixels:
        """Shape (n, SIDE, SIDE, 3)."""
        crops = np.empty((len(poses), SIDE, SIDE, 3), np.uint8)
        for index, pose in enumerate(poses):
            crops[index] = self.sample(pose, _RIGHT, _DOWN)
        return crops

    def wide_crops(self, poses: Poses) -> Pixels:
        """Shape (n, 80, 64, 3)."""
        crops = np.empty((len(poses), *_WIDE_RIGHT.shape, 3), np.uint8)
        for index, pose in enumerate(poses):
            crops[index] = self.sample(pose, _WIDE_RIGHT, WIDE_DOWN, _LARGEST_WIDE)
        return crops


def classifier_input(crops: Pixels) -> Floats:
    """Shape (n, 3, rows, columns): each crop at one brightness, with hue and saturation kept."""
    middles = crops[:, 8:-8:2, 8:-8:2].reshape(len(crops), -1)
    gain = 1.5 / (middles.mean(axis=1, dtype=np.float32) + 12)
    floats = crops * gain[:, None, None, None]
    floats -= 1.4
    return np.asarray(floats.transpose(0, 3, 1, 2))
