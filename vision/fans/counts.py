"""How many cards a stripe is. Those of one colour show a faint line, or only their width."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from vision.arrays import Floats, softmax
from vision.fans.lines import Line
from vision.fans.paths import SAMPLES

_TOP, _TOP_SPREAD = 0.645 * SAMPLES, 0.065 * SAMPLES  # a card's width
_SAME = 1 / 6  # the chance that the next card has the same colour
_SEEN = 5000  # the odds of a line that leaves no doubt
# Shares of the edges within a colour that do not show, and how usual each is.
_UNSEEN, _UNSEEN_PRIOR = np.array([0.01, 0.5, 0.95]), (0.92, 0.04, 0.04)
_LEAST = 0.025 * SAMPLES  # that shows of a card


@dataclass(frozen=True)
class Steps:
    """How far apart a fan's cards lie, in samples."""

    usual: float
    spread: float

    @classmethod
    def of(cls, stripes: Floats, lines: list[list[Line]]) -> "Steps":
        """From the widths of stripes below the top card, and the lines in them."""
        cuts = (
            [0, *(at for at, odds in own if odds > _SEEN), width]
            for width, own in zip(stripes, lines, strict=True)
        )
        widths = np.concatenate([*map(np.diff, cuts)])
        # Up to one in six is still of two cards or more.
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
        return float(0.39 * (1 + (width - mean) ** 2 / variance / 8) ** -4.5 / math.sqrt(variance))


def unseen_shares(own: Floats, others: Floats, lines: list[list[Line]]) -> Floats:
    """For stripes of this brightness, the chance that an edge within them does not show.

    It goes by how many lines the `others` have, and most by those that are as bright: a shadow
    hardly shows on a dark back, nor a cut edge on a pale one.
    """
    seen = np.array([sum((odds > 10) / 2 + (odds > _SEEN) / 2 for _, odds in one) for one in lines])
    alike = 0.25 + np.exp(-np.square(np.log(own[:, None] / others) / 0.3))
    logs = seen[:, None] * np.log(1 - _UNSEEN) - _SAME * (1 - _UNSEEN)
    return np.asarray(softmax(alike @ logs + np.log(_UNSEEN_PRIOR)) @ _UNSEEN)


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
