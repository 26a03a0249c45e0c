"""Groups a round's cards by player, given that all who lay put down as many."""

from functools import cache
from itertools import combinations

import numpy as np

from vision.arrays import Floats, Indices
from vision.outlines import Outlines
from vision.piles import MOST_LAID, clockwise, gaps_between

_MOST_PLAYERS = 5
_MOST_CANDIDATES = 18
_EVEN_GAP = 0.8  # in card heights: as likely within one player's cards as between two players'
_UNEQUAL = 4.0  # log odds against a round in which some lay more than others

Lays = tuple[tuple[int, ...], ...]


def equal_lays(lying: Outlines, shares: Floats, found: Indices) -> Indices:
    """Each candidate's pile, clockwise from the bottom of the photo, or -1 if it is no card.

    `shares` are the probabilities of being a card, and `found` the piles going by the gaps alone.
    Those stand unless a legal round fits nearly as well, since a table can also lay wrongly.
    """
    if not 0 < len(found) <= _MOST_CANDIDATES:
        return found
    # Twice the angle, since a card looks the same from both ends.
    askew = 1 - ((lying.turns[:, None] / lying.turns) ** 2).real
    close = (_EVEN_GAP - gaps_between(lying)) * 6 - 2 * askew
    # A false card mostly lies on a true one, so that says little for it.
    links = np.minimum(close, close * np.minimum(shares[:, None], shares)).tolist()
    shares = np.clip(shares, 1e-3, 1 - 1e-4)
    # A likely miss is only ever taken to fill a lay.
    odds = np.minimum(np.log(shares / (1 - shares)), np.where(found < 0, -0.3, np.inf)).tolist()

    def merit(lay: tuple[int, ...]) -> float:
        """Log odds that these are cards, and that the closest links among them are one player's."""
        reached, left, total = [lay[0]], [*lay[1:]], sum(odds[index] for index in lay)
        while left:
            link, nearest = max((links[a][b], b) for a in reached for b in left)
            left.remove(nearest)
            reached.append(nearest)
            total += link
        return float(total)

    own = [tuple(np.flatnonzero(found == pile).tolist()) for pile in range(found.max() + 1)]
    as_found = sum(map(merit, own)) - _UNEQUAL
    near = [{b for b, link in enumerate(row) if link > -6} for row in links]

    @cache
    def best(left: tuple[int, ...], size: int, players: int) -> tuple[float, Lays]:
        if len(left) < size or not players:
            return 0, ()
        first, *rest = left
        options = [best(tuple(rest), size, players)] if odds[first] < 2 * _UNEQUAL else []
        reach = near[first].union(*(near[index] for index in near[first]))
        for others in combinations([index for index in rest if index in reach], size - 1):
            if (gain := merit((first, *others))) > -_UNEQUAL:
                total, lays = best(tuple(i for i in rest if i not in others), size, players - 1)
                options.append((total + gain, ((first, *others), *lays)))
        return max(options, default=(-np.inf, ()))

    everyone = tuple(range(len(found)))
    total, lays = max(best(everyone, size, _MOST_PLAYERS) for size in range(1, MOST_LAID + 1))
    if not lays or total < as_found:
        return found
    piles = np.full(len(found), -1)
    for number, lay in enumerate(lays):
        piles[[*lay]] = number
    piles[piles >= 0] = clockwise(piles[piles >= 0], lying.centres[piles >= 0])
    return piles
