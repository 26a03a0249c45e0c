"""A card's colour as photographed, and how far apart two such tints are."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from vision import imaging
from vision.arrays import Floats
from vision.cards import Tint
from vision.networks.crops import Pyramid
from vision.networks.outputs import Position
from vision.networks.poses import Pose

_ACROSS, _ALONG = np.meshgrid(*[np.linspace(-1, 1, 14, dtype=np.float32)] * 2)
_XYZ_TO_RGB = np.array(
    [(3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.204, 1.057)]
) * (0.9505, 1, 1.089)
_EVEN, _SHARP = 2.0, 4  # a difference in CIELAB that counts as none, and a power
_HAZE = 0.25  # keeps a channel that is nearly dark, and so mostly noise, from deciding
_PLANE = np.array([(2, -1, -1), (0, 3**0.5, -(3**0.5))]) / 6**0.5
# How cards of one suit differ in one photo. Art and glare change saturation more than hue.
_SATURATION, _HUE, _BRIGHTNESS = (0.05, 0.13), (0.04, 0.045), 0.3


@cache
def _around(position: Position) -> tuple[Floats, Floats]:
    """Right and down, in number heights, to points around a number and inside its card."""
    if position == Position.CENTRE:
        return _ACROSS * 0.7, _ALONG * 1.2
    inward = 1 if position in (Position.TOP_LEFT, Position.BOTTOM_LEFT) else -1
    right, down = _ACROSS * 0.65 + 0.25 * inward, _ALONG * 0.7 + (0.25 if position < 2 else -0.25)
    clear = (np.abs(right) > 0.4) | (np.abs(down) > 0.58)
    return right[None, clear], down[None, clear]


def tint_near(pyramid: Pyramid, numbers: Sequence[tuple[Pose, Position]]) -> Floats:
    """(3,): the colour of a card around its numbers, in CIELAB."""
    tints, weights = [], []
    for pose, position in numbers:
        patch = pyramid.sample(pose, *_around(position))
        lab = imaging.lab(patch.astype(np.float32) / 255).reshape(-1, 3)
        tints.append(median := np.sort(lab, axis=0)[len(lab) // 2])
        # Where the colour is uneven, much of it is the next card's.
        weights.append((np.abs(lab - median)[:, 1:].mean() + _EVEN) ** -_SHARP)
    return np.asarray(np.average(tints, 0, weights))


def tint_of_ink(pyramid: Pyramid, pose: Pose) -> Floats:
    """(3,): the colour of a number itself, which is what differs most from the card around it."""
    patch = pyramid.sample(pose, _ACROSS * 0.4, _ALONG * 0.5)
    lab = imaging.lab(patch.astype(np.float32) / 255).reshape(-1, 3)
    gaps = np.square(lab - tint_near(pyramid, [(pose, Position.CENTRE)])).sum(axis=1)
    return np.asarray(np.median(lab[np.argsort(gaps)[-len(lab) // 5 :]], axis=0))


def as_rgb(tints: Floats) -> Floats:
    """(..., 3) from CIELAB. A change of light multiplies each of the three."""
    roots = (tints[..., :1] + 16) / 116 + tints[..., [1, 0, 2]] * (1 / 500, 0, -1 / 200)
    linear = np.where(roots > 6 / 29, roots**3, (roots - 4 / 29) * 108 / 841) @ _XYZ_TO_RGB.T
    return np.asarray(np.clip(linear, 1e-4, 1) ** (1 / 2.2))


def misfit(first: Floats, second: Floats, slack: float = 1) -> Floats:
    """The squared distance between (..., 3) RGB colours, in usual differences within a suit."""
    (one, bright), (other, as_bright) = _hue_and_brightness(first), _hue_and_brightness(second)
    middle = (one + other) / 2
    vivid = np.abs(middle)
    gap = (one - other) * np.conj(middle + 1e-9) / (vivid + 1e-9)
    squares = np.square(gap.real / (_SATURATION[0] + _SATURATION[1] * vivid))
    squares += np.square(gap.imag / (_HUE[0] + _HUE[1] * vivid))
    return np.asarray(squares / slack**2 + np.square((bright - as_bright) / _BRIGHTNESS))


def _hue_and_brightness(rgb: Floats) -> tuple[Floats, Floats]:
    """The first is complex: its angle is the hue, and its length the saturation."""
    mean = rgb.mean(axis=-1)
    return np.log(rgb / mean[..., None] + _HAZE) @ (_PLANE[0] + 1j * _PLANE[1]), np.log(mean)


def in_one_light(seen: Sequence[tuple[int, int, Tint]]) -> dict[int, Floats]:
    """The RGB of each colour, from the photo, the colour and the tint of each card."""
    by_photo: defaultdict[int, defaultdict[int, list[Tint]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for photo, colour, tint in seen:
        by_photo[photo][colour].append(tint)
    found: defaultdict[int, list[Floats]] = defaultdict(list)
    # The photo with the most colours sets the light, and the others are brought into it.
    for tints in sorted(by_photo.values(), key=len, reverse=True):
        own = {c: np.median(np.log(as_rgb(np.array(each))), axis=0) for c, each in tints.items()}
        shared = [(np.median(found[c], axis=0), own[c]) for c in own if c in found]
        known, here = np.array(shared).reshape(-1, 2, 3).transpose(1, 0, 2)
        weights = np.exp(2 * (known - known.max(axis=1, keepdims=True)))  # dark channels are noisy
        light = ((known - here) * weights).sum(axis=0) / (weights.sum(axis=0) + 1e-9)
        first = {colour: np.exp(each[0]) for colour, each in found.items()}
        for colour, logs in own.items():
            apart = {c: float(misfit(np.exp(logs + light), rgb)) for c, rgb in first.items()}
            # What is more like another suit of the first photo was confirmed by mistake.
            if colour not in found or (len(shared) > 2 and apart[colour] == min(apart.values())):
                found[colour].append(logs + light)
    return {colour: np.exp(np.median(each, axis=0)) for colour, each in found.items()}
