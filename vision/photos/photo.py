"""A photo, and the limits on its size."""

from dataclasses import dataclass

from vision import imaging
from vision.arrays import Pixels

MAX_BYTES = 50_000_000
MAX_PIXELS = 110_000_000
READ_SIDE = 4096  # the most pixels, along the longer side, that the reader looks at


@dataclass(frozen=True, eq=False)
class Photo:
    """An upright picture. `width`, `height` and every place on it are in full-size pixels."""

    pixels: Pixels  # (rows, columns, 3), BGR
    full_size: tuple[int, int] | None = None  # width and height, if `pixels` is a reduced copy

    @property
    def width(self) -> int:
        return self.full_size[0] if self.full_size else int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return self.full_size[1] if self.full_size else int(self.pixels.shape[0])


def scaled(pixels: Pixels, longest: int) -> Pixels:
    """The picture with its longer side at `longest`."""
    scale = longest / max(pixels.shape[:2])
    if scale == 1:
        return pixels
    size = max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale))
    return imaging.resized(pixels, size, averaged=scale < 0.6)


def shrunk(pixels: Pixels, longest: int) -> Pixels:
    """The picture with its longer side at most `longest`."""
    return scaled(pixels, min(longest, max(pixels.shape[:2])))
