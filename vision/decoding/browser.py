"""Picture files in a browser, whose own codecs stand in for Pillow's. They are asynchronous."""

import imaging_js

from vision.decoding.formats import checked
from vision.errors import PhotoError
from vision.imaging.browser import array_of
from vision.photos.memory import out_of_memory_refused
from vision.photos.photo import READ_SIDE, Photo


async def open_photo(data: bytes, *, mirrored: bool = False) -> Photo:
    format, _ = checked(data)
    with out_of_memory_refused():
        decoded = await imaging_js.decode(data, READ_SIDE, mirrored)
        if decoded:
            return Photo(array_of(decoded), tuple(decoded.fullSize))
    if format == "HEIC":
        raise PhotoError.of("no HEIC decoder")
    raise PhotoError.of("damaged", format=format)


async def compressed(picture: bytes) -> bytes:
    """A JPEG of what `preview` gives here."""
    return bytes((await imaging_js.jpeg(picture)).to_bytes())
