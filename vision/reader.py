"""Photo in, cards out."""

from collections.abc import Sequence
from dataclasses import replace

from vision.cards import SeenCard
from vision.crops import Pyramid
from vision.finder import find_numbers
from vision.joining import join
from vision.lessons import Lesson
from vision.marks import read_marks
from vision.photo import Photo, scaled, shrunk
from vision.verdicts import decide

_SEARCHED = 1600  # longer side; the finder sees numbers from about 10 pixels high at this size
_ENLARGED = 1.5
_READ = 2400


def read_cards(photo: Photo, lessons: Sequence[Lesson] = ()) -> list[SeenCard]:
    """Every face-up number card, once each, from the top of the photo down."""
    pixels = shrunk(photo.pixels, _READ)
    longest = max(pixels.shape[:2])
    searched = min(_SEARCHED, round(longest * _ENLARGED))
    poses, scores = find_numbers(scaled(pixels, searched))
    poses[:, :3] *= longest / searched
    pyramid = Pyramid(pixels)
    cards = decide(pyramid, join(read_marks(pyramid, poses, scores)), lessons)
    scale = max(photo.width, photo.height) / longest
    placed = (
        replace(
            card,
            x=min(max(card.x * scale, 0.0), photo.width - 1.0),
            y=min(max(card.y * scale, 0.0), photo.height - 1.0),
            size=card.size * scale,
        )
        for card in cards
    )
    return sorted(placed, key=lambda card: (card.y, card.x))
