"""Groups cards into piles by where they lie and which way they face."""

import numpy as np

from vision.arrays import Floats, Indices
from vision.outlines import Outlines

# In card heights of bare table. Between the last two, the photo's other gaps decide.
_TOUCHING, _NEAR, _FAR = 0.42, 0.8, 1.5
_NO_GAP = 2.7  # stands for the gap to a next pile, in a photo that may have only one
_WIDE = 2.0  # what any wider gap than that counts as
_OTHER_SEAT = 2.0  # how much wider a gap counts between cards that face different seats
_LARGEST = 35  # cards that one player may have won
# In radians: the widest view past the other piles, from one that is surely at no seat, and from
# one that may be at none.
_SURROUNDED, _BETWEEN = 2.7, 3.35
MOST_LAID = 3  # cards that a player lays in a round


def piles(cards: Outlines, players: int | None = None) -> Indices:
    """Each card's pile. They count from 0, clockwise from the bottom of the photo."""
    if not len(cards.centres):
        return np.empty(0, np.intp)
    gaps = gaps_between(cards)
    gaps *= np.where(_face_other_seats(cards, _linked(gaps < _TOUCHING)), _OTHER_SEAT, 1)
    steps = _steps(gaps)
    pile = _linked(gaps < _parting(steps))
    if players and (pile.max() > 0 or len(pile) > _LARGEST):
        pile = _for_players(cards, gaps, steps, pile, players)
    return clockwise(pile, cards.centres)


def in_middle(cards: Outlines, pile: Indices, widest: float = _BETWEEN) -> int | None:
    """The pile that others lie around, or between which it lies if a seat is empty."""
    if len(pile) == 0 or pile.max() < 2:
        return None
    middles, views = _middles(pile, cards.centres), []
    for index, middle in enumerate(middles):
        bearings = np.sort(np.angle(np.delete(middles, index) - middle))
        views.append(np.diff(bearings, append=bearings[0] + 2 * np.pi).max())
    return int(np.argmin(views)) if min(views) < widest else None


def _for_players(
    cards: Outlines, gaps: Floats, steps: Floats, found: Indices, players: int
) -> Indices:
    """The nearest parting that gives each player a pile of some size, if there is one."""

    def seats(pile: Indices) -> int:
        sizes = np.bincount(pile)
        is_seat = np.arange(len(sizes)) != in_middle(cards, pile, _SURROUNDED)
        return int((is_seat & (sizes >= np.median(sizes[pile]) / 4)).sum())

    missing = players - seats(found)
    partings = (steps[:-1] + steps[1:]) / 2
    if found.max() + (in_middle(cards, found, _SURROUNDED) is None) < players:
        partings = partings[(partings < _parting(steps)) & (steps[1:] > _TOUCHING)][::-1]
    else:
        partings = partings[(partings > _parting(steps)) & (steps[:-1] < _FAR)]
    tried = (_linked(gaps < parting) for parting in partings[: 2 * abs(missing)])
    return next((pile for pile in tried if seats(pile) == players), found)


def gaps_between(cards: Outlines) -> Floats:
    """(n, n): the bare table between each two cards, in card heights."""
    gaps = cards.outside(cards.corners()).min(axis=1)
    heights = cards.halves[:, 1]
    return np.asarray(np.minimum(gaps, gaps.T) / (heights + heights[:, None]))


def _linked(links: Floats) -> Indices:
    """A number from 0 for each set of cards that (n, n) links connect."""
    sets = np.arange(len(links))
    for a, b in np.argwhere(np.triu(links, 1)).tolist():
        if sets[a] != sets[b]:
            sets[sets == sets[b]] = sets[a]
    return np.unique(sets, return_inverse=True)[1]


def _face_other_seats(cards: Outlines, heaps: Indices) -> Floats:
    """(n, n): whether two cards are in tidy heaps that lie at an angle to each other."""
    counts = np.bincount(heaps)
    # Twice the angle, since a card looks the same from both ends.
    axes = np.array([(cards.turns[heaps == heap] ** 2).mean() for heap in range(len(counts))])
    # In a round all lay as many cards. Elsewhere, a card or two may just be lying askew.
    is_round = counts.max() == counts.min() <= MOST_LAID and len(counts) <= 5
    tidy = (np.abs(axes) > 0.6) & ((counts >= MOST_LAID) | is_round)
    differ = (np.abs(np.angle(axes * axes[:, None].conj())) > 1) & tidy & tidy[:, None]
    return np.asarray(differ[heaps][:, heaps])


def _steps(gaps: Floats) -> Floats:
    """The gaps that must be crossed to reach every card, and one beyond, from small to large."""
    crossed, to_reached = [0.0], gaps[0].copy()
    unreached = np.arange(len(gaps)) > 0
    while unreached.any():
        nearest = np.where(unreached, to_reached, np.inf).argmin()
        crossed.append(float(to_reached[nearest]))
        to_reached, unreached[nearest] = np.minimum(to_reached, gaps[nearest]), False
    return np.sort([*crossed, max(_NO_GAP, *crossed)])


def _parting(steps: Floats) -> float:
    """The gap that parts two piles: in the widest of the steps."""
    below, above = steps[:-1], steps[1:]
    # One player far away must not make two who sit side by side look like one.
    widths = np.where(above > _NO_GAP, _WIDE, above) - below
    widest = np.where((above > _NEAR) & (below < _FAR), widths, -1).argmax()
    return float((below[widest] + above[widest]) / 2)


def _middles(pile: Indices, centres: Floats) -> Floats:
    return np.array([centres[pile == index].mean() for index in range(pile.max() + 1)])


def clockwise(pile: Indices, centres: Floats) -> Indices:
    middles = _middles(pile, centres)
    # The piles' own middle, so that one large pile does not pull it out of the ring.
    bearings = np.angle((middles - middles.mean()) / 1j)  # 0 is straight down
    order = np.argsort((bearings - bearings[np.abs(bearings).argmin()]) % (2 * np.pi))
    return np.argsort(order)[pile]
