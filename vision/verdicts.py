"""From each card's numbers to one reading with a confidence."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.cards import Reading, SeenCard
from vision.crops import Pyramid
from vision.joining import MISREADINGS, Group
from vision.lessons import Lesson, compared, taught, tint_near
from vision.marks import Mark, softmax
from vision.trust import trust
from vision.vocabulary import COLOURS, VALUES, Role

_RUNNERS_UP = 5
_SHOWN = 0.35  # under a half, since a doubtful card gets checked and a dropped one does not
_TURNED_AGAINST_ITS_CARD = 0.03
_FANNED, _STACKED = 3.0, 5.0  # number heights across and along to the next card, at most
_NEIGHBOURS_SAY = 3.0  # log odds that a card in a column or fan lies the same way as the next


def decide(pyramid: Pyramid, groups: Sequence[Group], lessons: Sequence[Lesson]) -> list[SeenCard]:
    """The groups that may well be number cards."""
    shares = trust(groups)
    likely = [(group, share) for group, share in zip(groups, shares, strict=True) if share > _SHOWN]
    tucked = [group for group, _ in likely if _shows_one_end(group)]
    read = [(group, _values(group, tucked)[:VALUES] * share) for group, share in likely]
    numbers = [(group, values) for group, values in read if values.sum() > _SHOWN]
    if not numbers:
        return []
    tints = np.array([_tint(pyramid, group) for group, _ in numbers])
    colours = compared(np.array([_colours(group) for group, _ in numbers]), tints)
    return [
        _card(group, np.outer(taught(shares, tint, lessons), values), tint)
        for (group, values), shares, tint in zip(numbers, colours, tints, strict=True)
    ]


def _pooled(shares: Floats) -> Floats:
    # Numbers on one card share a font and a light, so they are not independent witnesses.
    return softmax(np.log(shares).sum(axis=0) / len(shares) ** 0.35)


def _shows_one_end(group: Group) -> bool:
    angles = np.array([placed.mark.pose[3] for placed in group])
    return bool((np.cos(angles - angles[0]) > 0).all())


def _values(group: Group, tucked: Sequence[Group]) -> Floats:
    """Probabilities of each value and of a symbol, over both ways up."""
    turned = _TURNED_AGAINST_ITS_CARD
    if _shows_one_end(group):
        neighbours = [placed.mark for other in tucked if other is not group for placed in other]
        turned = np.exp(-np.mean([_lies_like(placed.mark, neighbours) for placed in group]))
    shares = np.array(
        [
            sum(view.values * (1 if view is p.mark else turned) for view in p.sighting.views)
            for p in group
        ]
    )
    shares /= shares.sum(axis=1, keepdims=True)
    if len(group) == 1:
        return np.asarray(shares[0])
    doubt = np.array([[max(0, 1 - placed.sighting.presence)] for placed in group])
    return _pooled((1 - doubt) * shares @ MISREADINGS.T + doubt / shares.shape[1])


def _lies_like(mark: Mark, others: Sequence[Mark]) -> float:
    """Log odds that a number is the right way up, going by the cards tucked beside it."""
    x, y, size, angle = mark.pose.tolist()
    votes = 0.0
    for other in others:
        other_x, other_y, _, other_angle = other.pose.tolist()
        offset = complex(other_x - x, other_y - y) * cmath.rect(1 / size, -angle)
        near = math.hypot(offset.real / _FANNED, offset.imag / _STACKED) < 1
        if near and abs(cos := math.cos(other_angle - angle)) > 0.85:
            votes += math.copysign(other.values.sum(), cos)
    return float(np.clip(votes, -2, 2) * _NEIGHBOURS_SAY)


def _colours(group: Group) -> Floats:
    # A cast or an odd ink misleads every corner alike, so more corners add no certainty.
    return softmax(np.log([placed.mark.colours + 1e-3 for placed in group]).mean(axis=0))


def _tint(pyramid: Pyramid, group: Group) -> Floats:
    corners = [placed for placed in group if placed.role != Role.CENTRE] or group
    return np.asarray(np.mean([tint_near(pyramid, p.mark.pose, p.role) for p in corners], axis=0))


def _card(group: Group, joint: Floats, tint: Floats) -> SeenCard:
    """`joint` has the probability of each colour (row) with each value."""
    ranked = np.argsort(-joint, axis=None)[: 1 + _RUNNERS_UP].tolist()
    best, *others = (
        Reading(COLOURS[i // VALUES], i % VALUES, float(joint.flat[i])) for i in ranked
    )
    clearest = max(group, key=lambda placed: placed.mark.values[best.value])
    x, y, size, _ = clearest.mark.pose.tolist()
    lightness, a, b = (round(float(part), 1) for part in tint)
    return SeenCard(
        best.colour, best.value, best.confidence, x, y, size, tuple(others), (lightness, a, b)
    )
