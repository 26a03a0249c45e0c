"""Opens and reads a photo in a browser, whose codecs are asynchronous."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.reader.loading import refusing
from companion.reader.scans import CardInPhoto, Scan

if TYPE_CHECKING:
    import vision


async def open_photo_in_browser(source: bytes, *, mirrored: bool = False) -> "vision.Photo":
    with refusing():
        from vision.decoding.browser import open_photo

        return await open_photo(source, mirrored=mirrored)


async def scan_in_browser(scanned: Scan) -> Scan:
    """With its pictures as JPEGs."""
    from vision.decoding.browser import compressed

    async def with_jpegs(cards: Sequence[CardInPhoto]) -> tuple[CardInPhoto, ...]:
        return tuple([replace(card, close_up=await compressed(card.close_up)) for card in cards])

    return replace(
        scanned,
        cards=await with_jpegs(scanned.cards),
        maybe=await with_jpegs(scanned.maybe),
        picture=await compressed(scanned.picture),
    )
