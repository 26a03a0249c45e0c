"""Imports `vision` on first use, and turns its absence and its errors into refusals."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from types import ModuleType

from companion.games.rules import Refused
from companion.reader.words import NOT_INSTALLED, error_words

_NEEDED = ("vision",) if sys.platform == "emscripten" else ("cv2", "PIL", "imagesize")


def installed() -> bool:
    return all(map(_can_import, _NEEDED))


def load() -> None:
    """Imports the reader now, so that the first photo does not wait for it."""
    imported_vision()


def _can_import(name: str) -> bool:
    try:
        return find_spec(name) is not None
    except ValueError:
        # While another thread imports OpenCV, its entry in sys.modules has no spec.
        return True


def imported_vision() -> ModuleType:
    if not installed():
        raise Refused(NOT_INSTALLED)
    try:
        import vision
    except ImportError as error:
        raise Refused(NOT_INSTALLED) from error
    return vision


@contextmanager
def refusing() -> Iterator[None]:
    photo_error = imported_vision().PhotoError
    try:
        yield
    except photo_error as error:
        raise Refused(error_words(error)) from error
