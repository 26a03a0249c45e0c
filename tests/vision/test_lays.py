import numpy as np

from vision.lays import equal_lays
from vision.outlines import Outlines
from vision.piles import piles


def grouped(centres, shares=None):
    """Upright cards 100 high, of which those with a share under a half are likely misses."""
    count = len(centres)
    lying = Outlines(np.array(centres), np.ones(count, complex), np.tile([32.0, 50.0], (count, 1)))
    shares = np.array(shares or [0.99] * count)
    found = np.full(count, -1)
    found[shares > 0.5] = piles(lying[shares > 0.5])
    pile = equal_lays(lying, shares, found)
    return sorted(np.flatnonzero(pile == number).tolist() for number in range(pile.max() + 1))


def test_neighbours_who_lay_close_together_are_parted():
    assert grouped([0, 70, 190, 260, 600j, 70 + 600j]) == [[0, 1], [2, 3], [4, 5]]


def test_a_likely_miss_fills_a_lay_but_makes_no_player():
    assert grouped([0, 70, 600j, 70 + 600j], [0.99, 0.99, 0.99, 0.3]) == [[0, 1], [2, 3]]
    assert grouped([0, 600j, 600], [0.99, 0.99, 0.45]) == [[0], [1]]


def test_a_doubtful_card_too_many_is_left_out():
    shares = [0.99, 0.99, 0.99, 0.99, 0.55]
    assert grouped([0, 70, 600j, 70 + 600j, 90 + 600j], shares) == [[0, 1], [2, 3]]


def test_a_lay_that_plainly_breaks_the_rule_stays_as_it_lies():
    assert grouped([0, 70, 600j, 70 + 600j, 140 + 600j]) == [[0, 1], [2, 3, 4]]


def test_won_cards_beside_the_draw_piles_are_not_dealt_into_lays():
    assert grouped([x + y for y in (0, 600j) for x in range(0, 240, 40)]) == [
        [*range(6)],
        [*range(6, 12)],
    ]
