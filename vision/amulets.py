"""Which counts of amulets can be given, and what they say about the cards' values."""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.arrays import Floats, Indices, normalised, softmax
from vision.joining import Group
from vision.networks.outputs import COVERED
from vision.networks.poses import Poses

_GIVEN = 0.7  # the least probability of a count that is given
_GIVEN_IN_COLUMN = 0.85  # and where the next card lies close under the number
# In number heights down to the next card's number. With less than the room for its count, a card
# may have one more amulet out of sight.
_IN_COLUMN, _ROOM = 3.5, (0, 2.65, 3.1, 3.55, 4.0, 0)
_TO_EDGE = 0.9  # from a number up to its card's edge
_MISCOUNTED = 0.02
_MOST_VOTES = 2  # that the lessons have on a count, each as much as one card in the photo
_COUNTS = np.arange(COVERED)


def rooms(groups: Sequence[Group]) -> Floats:
    """How far the next card's number lies below each card's own, in number heights."""
    poses = Poses.of(placement.view.pose for group in groups for placement in group)
    at = poses.x + 1j * poses.y
    offsets = (at - at[:, None]) * (np.exp(-1j * poses.angle) / poses.size)[:, None]
    below = np.where((np.abs(offsets.real) < 1.2) & (offsets.imag > 1), offsets.imag, np.inf)
    starts = np.cumsum([0, *map(len, groups)])[:-1]
    return np.asarray(np.maximum.reduceat(below.min(axis=1), starts))


class Counts:
    """The amulets on the cards of one photo."""

    def __init__(self, shares: Sequence[Floats], rooms: Floats, reaches: Mapping[int, float]):
        """`shares` has a row of probabilities for each corner of each card, the last of COVERED."""
        self._seen = np.array([*map(_pooled, shares)])
        self._best = self._seen.argmax(axis=1)
        # Where the first amulet's place is bare, the next card can be hiding no others.
        least = np.where((rooms < _IN_COLUMN) & (self._best > 0), _GIVEN_IN_COLUMN, _GIVEN)
        shown = np.array([rows[:, n].max() for rows, n in zip(shares, self._best, strict=True)])
        self._clear = (self._seen.max(axis=1) >= least) & (shown > 0.5)
        self._cut = rooms[:, None] < [self._room_for(n, rooms, reaches) for n in _COUNTS.tolist()]
        some = (self._best[self._clear] > 0).sum()
        self.on_this_deck = bool(some >= max(2, 0.25 * self._clear.sum()))
        self._too_few = some < 0.2 * self._clear.sum()

    def _room_for(self, count: int, rooms: Floats, reaches: Mapping[int, float]) -> float:
        """The lessons or the photo may show that this deck fits more into less room."""
        taught = [reach + _TO_EDGE for more, reach in reaches.items() if more > count]
        return float(min([_ROOM[count], *taught, *rooms[self._clear & (self._best > count)]]))

    def given(self, values: Indices) -> list[int | None]:
        best = self._best
        whole = self._clear & ~self._cut[np.arange(len(best)), best]
        whole &= (best == 0) | ~self._too_few  # else the deck has none
        alike = (values[:, None] == values) & whole
        votes = alike @ np.eye(COVERED)[best]
        outvoted = votes.max(axis=1) > (alike & (best[:, None] == best)).sum(axis=1)
        return [n if ok else None for n, ok in zip(best.tolist(), whole & ~outvoted, strict=True)]

    def on_values(self, values: Floats, taught: Floats) -> Floats:
        """(n, 16) probabilities, given that a value always has the same amulets.

        `taught` is (16, 6): how often the lessons had each value with each count.
        """
        hidden = (self._seen * self._cut) @ (_COUNTS[:, None] < _COUNTS)
        fits = self._seen + hidden + _MISCOUNTED  # of each card, with each true count
        votes = values[..., None] ** 2 * np.log(fits)[:, None]
        known = (taught / np.maximum(taught.sum(axis=1, keepdims=True), 1))[values.argmax(axis=1)]
        compared = self._clear & known.any(axis=1) & (values.max(axis=1) > 0.9)
        agrees = (known * fits).sum(axis=1)[compared] > 0.5
        table = votes.sum(axis=0) - votes + np.log(fits.mean(axis=0))
        if agrees.sum() >= 0.6 * len(agrees):  # else the lessons are of another deck
            shares = taught / np.maximum(taught.sum(axis=1, keepdims=True), 1)
            table -= shares * np.log(_MISCOUNTED) * _MOST_VOTES
        return normalised(values * (softmax(table) * fits[:, None]).sum(axis=2))


def _pooled(shares: Floats) -> Floats:
    # Covered amulets may be of any count.
    likelihoods = shares[:, :COVERED] + shares[:, [COVERED]] / COVERED + 0.002
    return softmax(np.log(likelihoods).sum(axis=0) / len(shares) ** 0.55)
