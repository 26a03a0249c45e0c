"""Reads each found number on its own: value, colour and where on its card it sits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision import vocabulary as v
from vision.arrays import Floats
from vision.crops import Pyramid, levelled, nudged
from vision.finder import distinct
from vision.networks import CLASSIFIER

_BATCH = 32
_HALF_TURN = np.array([0, 0, 0, np.pi])
_WORTH_ANOTHER_LOOK = 0.03
_SETTLED = 0.85
_PLAIN, _SQUARE = 0.97, 0.2  # a first look this sure, and off by no more than this, is kept
_ONE_WAY_UP = (2, 3, 4, 5, 7, 10, 12, 13, 14, 15)
_LEAST_PRESENCE = 0.15


@dataclass(frozen=True, eq=False)
class Mark:
    """A number or symbol, seen one way up."""

    pose: Floats
    values: Floats  # probabilities of the sixteen values, then of a symbol; the rest is doubt
    colours: Floats
    roles: Floats
    reach: Floats  # how far across and along the card's centre should be, in number heights


@dataclass(frozen=True, eq=False)
class Sighting:
    """One printed thing, read both ways up, since only its card may tell a 6 from a 9."""

    views: tuple[Mark, Mark]  # the likelier first
    presence: float  # that it is on a card at all
    score: float  # the finder's own opinion

    @cached_property
    def values(self) -> Floats:
        """Probabilities of each value and of a symbol, either way up, if it is on a card."""
        return np.asarray((self.views[0].values + self.views[1].values) / self.presence)

    @cached_property
    def conviction(self) -> float:
        """The probability of its likeliest reading."""
        return float(self.values.max() * self.presence)


def read_marks(pyramid: Pyramid, poses: Floats, scores: Floats) -> list[Sighting]:
    """Most convincing first, with false alarms and repeats dropped."""
    poses, scores, glances = _glanced(pyramid, poses, scores)
    sightings = _read(pyramid, poses, scores, glances)
    # The finder's angle can be a quarter turn out, and a number read off-centre loses a digit.
    unsure = [i for i, s in enumerate(sightings) if _WORTH_ANOTHER_LOOK < s.conviction < _SETTLED]
    again = np.array([sightings[index].views[0].pose for index in unsure]).reshape(-1, 4)
    for turn, handicap in ((0, 0.7), (_HALF_TURN / 2, 1.2)):
        for index, other in zip(unsure, _read(pyramid, again + turn, scores[unsure]), strict=True):
            if other.conviction > sightings[index].conviction * handicap:
                sightings[index] = other
    return _uncovered([sighting for sighting in sightings if sighting.presence > _LEAST_PRESENCE])


def _glanced(pyramid: Pyramid, poses: Floats, scores: Floats) -> tuple[Floats, Floats, Floats]:
    """One look at each find, to drop the hopeless and to centre and straighten the rest.

    Gives poses, scores and, for each look that needs no repeating, the classifier's answer.
    """
    out = _classify(pyramid, poses)
    classes = softmax(out[:, v.CLASS])
    kept = 1 - classes[:, v.NOTHING] > _WORTH_ANOTHER_LOOK / scores
    poses, scores, out, classes = poses[kept], scores[kept], out[kept], classes[kept]
    poses = _corrected(poses, out, classes)
    turns = np.column_stack([classes[:, : v.TURNED - 1].sum(axis=1), classes[:, v.TURNED :]])
    sideways = turns[:, 1::2].sum(axis=1) > turns[:, ::2].sum(axis=1)
    poses[:, 3] += sideways * np.pi / 2
    square = np.abs(out[:, v.NUDGE]).max(axis=1) < _SQUARE
    out[:, v.NUDGE] = 0
    out[sideways | ~square | (classes.max(axis=1) < _PLAIN)] = np.nan
    unrepeated = distinct(poses, 0.3)
    return poses[unrepeated], scores[unrepeated], out[unrepeated]


def _read(
    pyramid: Pyramid, poses: Floats, scores: Floats, glances: Floats | None = None
) -> list[Sighting]:
    both = np.stack([poses, poses + _HALF_TURN], axis=1).reshape(-1, 4)
    out = np.full((len(both), v.OUTPUTS), np.nan)
    if glances is not None:
        out[::2], out[1::2] = glances, _turned_over(glances)
    unread = np.isnan(out[:, 0])
    out[unread] = _classify(pyramid, both[unread])
    classes = softmax(out[:, v.CLASS])
    both = _corrected(both, out, classes)
    pairs = (array.reshape(-1, 2, array.shape[1]) for array in (both, out, classes))
    return _sightings(scores, *pairs)


def _turned_over(glances: Floats) -> Floats:
    """The answer for the other way up, where a glance has found a number plainly upright."""
    turned = glances.copy()
    turned[:, v.CLASS] = np.where(np.arange(v.CLASSES) == v.TURNED + 1, 0, -12)
    turned[~np.isin(glances[:, v.CLASS].argmax(axis=1), _ONE_WAY_UP)] = np.nan
    return turned


def _uncovered(sightings: list[Sighting]) -> list[Sighting]:
    """Two numbers cannot show in one place, so the less convincing is part of the other."""

    def wide(sighting: Sighting) -> float:
        return float(sighting.values[10 : v.VALUES].sum())

    # One digit of two makes a good number, but two digits are seldom made up from one.
    sightings = sorted(
        sightings, key=lambda s: -s.score * s.presence * s.values.max() ** 0.5 * (1 + wide(s) / 3)
    )
    x, y, size, angle = np.array([s.views[0].pose for s in sightings]).reshape(-1, 4).T
    half_width = 0.55 + 0.3 * np.array([wide(sighting) for sighting in sightings])
    at = x + 1j * y
    offset = (at[:, None] - at) * np.exp(-1j * angle) / size
    inside = np.hypot(offset.real / half_width, offset.imag / 0.55) < 1
    clash = inside | inside.T
    kept: list[int] = []
    for index in range(len(sightings)):
        if not clash[index, kept].any():
            kept.append(index)
    return [sightings[index] for index in kept]


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _classify(pyramid: Pyramid, poses: Floats) -> Floats:
    batches = (poses[start : start + _BATCH] for start in range(0, len(poses), _BATCH))
    outputs = [CLASSIFIER(levelled(pyramid.crops(batch))) for batch in batches]
    return np.concatenate([np.empty((0, v.OUTPUTS)), *outputs])


def _corrected(poses: Floats, out: Floats, classes: Floats) -> Floats:
    # A nudge means nothing where there is nothing to move to.
    trust = np.minimum(1, 5 * (1 - classes[:, [v.NOTHING]]))
    return nudged(poses, np.clip(out[:, v.NUDGE], -0.7, 0.7) * trust)


def _sightings(scores: Floats, poses: Floats, out: Floats, classes: Floats) -> list[Sighting]:
    """Each array after `scores` has two views of each sighting."""
    # Each view says how likely it is to be upright, and how likely the other one is.
    upright = classes[..., : v.VALUES].sum(axis=2, keepdims=True)
    way_up = upright + classes[:, ::-1, [v.TURNED + 1]]
    numbers = classes[..., : v.VALUES] / (upright + 1e-9) * way_up / 2
    symbol = classes[..., [v.SYMBOL]].mean(axis=1, keepdims=True).repeat(2, axis=1) / 2
    values = np.concatenate([numbers, symbol], axis=2)
    colours = softmax(out[..., v.COLOUR].mean(axis=1))
    roles, reach = softmax(out[..., v.ROLE]), np.exp(np.clip(out[..., v.REACH], -1, 3))
    presence = values.sum(axis=(1, 2)) + 1e-9

    def view(index: int, way: int) -> Mark:
        at = index, way
        return Mark(poses[at], values[at], colours[index], roles[at], reach[at])

    return [
        Sighting((view(i, way), view(i, 1 - way)), float(presence[i]), float(scores[i]))
        for i, way in enumerate(way_up[..., 0].argmax(axis=1).tolist())
    ]
