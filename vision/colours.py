"""Judges a photo's colours together: by the lessons, by each other and by the cards' values."""

import math
from collections.abc import Mapping
from itertools import product

import numpy as np

from vision.arrays import Floats, Indices, normalised, softmax
from vision.networks.outputs import COLOURS, VALUES
from vision.tints import misfit

_OTHER_STYLE, _MOST_STYLE_ODDS = 0.02, 5  # a floor on a probability, and a cap on log odds
_INKED = 1.0  # log odds: a white suit in gold is rarer in life than in training

# Changes of light between photos: the logs of exposure, warmth and green, and their spreads.
_STEPS = np.array([*product(np.arange(-3, 4) / 3, np.arange(-12, 13) / 14, np.arange(-3, 4) / 24)])
_LIGHTS = np.exp(_STEPS @ np.array([(1, 1, 1), (0.45, 0, -0.7), (0, 1, 0)]))
_LIGHT_ODDS = np.log(softmax(-np.square(_STEPS / (0.6, 0.45, 0.07)).sum(axis=1) / 2))
# Only in the lessons' own light may a tint overrule networks that are sure.
_MISNAMED = 0.05 * (np.abs(_STEPS[:, 1:]) < (0.1, 0.05)).all(axis=1)
_UNCONFIRMED = 15  # times likelier, if no lesson has the colour that they name
_OTHER_LIGHT = 0.6  # the slack that a change of light adds to a suit
_UNTAUGHT = 0.01  # the likeness to a colour with no lesson
_OTHER_DECK = -4.0  # log odds that the lessons are not of these cards
_SURE = 8  # a power that keeps only high probabilities
_TRUST = 0.8  # the weight of the networks' word beside the lessons' or the other cards'

_ONE_SUIT = 8.0  # the mean misfit up to which cards are taken together
_DISAGREEING = 7.0  # misfit added for each log of how little the networks agree
_UNTELLING = 0.12  # the share of different cards with like tints, from which tints say nothing
_TIGHTEST, _LOOSEST, _SPREAD = 0.45, 1.2, 1.1  # of the slack within a suit, as one photo shows it
_AGREEMENT = 0.3  # n cards that look alike count as n to this power, as they mislead alike
_APART = 2.0, 3.5  # the most log odds against two sets in one suit, and more for each log of size
_TWICE = 2.0  # log odds against a suit for each value that it would hold twice


def in_one_style(shares: Floats) -> tuple[Floats, bool]:
    """From (n, 12) probabilities as in COLOUR: (n, 6), and whether the suits are in the ink.

    A yellow number on a white card is either, but a deck is all of one style.
    """
    by_style = shares.reshape(-1, 2, len(COLOURS))
    votes = np.log(by_style.sum(axis=2) + _OTHER_STYLE)
    others = np.clip(np.diff(votes.sum(axis=0) - votes), -_MOST_STYLE_ODDS, _MOST_STYLE_ODDS)
    others += _INKED
    colours = by_style[:, 0] + by_style[:, 1] * np.exp(others)
    return normalised(colours), bool(np.diff(votes.sum(axis=0))[0] > 0)


def judged_together(
    shares: Floats, rgb: Floats, values: Indices, suits: Mapping[int, Floats]
) -> Floats:
    """(n, 6) colour probabilities, given that a suit looks alike and two suits do not.

    A suit has each of the (n,) `values` once, but for 0. `suits` has the RGB of those taught.
    """
    slack = _slack(rgb)
    apart, agreement = misfit(rgb[:, None], rgb, slack), np.sqrt(shares) @ np.sqrt(shares).T
    differ = (1 - agreement) ** 2
    if (differ * (apart < _ONE_SUIT)).sum() > _UNTELLING * differ.sum() + 1:
        return shares  # this deck shows its suits away from its numbers
    held = (values[:, None] == np.arange(1, VALUES)).astype(float)
    # Cards that the networks are sure are different stay apart, however alike their tints.
    member = _alike(apart - _DISAGREEING * np.log(agreement + 1e-3), held)
    sizes = member.sum(axis=1)
    middles = np.array([np.median(rgb[each], axis=0) for each in member])
    own = member @ np.log(shares + 1e-4) / sizes[:, None]
    if suits:
        own = np.log(_by_lessons(softmax(own), middles, sizes, suits, slack) + 1e-9)
    # Log odds that two of these sets are one suit. A lone card may lie in glare or shadow.
    same = np.log(_likeness(misfit(middles[:, None], middles, slack)) / _UNTAUGHT / 4 + 1e-12)
    same = np.clip(same, -_APART[0] - _APART[1] * np.log(np.minimum(sizes[:, None], sizes)), 2)
    same -= _TWICE * np.minimum(member @ held @ held.T @ member.T, 4)
    named = _named(own * sizes[:, None] ** _AGREEMENT, same)
    # One of many may have been put with the wrong ones, if it is nearly as like another set.
    near = _likeness(misfit(rgb[:, None], middles, slack)) * np.minimum(sizes, 3)
    others = normalised(shares**_TRUST * ((near + member.T) @ named + _UNTAUGHT / 20))
    return np.asarray(np.where((sizes @ member > 2)[:, None], others, member.T @ named))


def _slack(rgb: Floats) -> float:
    """How much a suit varies in this photo, going by the cards that are most alike."""
    if len(rgb) < 14:
        return 1
    apart = misfit(rgb[:, None], rgb) - misfit(rgb[:, None], rgb, np.inf)
    near = np.sort(apart, axis=1)[:, len(rgb) // 10]
    return float(np.clip(_SPREAD * np.sqrt(np.percentile(near, 70)), _TIGHTEST, _LOOSEST))


def _by_lessons(
    shares: Floats, rgb: Floats, sizes: Floats, suits: Mapping[int, Floats], slack: float
) -> Floats:
    """The lessons are tried in many lights, each counting by how well it explains all the cards.

    If none does, they are of another deck and change nothing.
    """
    likeness = np.full((len(_LIGHTS), *shares.shape), _UNTAUGHT)
    relit = (rgb / _LIGHTS[:, None])[:, :, None]
    apart = misfit(relit, np.array([*suits.values()]), math.hypot(_OTHER_LIGHT, slack / 2))
    # The fewer cards share a tint, the likelier it is that of glare or of the art.
    likeness[..., [*suits]] = _likeness(apart) + _UNTAUGHT / sizes[:, None] ** 2
    # Glare turns a card or two of any colour white, but leaves the networks sure of them.
    white = np.array(COLOURS) == "white"
    likeness += likeness[..., white] * ~white * shares**_SURE / sizes[:, None]
    taught = np.isin(np.arange(len(COLOURS)), [*suits])
    misnamed = (shares @ np.where(taught, 1, _UNCONFIRMED))[:, None] * (taught & ~white)
    joint = likeness * normalised(shares**_TRUST + _MISNAMED[:, None, None] * misnamed)
    fits = np.log(joint.sum(axis=2) / _UNTAUGHT) @ sizes**_AGREEMENT + _LIGHT_ODDS
    weights = softmax(np.append(fits, _OTHER_DECK))
    return np.asarray(np.tensordot(weights[:-1], normalised(joint), 1) + weights[-1] * shares)


def _likeness(apart: Floats) -> Floats:
    """From 1 down, with the long tail of a Student's t."""
    return np.asarray((1 + apart / 8) ** -5.5)


def _alike(apart: Floats, held: Floats) -> Floats:
    """(k, n): whether each card is in each set, by average linkage. `held` marks their values."""
    member = np.eye(len(apart), dtype=bool)
    between = np.where(member, np.inf, apart)
    while between.min() < _ONE_SUIT:
        a, b = np.unravel_index(between.argmin(), between.shape)
        if (member[a] @ held) @ (member[b] @ held) > 1:  # one pair may be a misread
            between[a, b] = between[b, a] = np.inf
            continue
        mean = np.average(between[[a, b]], 0, member[[a, b]].sum(axis=1))
        between[a] = between[:, a] = mean
        between[b] = between[:, b] = np.inf
        member[a], member[b] = member[a] | member[b], False
    return np.asarray(member[member.any(axis=1)])


def _named(own: Floats, same: Floats) -> Floats:
    """(k, 6) probabilities from each set's own log odds and (k, k) log odds of sharing a colour.

    This is belief propagation.
    """
    pull = np.expm1(same * (1 - np.eye(len(own))))[..., None]
    said = np.zeros((len(own), *own.shape))  # by each set to each other
    for _ in range(12):
        without = softmax((own + said.sum(axis=0))[:, None] - said.transpose(1, 0, 2))
        said = (said + np.log(1 + pull * without + 1e-9)) / 2
    return softmax(own + said.sum(axis=0))
