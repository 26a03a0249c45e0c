"""One deck's own digits, as a second opinion on the classifier's answers."""

from collections.abc import Mapping

import numpy as np

from vision.arrays import Floats
from vision.networks import outputs
from vision.networks.outputs import SHAPE_SIDE, VALUES

_SAME_DECK = 0.93  # the usual likeness of sure numbers to their lessons, at least
_NEUTRAL = 0.88  # a likeness that says nothing either way
_SLOPE, _AGAINST = 50.0, -2.0  # log odds for each unit of likeness, and their floor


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
        odds = np.maximum((self._likeness(answers[:, outputs.SHAPE]) - _NEUTRAL) * _SLOPE, _AGAINST)
        best = odds.max(axis=2).T
        # A value that was not taught must not lose to one that was.
        added = np.zeros_like(answers)
        added[:, :VALUES] = np.maximum(best[:, :1], 0)
        added[:, self._values] = odds[0]
        added[:, outputs.TURNED : outputs.MIRRORED] = best[:, 1:]
        return np.asarray(answers + added)

    def _likeness(self, shapes: Floats) -> Floats:
        """(4, n, taught): up to 1, against each lesson turned by no to three quarters."""
        shapes = np.maximum(shapes, 0)
        # The less sure the classifier is, the fainter its shape, which must not count as alike.
        shapes = shapes / np.maximum(np.linalg.norm(shapes, axis=1, keepdims=True), 0.9)
        return np.asarray(shapes @ self._shapes.transpose(0, 2, 1))
