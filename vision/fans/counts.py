"""How many cards a stripe is. Those of one colour show a faint line, or only their width."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from vision.arrays import Floats
from vision.fans.lines import Line
from vision.fans.paths import SAMPLES
from vision.fans.stripes import Border

_TOP, _TOP_SPREAD = 0.645 * SAMPLES, 0.065 * SAMPLES  # a card's width
_SAME = 1 / 6  # the chance that the next card has the same colour
_LEAST = 0.03 * SAMPLES  # that shows of a card


@dataclass(frozen=True)
class Steps:
    """How far apart a fan's cards lie, in samples."""

    usual: float
    spread: float

    @classmethod
    def of(cls, widths: Floats) -> "Steps":
        # One in six is of two cards or more, so the middle one is a little too wide.
        single = widths[widths < 1.7 * np.percentile(widths, 40)]
        usual = float(single.mean())
        squares = np.square(single - usual).sum() + 4 * (0.25 * usual) ** 2
        return cls(usual, math.sqrt(squares / (len(single) + 4)))

    def density(self, width: float, cards: int, on_top: bool) -> float:
        if width < _LEAST * cards:
            return 1e-12
        mean, variance = cards * self.usual, cards * self.spread**2
        if on_top:
            mean, variance = mean - self.usual + _TOP, variance - self.spread**2 + _TOP_SPREAD**2
        # A Student's t, since now and then a card slips much further than the others.
        return float(0.39 * (1 + (width - mean) ** 2 / variance / 12) ** -6.5 / math.sqrt(variance))


def unseen_share(lines: list[list[Line]], widths: Floats, steps: Steps, border: Border) -> float:
    """The chance that an edge between cards of one colour does not show."""
    if border == "dark":
        return 0.005
    # One very clear line says that the others would show too.
    clear = [sum((odds > 10) + 2 * (odds > 5000) for _, odds in own) for own in lines]
    double = max(1.75 * steps.usual, steps.usual + 3.2 * steps.spread)
    lacking = sum(w > double and not n for w, n in zip(widths, clear, strict=True)) / 2
    prior = 0.05 if border else 0.25
    return float((lacking + prior) / (sum(clear) + lacking + 1.5))


def cards_in(
    width: float, lines: list[Line], steps: Steps, unseen: float, on_top: bool
) -> tuple[int, float]:
    """The likeliest number of cards in a stripe, and its probability."""
    weights: defaultdict[int, float] = defaultdict(float)
    for taken in range(len(lines) + 1):
        for chosen in combinations(lines, taken):
            ways = {0: math.prod(odds * _SAME * (1 - unseen) for _, odds in chosen)}
            for start, end in pairwise([0, *(place for place, _ in chosen), width]):
                further: defaultdict[int, float] = defaultdict(float)
                for cards in range(1, 5):
                    weight = steps.density(end - start, cards, on_top and not start)
                    weight *= (_SAME * unseen) ** (cards - 1)
                    for count, so_far in ways.items():
                        further[count + cards] += so_far * weight
                ways = further
            for count, weight in ways.items():
                weights[count] += weight
    best = max(weights, key=weights.__getitem__)
    return best, weights[best] / sum(weights.values())
