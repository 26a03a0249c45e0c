"""Joins the numbers that are printed on one card.

Two numbers belong together when they read alike and each lies where the other's card would have a
number. A card has one place for each corner, so two cards alike stay two.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.marks import Mark, Sighting
from vision.vocabulary import SYMBOL, VALUES, Role

# From the card's centre to each role's place: right and down, in units of the reach.
_PLACES = np.array([(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)])
_UNLIKELY = 0.02
_CENTRE_GROWTH = 2.9  # a centre number against a corner number
_FIT = 4.0  # log odds for one card when the geometry is perfect, before the readings are compared
_NEVER = -1e3
_LOOSE, _TIGHT = 0.22, 0.11  # spread of a reach guessed from one number, and measured on the deck
_SKEW = 0.1  # radians that perspective and error put between the numbers of one card


def _misreadings() -> Floats:
    """How readily the true value (row) shows as another (column)."""
    odds = np.full((SYMBOL + 1, SYMBOL + 1), 0.002)
    for value in range(10, VALUES):
        odds[value, [1, value - 10]] = 0.05  # one digit covered
    odds[SYMBOL, :] = odds[:, SYMBOL] = 0.01
    odds[6, 9] = odds[9, 6] = 0.02
    np.fill_diagonal(odds, 1)
    return odds


MISREADINGS = _misreadings()


@dataclass(frozen=True, eq=False)
class Placed:
    """A sighting taken one way up and in one role."""

    sighting: Sighting
    mark: Mark
    role: Role
    likelihood: float


def join(sightings: Sequence[Sighting]) -> list[list[Placed]]:
    """One group for each card, with every sighting in exactly one group."""
    options = [option for sighting in sightings for option in _options(sighting)]
    if not options:
        return []
    reach = np.array([option.mark.reach for option in options])
    agreement = _agreement(options)
    groups = _grouped(options, agreement + _fit(options, reach, _LOOSE))
    # All the cards are of one deck, so those that were joined tell the proportions of the rest.
    measured = _deck_reach(groups)
    if measured is None:
        return groups
    close = _fit(options, np.broadcast_to(measured, reach.shape), _TIGHT) + 1
    return _grouped(options, agreement + np.maximum(close, _fit(options, reach, _LOOSE) - 2))


def _options(sighting: Sighting) -> list[Placed]:
    options = [
        Placed(
            sighting, mark, role, float(mark.values.sum() / sighting.presence * mark.roles[role])
        )
        for mark in sighting.views
        for role in Role
    ]
    options.sort(key=lambda option: -option.likelihood)
    return [option for option in options[:4] if option.likelihood > _UNLIKELY]


def _agreement(options: Sequence[Placed]) -> Floats:
    """Log odds, for each pair, that readings so alike come from one card."""
    values = np.array([o.mark.values / o.mark.values.sum() for o in options])
    colours = np.array([o.mark.colours for o in options])
    likelihood = np.log([o.likelihood for o in options]) * 0.7
    same_value = values @ np.maximum(MISREADINGS, MISREADINGS.T) @ values.T
    same_colour = colours @ colours.T + 0.02
    return np.asarray(np.log(same_value * same_colour * 8) + likelihood + likelihood[:, None])


def _relations(options: Sequence[Placed]) -> tuple[Floats, Floats, Floats]:
    """From each option (row) to each other: the offset in pixels along their shared axes, that
    offset in reaches if they are on one card, and the angle between their axes."""
    x, y, _, angle = np.array([option.mark.pose for option in options]).T
    places = _PLACES[[option.role for option in options]]
    turn = angle - angle[:, None]
    skew = (turn + np.pi / 2) % np.pi - np.pi / 2
    cos, sin = np.cos(angle[:, None] + skew / 2), np.sin(angle[:, None] + skew / 2)
    dx, dy = x - x[:, None], y - y[:, None]
    offset = np.stack([dx * cos + dy * sin, dy * cos - dx * sin], axis=2)
    return offset, np.sign(np.cos(turn))[..., None] * places - places[:, None], skew


def _pair_means(options: Sequence[Placed], lengths: Floats) -> Floats:
    """For each pair, the mean of a length over those of the two that are corners."""
    weights = np.array([[1e-6 if option.role == Role.CENTRE else 1] for option in options])
    weighted = lengths * weights
    return np.asarray((weighted + weighted[:, None]) / (weights + weights[:, None]))


def _fit(options: Sequence[Placed], reach: Floats, spread: float) -> Floats:
    """Log odds, for each pair, that numbers so placed are on one card."""
    offset, steps, skew = _relations(options)
    size = np.array([option.mark.pose[2] for option in options])
    centre = np.array([option.role == Role.CENTRE for option in options])
    expected = steps * _pair_means(options, reach * size[:, None])
    span = np.linalg.norm(expected, axis=2, keepdims=True)
    variance = (spread * expected) ** 2 + (_SKEW * 0.7 * span) ** 2 + 1
    misfit = ((offset - expected) ** 2 / variance).sum(axis=2)
    growth = np.log(size) - np.log(_CENTRE_GROWTH) * centre
    with_centre = centre | centre[:, None]
    misfit += ((growth - growth[:, None]) / np.where(with_centre, 0.35, 0.14)) ** 2
    misfit += (skew / (_SKEW * 1.6)) ** 2
    return np.where(steps.any(axis=2), _FIT - misfit / 2, _NEVER)


def _grouped(options: Sequence[Placed], links: Floats) -> list[list[Placed]]:
    """Merge along the strongest links first. A sighting keeps the option it is first merged in."""
    groups: dict[Sighting, list[int]] = {}
    pairs = np.argwhere(np.triu(links > 0, 1))
    for a, b in pairs[np.argsort(-links[pairs[:, 0], pairs[:, 1]])].tolist():
        first, second = groups.get(options[a].sighting, [a]), groups.get(options[b].sighting, [b])
        if a in first and b in second and options[a].sighting is not options[b].sighting:
            across = links[np.ix_(first, second)]
            if first is not second and across.min() > _NEVER / 2 and across.mean() > 0:
                merged = first + second
                groups.update((options[index].sighting, merged) for index in merged)
    for index, option in enumerate(options):
        groups.setdefault(option.sighting, [index])
    unique = dict.fromkeys(tuple(group) for group in groups.values())
    return [[options[index] for index in group] for group in unique]


def _deck_reach(groups: Sequence[Sequence[Placed]]) -> Floats | None:
    across: list[float] = []
    along: list[float] = []
    joined = [group for group in groups if len(group) > 1]
    for group in joined:
        offset, steps, _ = _relations(group)
        sizes = _pair_means(group, np.array([[option.mark.pose[2]] for option in group]))
        for axis, found in enumerate((across, along)):
            apart = steps[..., axis] != 0
            if apart.any():
                lengths = (offset / sizes)[apart][:, axis] / steps[apart][:, axis]
                found.append(float(np.median(lengths)))
    if min(len(across), len(along)) < 2:
        return None
    return np.array([np.median(across), np.median(along)])
