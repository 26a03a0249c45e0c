"""Opens and reads a photo in a browser, whose codecs are asynchronous."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from companion.reader.loading import refusing
from companion.reader.scans import CardInPhoto, Scan

if TYPE_CHECKING:
    import vision


async def open_photo_in_browser(source: bytes, *, mirrored: bool = False) -> "vision.Photo":
    with refusing():
        from vision.decoding.browser import open_photo

        return await open_photo(source, mirrored=mirrored)


def open_frame(frame: Any) -> "vision.Photo":
    """A frame of the live camera, which has never been a file."""
    with refusing():
        from vision.decoding.browser import photo_of

        return photo_of(frame)


async def scan_in_browser(scanned: Scan) -> Scan:
    """With its pictures as JPEGs."""
    from vision.decoding.browser import compressed

    async def with_jpegs(cards: Sequence[CardInPhoto]) -> tuple[CardInPhoto, ...]:
        jpegs = await asyncio.gather(*(compressed(card.close_up) for card in cards))
        return tuple(replace(card, close_up=jpeg) for card, jpeg in zip(cards, jpegs, strict=True))

    picture, cards, maybe = await asyncio.gather(
        compressed(scanned.picture), with_jpegs(scanned.cards), with_jpegs(scanned.maybe)
    )
    return replace(scanned, cards=cards, maybe=maybe, picture=picture)
