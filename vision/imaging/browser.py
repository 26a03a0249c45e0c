"""Imaging in a browser. `imaging_js` is companion/publish/web/imaging.js; see native.py."""

import math
import struct
from collections.abc import Callable
from typing import Any

import imaging_js
import numpy as np

from vision.arrays import Floats, Pixels


def array_of(answer: Any) -> Pixels:
    array = np.empty(tuple(answer.shape), answer.dtype)
    answer.data.assign_to(array.reshape(-1))
    return array


def _call(name: str, *arguments: object) -> Pixels:
    packed = (np.ascontiguousarray(a) if isinstance(a, np.ndarray) else a for a in arguments)
    return array_of(getattr(imaging_js, name)(*packed))


def resized(pixels: Pixels, size: tuple[int, int], *, averaged: bool) -> Pixels:
    return _call("resized", pixels, *size, averaged)


def remapped(pixels: Pixels, xs: Floats, ys: Floats, outside: tuple[int, int, int]) -> Pixels:
    # Every call copies its pixels, so only those within reach are passed.
    rows, columns = _reach(ys, pixels.shape[0]), _reach(xs, pixels.shape[1])
    return _call("remapped", pixels[rows, columns], xs - columns.start, ys - rows.start, *outside)


def _reach(places: Floats, length: int) -> slice:
    start = min(max(math.floor(places.min()) - 1, 0), length - 1)
    return slice(start, max(math.ceil(places.max()) + 2, start + 1))


def weighted(first: Floats, a: float, second: Floats, b: float, offset: float) -> Floats:
    return np.asarray(first * a + second * b + offset, np.float32)


def multiplied(pixels: Pixels, gain: float) -> Pixels:
    return _call("multiplied", pixels, gain)


def contrast(pixels: Pixels, side: int) -> Pixels:
    return _call("contrast", pixels, side)


def lab(shares: Floats) -> Floats:
    return _call("converted", shares, "COLOR_BGR2Lab")


def grey(pixels: Pixels) -> Pixels:
    return _call("converted", pixels, "COLOR_BGR2GRAY")


def blurred(values: Floats, sigma: float) -> Floats:
    return _call("blurred", values, sigma)


def slope(values: Floats, across: int, down: int) -> Floats:
    return _call("slope", values, across, down)


def picture_file(pixels: Pixels) -> bytes:
    """A BMP, as a browser writes a JPEG only asynchronously: see `decoding.browser.compressed`."""
    height, width = pixels.shape[:2]
    rows = np.pad(pixels[::-1].reshape(height, -1), ((0, 0), (0, -width * 3 % 4))).tobytes()
    return (
        struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(rows), 54, 40, width, height, 1, 24) + rows
    )


def load_network(model: bytes) -> Callable[[Floats], Floats]:
    session = imaging_js.loadNetwork(model)
    return lambda batch: _call("runNetwork", session, batch)


def is_out_of_memory(error: Exception) -> bool:
    return any(sign in str(error) for sign in ("Insufficient memory", "bad_alloc", "RangeError"))
