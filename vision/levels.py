"""A photo's black and white, and the mending of one that is washed out or very blue."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from vision.arrays import Floats, Pixels

_PALE = 0.34  # black over white
_BLUE, _MENDED_BLUE = 0.6, 0.72  # red over blue, in the highlights
_PLAIN = 25  # of 255: a picture with less between its black and its white shows nothing


@dataclass(frozen=True, eq=False)
class Levels:
    darkest: Floats  # (3,) BGR
    white: Floats

    @classmethod
    def of(cls, pixels: Pixels) -> Self:
        step = max(1, max(pixels.shape[:2]) // 200)
        ranked = np.sort(pixels[::step, ::step].reshape(-1, 3).T, axis=1, kind="stable")
        few = ranked.shape[1] // 1000
        return cls(ranked[:, few].astype(float), ranked[:, -1 - few] + 0.5)

    @property
    def black(self) -> float:
        return float(self.darkest.min())

    @property
    def plain(self) -> bool:
        return bool((self.white - self.darkest).max() < _PLAIN)

    @property
    def pale(self) -> bool:
        return bool(_PALE * self.white.max() < self.black < self.white.min() - _PLAIN)

    @property
    def tinted(self) -> bool:
        """Only blue light can be told: red and yellow cards on wood look warm in any light."""
        return self._warmth < _BLUE

    @property
    def _warmth(self) -> float:
        return float(self.white[2] / self.white[0])

    def mended(self, pixels: Pixels) -> Pixels:
        blue = self._warmth < _MENDED_BLUE and self.white.min() > self.black + _PLAIN
        if not (self.pale or blue):
            return pixels
        black = self.black * 0.9 if self.pale else 0
        white = self.white if blue else np.full(3, self.white.max())
        gains = (self.white.max() - black) / (white - black)
        gains = gains**0.75 * self.white.max() / (self.white.max() - black)
        tables = np.clip((np.arange(256) - black) * gains[:, None], 0, 255).astype(np.uint8)
        mended = np.empty_like(pixels)
        for channel, table in enumerate(tables):
            mended[..., channel] = table[pixels[..., channel]]
        return mended
