"""Joining on made-up sightings, so that each mistake of the networks can be staged."""

import numpy as np
import pytest

from vision.joining import join
from vision.networks.outputs import Position
from vision.networks.poses import Pose
from vision.sightings import NumberSighting, NumberView
from vision.values import pooled_values

LEFT, RIGHT = Position.TOP_LEFT, Position.TOP_RIGHT
SIZE, ACROSS, ALONG = 30, 120, 220  # a number's height, and from one corner number to the next


def seen(value, x, y, degrees, position):
    def view(turn, share):
        pose = Pose(x, y, SIZE, np.radians(degrees + turn))
        to_centre = np.array([ACROSS, ALONG]) / SIZE / 2
        return NumberView(
            pose, np.eye(17)[value] * share, np.eye(6)[3], np.eye(5)[position], to_centre
        )

    return NumberSighting((view(0, 0.999), view(180, 0.001)), presence=1.0, finder_score=0.9)


def card(value, x, y):
    return [seen(value, x, y, 0, LEFT), seen(value, x + ACROSS, y + ALONG, 180, LEFT)]


def sizes(*sightings):
    """How many numbers each card has, with two plain cards beside them to show the deck."""
    groups = join([*card(3, 100, 100), *card(7, 400, 100), *sightings], 1920)
    return sorted(len(group) for group in groups if group[0].sighting in sightings)


@pytest.mark.parametrize(
    ("first", "second"),
    [((0, LEFT), (90, RIGHT)), ((-90, RIGHT), (90, RIGHT)), ((0, LEFT), (215, LEFT))],
    ids=["one sideways", "both sideways", "one askew"],
)
def test_a_round_zero_seen_at_the_wrong_angle_is_still_one_card(first, second):
    assert sizes(seen(0, 700, 100, *first), seen(0, 700 + ACROSS, 100 + ALONG, *second)) == [2]


def test_only_a_zero_may_be_taken_sideways():
    assert sizes(seen(5, 700, 100, 0, LEFT), seen(5, 820, 320, 90, RIGHT)) == [1, 1]


@pytest.mark.parametrize(
    "step", [(190, 0), (0, 290), (0, 60), (ACROSS, 0), (ACROSS, ALONG)], ids=str
)
def test_zeros_in_the_same_corner_of_two_cards_stay_two(step):
    other = seen(0, 700 + step[0], 100 + step[1], 0, LEFT)
    assert sizes(seen(0, 700, 100, 0, LEFT), other) == [1, 1]


def four_cornered(value, x, y):
    return [
        *card(value, x, y),
        seen(value, x + ACROSS, y, 0, RIGHT),
        seen(value, x, y + ALONG, 180, RIGHT),
    ]


def test_two_zeros_a_cards_length_apart_in_a_column_stay_two():
    tops = [
        seen(value, x, 100 + index * ALONG / 3, 0, position)
        for index, value in enumerate([0, 4, 12])
        for x, position in ((700, LEFT), (700 + ACROSS, RIGHT))
    ]
    # In a column, a zero has an edge above and below, so it can be taken for upside down.
    tops += four_cornered(0, 700, 100)[1::2]
    groups = join([*four_cornered(3, 100, 100), *four_cornered(7, 400, 100), *tops], 1920)
    assert sorted(map(len, groups)) == [2, 2, 2, 2, 4, 4]


def test_a_zero_seen_upside_down_at_one_end_is_still_one_card():
    ends = [seen(0, 700, 100, 0, LEFT), seen(0, 700, 100 + ALONG, 0, LEFT)]
    groups = join([*four_cornered(3, 100, 100), *four_cornered(7, 400, 100), *ends], 1920)
    assert sorted(map(len, groups)) == [2, 4, 4]


@pytest.mark.parametrize("ends", [(15, 5), (0, 0)], ids=str)
def test_two_cards_a_cards_width_apart_in_a_row_stay_two(ends):
    row = [
        number
        for x, value, top in ((700, ends[0], LEFT), (760, 9, RIGHT), (700 + ACROSS, ends[1], RIGHT))
        for number in (seen(value, x, 100, 0, top), seen(value, x, 100 + ALONG, 180, 1 - top))
    ]
    groups = join([*four_cornered(3, 100, 100), *four_cornered(7, 400, 100), *row], 1920)
    assert sorted(map(len, groups)) == [2, 2, 2, 4, 4]


def test_tiny_numbers_far_apart_on_one_card_are_joined():
    ends = [seen(4, 100, 100, 0, LEFT), seen(4, 100 + 3 * ACROSS, 100 + 3 * ALONG, 180, LEFT)]
    assert [len(group) for group in join(ends, 900)] == [2]


def test_a_card_whose_corners_read_differently_is_one_card():
    corners = four_cornered(9, 700, 100)[:2] + four_cornered(2, 700, 100)[2:]
    groups = join([*four_cornered(3, 100, 100), *four_cornered(7, 400, 100), *corners], 1920)
    assert sorted(map(len, groups)) == [4, 4, 4]


def test_a_number_cut_at_the_inner_end_of_a_fan_stays_with_its_card():
    outer = [seen(value, 700 + 70 * i, 100, 0, LEFT) for i, value in enumerate((8, 12))]
    inner = [seen(value, 705 + 33 * i, 100 + ALONG, 180, RIGHT) for i, value in enumerate((3, 12))]
    groups = join([*card(3, 100, 100), *card(7, 400, 100), *outer, *inner], 1920)
    values = pooled_values(groups, np.ones(len(groups))).argmax(axis=1)
    assert sorted(values) == [3, 7, 8, 12]
