"""Where numbers are in a picture."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from vision.arrays import Floats, Indices, Mask

_ALIKE = 1.4  # the largest ratio of two sizes


class Pose(NamedTuple):
    x: float  # of the number's centre, in pixels from the left
    y: float  # in pixels from the top
    size: float  # the number's height, in pixels
    angle: float  # clockwise from upright, in radians

    def turned(self, angle: float) -> Self:
        return self._replace(angle=self.angle + angle)


@dataclass(frozen=True, eq=False)
class Poses:
    """n poses. Each field is as in `Pose`, with shape (n,)."""

    x: Floats
    y: Floats
    size: Floats
    angle: Floats

    @classmethod
    def of(cls, poses: Iterable[Pose] | Floats) -> Self:
        """From single poses, or from an (n, 4) array with columns in the order of the fields."""
        return cls(*np.array(list(poses)).reshape(-1, 4).T)

    @classmethod
    def concatenate(cls, parts: Iterable[Self]) -> Self:
        return cls.of(np.vstack([np.empty((0, 4)), *(part.as_array() for part in parts)]))

    def as_array(self) -> Floats:
        return np.column_stack([self.x, self.y, self.size, self.angle])

    def __len__(self) -> int:
        return len(self.x)

    def __iter__(self) -> Iterator[Pose]:
        return map(Pose._make, self.as_array().tolist())

    def __getitem__(self, which: slice | Mask | Indices | list[int]) -> Self:
        return type(self)(self.x[which], self.y[which], self.size[which], self.angle[which])

    def scaled(self, factor: float) -> Self:
        return replace(self, x=self.x * factor, y=self.y * factor, size=self.size * factor)

    def moved(self, right: float, down: float) -> Self:
        return replace(self, x=self.x + right, y=self.y + down)

    def turned(self, angle: float | Floats) -> Self:
        return replace(self, angle=self.angle + angle)

    def nudged(self, nudges: Floats) -> Self:
        """`nudges` is (n, 4): right and down along the number's own axes, in number heights,
        then the log of a change in size, then an angle."""
        right, down, growth, turn = nudges.T
        cos, sin = np.cos(self.angle) * self.size, np.sin(self.angle) * self.size
        x, y = self.x + right * cos - down * sin, self.y + right * sin + down * cos
        return type(self)(x, y, self.size * np.exp(growth), self.angle + turn)

    def gaps(self, others: "Poses") -> Floats:
        """(n, m): the distance to each of the others, in that one's heights."""
        return np.asarray(
            np.hypot(self.x[:, None] - others.x, self.y[:, None] - others.y) / others.size
        )

    def distinct(self, apart: float) -> list[int]:
        """The first of each cluster of poses within `apart` number heights and alike in size."""
        x, y, size = self.x, self.y, self.size
        free = np.ones(len(self), bool)
        kept = []
        for index in range(len(self)):
            if free[index]:
                kept.append(index)
                near = np.hypot(x - x[index], y - y[index]) < apart * np.maximum(size, size[index])
                free &= ~(near & (size < _ALIKE * size[index]) & (size[index] < _ALIKE * size))
        return kept
