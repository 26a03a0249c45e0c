"""A file's bytes to upright pixels. No other module imports Pillow."""

import io
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import ChunkStream, PngImageFile

from vision.arrays import Pixels
from vision.decoding.formats import BoundedFile, check_pixels, checked
from vision.errors import PhotoError
from vision.photos.memory import one_photo_at_a_time, out_of_memory_refused
from vision.photos.photo import READ_SIDE, Photo, shrunk

_KEPT_WHOLE = 25_000_000  # pixels; a larger photo is kept only at the size that is read
_LONGEST_SIDE = 1_000_000  # libpng's limit, since every row costs memory of its own
_STRIP_PIXELS = 2_000_000
_MOST_BYTES_PER_PIXEL = 10  # that any decoder needs while it works
_DECODER_ERRORS = (
    *(OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, RuntimeError),
    *(struct.error, cv2.error),
)

# A photo with broken EXIF is read as it lies, so Pillow's remarks on it are noise.
warnings.filterwarnings("ignore", module=r"PIL\.TiffImagePlugin")


@dataclass(frozen=True)
class _Decoded:
    """A picture in its decoder's own memory, which `rows(top, bottom)` copies a part of."""

    size: tuple[int, int]
    rows: Callable[[int, int], Image.Image]
    exif: bytes = b""
    full_size: tuple[int, int] | None = None  # if the decoder has reduced it


def decode(data: bytes, *, mirrored: bool = False) -> Photo:
    format, (width, height) = checked(data)
    if max(width, height) > _LONGEST_SIDE:
        raise PhotoError.of("damaged", format=format)
    load = {"JPEG": _jpeg, "PNG": _png, "WebP": _webp, "HEIC": _heic}[format]
    with one_photo_at_a_time():
        with _unless_broken(), out_of_memory_refused():
            photo = _photo(lambda: load(data))
            return replace(photo, pixels=cv2.flip(photo.pixels, 1)) if mirrored else photo
        # The decoders report a lack of memory as a broken file. If that was it, this raises.
        np.empty(width * height * _MOST_BYTES_PER_PIXEL, np.uint8)
    raise PhotoError.of("damaged", format=format)


@contextmanager
def _unless_broken() -> Iterator[None]:
    """Leaves the block if a decoder fails. A PhotoError, which names its cause, is raised on."""
    try:
        yield
    except PhotoError:
        raise
    except _DECODER_ERRORS:
        pass


def _photo(load: Callable[[], _Decoded]) -> Photo:
    decoded = load()
    size = decoded.full_size or decoded.size
    large = size[0] * size[1] > _KEPT_WHOLE
    picture = _rgb(decoded, max(1, max(decoded.size) // READ_SIDE) if large else 1)
    orientation = _orientation(decoded.exif)
    del decoded
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    pixels = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
    if not large:
        return Photo(pixels)
    quarter_turned = orientation in (5, 6, 7, 8)
    return Photo(shrunk(pixels, READ_SIDE), size[::-1] if quarter_turned else size)


def _rgb(decoded: _Decoded, reduction: int) -> Image.Image:
    """Converted in strips, so that there is never a second copy at full size."""
    width, height = decoded.size
    picture = Image.new("RGB", (-(-width // reduction), -(-height // reduction)))
    step = reduction * max(1, _STRIP_PIXELS // (width * reduction))
    for top in range(0, height, step):
        strip = _on_white(decoded.rows(top, min(top + step, height)))
        picture.paste(strip.reduce(reduction), (0, top // reduction))
    return picture


def _on_white(picture: Image.Image) -> Image.Image:
    """8-bit RGB, with white in place of what is transparent."""
    if picture.mode == "I;16":  # Pillow would clip these values, not scale them
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    return picture.convert("RGB")


def _orientation(block: bytes) -> object:
    exif = Image.Exif()
    with _unless_broken():
        exif.load(block)
        return exif.get(ExifTags.Base.Orientation, 1)
    return 1


# Pillow's classes are called directly because Image.open has a pixel limit of its own, which is
# global and does not tell the size.
def _jpeg(data: bytes) -> _Decoded:
    picture = JpegImageFile(BoundedFile(data))
    size = picture.size
    check_pixels(*size)  # a second header may claim more than the first
    if size[0] * size[1] > _KEPT_WHOLE:
        # JPEG alone can be decoded straight to a half, a quarter or an eighth.
        width, height = (max(1, side * READ_SIDE // max(size)) for side in size)
        picture.draft(None, (width, height))
    return replace(_from_pillow(picture), full_size=size)


def _png(data: bytes) -> _Decoded:
    """Pillow would refuse a bad or long comment, and overlook a bad checksum on the pixels."""
    file, kept = BoundedFile(data), io.BytesIO()
    kept.write(file.read(8))
    chunks, name = ChunkStream(file), b""
    while name != b"IEND":
        name, start, length = chunks.read()
        if name in (b"IHDR", b"PLTE", b"IDAT", b"tRNS", b"eXIf", b"IEND"):
            chunks.crc(name, file.read(length))
            kept.write(data[start - 8 : file.tell()])
        file.seek(start + length + 4)
    kept.seek(0)
    picture = PngImageFile(kept)
    check_pixels(*picture.size)
    return _from_pillow(picture)


def _from_pillow(picture: Image.Image) -> _Decoded:
    picture.load()
    return _Decoded(
        picture.size,
        lambda top, bottom: picture.crop((0, top, picture.width, bottom)),
        picture.info.get("exif", b""),
    )


def _webp(data: bytes) -> _Decoded:
    """By OpenCV: Pillow takes 16 bytes a pixel for WebP."""
    encoded = np.frombuffer(data, np.uint8)
    pixels, kinds, blocks = cv2.imdecodeWithMetadata(encoded, cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("OpenCV cannot decode it")
    metadata = dict(zip(np.ravel(kinds), blocks, strict=False))
    exif = bytes(metadata.get(cv2.IMAGE_METADATA_EXIF, b""))
    return _from_array(pixels, [2, 1, 0, 3][: pixels.shape[2]], exif)


def _heic(data: bytes) -> _Decoded:
    try:
        import pillow_heif
    except ImportError:
        raise PhotoError.of("no HEIC decoder") from None
    # libheif turns the picture upright itself.
    return _from_array(np.asarray(pillow_heif.open_heif(data)))


def _from_array(pixels: Pixels, channels: list[int] | None = None, exif: bytes = b"") -> _Decoded:
    def rows(top: int, bottom: int) -> Image.Image:
        return Image.fromarray(pixels[top:bottom][..., channels or slice(None)])

    return _Decoded((pixels.shape[1], pixels.shape[0]), rows, exif)
