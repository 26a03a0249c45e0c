"""Tells the fans in a picture from stacks, face-up cards and the table's own lines."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Pixels
from vision.fans import paths
from vision.fans.extent import Extent, extent_of
from vision.fans.profiles import Profile, profile_along
from vision.fans.stripes import Stripes, stripes_of
from vision.networks.crops import Pyramid
from vision.outlines import Outlines

_USUAL, _UNUSUAL = 13, (5.5, 28)  # card heights along the longer side, if no card lies face up
_LEAST_HEIGHT = 45  # pixels
# In samples. The cards of a stack lie closer than the first.
_LEAST_STEP, _WIDEST_STEP = 0.045 * paths.SAMPLES, 0.2 * paths.SAMPLES
SHORT = 4  # stripes, up to which a fan may be an untidy stack


@dataclass(frozen=True, eq=False)
class Fan:
    path: paths.Path
    profile: Profile
    stripes: Stripes
    extent: Extent

    @cached_property
    def widths(self) -> Floats:
        """Of its stripes, in samples."""
        return np.asarray(np.abs(np.diff(self.extent.bounds)))

    @cached_property
    def places(self) -> Floats:
        """Along its middle, from the top card down."""
        first, last = self.extent.bounds[[0, -1]]
        return np.asarray(self.path.places[np.linspace(first, last, 41).astype(int)])

    @cached_property
    def height(self) -> float:
        """Of its cards, in pixels."""
        return float(self.path.heights.mean())


def fans_in(pyramid: Pyramid, copy: Pixels, face_up: Outlines) -> list[Fan]:
    """`copy` is a small one of the picture."""
    side, heights = max(pyramid.level(0).shape[:2]), face_up.halves[:, 1] * 2
    if len(heights):
        return _of_height(pyramid, copy, face_up, float(np.median(heights)))
    fans = _of_height(pyramid, copy, face_up, side / _USUAL)
    # At other sizes, more things are a little like a fan, so only a whole one counts.
    for count in _UNUSUAL:
        fans = fans or [
            f for f in _of_height(pyramid, copy, face_up, side / count) if f.extent.whole
        ]
    return fans


def _of_height(pyramid: Pyramid, copy: Pixels, face_up: Outlines, height: float) -> list[Fan]:
    side = max(pyramid.level(0).shape[:2])
    fans: list[Fan] = []
    weakest = 0.0
    for start in paths.starts(copy, max(copy.shape[:2]) / side, height, face_up):
        if start.strength < weakest:
            break
        if any(np.abs(fan.places - start.at).min() < fan.height * 0.58 for fan in fans):
            continue
        fan = _fan_at(pyramid, start)
        if fan and (face_up.outside(fan.places) == 0).any(axis=1).mean() < 0.4:
            fans.append(fan)
            if sum(one.extent.has_top and len(one.widths) >= SHORT for one in fans) == 2:
                weakest = weakest or 0.7 * start.strength  # both draw piles are found
    return _believed(fans)


def _fan_at(pyramid: Pyramid, start: paths.Station) -> Fan | None:
    if not (first := paths.centred(pyramid, start)) or first.height < _LEAST_HEIGHT:
        return None
    path = paths.followed(pyramid, first)
    profile = profile_along(pyramid, path)
    stripes = stripes_of(profile)
    if not (extent := extent_of(profile, stripes)) or len(extent.colours) < 2:
        return None
    fan = Fan(path, profile, stripes, extent)
    count, step = len(fan.widths), np.median(fan.widths[1:])
    if count <= SHORT:
        return fan if extent.whole and step > _LEAST_STEP and (count > 2 or extent.neat) else None
    # Lines of print and the stripes of a cloth have few colours.
    varied = _hues(extent.colours) >= (4 if count > 11 or not extent.has_top else 2 + (count > 7))
    return (
        fan
        if varied and fan.widths.min() < _WIDEST_STEP and (extent.has_top or count > 6)
        else None
    )


def _hues(colours: Floats) -> int:
    """How many clearly different ones there are, whatever their brightness."""
    left, count = colours / (colours.mean(axis=1, keepdims=True) + 0.03), 0
    while len(left):
        left, count = left[np.linalg.norm(left - left[0], axis=1) > 0.35], count + 1
    return count


def _believed(fans: list[Fan]) -> list[Fan]:
    if sum(fan.extent.has_top for fan in fans) > 1:
        fans = [fan for fan in fans if fan.extent.has_top]  # the rest are parts of those
    if sum(len(fan.widths) > SHORT for fan in fans) > 1:
        return [fan for fan in fans if len(fan.widths) > SHORT]
    # Two stripes may be a stack, unless they lie where the second draw pile would.
    longer = [fan for fan in fans if len(fan.widths) > 2]
    if len(longer) > 1:
        return longer
    return [
        fan for fan in fans if fan in longer or any(_abreast(fan, b) for b in fans if b is not fan)
    ]


def _abreast(one: Fan, other: Fan) -> bool:
    apart = np.abs(one.places[:, None] - other.places).min() / one.height
    turns = other.path.ways / one.path.ways[one.path.start]
    return bool(apart < 2.2 and np.abs(turns.imag).min() < 0.25)
