"""From each card's numbers to one reading with a confidence."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.amulets import WideLook, wide_looks
from vision.arrays import Floats
from vision.cards import Reading, SeenCard
from vision.colours import (
    Lesson,
    adjusted_by_lessons,
    adjusted_by_other_cards,
    adjusted_by_values,
    in_one_style,
    tint_near,
    tint_of_ink,
)
from vision.joining import MISREADINGS, Group, shows_one_end
from vision.networks.crops import Pyramid
from vision.networks.outputs import COLOURS, VALUES, Position
from vision.outlines import outlines
from vision.piles import piles
from vision.plausibility import plausibility
from vision.sightings import NumberView, softmax

_RUNNERS_UP = 5
# The least probability, of its likeliest value, for a card and for a likely miss.
_REPORTED, _OFFERED = 0.5, 0.15
_MOST_OFFERED = 5
_TURNED_AGAINST_ITS_CARD = 0.03  # the weight of the view that disagrees with the card's layout
_NEAR_WEIGHT, _WIDE_WEIGHT = 0.7, 0.45  # of the two networks' word on a colour
_FANNED, _STACKED = 3.0, 5.0  # number heights across and along to the next card, at most
_NEIGHBOUR_ODDS = 3.0  # log odds that a card in a column or fan lies the same way as the next


def read_groups(
    pyramid: Pyramid, groups: Sequence[Group], lessons: Sequence[Lesson]
) -> tuple[list[SeenCard], list[SeenCard]]:
    """The groups that may well be number cards, and those that only might be."""
    shares = plausibility(groups)
    overlapped = [
        group
        for group, share in zip(groups, shares, strict=True)
        if share > _REPORTED and shows_one_end(group)
    ]
    read = [
        (group, _values(group, overlapped)[:VALUES] * share)
        for group, share in zip(groups, shares, strict=True)
        if share > _OFFERED
    ]
    read.sort(key=lambda pair: -pair[1].max())
    count = sum(values.max() > _REPORTED for _, values in read)
    numbers = [pair for pair in read[: count + _MOST_OFFERED] if pair[1].max() > _OFFERED]
    if not numbers:
        return [], []
    groups = [group for group, _ in numbers]
    looks = wide_looks(pyramid, groups)
    colours, inked = in_one_style(np.array([*map(_colours, groups, looks)]))
    tints = np.array([_tint(pyramid, group, inked) for group in groups])
    colours[:count] = adjusted_by_other_cards(colours[:count], tints[:count])
    likeliest = np.array([values.argmax() for _, values in numbers])
    colours[:count] = adjusted_by_values(colours[:count], likeliest[:count])
    if lessons:
        colours = adjusted_by_lessons(colours, tints, lessons)
        # What a lesson says of one card goes for those that look like it.
        colours[:count] = adjusted_by_other_cards(colours[:count], tints[:count])
    cards = [
        _card(group, np.outer(shares, values), tint)
        for (group, values), shares, tint in zip(numbers, colours, tints, strict=True)
    ]
    pile = piles(outlines(groups[:count])).tolist()
    places = np.array([complex(card.x, card.y) for card in cards])
    pile += [pile[np.abs(places[:count] - at).argmin()] if count else 0 for at in places[count:]]
    cards = [
        replace(card, pile=index, amulets=look.amulets)
        for card, index, look in zip(cards, pile, looks, strict=True)
    ]
    return cards[:count], cards[count:]


def _pooled(shares: Floats) -> Floats:
    """One row of probabilities from a row for each of a card's numbers."""
    # Numbers on one card share a font and a light, so their errors are not independent.
    return softmax(np.log(shares).sum(axis=0) / len(shares) ** 0.35)


def _values(group: Group, overlapped: Sequence[Group]) -> Floats:
    """(17,) probabilities of each value and of a symbol, over both ways up."""
    turned = _TURNED_AGAINST_ITS_CARD
    if shows_one_end(group):
        neighbours = [
            placement.view for other in overlapped if other is not group for placement in other
        ]
        turned = np.exp(
            -np.mean([_upright_odds(placement.view, neighbours) for placement in group])
        )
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
    return _pooled((1 - doubt) * shares @ MISREADINGS.T + doubt / shares.shape[1])


def _upright_odds(view: NumberView, others: Sequence[NumberView]) -> float:
    """Log odds that a number is the right way up, going by the cards overlapping it."""
    x, y, size, angle = view.pose
    votes = 0.0
    for other in others:
        other_x, other_y, _, other_angle = other.pose
        offset = complex(other_x - x, other_y - y) * cmath.rect(1 / size, -angle)
        near = math.hypot(offset.real / _FANNED, offset.imag / _STACKED) < 1
        if near and abs(cos := math.cos(other_angle - angle)) > 0.85:
            votes += math.copysign(other.values.sum(), cos)
    return float(np.clip(votes, -2, 2) * _NEIGHBOUR_ODDS)


def _colours(group: Group, look: WideLook) -> Floats:
    """(12,) probabilities, as in the classifier's COLOUR."""
    views = [placement.view for placement in group]
    near = [np.concatenate([v.colours * (1 - v.inked), v.colours * v.inked]) for v in views]
    # A cast or an odd ink misleads every corner alike, so more corners add no certainty.
    logits = np.log(np.add(near, 5e-4)).mean(axis=0)
    return softmax(logits * _NEAR_WEIGHT + np.log(look.colours + 5e-4) * _WIDE_WEIGHT)


def _tint(pyramid: Pyramid, group: Group, inked: bool) -> Floats:
    corners = [placement for placement in group if placement.position != Position.CENTRE] or group
    tints = [
        tint_of_ink(pyramid, p.view.pose) if inked else tint_near(pyramid, p.view.pose, p.position)
        for p in corners
    ]
    return np.asarray(np.mean(tints, axis=0))


def _card(group: Group, joint: Floats, tint: Floats) -> SeenCard:
    """`joint` is (6, 16): the probability of each colour (row) with each value."""
    ranked = np.argsort(-joint, axis=None)[: 1 + _RUNNERS_UP].tolist()
    best, *others = (
        Reading(COLOURS[i // VALUES], i % VALUES, float(joint.flat[i])) for i in ranked
    )
    clearest = max(group, key=lambda placement: placement.view.values[best.value])
    x, y, size, angle = clearest.view.pose
    lightness, a, b = (round(float(part), 1) for part in tint)
    seen = best.colour, best.value, best.confidence, x, y, size, tuple(others), (lightness, a, b)
    return SeenCard(*seen, angle=angle)
