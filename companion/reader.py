"""The app's use of the optional `vision` package, which is imported only when first needed."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeAlias

from companion.games.gargon.cards import Card, Colour
from companion.games.messages import Message
from companion.games.rules import Refused, require

if TYPE_CHECKING:
    import vision

    Photo: TypeAlias = vision.Photo

MAX_BYTES = 50_000_000  # as vision.MAX_BYTES, which cannot be imported without OpenCV
_PICTURE_SIDE = 1600  # pixels: enough to zoom in on
_IN_BROWSER = sys.platform == "emscripten"
NOT_INSTALLED = (
    Message("This copy of the app came without the card reader. Enter the cards by hand.")
    if sys.platform in ("emscripten", "android", "ios")
    else Message(
        "The card reader needs OpenCV and Pillow, which are not installed. To add them, run this "
        "in the project's folder: {command}",
        command='pip install ".[vision]"',
    )
)


@dataclass(frozen=True)
class Lesson:
    """A card that looked like `tint` (Lab, in hundredths) really was `colour`."""

    tint: tuple[int, ...]
    colour: Colour

    def __post_init__(self) -> None:
        in_range = all(abs(part) < 100_000 for part in self.tint)
        require(len(self.tint) == 3 and in_range, "A tint is three Lab numbers, in hundredths.")


@dataclass(frozen=True)
class ReaderPreferences:
    lessons: tuple[Lesson, ...] = ()


@dataclass(frozen=True)
class CardInPhoto:
    card: Card
    confidence: float = 1.0
    doubtful: bool = False
    runners_up: tuple[Card, ...] = ()
    place: tuple[float, float] = (0, 0)  # as shares of the photo's width and height
    tint: tuple[int, ...] = ()  # as in a Lesson
    pile: int = 0  # from 0, clockwise from the bottom of the photo
    amulets: int | None = None  # None if they are covered or unclear
    size: float = 0  # the number's height, as a share of the photo's width
    close_up: bytes = b""  # a small square JPEG of the number and its amulets, upright


@dataclass(frozen=True)
class Scan:
    """A photo's cards, and a copy of it to check them against."""

    cards: tuple[CardInPhoto, ...]
    picture: bytes  # a JPEG
    aspect: float  # width over height
    flaw: str | None  # a `vision.Flaw`; see `flaw_words`
    maybe: tuple[CardInPhoto, ...] = ()  # likely misses, each with the best guess at it


def flaw_words(flaw: str) -> Message:
    """What is wrong with a photo, and what to do about it."""
    return {
        "dark": Message("The photo is dark. More light gives a surer read."),
        "blurred": Message("The photo is blurred. Hold the phone still, a little further away."),
        "mirrored": Message("The photo is mirrored. Use the camera on the back of the phone."),
        "glare": Message("Light glares on the cards. Take the photo from another side."),
        "pale": Message("The colours are washed out. Wipe the lens, and turn off any filter."),
        "tinted": Message("The light is strongly coloured. White light gives surer colours."),
        "tilted": Message("The photo is taken at a slant. Hold the phone above the cards."),
    }[flaw]


def installed() -> bool:
    return all(
        _can_import(name) for name in (("vision",) if _IN_BROWSER else ("cv2", "PIL", "imagesize"))
    )


def load() -> None:
    """Imports the reader now, so that the first photo does not wait for it."""
    _vision()


def open_photo(source: bytes | Path, *, mirrored: bool = False) -> "vision.Photo":
    with _refusing():
        photo: vision.Photo = _vision().open_photo(source, mirrored=mirrored)
    return photo


async def open_photo_in_browser(source: bytes, *, mirrored: bool = False) -> "vision.Photo":
    with _refusing():
        photo: vision.Photo = await _browser_files().open_photo(source, mirrored=mirrored)
    return photo


async def scan_in_browser(photo: "vision.Photo", lessons: Sequence[Lesson]) -> Scan:
    scanned, compressed = scan(photo, lessons), _browser_files().compressed

    async def with_jpegs(cards: Sequence[CardInPhoto]) -> tuple[CardInPhoto, ...]:
        return tuple([replace(card, close_up=await compressed(card.close_up)) for card in cards])

    return replace(
        scanned,
        cards=await with_jpegs(scanned.cards),
        maybe=await with_jpegs(scanned.maybe),
        picture=await compressed(scanned.picture),
    )


def _browser_files() -> ModuleType:
    return import_module("vision.decoding.browser")


def read_photo(photo: "vision.Photo", lessons: Sequence[Lesson] = ()) -> "vision.Findings":
    taught = [_vision().Lesson(tuple(n / 100 for n in one.tint), one.colour) for one in lessons]
    with _refusing():
        findings: vision.Findings = _vision().read_photo(photo, taught)
    return findings


def annotate(photo: "vision.Photo", cards: "list[vision.SeenCard]") -> bytes:
    with _refusing():
        return bytes(_vision().annotate(photo, cards))


def scan(photo: "vision.Photo", lessons: Sequence[Lesson]) -> Scan:
    findings = read_photo(photo, lessons)
    found, count = findings.cards + findings.maybe, len(findings.cards)
    with _refusing():
        picture = _vision().preview(photo, _PICTURE_SIDE)
        close_ups = _vision().close_ups(photo, found, mirrored=findings.flaw == "mirrored")
    cards = tuple(
        CardInPhoto(
            Card(Colour(seen.colour), seen.value),
            seen.confidence,
            seen.doubtful,
            tuple(Card(Colour(other.colour), other.value) for other in seen.runners_up),
            (seen.x / photo.width, seen.y / photo.height),
            tuple(round(part * 100) for part in seen.tint),
            seen.pile,
            seen.amulets,
            seen.size / photo.width,
            close_up,
        )
        for seen, close_up in zip(found, close_ups, strict=True)
    )
    return Scan(cards[:count], picture, photo.width / photo.height, findings.flaw, cards[count:])


class Webcam:
    """The camera of a native desktop, where Flet has none."""

    def __init__(self, source: int | str = 0) -> None:
        with _refusing():
            self._camera: vision.Webcam = _vision().Webcam(source)

    def photo(self, longest: int | None = None) -> "vision.Photo":
        with _refusing():
            return self._camera.frame(longest)

    def preview(self) -> bytes:
        return bytes(_vision().preview(self.photo(640)))

    def close(self) -> None:
        self._camera.close()


def _can_import(name: str) -> bool:
    try:
        return find_spec(name) is not None
    except ValueError:
        # While another thread imports OpenCV, its entry in sys.modules has no spec.
        return True


def _vision() -> ModuleType:
    if not installed():
        raise Refused(NOT_INSTALLED)
    try:
        import vision
    except ImportError as error:
        raise Refused(NOT_INSTALLED) from error
    return vision


@contextmanager
def _refusing() -> Iterator[None]:
    photo_error = _vision().PhotoError
    try:
        yield
    except photo_error as error:
        raise Refused(_worded(error)) from error


class _VisionText(Message):
    """A text of vision/errors.py, where translations/update.py collects it."""


def _worded(error: "vision.PhotoError") -> Message:
    if error.kind == "no HEIC decoder" and _IN_BROWSER:
        return Message("This browser cannot open HEIC photos. Take the photo here instead.")
    if error.kind == "no HEIC decoder" and sys.platform in ("android", "ios"):
        return Message("This phone cannot open HEIC photos. Take the photo here instead.")
    values = dict(error.values)
    if "description" in values:
        values["description"] = _VisionText(str(values["description"]))
    return _VisionText(error.template, **values)
