"""Pictures for people to look at."""

from collections.abc import Sequence

import numpy as np

from vision import imaging
from vision.arrays import Pixels
from vision.cards import SeenCard
from vision.networks.crops import Pyramid
from vision.networks.poses import Pose
from vision.photos.memory import one_photo_at_a_time, out_of_memory_refused
from vision.photos.photo import Photo, scaled, shrunk

_SURE, _UNSURE, _BLACK = (255, 255, 255), (0, 190, 255), (0, 0, 0)
_CLOSE_UP_PIXELS = 160
_CLOSE_UP, _ABOVE = 5.2, 0.9  # in number heights: its side, and its top to the number's centre


def preview(photo: Photo, longest: int = 1000) -> bytes:
    """A JPEG of the photo, at most `longest` pixels on its longer side."""
    # Halving is several times quicker than shrinking by any other factor.
    halvings = max(0, (max(photo.pixels.shape[:2]) // longest).bit_length() - 1)
    with out_of_memory_refused():
        return imaging.picture_file(shrunk(Pyramid(photo.pixels).level(halvings), longest))


@one_photo_at_a_time()
def close_ups(photo: Photo, cards: Sequence[SeenCard], *, mirrored: bool = False) -> list[bytes]:
    """For each card, a square JPEG of its number, upright, with the amulets under it.

    Those of a `mirrored` photo are turned back.
    """
    pyramid, scale = Pyramid(photo.pixels), photo.pixels.shape[1] / photo.width
    even = np.linspace(-_CLOSE_UP / 2, _CLOSE_UP / 2, _CLOSE_UP_PIXELS, dtype=np.float32)
    right, down = np.meshgrid(-even if mirrored else even, even + _CLOSE_UP / 2 - _ABOVE)
    poses = (Pose(c.x * scale, c.y * scale, c.size * scale, c.angle) for c in cards)
    finest = 1.5 * _CLOSE_UP_PIXELS / _CLOSE_UP
    return [imaging.picture_file(pyramid.sample(pose, right, down, finest)) for pose in poses]


@one_photo_at_a_time()
def annotate(photo: Photo, cards: Sequence[SeenCard]) -> bytes:
    """A JPEG with each read number ringed and named; doubtful ones are amber and marked "?"."""
    import cv2  # a browser has none, and marks no photos

    side = max(photo.width, photo.height)
    longest = min(max(side, 800), 2000)
    picture, scale = scaled(photo.pixels, longest).copy(), longest / side
    rings = [(round(c.x * scale), round(c.y * scale), round(c.size * scale * 0.9)) for c in cards]
    for card, (x, y, radius) in zip(cards, rings, strict=True):
        cv2.circle(picture, (x, y), radius, _BLACK, 4, cv2.LINE_AA)
        cv2.circle(picture, (x, y), radius, _UNSURE if card.doubtful else _SURE, 2, cv2.LINE_AA)
    for card, (x, y, radius) in zip(cards, rings, strict=True):
        _label(picture, card, x, y + radius)
    return imaging.picture_file(picture)


def _label(picture: Pixels, card: SeenCard, centre: int, top: int) -> None:
    import cv2

    font = cv2.FONT_HERSHEY_SIMPLEX
    text = f"{card.colour} {card.value}{'?' if card.doubtful else ''}"
    (width, height), _ = cv2.getTextSize(text, font, 0.55, 1)
    left = max(0, min(centre - width // 2, picture.shape[1] - width - 6))
    top = max(0, min(top, picture.shape[0] - height - 8))
    paper = _UNSURE if card.doubtful else _SURE
    cv2.rectangle(picture, (left, top), (left + width + 6, top + height + 8), paper, -1)
    cv2.putText(picture, text, (left + 3, top + height + 2), font, 0.55, _BLACK, 1, cv2.LINE_AA)
