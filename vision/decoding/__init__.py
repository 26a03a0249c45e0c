"""A file becomes upright pixels: by Pillow in `native`, or by a browser in `browser`."""

from pathlib import Path

from vision.errors import PhotoError
from vision.photos.memory import out_of_memory_refused
from vision.photos.photo import MAX_BYTES, Photo


def open_photo(source: bytes | Path, *, mirrored: bool = False) -> Photo:
    """Decode a JPEG, PNG, WebP or HEIC. `mirrored` undoes a front camera's flip."""
    # Imported here, so that pixels decoded elsewhere can be read without Pillow.
    from vision.decoding.native import decode

    with out_of_memory_refused():
        data = _contents(source) if isinstance(source, Path) else source
        return decode(data, mirrored=mirrored)


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise PhotoError.of("missing") from None
    except OSError as error:
        if path.is_dir():
            raise PhotoError.of("folder") from None
        raise PhotoError.of("unreadable", reason=error.strerror) from None
