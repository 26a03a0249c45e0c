"""A card's value, from all its numbers and from the photo's other cards."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats, softmax
from vision.joining import MISREADINGS, Group, shows_one_end
from vision.networks.poses import Poses

_TURNED_AGAINST_ITS_CARD = 0.03  # the weight of the view that disagrees with the card's layout
_FANNED, _STACKED = 3.0, 5.0  # number heights across and along to the next card, at most
_NEIGHBOUR_ODDS = 3.0  # log odds that a card in a column or fan lies the same way as the next
_TAKEN, _TAKEN_IN_GARGON = 0.7, 0.97  # how much less likely a card is that a surer one already is
_COUNTED_TWICE = 0.01  # the probability that a card is another's far end, however sure it looks
_ROOMS, _COVERED = (1.0, 2.0), 0.5  # number heights, and the doubt of a number with the least
_SURE = 0.95


def pooled_values(groups: Sequence[Group], shares: Floats) -> Floats:
    """(n, 17) probabilities of each value and of a symbol. `shares` are those of being cards."""
    one_end = np.array([*map(shows_one_end, groups)])
    owners = np.repeat(np.arange(len(groups)), [*map(len, groups)])
    views = [placement.view for group in groups for placement in group]
    poses = Poses.of(view.pose for view in views)
    # Overlapping cards mostly lie the same way up, so each has a vote on its neighbours.
    at, ways = poses.x + 1j * poses.y, np.exp(1j * poses.angle)
    offsets = (at - at[:, None]) / (ways * poses.size)[:, None]
    cos = (ways / ways[:, None]).real
    near = np.hypot(offsets.real / _FANNED, offsets.imag / _STACKED) < 1
    voting = near & (np.abs(cos) > 0.85) & (owners[:, None] != owners)
    weights = np.array([view.values.sum() for view in views]) * (one_end & (shares > 0.5))[owners]
    upright = np.clip((voting * np.sign(cos)) @ weights, -2, 2) * _NEIGHBOUR_ODDS
    by_neighbours = np.exp(-np.bincount(owners, upright) / np.bincount(owners))
    turned = np.where(one_end, by_neighbours, _TURNED_AGAINST_ITS_CARD)
    # The nearer the next card's number, the more of this one may be under that card.
    beside = (np.abs(offsets.imag) < 1) & (cos > 0.7) & (owners[:, None] != owners)
    room = np.where(beside & (shares > 0.5)[owners], np.abs(offsets.real), np.inf).min(axis=1)
    covered = np.split(np.interp(room, _ROOMS, (_COVERED, 0)), np.flatnonzero(np.diff(owners)) + 1)
    return np.array([*map(_pooled, groups, turned, covered)])


def _pooled(group: Group, turned: float, covered: Floats) -> Floats:
    shares = np.array(
        [
            sum(view.values * (1 if view is p.view else turned) for view in p.sighting.views)
            for p in group
        ]
    )
    shares /= shares.sum(axis=1, keepdims=True)
    if len(group) == 1:
        return np.asarray(shares[0])
    doubt = np.array([[max(0, 1 - placement.sighting.presence)] for placement in group])
    doubt = np.maximum(doubt, (covered - covered.min())[:, None])
    shares = (1 - doubt) * shares @ MISREADINGS.T + doubt / shares.shape[1]
    # Numbers on one card share a font and a light, so their errors are not independent.
    legible = max(1, sum(placement.sighting.confidence > 0.3 for placement in group))
    return softmax(np.log(shares).sum(axis=0) / legible**0.35)


def has_each_card_once(joint: Floats) -> bool:
    """From (n, 6, 16) probabilities. There are two of each zero, and a few reads may be wrong."""
    sure = (joint[..., 1:] > _SURE).sum(axis=0)
    return bool(np.maximum(sure - 1, 0).sum() <= len(joint) // 20)


def each_card_once(joint: Floats, has_amulets: bool) -> Floats:
    """(n, 6, 16) probabilities, with less for what surer cards already are.

    What is left of 1 is the probability of no card. Only a deck with amulets is so surely Gargon's
    that a card may be dropped for being there twice.
    """
    settled, held = joint.copy(), np.zeros(joint.shape[1:])
    held[:, 0] = -1
    for index in np.argsort(-joint.max(axis=(1, 2))).tolist():
        own, whole = joint[index], joint[index].sum()
        free = own * (1 - (_TAKEN_IN_GARGON if has_amulets else _TAKEN) * np.clip(held, 0, 1) ** 2)
        no_card = 1 - whole + _COUNTED_TWICE * (whole - free.sum())
        total = free.sum() + no_card if has_amulets else free.sum() / whole
        settled[index] = free / total
        held += settled[index]
    return settled
