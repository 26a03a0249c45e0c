"""Opens and reads a photo."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from companion.games.gargon.cards import Card, Colour
from companion.reader.loading import imported_vision, refusing
from companion.reader.scans import CardInPhoto, Lesson, Scan

if TYPE_CHECKING:
    import vision

_PICTURE_SIDE = 1600  # pixels: enough to zoom in on


def open_photo(source: bytes | Path, *, mirrored: bool = False) -> "vision.Photo":
    with refusing():
        photo: vision.Photo = imported_vision().open_photo(source, mirrored=mirrored)
    return photo


def read_photo(photo: "vision.Photo", lessons: Sequence[Lesson] = ()) -> "vision.Findings":
    taught = [
        imported_vision().Lesson(tuple(n / 100 for n in one.tint), one.colour) for one in lessons
    ]
    with refusing():
        findings: vision.Findings = imported_vision().read_photo(photo, taught)
    return findings


def annotate(photo: "vision.Photo", cards: "list[vision.SeenCard]") -> bytes:
    with refusing():
        return bytes(imported_vision().annotate(photo, cards))


def scan(photo: "vision.Photo", lessons: Sequence[Lesson]) -> Scan:
    findings = read_photo(photo, lessons)
    found, count = findings.cards + findings.maybe, len(findings.cards)
    with refusing():
        picture = imported_vision().preview(photo, _PICTURE_SIDE)
        close_ups = imported_vision().close_ups(photo, found, mirrored=findings.flaw == "mirrored")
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
