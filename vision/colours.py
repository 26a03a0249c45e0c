"""Learning one deck's colours, from its other cards and from what its owner confirms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from vision import imaging
from vision.arrays import Floats
from vision.cards import Tint
from vision.networks.crops import Pyramid
from vision.networks.outputs import COLOURS, Position
from vision.networks.poses import Pose

_ACROSS, _ALONG = np.meshgrid(*[np.linspace(-1, 1, 14, dtype=np.float32)] * 2)
_SPREAD = np.array([22.0, 6.5, 6.5])  # light changes L far more than it changes a and b
_NEAREST = 3  # lessons of each colour that count
_NETWORK_WEIGHT = 0.2  # a lesson with this likeness counts as much as the classifier
# Changes of light between photos: the log of a gain, then a cast in a and in b.
_LIGHTS = np.array(list(product((-0.4, 0, 0.4), range(-6, 7, 3), range(-24, 25, 4))))
_LIGHT_SPREAD = np.array([0.25, 4, 10])
_UNTAUGHT, _OTHER_COLOUR = 0.05, 0.02  # floors, for a card like no lesson or of a misread colour
_LEAST_LIKENESS = 0.03  # since glare or shadow can make two cards of one suit look unlike
_OTHER_STYLE, _MOST_STYLE_ODDS = 0.02, 5  # a floor on a probability, and a cap on log odds
_TAKEN = 0.7  # how much less likely a colour is where another card surely has it with this value
_UNSEEN = 0.25  # the likeness expected of a suit that no other card shows


@dataclass(frozen=True)
class Lesson:
    """The owner says that a card which photographed as `tint` is of this colour."""

    tint: Tint
    colour: str

    def __post_init__(self) -> None:
        if self.colour not in COLOURS:
            raise ValueError(f"{self.colour!r} is not one of {', '.join(COLOURS)}")


@cache
def _around(position: Position) -> tuple[Floats, Floats]:
    """Right and down, in number heights, to points around a number and inside its card."""
    if position == Position.CENTRE:
        return _ACROSS * 0.7, _ALONG * 1.2
    inward = 1 if position in (Position.TOP_LEFT, Position.BOTTOM_LEFT) else -1
    right, down = _ACROSS * 0.65 + 0.25 * inward, _ALONG * 0.7 + (0.25 if position < 2 else -0.25)
    clear = (np.abs(right) > 0.4) | (np.abs(down) > 0.58)
    return right[None, clear], down[None, clear]


def tint_near(pyramid: Pyramid, pose: Pose, position: Position) -> Floats:
    """(3,): the median colour of the card around a number, in CIELAB."""
    patch = pyramid.sample(pose, *_around(position))
    lab = imaging.lab(patch.astype(np.float32) / 255).reshape(-1, 3)
    return np.asarray(np.sort(lab, axis=0)[len(lab) // 2])


def tint_of_ink(pyramid: Pyramid, pose: Pose) -> Floats:
    """(3,): the colour of a number itself, which is what differs most from the card around it."""
    patch = pyramid.sample(pose, _ACROSS * 0.4, _ALONG * 0.5)
    lab = imaging.lab(patch.astype(np.float32) / 255).reshape(-1, 3)
    gaps = np.square(lab - tint_near(pyramid, pose, Position.CENTRE)).sum(axis=1)
    return np.asarray(np.median(lab[np.argsort(gaps)[-len(lab) // 5 :]], axis=0))


def in_one_style(shares: Floats) -> tuple[Floats, bool]:
    """From (n, 12) probabilities as in COLOUR: (n, 6), and whether the suits are in the ink.

    A yellow number on a white card is either, but a deck is all of one style.
    """
    by_style = shares.reshape(-1, 2, len(COLOURS))
    votes = np.log(by_style.sum(axis=2) + _OTHER_STYLE)
    others = np.clip(np.diff(votes.sum(axis=0) - votes), -_MOST_STYLE_ODDS, _MOST_STYLE_ODDS)
    colours = by_style[:, 0] + by_style[:, 1] * np.exp(others)
    return colours / colours.sum(axis=1, keepdims=True), bool(np.diff(votes.sum(axis=0))[0] > 0)


def adjusted_by_values(shares: Floats, values: Floats) -> Floats:
    """(n, 6) colour probabilities, given that a suit has each of the (n,) values once, but 0."""
    rivals = (values[:, None] == values) & (values > 0) & ~np.eye(len(values), dtype=bool)
    sure = shares * (shares > 0.95)
    if (rivals * (sure @ sure.T) > 0).any():  # a deck with two of a kind
        return shares
    settled = shares * np.exp(rivals @ np.log(1 - _TAKEN * shares**2))
    return np.asarray(settled / settled.sum(axis=1, keepdims=True))


def _likeness(tints: Floats, others: Floats) -> Floats:
    """From 0 to 1, for each of (..., 3) tints against each of (m, 3) others: (..., m)."""
    tints, others = tints / _SPREAD, others / _SPREAD
    squares = (tints**2).sum(axis=-1, keepdims=True) + (others**2).sum(axis=-1)
    return np.asarray(np.nan_to_num(np.exp(tints @ others.T - squares / 2), copy=False))


def adjusted_by_other_cards(shares: Floats, tints: Floats) -> Floats:
    """(n, 6) colour probabilities, given that cards of one suit have similar (n, 3) tints."""
    others = 1 - np.eye(len(shares))
    likeness = (_LEAST_LIKENESS + _likeness(tints, tints) ** 0.5) * others
    settled = shares
    for _ in range(2):
        settled = shares * (_UNSEEN / 2 + likeness @ settled) / (1 / 2 + others @ settled)
        settled /= settled.sum(axis=1, keepdims=True)
    return settled


def adjusted_by_lessons(shares: Floats, tints: Floats, lessons: Sequence[Lesson]) -> Floats:
    """(n, 6) colour probabilities, drawn towards the lessons that look like (n, 3) tints.

    The lessons may be from another light, so the photo's tints are tried in many. A light counts
    by how well it brings the cards to lessons of the colours that the networks see in them.
    """
    votes = _votes(_relit(tints), lessons)
    fits = np.log(_UNTAUGHT + (votes * (shares + _OTHER_COLOUR)).sum(axis=2)).sum(axis=1)
    fits -= ((_LIGHTS / _LIGHT_SPREAD) ** 2).sum(axis=1) / 2
    weights = np.exp(fits - fits.max())
    pooled = np.tensordot(weights / weights.sum(), votes, 1)
    blend = _NETWORK_WEIGHT * shares + pooled * (shares + 1e-3) ** 0.15
    return np.asarray(blend / blend.sum(axis=1, keepdims=True))


def _relit(tints: Floats) -> Floats:
    """(lights, n, 3): the tints in each of _LIGHTS."""
    # From black at L = -16, CIELAB grows in proportion with the light, and so does a cast.
    from_black = tints + np.array([16, 0, 0])
    casts = _LIGHTS[:, None] * (0, 1, 1) * from_black[:, :1] / 70
    return np.asarray(tints + from_black * np.expm1(_LIGHTS[:, None, :1]) + casts)


def _votes(tints: Floats, lessons: Sequence[Lesson]) -> Floats:
    """(..., 6): how like each colour's nearest lessons each of (..., 3) tints is."""
    votes = np.zeros((*tints.shape[:-1], len(COLOURS)))
    for index, colour in enumerate(COLOURS):
        if taught := [lesson.tint for lesson in lessons if lesson.colour == colour]:
            likeness = _likeness(tints, np.array(taught))
            votes[..., index] = np.sort(likeness)[..., -_NEAREST:].sum(axis=-1)
    return votes
