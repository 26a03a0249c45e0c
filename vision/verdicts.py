"""From each card's numbers to one reading with a confidence."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.cards import Reading, SeenCard
from vision.crops import Pyramid
from vision.joining import MISREADINGS, Placed
from vision.lessons import Lesson, taught, tint_near
from vision.marks import softmax
from vision.vocabulary import COLOURS, SYMBOL, VALUES, Role

Group = Sequence[Placed]

_RUNNERS_UP = 5


def decide(pyramid: Pyramid, groups: Sequence[Group], lessons: Sequence[Lesson]) -> list[SeenCard]:
    """The groups that are more likely number cards than not."""
    joined = [group for group in groups if len(group) > 1]
    cards = []
    for group in groups:
        values = _values(group)
        odds = _odds(group) * (1 if len(group) > 1 else _belonging(group[0], groups, joined))
        number = odds / (1 + odds) * (1 - values[SYMBOL])
        if number > 0.5:
            cards.append(_card(pyramid, group, values[:VALUES] * odds / (1 + odds), lessons))
    return cards


def _pooled(shares: Floats) -> Floats:
    # Numbers on one card share a font and a light, so they are not independent witnesses.
    return softmax(np.log(shares).sum(axis=0) / len(shares) ** 0.35)


def _values(group: Group) -> Floats:
    if len(group) == 1:
        values = np.sum([view.values for view in group[0].sighting.views], axis=0)
        return np.asarray(values / values.sum())
    shares = np.array([placed.mark.values / placed.mark.values.sum() for placed in group])
    return _pooled(shares @ MISREADINGS.T)


def _odds(group: Group) -> float:
    """That the group is on a card at all."""
    presence = np.clip([placed.sighting.presence for placed in group], 0, 0.998)
    score = np.clip([placed.sighting.score for placed in group], 0, 0.95)
    return float(
        np.prod(presence / (1 - presence) * (score / (1 - score)) ** 2)
        * 0.4
        * 8 ** (len(group) - 1)
    )


def _belonging(lone: Placed, groups: Sequence[Group], joined: Sequence[Group]) -> float:
    """How well a number with no partner suits the deck that the other cards show, as odds."""
    if not joined:
        return 1.0
    centre = lone.role == Role.CENTRE
    sizes = [p.mark.pose[2] for g in joined for p in g if (p.role == Role.CENTRE) == centre]
    if not sizes:
        return 0.005
    growth = np.abs(np.log(lone.mark.pose[2] / np.array(sizes))).min()
    return float(max(0.002, np.exp(-0.5 * (growth / 0.16) ** 2)) * (0.3 if centre else 1))


def _card(pyramid: Pyramid, group: Group, values: Floats, lessons: Sequence[Lesson]) -> SeenCard:
    corners = [placed for placed in group if placed.role != Role.CENTRE] or group
    tint = np.median([tint_near(pyramid, p.mark.pose, p.role) for p in corners], axis=0)
    colours = taught(_pooled(np.array([p.mark.colours for p in group]) + 1e-3), tint, lessons)
    joint = np.outer(colours, values)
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
