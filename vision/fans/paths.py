"""Finds runs of parallel edges as long as a card, and follows each to both of its ends.

Places are complex numbers, x + iy, in pixels. Other lengths are in card heights.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from vision import imaging
from vision.arrays import Floats, Pixels
from vision.networks.crops import GREY, Pyramid
from vision.outlines import Outlines
from vision.photos.photo import scaled

SAMPLES = 192  # along a path, in a card's height

_SEARCHED, _CELL = 40, 5  # pixels: a card's height in the copy that is searched, and a cell's side
_MOST_STARTS, _WEAKEST = 24, 0.06  # the second as a share of the strongest
_ROWS = 56  # in a card's height, when following
_ALONG, _ACROSS = np.meshgrid(np.arange(-14, 15) / _ROWS, np.arange(-72, 73) / _ROWS)
_STRIDE, _MOST_STRIDES = 0.35, 24
_BEYOND = 1.15  # past the last edges: room for the top card and some table
_SPREAD = 0.1  # the least that a fan's edges span: those of a stack are closer
_HEIGHTS = 0.6, 1.6  # of the expected one


@dataclass(frozen=True)
class Station:
    """The middle of the edges at one place along a fan."""

    at: complex
    way: complex  # of length 1, square to the edges
    height: float  # their length, in pixels
    strength: float = 0


@dataclass(frozen=True, eq=False)
class Path:
    """Stations at even steps."""

    places: Floats
    ways: Floats
    heights: Floats
    start: int  # the index of the place that it was followed from


def sampled(pyramid: Pyramid, places: Floats, shrink: float) -> Floats:
    """The colours at (rows, columns) places, from a level at most `shrink` times smaller."""
    index = max(0, math.floor(math.log2(shrink)))
    places = (places + 0.5 + 0.5j) / 2**index - 0.5 - 0.5j
    xs, ys = places.real.astype(np.float32), places.imag.astype(np.float32)
    return imaging.remapped(pyramid.level(index), xs, ys, GREY).astype(np.float32)


def starts(copy: Pixels, scale: float, height: float, face_up: Outlines) -> list[Station]:
    """Where edges run one way, the strongest first. `copy` is the picture times `scale`."""
    small = scaled(copy, round(max(copy.shape[:2]) * min(1, _SEARCHED / (height * scale))))
    scale *= max(small.shape[:2]) / max(copy.shape[:2])
    rows, columns = (side // _CELL for side in small.shape[:2])
    if min(rows, columns) < 8:
        return []
    values = small[: rows * _CELL, : columns * _CELL].astype(np.float32)
    right, down = imaging.slope(values, 1, 0), imaging.slope(values, 0, 1)
    xx, yy, xy = (_summed(a * b) for a, b in ((right, right), (down, down), (right, down)))
    # Many edges count for more than one strong edge.
    weight = (xx + yy + 300) ** -0.7
    cos, sin = (
        imaging.blurred(imaging.resized(part * weight, (columns, rows), averaged=True), 1.2)
        for part in (xx - yy, 2 * xy)
    )
    strength = np.hypot(cos, sin)
    around = np.pad(strength, 1)
    peak = strength > _WEAKEST * strength.max()
    for row, column in np.ndindex(3, 3):
        peak &= strength >= around[row : row + rows, column : column + columns]
    ys, xs = np.nonzero(peak)
    places = (xs + 0.5 + 1j * (ys + 0.5)) * _CELL / scale
    ways = np.exp(0.5j * np.arctan2(sin[peak], cos[peak]))
    free = ~(face_up.outside(places) < 0.08 * height).any(axis=1)
    order = np.flatnonzero(free)[np.argsort(-strength[peak][free])][:_MOST_STARTS]
    return [
        Station(complex(places[i]), complex(ways[i]), height, float(strength[ys[i], xs[i]]))
        for i in order.tolist()
    ]


def _summed(values: Floats) -> Floats:
    """Over the three channels. NumPy's own sum is slow along a short axis."""
    return np.asarray(values[..., 0] + values[..., 1] + values[..., 2])


def centred(pyramid: Pyramid, start: Station) -> Station | None:
    """In the middle of the edges at a start, if they are about as long as a card."""
    edges, turn = _edges(pyramid, start)
    rows, middle = edges.mean(axis=1), len(edges) // 2
    columns = edges[middle - 8 : middle + 9].mean(axis=0)
    if np.ptp(np.flatnonzero(columns >= 0.22 * columns.max())) < _SPREAD * _ROWS:
        return None
    level = float(np.median(rows[middle - 8 : middle + 9]))
    if level <= 0:
        return None
    # A short gap parts two fans side by side, so a weak row costs more than a strong one gains.
    gains = np.minimum(rows / level - 0.5, 0.12)
    before, after = (int(np.cumsum(half).argmax()) for half in (gains[middle::-1], gains[middle:]))
    length = (before + after + 1) / _ROWS
    if not _HEIGHTS[0] < length < _HEIGHTS[1]:
        return None
    at = start.at + 1j * start.way * start.height * (after - before) / 2 / _ROWS
    return _adjusted(pyramid, Station(at, start.way * turn, start.height * length))


def followed(pyramid: Pyramid, first: Station) -> Path:
    back, on = (_onwards(pyramid, first, sign) for sign in (-1, 1))
    stations = [*back[::-1], first, *on]
    at, way = np.array([s.at for s in stations]), np.array([s.way for s in stations])
    weights = np.array([s.strength for s in stations])
    lengths = np.append(0, np.cumsum((np.diff(at) / way[1:]).real))
    heights = np.array([s.height for s in stations])
    # Perspective changes the height slowly, and each station's own is rough.
    trend = np.polyfit(lengths, heights, int(len(stations) > 4), w=weights)
    heights = np.polyval(trend, lengths)
    marks = np.append(0, np.cumsum(np.diff(lengths) / heights[1:]))
    marks = np.concatenate([[-_BEYOND], marks, [marks[-1] + _BEYOND]])
    ends = at[[0, -1]] + way[[0, -1]] * heights[[0, -1]] * (-_BEYOND, _BEYOND)
    steps = np.arange(marks[0], marks[-1], 1 / SAMPLES)
    ways = np.interp(steps, marks[1:-1], way)
    return Path(
        np.interp(steps, marks, np.concatenate([ends[:1], at, ends[1:]])),
        ways / np.abs(ways),
        np.interp(steps, marks[1:-1], heights),
        round((marks[len(back) + 1] + _BEYOND) * SAMPLES),
    )


def _onwards(pyramid: Pyramid, first: Station, sign: int) -> list[Station]:
    found, last, strongest = [], first, first.strength
    for _ in range(_MOST_STRIDES):
        at = last.at + sign * last.way * last.height * _STRIDE
        here = _adjusted(pyramid, Station(at, last.way, last.height))
        if here.strength < 0.15 * strongest or abs(cmath.phase(here.way / last.way)) > 0.35:
            break
        found.append(
            last := Station(here.at, here.way, (here.height + last.height) / 2, here.strength)
        )
        strongest = max(strongest, here.strength)
    return found


def _adjusted(pyramid: Pyramid, guess: Station) -> Station:
    """Its strength is how much more edge there is within a card's height than beyond it."""
    edges, turn = _edges(pyramid, guess)
    rows = edges.mean(axis=1)
    middle, ends, drops = len(rows) // 2, [], []
    for half in (rows[middle::-1], rows[middle:]):
        sums, tried = np.cumsum(half), np.arange(_ROWS // 2 - 8, _ROWS // 2 + 8)
        drop = (sums[tried] - sums[tried - 8]) / 8 - (sums[tried + 4] - sums[tried]) / 4
        ends.append((tried[drop.argmax()] + 0.5) / _ROWS)
        drops.append(drop.max())
    inside = float(np.median(rows[middle - 20 : middle + 21]))
    strength = max(min(inside, float(np.mean(drops)) * 1.5), 1e-3)
    at = guess.at + 1j * guess.way * guess.height * (ends[1] - ends[0]) / 2
    return Station(at, guess.way * turn, guess.height * sum(ends), strength)


def _edges(pyramid: Pyramid, station: Station) -> tuple[Floats, complex]:
    """How much edge crosses the rows around a station, and the turn that would square it."""
    places = station.at + (_ALONG + 1j * _ACROSS) * (station.way * station.height)
    patch = sampled(pyramid, places, station.height / _ROWS)
    along, across = imaging.slope(patch, 1, 0)[:, 1:-1], imaging.slope(patch, 0, 1)[:, 1:-1]
    xx, yy, xy = (_summed(a * b) for a, b in ((along, along), (across, across), (along, across)))
    inner = slice(len(patch) // 2 - 16, len(patch) // 2 + 17)
    turn = cmath.rect(1, math.atan2(2 * xy[inner].sum(), (xx - yy)[inner].sum()) / 2)
    return np.maximum(np.sqrt(xx) - np.sqrt(yy), 0), turn
