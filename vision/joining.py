"""Joins the numbers that are printed on one card.

Two numbers belong together when they read alike and each lies where the other's card would have a
number. A card has one place for each corner, so two cards alike stay two.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats
from vision.marks import Mark, Sighting
from vision.vocabulary import SYMBOL, VALUES, Role

# From the card's centre to each role's place: right and down, in units of the reach.
_PLACES = np.array([(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)])
_UNLIKELY = 0.02
_ALIKE_TURNED = (0, 8)
_CENTRE_GROWTH = 2.9  # a centre number against a corner number
_NEVER = -1e3
_SKEW = 0.16  # radians that perspective and error put between the axes of one card's numbers
_BEARING = 0.09  # and on the line from one number to another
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


@dataclass(frozen=True, eq=False)
class Placed:
    """A sighting taken one way up and in one role."""

    sighting: Sighting
    mark: Mark
    role: Role
    likelihood: float


Group = Sequence[Placed]


def join(sightings: Sequence[Sighting], photo_side: int) -> list[Group]:
    """One group for each card, with every sighting in exactly one group."""
    options = [option for sighting in sightings for option in _options(sighting)]
    if not options:
        return []
    pairs = _Pairs(options, photo_side)
    agreement = np.where(
        pairs.on_one_edge, _agreement(options, MISREADINGS), _agreement(options, _SLIPS)
    )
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


def _options(sighting: Sighting) -> list[Placed]:
    options = [
        Placed(
            sighting, mark, role, float(mark.values.sum() / sighting.presence * mark.roles[role])
        )
        for mark in sighting.views
        for role in Role
    ]
    options.sort(key=lambda option: -option.likelihood)
    likely = [option for option in options[:4] if option.likelihood > _UNLIKELY]
    best = options[0]
    if sighting.values.argmax() in _ALIKE_TURNED and best.role < Role.CENTRE:
        # Only a faint edge tells which way up these are, so a partner may overrule it.
        turned = next(view for view in sighting.views if view is not best.mark)
        turned = replace(turned, values=best.mark.values, reach=best.mark.reach)
        likely.append(Placed(sighting, turned, Role(1 - best.role), _UNLIKELY))
    return likely


def _agreement(options: Sequence[Placed], misreadings: Floats) -> Floats:
    """Log odds, for each pair, that readings so alike come from one card."""
    values = np.array([o.mark.values / o.mark.values.sum() for o in options])
    colours = np.array([o.mark.colours for o in options])
    likelihood = np.log([o.likelihood for o in options]) * 0.7
    same_value = values @ np.maximum(misreadings, misreadings.T) @ values.T
    same_colour = colours @ colours.T + 0.02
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
        self._unlike += skew**2 / (_SKEW**2 + 0.1 * self._warp)
        self.on_one_edge = self._steps[..., 0] == 0

    def means(self, lengths: Floats) -> Floats:
        """For each pair, the mean of a length over those of the two that are corners."""
        weighted, weights = lengths * self._weights, self._weights
        return np.asarray((weighted + weighted[:, None]) / (weights + weights[:, None]))

    def fit(self, reach: Floats, tolerance: _Tolerance) -> Floats:
        """Log odds that numbers so placed are on one card, whose corners have this reach."""
        expected = (self._steps * reach) @ np.array([1, 1j])
        error = np.log((self._offset + 1e-6) / (expected + 1e-6))
        # Two digits sit further in from the edge than one.
        length = tolerance.length**2 + (0.4 * self.size[..., 0] / (np.abs(expected) + 1)) ** 2
        bearing = _BEARING**2 + self._steps.all(axis=2) * tolerance.shape**2 + 0.05 * self._warp
        misfit = error.real**2 / length + error.imag**2 / bearing + self._unlike
        return np.where(self._steps.any(axis=2), tolerance.odds - misfit / 2, _NEVER)

    def reach(self, groups: Sequence[list[int]], unit: Floats) -> Floats | None:
        """The typical reach across and along among joined numbers, in the given unit."""
        found: tuple[list[float], list[float]] = [], []
        for group in (np.ix_(group, group) for group in groups if len(group) > 1):
            offset, steps = self._offset[group] / unit[group][..., 0], self._steps[group]
            for axis, lengths in enumerate((offset.real, offset.imag)):
                if (apart := steps[..., axis] != 0).any():
                    found[axis].append(np.median(lengths[apart] / steps[apart, axis]))
        if not all(found) or max(map(len, found)) < 2:
            return None
        return np.array([np.median(lengths) for lengths in found])


def _grouped(options: Sequence[Placed], links: Floats) -> list[list[int]]:
    """Merge along the strongest links first. A sighting keeps the option it is first merged in."""
    groups: dict[Sighting, list[int]] = {}
    pairs = np.argwhere(np.triu(links > -2 * _WITNESS, 1))
    for a, b in pairs[np.argsort(-links[pairs[:, 0], pairs[:, 1]])].tolist():
        first, second = groups.get(options[a].sighting, [a]), groups.get(options[b].sighting, [b])
        if a in first and b in second and options[a].sighting is not options[b].sighting:
            across = links[np.ix_(first, second)]
            witnesses = min(across.size - 1, 2) if 1 in across.shape else 0
            if first is not second and across.mean() + _WITNESS * witnesses > 0:
                merged = first + second
                groups.update((options[index].sighting, merged) for index in merged)
    for index, option in enumerate(options):
        groups.setdefault(option.sighting, [index])
    return [list(group) for group in dict.fromkeys(tuple(group) for group in groups.values())]
