"""Joins the numbers that are printed on one card.

Two numbers belong together when they read alike and each lies where the other's card would have a
number. A card has one place for each corner, so two cards alike stay two.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.networks.outputs import SYMBOL, VALUES, Position
from vision.networks.poses import Poses
from vision.placements import ALIKE_TURNED, Placement, placements
from vision.sightings import NumberSighting

# From the card's centre to each position's place, right and down, in units of `to_centre`.
CORNER_SIGNS = np.array([(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)])
_PARTED = 18.0  # log odds against two numbers with another card's in line between them
_TWO_COLOURS = 0.005  # the probability that one card's numbers read as two colours
_CENTRE_GROWTH = 2.9  # a centre number's height over a corner number's
_NEVER = -1e3  # log odds
_SKEW = 0.16  # spread of the angle between one card's numbers, in radians
_BEARING = 0.09  # spread of the direction from one number to another, in radians
_ZERO_SKEW = 0.2  # further spread for each zero, which has no straight stroke to show its angle
_EXACT = 3.8  # log odds, from geometry alone, of a number just where a card has its corner
_ONE_END_MISREAD = 1.0  # log odds against that, between two numbers that nothing else joins
_SUPPORT = 1.0  # log odds added for each further number of a card that agrees with a link


@dataclass(frozen=True)
class _Tolerance:
    odds: float  # log odds for one card when the geometry is perfect, whatever the readings
    length: float  # spread of the log distance between two numbers
    shape: float  # further spread of a diagonal's bearing


# The card's proportions are first the classifier's guess, then measured on the joined cards.
_GUESSED = _Tolerance(3.5, 0.33, 0.1)
_MEASURED = _Tolerance(5.0, 0.09, 0.03)
_GUESS_PENALTY = 2.0  # log odds against a guess, once there is a measurement


def _misreadings(half_covered: float) -> Floats:
    """(17, 17): the odds that a true value (row) is read as another (column)."""
    odds = np.full((SYMBOL + 1, SYMBOL + 1), 0.0005)
    for value in range(10, VALUES):
        odds[value, [1, value - 10]] = half_covered
    odds[SYMBOL, :] = odds[:, SYMBOL] = 0.01
    odds[6, 9] = odds[9, 6] = 0.02
    np.fill_diagonal(odds, 1)
    return odds


# The next card of a fan often hides one digit of the lower number on the edge that shows.
MISREADINGS = _misreadings(0.06)
_MISREADINGS_ACROSS = _misreadings(0.006)  # between numbers on different edges


Group = Sequence[Placement]
"""The numbers of one card."""


def join(
    sightings: Sequence[NumberSighting],
    photo_side: int,
    positions: Set[Position] = frozenset(Position),
    taught: Floats | None = None,
) -> list[Group]:
    """One group for each card, with every sighting in exactly one group.

    `photo_side` is the longer side, in pixels. Lessons may tell the `positions` of the deck's
    numbers, and have `taught` their distance to its centre.
    """
    options = placements(sightings, positions)
    if not options:
        return []
    pairs = _Pairs(options, photo_side)
    agreement = np.where(
        pairs.on_one_edge,
        _agreement(options, MISREADINGS),
        _agreement(options, _MISREADINGS_ACROSS),
    )
    parted = _PARTED * pairs.with_cards_between()
    agreement -= parted
    guess = pairs.means(np.array([o.view.to_centre * o.view.pose.size for o in options]))
    guessed = pairs.fit(guess, _GUESSED)
    groups = _grouped(options, agreement + guessed)
    # All the cards are of one deck, so those that were joined tell the proportions of the rest:
    # in number heights where perspective is strong, in pixels where the figures are old-style.
    fits = [
        pairs.fit(unit * to_centre, _MEASURED)
        for unit in (pairs.size, np.ones_like(pairs.size))
        if (to_centre := pairs.measured_to_centre(groups, unit)) is not None
    ]
    if not fits and taught is not None:
        fits = [np.maximum(pairs.fit(pairs.size * taught, _MEASURED), guessed)]
    if fits:
        groups = _grouped(options, agreement + np.max([*fits, guessed - _GUESS_PENALTY], axis=0))
        groups = _with_misread_corners(options, groups, fits[0] - parted)
        opposite = np.where(pairs.opposite, np.max(fits, axis=0) + pairs.resized - parted, _NEVER)
        groups = _with_half_covered_ends(options, groups, opposite)
    return [[options[index] for index in group] for group in groups]


def shows_one_end(group: Group) -> bool:
    angles = np.array([placement.view.pose.angle for placement in group])
    return bool((np.cos(angles - angles[0]) > 0).all())


def _agreement(options: Sequence[Placement], misreadings: Floats) -> Floats:
    """(n, n): log odds, for each pair, that readings so alike come from one card."""
    values = np.array([o.view.values / o.view.values.sum() for o in options])
    colours = np.array([o.view.colours for o in options])
    likelihood = np.log([o.likelihood for o in options]) * 0.7
    same_value = values @ np.maximum(misreadings, misreadings.T) @ values.T
    same_colour = colours @ colours.T + _TWO_COLOURS
    return np.asarray(np.log(same_value * same_colour * 8) + likelihood + likelihood[:, None])


class _Pairs:
    """The geometry from each option (row) to each other, along the axes that the two share.

    Arrays are (n, n), with a last axis for across and along where there is one. Lengths are in
    pixels.
    """

    def __init__(self, options: Sequence[Placement], photo_side: int) -> None:
        poses = Poses.of(option.view.pose for option in options)
        size, angle = poses.size, poses.angle
        places = CORNER_SIGNS[[option.position for option in options]]
        centre = np.array([option.position == Position.CENTRE for option in options])
        turn = angle - angle[:, None]
        skew = (turn + np.pi / 2) % np.pi - np.pi / 2
        # Complex numbers: across is real and along is imaginary.
        at = poses.x + 1j * poses.y
        self._offset = (at - at[:, None]) * np.exp(-1j * (angle[:, None] + skew / 2))
        self._steps = np.sign(np.cos(turn))[..., None] * places - places[:, None]
        self._weights = np.where(centre, 1e-6, 1)[:, None]
        self.size = self.means(size[:, None])
        growth = np.log(size) - np.log(_CENTRE_GROWTH) * centre
        # The more of the photo a card spans, the more perspective can distort it.
        self._perspective = (np.abs(self._offset) / photo_side) ** 2
        variance = np.where(centre | centre[:, None], 0.35, 0.13) ** 2 + 0.3 * self._perspective
        self._mismatch = (growth - growth[:, None]) ** 2 / variance
        self.resized = self._mismatch / 2  # log odds that a fit loses by the difference in size
        self.opposite = (np.cos(turn) < 0) & ~centre & ~centre[:, None]
        zero_variance = _ZERO_SKEW**2 * np.array([option.sighting.values[0] for option in options])
        self._zero_variance = zero_variance + zero_variance[:, None]
        self._mismatch += skew**2 / (_SKEW**2 + 0.1 * self._perspective + self._zero_variance)
        self._sure_corner = ~centre & np.array(
            [option.sighting.confidence > 0.85 for option in options]
        )
        self._either_way = np.array([o.sighting.values.argmax() in ALIKE_TURNED for o in options])
        self.on_one_edge = self._steps[..., 0] == 0

    def means(self, lengths: Floats) -> Floats:
        """For each pair, the mean of a length over those of the two that are corners."""
        weighted, weights = lengths * self._weights, self._weights
        return np.asarray((weighted + weighted[:, None]) / (weights + weights[:, None]))

    def with_cards_between(self) -> Floats:
        """Pairs with another number in line between them, as in a row or a column of cards.

        In a column, only 0s and 8s can be taken for the two ends of one card.
        """
        size = self.size[..., 0]
        across, along = self._offset.real, self._offset.imag
        alike = self._sure_corner & (self._mismatch < 9)

        def beyond_the_next(ahead: Floats, in_line: Floats) -> Floats:
            following = np.where(alike & in_line & (ahead > size * 0.7), ahead, np.inf)
            return np.asarray(following.min(axis=1, keepdims=True) < ahead - size * 0.7)

        in_column = beyond_the_next(along, np.abs(across) < 1.2 * size) & self._either_way
        level = np.abs(along) < 0.7 * size
        in_row = beyond_the_next(across, level) | beyond_the_next(-across, level)
        return np.asarray((in_column & in_column.T) | (in_row & in_row.T & level))

    def fit(self, to_centre: Floats, tolerance: _Tolerance) -> Floats:
        """Log odds that each pair is on one card, whose corners are this far from its centre."""
        expected = (self._steps * to_centre) @ np.array([1, 1j])
        error = np.log((self._offset + 1e-6) / (expected + 1e-6))
        # Two digits sit further in from the edge than one.
        length = tolerance.length**2 + (0.4 * self.size[..., 0] / (np.abs(expected) + 1)) ** 2
        bearing = (
            _BEARING**2 + self._steps.all(axis=2) * tolerance.shape**2 + 0.05 * self._perspective
        )
        bearing += self._zero_variance / 4
        stretch = error.real**2 / length
        if tolerance is _GUESSED:
            # Tiny numbers lie much further apart than guessed, but still on the card's diagonal.
            diagonal = self._steps.all(axis=2) & (error.real > 0)
            stretch = np.where(diagonal, np.minimum(stretch, 1 + stretch / 3), stretch)
        misfit = stretch + error.imag**2 / bearing + self._mismatch
        return np.where(self._steps.any(axis=2), tolerance.odds - misfit / 2, _NEVER)

    def measured_to_centre(self, groups: Sequence[list[int]], unit: Floats) -> Floats | None:
        """(2,): median distance, in `unit`s, from a joined number to the centre."""
        joined = [(a, b, card) for card, group in enumerate(groups) for a in group for b in group]
        first, second, cards = np.array(joined).T
        offset = self._offset[first, second] / unit[first, second, 0]
        steps = self._steps[first, second]
        apart = steps != 0
        if not apart.any(axis=0).all() or max(len(set(cards[on])) for on in apart.T) < 2:
            return None
        axes = zip((offset.real, offset.imag), steps.T, apart.T, strict=True)
        return np.array([np.median(lengths[on] / step[on]) for lengths, step, on in axes])


def _grouped(options: Sequence[Placement], links: Floats) -> list[list[int]]:
    """Merge along the strongest links first. A sighting keeps the option it is first merged in."""
    groups: dict[NumberSighting, list[int]] = {}
    pairs = np.argwhere(np.triu(links > -2 * _SUPPORT, 1))
    for a, b in pairs[np.argsort(-links[pairs[:, 0], pairs[:, 1]])].tolist():
        first, second = groups.get(options[a].sighting, [a]), groups.get(options[b].sighting, [b])
        apart = first is not second and options[a].sighting is not options[b].sighting
        if apart and a in first and b in second:
            across = links[first][:, second]
            supporters = min(across.size - 1, 2) if 1 in across.shape else 0
            if across.mean() + _SUPPORT * supporters > 0:
                merged = first + second
                groups.update((options[index].sighting, merged) for index in merged)
    for index, option in enumerate(options):
        groups.setdefault(option.sighting, [index])
    return [list(group) for group in dict.fromkeys(tuple(group) for group in groups.values())]


def _with_misread_corners(
    options: Sequence[Placement], groups: list[list[int]], fit: Floats
) -> list[list[int]]:
    """Numbers of its colour just at a whole card's free corners are its own, however they read."""
    in_corners = [g for g in groups if all(options[i].position != Position.CENTRE for i in g)]
    colours = [np.mean([options[i].view.colours for i in group], axis=0) for group in in_corners]
    for card, colour in zip(in_corners, colours, strict=True):
        if len(card) not in (2, 3) or shows_one_end([options[index] for index in card]):
            continue
        exact = fit[card].mean(axis=0) > _EXACT
        for other, its_colour in zip(in_corners, colours, strict=True):
            if other and all(exact[index] for index in other) and colour @ its_colour > 0.5:
                exact &= fit[other].min(axis=0) > _NEVER
                card += other
                other.clear()
    return [group for group in groups if group]


def _with_half_covered_ends(
    options: Sequence[Placement], groups: list[list[int]], fit: Floats
) -> list[list[int]]:
    """A fan shows both ends of each card, and cuts the number at the inner one into another."""
    lone = {options[group[0]].sighting for group in groups if len(group) == 1}
    free = np.array([o.sighting in lone and o.sighting.confidence > 0.4 for o in options])
    free &= [option.view is option.sighting.views[0] for option in options]
    colours = np.array([option.view.colours for option in options])
    likelihood = np.log([option.likelihood for option in options]) * 0.7
    links = fit + np.log(colours @ colours.T + _TWO_COLOURS) * 2 + likelihood + likelihood[:, None]
    links = np.where(free & free[:, None], links - _ONE_END_MISREAD, _NEVER)
    pairs = [group for group in _grouped(options, links) if len(group) > 1]
    paired = {options[index].sighting for pair in pairs for index in pair}
    return [group for group in groups if options[group[0]].sighting not in paired] + pairs
