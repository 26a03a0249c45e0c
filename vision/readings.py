"""From each card's numbers to one reading with a confidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import amulets, colours, plausibility
from vision.arrays import Floats, normalised, softmax
from vision.cards import Reading, SeenCard
from vision.joining import CORNER_SIGNS, Group
from vision.lessons import Deck
from vision.looks import Look
from vision.networks.crops import Pyramid
from vision.networks.outputs import COLOURS, SYMBOL, VALUES, Position
from vision.tints import as_rgb, tint_near, tint_of_ink
from vision.values import each_card_once, has_each_card_once, pooled_values
from vision.wide_looks import WideLook, wide_looks

_RUNNERS_UP = 5
_CONSIDERED = 0.12  # the least probability of being a card
_NEAR_WEIGHT, _WIDE_WEIGHT = 0.7, 0.45  # of the two networks' word on a colour


@dataclass(frozen=True, eq=False)
class Candidate:
    """What may be a card, with the best reading of it."""

    group: Group
    card: SeenCard
    is_card: float  # the probability
    is_number: float  # and that it is also no action or bonus card


def candidates(
    pyramid: Pyramid, groups: Sequence[Group], deck: Deck, colourless: bool
) -> list[Candidate]:
    shares, firsts = plausibility.judged(pyramid, groups, deck.digits)
    kept = np.flatnonzero(shares > _CONSIDERED)
    if not len(kept):
        return []
    groups, shares = [groups[index] for index in kept.tolist()], shares[kept]
    looks = wide_looks(pyramid, groups, firsts[kept])
    values = pooled_values(groups, shares)
    is_number, values = shares * (1 - values[:, SYMBOL]), normalised(values[:, :VALUES] + 1e-12)
    counts = amulets.Counts([look.counts for look in looks], amulets.rooms(groups), deck.reaches)
    if counts.on_this_deck:
        values = counts.on_values(values, deck.amulets)
    suits, inked = colours.in_one_style(np.array([*map(_colours, groups, looks)]))
    tints = np.array([_tint(pyramid, group, inked) for group in groups])
    numbers = values * is_number[:, None]
    once = has_each_card_once(suits[..., None] * numbers[:, None]) or counts.on_this_deck
    if colourless:
        suits = normalised(suits + 1)
    else:
        suits = _judged_together(suits, as_rgb(tints), numbers, deck, once)
    joint = suits[..., None] * numbers[:, None]
    if once and not colourless:
        joint = each_card_once(joint + 1e-15, counts.on_this_deck)
    given = counts.given(values.argmax(axis=1))
    return [
        Candidate(group, _card(group, own, tint, count), float(share), float(own.sum()))
        for group, own, tint, count, share in zip(groups, joint, tints, given, shares, strict=True)
    ]


def _judged_together(suits: Floats, rgb: Floats, numbers: Floats, deck: Deck, once: bool) -> Floats:
    """What is hardly a card has no say."""
    likely = numbers.sum(axis=1) > 0.25
    values = np.where(once & (numbers.max(axis=1) > 0.9), numbers.argmax(axis=1), 0)
    if likely.any():
        suits[likely] = colours.judged_together(
            suits[likely], rgb[likely], values[likely], deck.suits
        )
    return suits


def _colours(group: Group, look: WideLook) -> Floats:
    """(12,) probabilities, as in the classifier's COLOUR."""
    views = [placement.view for placement in _legible(group)]
    near = [np.concatenate([v.colours * (1 - v.inked), v.colours * v.inked]) for v in views]
    # A cast or an odd ink misleads every corner alike, so more corners add no certainty.
    logits = np.log(np.add(near, 5e-4)).mean(axis=0)
    return softmax(logits * _NEAR_WEIGHT + np.log(look.colours + 5e-4) * _WIDE_WEIGHT)


def _legible(group: Group) -> Group:
    """A half-covered number shows as much of the next card as of its own."""
    most = max(placement.sighting.confidence for placement in group)
    return [placement for placement in group if placement.sighting.confidence >= most / 2]


def _tint(pyramid: Pyramid, group: Group, inked: bool) -> Floats:
    group = _legible(group)
    corners = [placement for placement in group if placement.position != Position.CENTRE] or group
    if inked:
        return np.asarray(np.mean([tint_of_ink(pyramid, p.view.pose) for p in corners], axis=0))
    return tint_near(pyramid, [(p.view.pose, p.position) for p in corners])


def _card(group: Group, joint: Floats, tint: Floats, count: int | None) -> SeenCard:
    """`joint` is (6, 16): the probability of each colour (row) with each value."""
    ranked = np.argsort(-joint, axis=None)[: 1 + _RUNNERS_UP].tolist()
    best, *others = (
        Reading(COLOURS[i // VALUES], i % VALUES, float(joint.flat[i])) for i in ranked
    )
    clearest = max(group, key=lambda placement: placement.view.values[best.value])
    x, y, size, angle = clearest.view.pose
    lightness, a, b = (round(float(part), 1) for part in tint)
    seen = best.colour, best.value, best.confidence, x, y, size, tuple(others), (lightness, a, b)
    look = _look(_legible(group), best.value).as_bytes()
    return SeenCard(*seen, amulets=count, angle=angle, look=look)


def _look(group: Group, value: int) -> Look:
    corners = [placement for placement in group if placement.position != Position.CENTRE]
    views = [placement.view for placement in corners or group]
    weights = [view.values[value] + 1e-6 for view in views]
    shape = np.average(np.array([view.shape for view in views]), 0, weights)
    to_centre = np.zeros(2)
    for other in corners[1:]:
        own, (x, y, size, angle) = corners[0], other.view.pose
        turn = np.sign(np.cos(angle - own.view.pose.angle))
        steps = turn * CORNER_SIGNS[own.position] - CORNER_SIGNS[other.position]
        offset = complex(own.view.pose.x - x, own.view.pose.y - y) * np.exp(-1j * angle) / size
        to_centre = np.where(steps, np.abs([offset.real, offset.imag]) / 2, to_centre)
    return Look(shape, frozenset(placement.position for placement in group), to_centre)
