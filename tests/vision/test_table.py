"""A whole table in one photo: piles, amulets and bonus cards."""

import json
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.vision.drawing import IN_ORDER, in_rows
from vision import Photo, close_ups, open_photo, read_cards, read_photo
from vision.amulets import Counts

SCENES = Path(__file__).with_name("scenes")
LABELS = json.loads((SCENES / "labels.json").read_text())["photos"][1]["cards"]
DRAWN = sorted((card["pile"], card["colour"], card["value"]) for card in LABELS)


@pytest.fixture(scope="module")
def table():
    return open_photo(SCENES / "table.jpg")


def listed(cards):
    return sorted((card.pile, card.colour, card.value) for card in cards)


def given_counts(shares, rooms, values=None, reaches=None):
    return Counts(shares, np.array(rooms), reaches or {}).given(
        np.array(values or range(len(shares)))
    )


def test_every_card_has_its_pile_and_amulets_and_no_bonus_card_is_read(table):
    found = read_photo(table)
    assert (listed(found.cards), found.flaw) == (DRAWN, None)
    printed = {card["value"]: card["amulets"] for card in LABELS}
    counted = [card for card in found.cards if card.amulets is not None]
    assert [card.amulets for card in counted] == [printed[card.value] for card in counted]
    assert len(counted) >= 0.9 * len(LABELS)


def test_a_mirrored_table_is_named_and_read_in_seat_order(table):
    mirrored = Photo(cv2.flip(table.pixels, 1))
    found = read_photo(mirrored)
    assert (listed(found.cards), found.flaw) == (DRAWN, "mirrored")
    left = [card for card in found.cards if card.x < table.width / 3]
    assert {card.pile for card in left} == {3}
    (seven,) = (card for card in found.cards if (card.colour, card.value) == ("red", 7))
    (jpeg,) = close_ups(mirrored, [seven], mirrored=True)
    shown = read_photo(open_photo(jpeg))
    assert (7 in [card.value for card in shown.cards], shown.flaw) == (True, None)


@pytest.mark.parametrize("value", ["2", "13"])
def test_amulets_are_counted_whatever_the_value(draw, value):
    cards = [("blue", value, 165 + i % 3 * 315, 180 + i // 3 * 360, 0) for i in range(6)]
    read = read_cards(draw(cards, amulets=range(6)))
    assert [c.amulets for c in sorted(read, key=lambda c: (c.y > 360, c.x))] == [*range(6)]


def test_covered_amulets_are_not_counted(draw):
    cards = [("green", str(value), 480, 180 + 56 * i, 0) for i, value in enumerate([3, 12, 7, 4])]
    read = read_cards(draw(cards, amulets=[4, 0, 2, 3]))
    assert {card.value: card.amulets for card in read} == {3: None, 12: None, 7: None, 4: 3}


def test_a_covered_corner_has_no_say_and_two_that_differ_give_no_count():
    two, three, covered = np.eye(7)[[2, 3, 6]]
    cards = [np.array(rows) for rows in ([two, covered], [two, three], [covered])]
    assert given_counts(cards, np.full(3, np.inf)) == [2, None, None]


def test_amulets_just_above_the_next_card_count_only_if_more_would_show():
    one, two, three = np.eye(7)[[1, 2, 3], None]
    assert given_counts([one, one, two, two], [2.3, 3.0, 3.0, 3.3]) == [None, 1, None, 2]
    assert given_counts([one, two, three], [2.3, 2.3, 2.2]) == [1, 2, None]


def test_a_lesson_tells_how_much_room_the_amulets_need():
    one = np.eye(7)[[1], None][0]
    assert given_counts([one], [2.5]) == [None]
    assert given_counts([one], [2.5], reaches={2: 1.5}) == [1]


def test_a_count_that_other_cards_of_its_value_outvote_is_not_given():
    two, three = np.eye(7)[[2, 3], None]
    assert given_counts([two, three, three], [9] * 3, values=[7] * 3) == [None, 3, 3]


def test_a_deck_without_amulets_gets_none():
    none, one = np.eye(7)[[0, 1], None]
    assert given_counts([none] * 9 + [one], [9] * 10) == [0] * 9 + [None]


def test_a_known_amulet_table_settles_a_doubtful_value():
    four, either = np.eye(7)[[4], None][0], (np.eye(16)[[1]] + np.eye(16)[7]) / 2
    table = np.eye(6)[[0, 5, 5, 4, 4, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0, 0]]
    for value, counts in ((1, (4, 2)), (7, (5, 4))):
        table[[1, 7]] = np.eye(6)[[*counts]]
        assert Counts([four], np.array([9]), {}).on_values(either, table)[0, value] > 0.9


@pytest.mark.parametrize(("corners", "centre"), [(2, False), (0, True), (2, True)])
def test_bonus_cards_are_not_cards(draw, corners, centre):
    texts = [("red", "+10"), ("white", "+5"), ("blue", "10"), ("white", "5")]
    cards = [(*text, 130 + 230 * i, 360, 5) for i, text in enumerate(texts)]
    read = read_cards(draw(cards, corners, centre))
    assert sorted((card.colour, card.value) for card in read) == [("blue", 10), ("white", 5)]


def test_a_score_pad_is_not_cards():
    pixels = in_rows(IN_ORDER[:9], across=5).pixels
    pixels[370:650, 920:1130] = 245
    for line, number in enumerate(("12", "7", "3", "15", "8", "10")):
        at = 950 + line % 2 * 90, 430 + line // 2 * 80
        cv2.putText(pixels, number, at, cv2.FONT_HERSHEY_DUPLEX, 1.25, (60, 30, 30), 2, cv2.LINE_AA)
    found = read_photo(Photo(pixels))
    assert ({(c.colour, c.value) for c in found.cards}, found.unread) == (set(IN_ORDER[:9]), 0)
    assert len(found.cards) == 9


def test_a_card_whose_numbers_are_smeared_is_seen_but_not_read():
    photo = in_rows(IN_ORDER[1:9])
    for x, y in product((150 - 54, 150 + 54), (190 - 112, 190 + 112)):
        smudge = photo.pixels[y - 19 : y + 19, x - 17 : x + 17]
        smudge[:] = cv2.GaussianBlur(smudge, (0, 0), 7)
    found = read_photo(photo)
    assert ({card.value for card in found.cards}, found.unread) == (set(range(2, 9)), 1)


def test_a_slashed_ring_is_a_zero_only_among_cards_with_amulets(draw):
    cards = [("red", text, 130 + 230 * i, 360, 0) for i, text in enumerate(("2", "5", "7", ""))]
    for amulets, values in (((4, 3, 2), [0, 2, 5, 7]), ((), [2, 5, 7])):
        pixels = draw(cards, amulets=amulets).pixels
        for x, y in ((766, 248), (874, 472)):
            cv2.circle(pixels, (x, y), 12, (250, 250, 250), 3, cv2.LINE_AA)
            cv2.line(pixels, (x - 8, y + 8), (x + 8, y - 8), (250, 250, 250), 3, cv2.LINE_AA)
        assert sorted(card.value for card in read_cards(Photo(pixels))) == values


def test_one_corner_does_not_decide_a_lone_cards_amulets(pile):
    """The 4 and the 0 have five amulets at one corner each."""
    counts = {card.value: card.amulets for card in read_cards(pile)}
    assert (counts[4], counts[0]) == (3, 0)
