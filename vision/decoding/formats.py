"""What a file is, and why it is refused before any decoder sees it."""

import io
import re
from itertools import islice
from typing import Literal

import imagesize

from vision.errors import OTHER_FORMATS, PhotoError
from vision.photos.photo import MAX_BYTES, MAX_PIXELS

Format = Literal["JPEG", "PNG", "WebP", "HEIC"]

_STARTS: dict[Format, bytes] = {
    "JPEG": rb"\xff\xd8",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx]|mif1|msf1)",
}
_OTHER_STARTS = {
    "AVIF": rb"....ftypavi",
    "BMP": rb"BM",
    "GIF": rb"GIF8",
    "PDF": rb"%PDF",
    "TIFF": rb"II\*\0|MM\0\*",
    "ZIP": rb"PK\x03\x04",
}
_JPEG_SCAN = re.compile(rb"\xff\xda\0(?:\x08\x01|\x0a\x02|\x0c\x03|\x0e\x04)")
# Far more than real files need. Each costs time, during which no other photo is decoded.
_MOST_JPEG_SCANS = 100
_MOST_READS = 300_000


class BoundedFile(io.BytesIO):
    """Stops a library that would crawl through megabytes of junk."""

    _reads = 0

    def read(self, size: int | None = -1) -> bytes:
        self._reads += 1
        if self._reads > _MOST_READS:
            raise OSError("The file has too many parts")
        return super().read(size)


def checked(data: bytes) -> tuple[Format, tuple[int, int]]:
    """The format, width and height of a file that is worth decoding."""
    if len(data) > MAX_BYTES:
        raise PhotoError.of("too many bytes", megabytes=MAX_BYTES // 10**6)
    format = _format_of(data)
    width, height = imagesize.get(BoundedFile(data), exif_rotation=False)  # -1 if it finds none
    check_pixels(width, height)
    scans = [*islice(_JPEG_SCAN.finditer(data), _MOST_JPEG_SCANS)] if format == "JPEG" else []
    # A decoder may fill in what is missing, or fail without saying why.
    match format:
        case "JPEG":  # a thumbnail has an end of its own, and a video may follow the picture's
            whole = b"\xff\xd9" in data[scans[-1].end() if scans and width > 0 else -2 :]
        case "PNG":
            whole = b"\0\0\0\0IEND\xaeB`\x82" in data
        case "WebP":
            whole = len(data) >= int.from_bytes(data[4:8], "little") + 8
        case "HEIC":  # the pixels' box has its length before its name, or a 1 and then after it
            at = data.find(b"mdat") - 4
            length = int.from_bytes(data[at : at + 4])
            length = int.from_bytes(data[at + 8 : at + 16]) if length == 1 else length
            whole = at > 0 and len(data) >= at + length
    if not whole:
        raise PhotoError.of("truncated", format=format)
    if width <= 0 or len(scans) == _MOST_JPEG_SCANS:
        raise PhotoError.of("damaged", format=format)
    return format, (width, height)


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise PhotoError.of(
            "too many pixels", width=width, height=height, megapixels=MAX_PIXELS // 10**6
        )


def _format_of(data: bytes) -> Format:
    if not data:
        raise PhotoError.of("empty")
    for format, start in _STARTS.items():
        if re.match(start, data, re.DOTALL):
            return format
    for name, start in _OTHER_STARTS.items():
        if re.match(start, data, re.DOTALL):
            raise PhotoError.of("other format", format=name, description=OTHER_FORMATS[name])
    raise PhotoError.of("video" if data[4:8] == b"ftyp" else "not an image")
