"""One deck's own digits, as a second opinion on the classifier's answers."""

from collections.abc import Mapping

import numpy as np

from vision.arrays import Floats
from vision.networks import outputs
from vision.networks.outputs import SHAPE_SIDE, VALUES

_SAME_DECK = 0.93  # the usual likeness of sure numbers to their lessons, at least
_NEUTRAL = 0.88  # a likeness that says nothing either way
_NOISE = 0.005  # by which two looks at one number differ, at least
_SLOPE, _AGAINST = 4.0, -2.0  # log odds for each log of being less unlike, and their floor
_EITHER_WAY = 0.04  # a difference in likeness
_PRINTED = [*range(VALUES), outputs.SYMBOL, *range(outputs.TURNED, outputs.MIRRORED)]


class Digits:
    def __init__(self, shapes: Mapping[int, Floats]) -> None:
        """`shapes` has the classifier's SHAPE for each value that was taught."""
        self._values = np.array([*shapes])
        upright = np.array([*shapes.values()]).reshape(-1, SHAPE_SIDE, SHAPE_SIDE)
        turned = [np.rot90(upright, -quarters, (1, 2)) for quarters in range(4)]
        self._shapes = np.array(turned).reshape(4, len(shapes), -1)

    def fit(self, shares: Floats, shapes: Floats) -> bool:
        """Whether numbers with these probabilities of each value may be of this deck."""
        likeness = self._likeness(shapes)[0][shares[:, self._values] > 0.9]
        return not len(likeness) or bool(np.median(likeness) > _SAME_DECK)

    def applied(self, answers: Floats) -> Floats:
        """They change which number a crop shows, but not whether it shows one."""
        unlike = 1 + _NOISE - self._likeness(answers[:, outputs.SHAPE])
        odds = np.maximum(np.log((1 + _NOISE - _NEUTRAL) / unlike) * _SLOPE, _AGAINST)
        best = odds.max(axis=2).T
        # A 6 turned over is as like a 9, and then only its card can tell which way is up.
        nearest = unlike.min(axis=2).T
        level = np.abs(nearest - nearest[:, :1]) < _EITHER_WAY
        best = np.where(level, best[:, :1], best)
        # A value that was not taught must not lose to one that was.
        added = np.zeros_like(answers)
        added[:, :VALUES] = np.maximum(best[:, :1], 0)
        added[:, self._values] = odds[0]
        added[:, outputs.TURNED : outputs.MIRRORED] = best[:, 1:]
        before, after = (np.logaddexp.reduce(a[:, _PRINTED], 1) for a in (answers, answers + added))
        added[:, _PRINTED] -= (after - before)[:, None]
        return np.asarray(answers + added)

    def likeness(self, shape: Floats, shares: Floats) -> float:
        """To the lesson of its likeliest value: up to 1, or 0 if there is none."""
        return float(self._likeness(shape[None])[0, 0] @ (self._values == shares.argmax()))

    def _likeness(self, shapes: Floats) -> Floats:
        """(4, n, taught): up to 1, against each lesson turned by no to three quarters."""
        shapes = np.maximum(shapes, 0)
        # The less sure the classifier is, the fainter its shape, which must not count as alike.
        shapes = shapes / np.maximum(np.linalg.norm(shapes, axis=1, keepdims=True), 0.9)
        return np.asarray(shapes @ self._shapes.transpose(0, 2, 1))
