"""Piles from made-up outlines of cards 1 high, so that each way of laying them can be staged."""

import numpy as np
import pytest

from vision.outlines import Outlines
from vision.piles import in_middle, piles


def row(count, x, y, degrees=0, step=0.7):
    turn = np.exp(1j * np.radians(degrees))
    return [(complex(x, y) + (i - (count - 1) / 2) * step * turn, turn) for i in range(count)]


def fan(count, x, y):
    turns = np.exp(1j * np.linspace(-0.7, 0.7, count))
    return [(complex(x, y) - 0.7j * turn, turn) for turn in turns]


def lying(*heaps):
    centres, turns = np.array([card for heap in heaps for card in heap]).T
    return Outlines(centres, turns, np.tile([0.32, 0.5], (len(turns), 1)))


def grouped(*heaps, players=None):
    """The piles that each heap's cards were put in."""
    found = iter(piles(lying(*heaps), players).tolist())
    return [{next(found) for _ in heap} for heap in heaps]


@pytest.mark.parametrize(
    "heaps",
    [
        [row(1, 0, 0)],
        [row(6, 0, y) for y in (0, 1.3, 2.6)],
        [[(complex(x, y / 4), 1) for y in range(4)] for x in (0, 1.3, 2.6, 3.9)],
        [fan(7, 0, 0), fan(7, 3.1, 0)],
        [row(5, 0, 0), row(1, 0, 1.6, 70)],
    ],
    ids=["one card", "grid", "columns well apart", "two fans", "a card askew"],
)
def test_one_players_cards_are_one_pile(heaps):
    assert grouped(*heaps) == [{0}] * len(heaps)


def test_piles_count_clockwise_from_the_bottom():
    top, right, bottom, left = row(6, 0, -4), row(6, 5, 0, 90), row(12, 0, 4), row(3, -5, 0, 90)
    assert grouped(top, right, bottom, left) == [{2}, {3}, {0}, {1}]


def test_two_players_on_one_side_of_the_table_are_two_piles():
    assert grouped(row(5, 0, 3), row(5, -5.2, 3), row(5, -1, -2)) == [{0}, {1}, {2}]


def test_the_number_of_players_parts_two_who_sit_close():
    heaps = row(8, 0, 3), row(8, -6.1, 3), row(8, -1, -2)
    assert grouped(*heaps, players=2) == [{0}, {0}, {1}]
    assert grouped(*heaps, players=3) == [{0}, {1}, {2}]


def test_the_number_of_players_joins_one_players_two_heaps():
    heaps = row(5, 2.4, 4), row(5, -2.4, 4), row(9, -7, -1, 90), row(9, 7, -1, 90)
    assert grouped(*heaps, players=3) == [{0}, {0}, {1}, {2}]


def test_the_number_of_players_does_not_part_a_photo_of_one_pile():
    assert grouped(row(6, 0, 0), row(6, 0, 1.5), row(6, 0, 3), players=3) == [{0}] * 3


def test_discards_in_the_middle_are_no_seat():
    seats = row(6, 0, 4), row(6, -5, -2, 120), row(6, 5, -2, 240)
    cards = lying(row(4, 0, 0), *seats)
    found = piles(cards, 3)
    assert (found.max(), in_middle(cards, found)) == (3, found[0])
    cards = lying(row(4, 0, -2), *seats)  # between two, with the seat beyond it empty
    assert in_middle(cards, piles(cards, 4)) == piles(cards, 4)[0]
    cards = lying(row(6, 0, -7), *seats)
    assert in_middle(cards, piles(cards, 4)) is None


def test_close_piles_that_face_different_seats_stay_apart():
    assert grouped(row(5, 0, 3), row(5, -3, 0.8, 90), row(5, 3, 0.8, 90)) == [{0}, {1}, {2}]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("laid", [1, 2, 3])
def test_a_round_has_a_pile_for_each_player(players, laid):
    seats = [360 * seat / players for seat in range(players)]
    places = (1.4 + 0.4 * laid) * 1j * np.exp(1j * np.radians(seats))
    heaps = [row(laid, at.real, at.imag, seat) for at, seat in zip(places, seats, strict=True)]
    assert grouped(*heaps) == [{seat} for seat in range(players)]


def test_one_player_far_away_does_not_join_two_who_sit_side_by_side():
    assert grouped(row(5, 0, 3), row(5, -4.7, 3), row(5, -1, -4)) == [{0}, {1}, {2}]
