"""Keeps the work on photos within the memory that one of them needs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from vision import imaging
from vision.errors import PhotoError

_LOCK = threading.RLock()


@contextmanager
def one_photo_at_a_time() -> Iterator[None]:
    """Waits for other threads' photos. OpenCV uses every core for one, so little time is lost."""
    with _LOCK, out_of_memory_refused():
        yield


@contextmanager
def out_of_memory_refused() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise PhotoError.of("out of memory") from None
    except Exception as error:
        if imaging.is_out_of_memory(error):
            raise PhotoError.of("out of memory") from None
        raise
