"""A tiny copy of what a camera sees, to watch for change. It needs no NumPy to hold one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.reader.photos import open_photo

if TYPE_CHECKING:
    import vision

THUMBNAIL_SIDE = 128  # pixels along the longer side, of which a card covers about five


@dataclass(frozen=True)
class Thumbnail:
    """In colour, since a red card on a green cloth can have the cloth's own grey."""

    width: int
    pixels: bytes  # row by row, with three bytes for each


def thumbnail_of(photo: "vision.Photo") -> Thumbnail:
    step = max(1, round(max(photo.pixels.shape[:2]) / THUMBNAIL_SIDE))
    height, width = (side // step for side in photo.pixels.shape[:2])
    squares = photo.pixels[: height * step, : width * step].reshape(height, step, width, step, 3)
    return Thumbnail(width, squares.mean((1, 3)).round().astype("uint8").tobytes())


def open_thumbnail(picture: bytes) -> Thumbnail:
    return thumbnail_of(open_photo(picture))
