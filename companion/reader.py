"""The app's door to the optional `vision` package, which is loaded only when first used."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeAlias

from companion.exchange.files import MEGABYTE
from companion.exchange.preferences import Lesson
from companion.games.gargon.cards import Card, Colour
from companion.games.gargon.review import Sighting
from companion.games.rules import Refused

if TYPE_CHECKING:
    import vision

    Photo: TypeAlias = vision.Photo

MAX_BYTES = 50 * MEGABYTE
NOT_INSTALLED = (
    "The card reader needs OpenCV, which is not installed. To add it, run: "
    'pip install "table-companion[vision]"'
)


@dataclass(frozen=True)
class Scan:
    """A photo's cards, and a small copy of it to check them against."""

    sightings: tuple[Sighting, ...]
    picture: bytes
    aspect: float
    flaw: str | None


def installed() -> bool:
    return find_spec("cv2") is not None


def _vision() -> ModuleType:
    try:
        import vision
    except ImportError as error:
        raise Refused(NOT_INSTALLED) from error
    return vision


def load() -> None:
    _vision()


def open_photo(source: bytes | Path, *, mirrored: bool = False) -> "vision.Photo":
    try:
        photo: vision.Photo = _vision().open_photo(source, mirrored=mirrored)
    except _vision().PhotoError as error:
        raise Refused(str(error)) from error
    return photo


def read_cards(photo: "vision.Photo", lessons: Sequence[Lesson] = ()) -> "list[vision.SeenCard]":
    taught = [_vision().Lesson(tuple(n / 100 for n in one.tint), one.colour) for one in lessons]
    return list(_vision().read_cards(photo, taught))


def annotate(photo: "vision.Photo", cards: "list[vision.SeenCard]") -> bytes:
    return bytes(_vision().annotate(photo, cards))


def scan(photo: "vision.Photo", lessons: Sequence[Lesson]) -> Scan:
    sightings = tuple(
        Sighting(
            Card(Colour(seen.colour), seen.value),
            seen.confidence,
            seen.doubtful,
            tuple(Card(Colour(other.colour), other.value) for other in seen.runners_up),
            (seen.x / photo.width, seen.y / photo.height),
            tuple(round(part * 100) for part in seen.tint),
        )
        for seen in read_cards(photo, lessons)
    )
    picture, flaw = _vision().preview(photo), _vision().photo_flaw(photo)
    return Scan(sightings, picture, photo.width / photo.height, flaw)


class Webcam:
    """The camera of a native desktop, where Flet has none."""

    def __init__(self, source: int | str = 0) -> None:
        try:
            self._camera: vision.Webcam = _vision().Webcam(source)
        except _vision().PhotoError as error:
            raise Refused(str(error)) from error

    def photo(self, longest: int | None = None) -> "vision.Photo":
        try:
            return self._camera.frame(longest)
        except _vision().PhotoError as error:
            raise Refused(str(error)) from error

    def preview(self) -> bytes:
        return bytes(_vision().preview(self.photo(640)))

    def close(self) -> None:
        self._camera.close()
