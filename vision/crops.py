"""Upright views of a number, cut from an image pyramid.

A pose is four floats: x, y, the number's height and its angle (clockwise, in radians).
"""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Pixels

SIDE = 48
GREY = (114, 114, 114)

# The view is magnified in the middle and squeezed at the rim, so one small crop shows both the
# strokes of the number and the card's edges 2.3 number heights away.
_EVEN = (np.arange(SIDE, dtype=np.float32) + 0.5) / (SIDE / 2) - 1
_RIGHT, _DOWN = np.meshgrid(*[1.1 * _EVEN + 1.2 * _EVEN**3] * 2)
_LARGEST_UNALIASED = 30


class Pyramid:
    """A picture at full, half, quarter... size, each made when first asked for."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]

    def level(self, index: int) -> Pixels:
        while len(self._levels) <= index:
            last = self._levels[-1]
            if min(last.shape[:2]) < 2:
                return last
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(cv2.resize(even, None, None, 0.5, 0.5, cv2.INTER_AREA))
        return self._levels[index]

    def sample(self, pose: Floats, right: Floats, down: Floats) -> Pixels:
        """The pixels at offsets from a pose, given in number heights along the number's axes."""
        x, y, size, angle = pose.tolist()
        index = max(0, math.ceil(math.log2(size / _LARGEST_UNALIASED)))
        scale = 0.5**index
        cos, sin = math.cos(angle) * size * scale, math.sin(angle) * size * scale
        xs = cv2.addWeighted(right, cos, down, -sin, (x + 0.5) * scale - 0.5)
        ys = cv2.addWeighted(right, sin, down, cos, (y + 0.5) * scale - 0.5)
        return cv2.remap(self.level(index), xs, ys, cv2.INTER_LINEAR, borderValue=GREY)

    def crops(self, poses: Floats) -> Pixels:
        views = np.empty((len(poses), SIDE, SIDE, 3), np.uint8)
        for index, pose in enumerate(poses):
            views[index] = self.sample(pose, _RIGHT, _DOWN)
        return views


def levelled(crops: Pixels) -> Floats:
    """Network input: each crop at one brightness, with hue and saturation kept."""
    middles = crops[:, 8:-8:2, 8:-8:2].reshape(len(crops), -1)
    gain = 1.5 / (middles.mean(axis=1, dtype=np.float32) + 12)
    floats = crops * gain[:, None, None, None]
    floats -= 1.4
    return np.asarray(floats.transpose(0, 3, 1, 2))


def nudged(poses: Floats, nudges: Floats) -> Floats:
    """Poses moved by steps given in their own frames."""
    x, y, size, angle = poses.T
    right, down, growth, turn = nudges.T
    cos, sin = np.cos(angle) * size, np.sin(angle) * size
    moved = x + right * cos - down * sin, y + right * sin + down * cos
    return np.stack([*moved, size * np.exp(growth), angle + turn], axis=1)
