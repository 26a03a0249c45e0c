"""The colours along a fan, averaged down its edges so that the faintest of them shows."""

from dataclasses import dataclass

import numpy as np

from vision import imaging
from vision.arrays import Floats, Indices, Mask
from vision.fans.paths import SAMPLES, Path, sampled
from vision.networks.crops import Pyramid

LUMA = np.array([0.114, 0.587, 0.299], np.float32)  # from BGR
LIKE = 0.16  # the `difference` up to which two colours may be one

_BANDS, _ROWS = 9, 6  # across the fan, and in each band
_INSIDE = np.linspace(-0.36, 0.36, _BANDS * _ROWS)  # in card heights from the middle
_BESIDE = np.linspace(0.58, 0.68, _ROWS)
_OFFSETS = np.concatenate([_INSIDE, -_BESIDE, _BESIDE])
_SLANTS = np.linspace(-0.12, 0.12, 15)  # of one card's edge against its neighbours'
_SHIFTS = np.rint(_SLANTS[:, None] * _OFFSETS.reshape(-1, _ROWS).mean(axis=1) * SAMPLES).astype(int)


def difference(first: Floats, second: Floats) -> Floats:
    """Between colours, as a share of their brightness. Grain and shade count for less than hue."""
    one, other = first.mean(axis=-1, keepdims=True), second.mean(axis=-1, keepdims=True)
    hue = np.linalg.norm(first / (one + 0.05) - second / (other + 0.05), axis=-1)
    return np.asarray(np.hypot(hue, (1.2 * (one - other) / (one + other + 0.2))[..., 0]))


def at_each_slant(values: Floats) -> Floats:
    """From (bands, n, ...) to (slants, bands, ..., n), with each band moved to undo the slant."""
    margin = int(_SHIFTS.max())
    padded = np.concatenate([values[:, :margin], values, values[:, -margin:]], axis=1)
    windows = np.lib.stride_tricks.sliding_window_view(padded, values.shape[1], axis=1)
    return np.asarray(windows[np.arange(_BANDS), _SHIFTS[:, :_BANDS] + margin])


@dataclass(frozen=True, eq=False)
class Profile:
    """n samples along a path. Colours are BGR, as shares of the brightest."""

    colours: Floats  # (n, 3)
    bands: Floats  # (bands, n, 3): what those are the mean of
    beside: Floats  # (2, n, 3): on each side, just past the ends of the cards
    luma: Floats  # (bands, n): as photographed, with the edges still slanting
    shifts: Indices  # (bands, n): how far the nearest edge slants, in samples
    in_photo: Mask  # (n,): a card here would lie whole in the photo
    white: float  # the brightest, of 255
    pixel: float  # how many samples one pixel of the photo spans
    start: int  # the sample that the path was followed from


def profile_along(pyramid: Pyramid, path: Path) -> Profile:
    across = 1j * path.ways * path.heights
    places = path.places + _OFFSETS[:, None] * across
    rows = sampled(pyramid, places, path.heights.mean() / SAMPLES * 1.3)
    count = len(path.places)
    bands = imaging.resized(rows, (count, _BANDS + 2), averaged=True)
    tried = at_each_slant(bands)
    # The slant at which the bands agree best is that of the nearest edge.
    spread = imaging.blurred(tried.var(axis=1).sum(axis=1).reshape(1, -1), 2.5)
    shifts = _SHIFTS[spread.reshape(len(_SLANTS), -1).argmin(axis=0)].T
    straight = bands[
        np.arange(_BANDS + 2)[:, None], np.clip(shifts + np.arange(count), 0, count - 1)
    ]
    colours = straight[:_BANDS].mean(axis=0)
    ends = path.places + np.array([[-0.45], [0.45]]) * across
    height, width = pyramid.level(0).shape[:2]
    in_photo = ((ends.real > 0) & (ends.real < width) & (ends.imag > 0) & (ends.imag < height)).all(
        0
    )
    white = max(float(colours[in_photo].max(initial=0)), 30)
    straight /= white
    return Profile(
        colours / white,
        straight[:_BANDS],
        straight[_BANDS:],
        bands[:_BANDS] @ LUMA / white,
        shifts[:_BANDS],
        in_photo,
        white,
        SAMPLES / float(path.heights.mean()),
        path.start,
    )
