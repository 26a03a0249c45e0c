"""The faint lines that cards of one colour leave between them."""

import math
from itertools import pairwise

import numpy as np

from vision import imaging
from vision.arrays import Floats
from vision.fans.extent import Extent
from vision.fans.profiles import Profile, at_each_slant
from vision.fans.stripes import Stripes

_MARGIN, _BLUR = 3.8, 1.8  # samples and pixels from a clear edge, within which a line is its shadow
_REACH = 3  # samples to each side of a line
_EVEN = 4.2  # the clearness at which a line is as likely to be an edge as noise
_CLEAR = 11.0  # log odds
_MOST_LINES = 6  # in one stripe

Line = tuple[float, float]  # samples from the stripe's upper bound, and the odds that it is an edge


def faint_lines(profile: Profile, stripes: Stripes, extent: Extent) -> list[list[Line]]:
    """Those within each stripe."""
    luma = imaging.blurred(profile.luma.reshape(1, -1), 0.9).reshape(profile.luma.shape)
    down = int(np.sign(extent.bounds[-1] - extent.bounds[0]))
    above, below = (np.roll(luma, way * down * _REACH, axis=1) for way in (1, -1))
    margin = _MARGIN + _BLUR * profile.pixel + stripes.border_width / 2
    at = np.rint(extent.bounds).astype(int)
    edges = (
        np.arange(len(profile.colours))[:, None] - (extent.bounds + profile.shifts[:, at])[:, None]
    )
    clear = np.abs(edges).min(axis=2) > margin
    clear[:, : at.min()] = clear[:, at.max() :] = False
    if stripes.border == "white":
        # A white border is brighter than the white card below, or than the shadow on it.
        depths, offset = (above - below) / 2, down * stripes.border_width / 2
    else:
        # The lesser of the two sides, so that a slope counts for nothing.
        depths, offset = (above + below) / 2 - luma, 0
        depths = np.sign(depths) * np.maximum(np.abs(depths) - np.abs(above - below) / 4, 0)
    clearness = _clearness(depths, clear, profile.white, stripes.border is None)
    peak = clearness > 2.5
    for shift in range(1, 6):
        peak &= (clearness > np.roll(clearness, shift)) & (clearness >= np.roll(clearness, -shift))
    places = np.flatnonzero(peak)
    rooms = np.abs(places[:, None] - extent.bounds).min(axis=1) - margin
    # The closer to a clear edge, the likelier it is that edge's blur.
    logs = np.minimum((clearness[places] - _EVEN) * 1.8, np.clip(1 + 2 * rooms, 0, _CLEAR))
    new = (np.abs(places[:, None] - offset - extent.parted) > 5).all(axis=1)
    middles = np.append(places[new] - offset, extent.parted)
    odds = np.exp(np.append(logs[new], np.full(len(extent.parted), _CLEAR)))
    found = []
    for (upper, lower), wanted in zip(
        pairwise(extent.bounds.tolist()), extent.may_merge, strict=True
    ):
        own = np.flatnonzero((middles > min(upper, lower)) & (middles < max(upper, lower)) & wanted)
        own = own[np.argsort(-odds[own])[:_MOST_LINES]]
        found.append(
            sorted(zip(np.abs(middles[own] - upper).tolist(), odds[own].tolist(), strict=True))
        )
    return found


def _clearness(depths: Floats, clear: Floats, white: float, either_way: bool) -> Floats:
    """(n,): how many times its noise a straight line stands out, at its best slant."""
    if not clear.any():
        return np.zeros(depths.shape[1])
    noise = math.hypot(np.percentile(np.abs(depths[clear]), 68), 0.3 / white)
    # One speck or one band's ripple is no line.
    tried = at_each_slant(np.clip(depths / noise, -4, 4) * clear)
    sums = tried.sum(axis=1) / math.sqrt(len(depths))
    # The cut edge of a card can also be brighter than its back.
    return np.asarray(np.maximum(sums, -0.8 * sums * either_way).max(axis=0))
