"""Joins the numbers that are printed on one card.

Two numbers belong together when they read alike and each lies where the other's card would have a
number. A card has one place for each corner, so two cards alike stay two.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.marks import Sighting
from vision.placings import ALIKE_TURNED, Placed, placings
from vision.vocabulary import SYMBOL, VALUES, Role

# From the card's centre to each role's place: right and down, in units of the reach.
_PLACES = np.array([(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)])
_IN_ONE_COLUMN = 10.0  # log odds against two zeros with other numbers in line between them
_DISCOLOURED = 0.005  # how readily one card shows two colours
_CENTRE_GROWTH = 2.9  # a centre number against a corner number
_NEVER = -1e3
_SKEW = 0.16  # radians that perspective and error put between the axes of one card's numbers
_BEARING = 0.09  # and on the line from one number to another
_ZERO_SKEW = 0.2  # more for each zero, which has no straight stroke to show its angle
_WITNESS = 1.0  # log odds that each further number adds by putting a corner in the same place


@dataclass(frozen=True)
class _Tolerance:
    odds: float  # log odds for one card when the geometry is perfect, whatever the readings
    length: float  # spread of the log distance between two numbers
    shape: float  # further spread of a diagonal's bearing


_GUESSED = _Tolerance(3.5, 0.33, 0.1)
_MEASURED = _Tolerance(5.0, 0.09, 0.03)
_GUESS_OVERRULED = 2.0


def _misreadings(half_covered: float) -> Floats:
    """How readily the true value (row) shows as another (column)."""
    odds = np.full((SYMBOL + 1, SYMBOL + 1), 0.0005)
    for value in range(10, VALUES):
        odds[value, [1, value - 10]] = half_covered
    odds[SYMBOL, :] = odds[:, SYMBOL] = 0.01
    odds[6, 9] = odds[9, 6] = 0.02
    np.fill_diagonal(odds, 1)
    return odds


# The next card of a fan often hides one digit of the lower number on the edge that shows.
MISREADINGS, _SLIPS = _misreadings(0.06), _misreadings(0.006)


Group = Sequence[Placed]


def join(sightings: Sequence[Sighting], photo_side: int) -> list[Group]:
    """One group for each card, with every sighting in exactly one group."""
    options = placings(sightings)
    if not options:
        return []
    pairs = _Pairs(options, photo_side)
    agreement = np.where(
        pairs.on_one_edge, _agreement(options, MISREADINGS), _agreement(options, _SLIPS)
    )
    agreement -= _IN_ONE_COLUMN * pairs.parted()
    guess = pairs.means(np.array([o.mark.reach * o.mark.pose[2] for o in options]))
    guessed = pairs.fit(guess, _GUESSED)
    groups = _grouped(options, agreement + guessed)
    # All the cards are of one deck, so those that were joined tell the proportions of the rest:
    # in number heights where perspective is strong, in pixels where the figures are old-style.
    fits = [
        pairs.fit(unit * reach, _MEASURED)
        for unit in (pairs.size, np.ones_like(pairs.size))
        if (reach := pairs.reach(groups, unit)) is not None
    ]
    if fits:
        groups = _grouped(options, agreement + np.max([*fits, guessed - _GUESS_OVERRULED], axis=0))
    return [[options[index] for index in group] for group in groups]


def _agreement(options: Sequence[Placed], misreadings: Floats) -> Floats:
    """Log odds, for each pair, that readings so alike come from one card."""
    values = np.array([o.mark.values / o.mark.values.sum() for o in options])
    colours = np.array([o.mark.colours for o in options])
    likelihood = np.log([o.likelihood for o in options]) * 0.7
    same_value = values @ np.maximum(misreadings, misreadings.T) @ values.T
    same_colour = colours @ colours.T + _DISCOLOURED
    return np.asarray(np.log(same_value * same_colour * 8) + likelihood + likelihood[:, None])


class _Pairs:
    """The geometry from each option (row) to each other, along the axes that the two share."""

    def __init__(self, options: Sequence[Placed], photo_side: int) -> None:
        x, y, size, angle = np.array([option.mark.pose for option in options]).T
        places = _PLACES[[option.role for option in options]]
        centre = np.array([option.role == Role.CENTRE for option in options])
        turn = angle - angle[:, None]
        skew = (turn + np.pi / 2) % np.pi - np.pi / 2
        # Complex numbers: across is real and along is imaginary.
        at = x + 1j * y
        self._offset = (at - at[:, None]) * np.exp(-1j * (angle[:, None] + skew / 2))
        self._steps = np.sign(np.cos(turn))[..., None] * places - places[:, None]
        self._weights = np.where(centre, 1e-6, 1)[:, None]
        self.size = self.means(size[:, None])
        growth = np.log(size) - np.log(_CENTRE_GROWTH) * centre
        # The more of the photo a card spans, the more perspective can distort it.
        self._warp = (np.abs(self._offset) / photo_side) ** 2
        variance = np.where(centre | centre[:, None], 0.35, 0.13) ** 2 + 0.3 * self._warp
        self._unlike = (growth - growth[:, None]) ** 2 / variance
        wobble = _ZERO_SKEW**2 * np.array([option.sighting.values[0] for option in options])
        self._wobble = wobble + wobble[:, None]
        self._unlike += skew**2 / (_SKEW**2 + 0.1 * self._warp + self._wobble)
        self._solid = ~centre & np.array([option.sighting.presence > 0.6 for option in options])
        self._either_way = np.array([o.sighting.values.argmax() in ALIKE_TURNED for o in options])
        self.on_one_edge = self._steps[..., 0] == 0

    def means(self, lengths: Floats) -> Floats:
        """For each pair, the mean of a length over those of the two that are corners."""
        weighted, weights = lengths * self._weights, self._weights
        return np.asarray((weighted + weighted[:, None]) / (weights + weights[:, None]))

    def parted(self) -> Floats:
        """Which pairs could pass for one card's two ends, but for the cards between them."""
        size = self.size[..., 0]
        across, along = self._offset.real, self._offset.imag
        in_line = self._solid & (self._unlike < 9) & (np.abs(across) < 1.2 * size) & (along > size)
        covered = np.where(in_line, along, np.inf).min(axis=1, keepdims=True) < along - size
        covered &= self._either_way
        return np.asarray(covered & covered.T)

    def fit(self, reach: Floats, tolerance: _Tolerance) -> Floats:
        """Log odds that numbers so placed are on one card, whose corners have this reach."""
        expected = (self._steps * reach) @ np.array([1, 1j])
        error = np.log((self._offset + 1e-6) / (expected + 1e-6))
        # Two digits sit further in from the edge than one.
        length = tolerance.length**2 + (0.4 * self.size[..., 0] / (np.abs(expected) + 1)) ** 2
        bearing = _BEARING**2 + self._steps.all(axis=2) * tolerance.shape**2 + 0.05 * self._warp
        bearing += self._wobble / 4
        misfit = error.real**2 / length + error.imag**2 / bearing + self._unlike
        return np.where(self._steps.any(axis=2), tolerance.odds - misfit / 2, _NEVER)

    def reach(self, groups: Sequence[list[int]], unit: Floats) -> Floats | None:
        """The typical reach across and along among joined numbers, in the given unit."""
        joined = [(a, b, card) for card, group in enumerate(groups) for a in group for b in group]
        first, second, cards = np.array(joined).T
        offset = self._offset[first, second] / unit[first, second, 0]
        steps = self._steps[first, second]
        apart = steps != 0
        if not apart.any(axis=0).all() or max(len(set(cards[on])) for on in apart.T) < 2:
            return None
        axes = zip((offset.real, offset.imag), steps.T, apart.T, strict=True)
        return np.array([np.median(lengths[on] / step[on]) for lengths, step, on in axes])


def _grouped(options: Sequence[Placed], links: Floats) -> list[list[int]]:
    """Merge along the strongest links first. A sighting keeps the option it is first merged in."""
    groups: dict[Sighting, list[int]] = {}
    pairs = np.argwhere(np.triu(links > -2 * _WITNESS, 1))
    for a, b in pairs[np.argsort(-links[pairs[:, 0], pairs[:, 1]])].tolist():
        first, second = groups.get(options[a].sighting, [a]), groups.get(options[b].sighting, [b])
        apart = first is not second and options[a].sighting is not options[b].sighting
        if apart and a in first and b in second:
            across = links[first][:, second]
            witnesses = min(across.size - 1, 2) if 1 in across.shape else 0
            if across.mean() + _WITNESS * witnesses > 0:
                merged = first + second
                groups.update((options[index].sighting, merged) for index in merged)
    for index, option in enumerate(options):
        groups.setdefault(option.sighting, [index])
    return [list(group) for group in dict.fromkeys(tuple(group) for group in groups.values())]
