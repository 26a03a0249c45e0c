"""Meeting a deck, and what its lessons do to later photos."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.drawing import AMULETS, IN_ORDER, LAMP, PAINTS, draw, in_rows
from vision import (
    Lesson,
    Photo,
    PhotoError,
    check_colours,
    learn_deck,
    lessons_from,
    read_cards,
    read_deck,
    read_photo,
)
from vision.lessons import Deck
from vision.looks import Look
from vision.reader import PhotoRead

TRUE = [(colour, value, AMULETS[value]) for colour, value in IN_ORDER]
LATER = [(list(PAINTS)[i * 5 % 6], i * 7 % 16) for i in range(12)]
INDIGO = {"violet": (175, 65, 60)}


def taught(lessons):
    return [(lesson.colour, lesson.value, lesson.amulets) for lesson in lessons]


def read(photo, lessons=()):
    return Counter((card.colour, card.value) for card in read_cards(photo, lessons))


@pytest.fixture(scope="module")
def lessons():
    return learn_deck(in_rows())


def swapped(first, second):
    cards = list(IN_ORDER)
    cards[first], cards[second] = cards[second], cards[first]
    return cards


def with_card(place, card):
    return [*IN_ORDER[:place], card, *IN_ORDER[place + 1 :]]


def test_it_learns_colours_amulets_and_where_they_sit(lessons):
    assert taught(lessons) == TRUE
    deck = Deck(lessons)
    assert (len(deck.positions), len(deck.suits)) == (2, 6)
    size = np.median([card.size for card in read_cards(in_rows())])
    assert deck.to_centre * size == pytest.approx((54, 112), rel=0.1)
    assert deck.reaches[1] < deck.reaches[5] <= 3.5


@pytest.mark.parametrize(
    "turned",
    [np.rot90, lambda p: p[::-1, ::-1], lambda p: p[:, ::-1], lambda p: p * LAMP * 0.5],
    ids=["sideways", "upside down", "mirrored", "dim lamp"],
)
def test_the_photo_may_be_taken_any_way(turned):
    pixels = np.ascontiguousarray(turned(in_rows().pixels), np.uint8)
    assert taught(learn_deck(Photo(pixels))) == TRUE


@pytest.mark.parametrize(
    ("cards", "across", "words"),
    [
        (swapped(3, 4), 4, "The 4 lies where the 3 belongs"),
        (swapped(6, 9), 4, "The 9 lies where the 6 belongs"),
        (with_card(7, ("blue", 2)), 4, "The 2 lies where the 7 belongs"),
        (with_card(5, None), 4, "No card was found where the 5 belongs"),
        (IN_ORDER[:12], 4, "but I see 12"),
        ([*IN_ORDER, ("red", 2)], 4, "but I see 17"),
        (IN_ORDER, 6, "not in order in four rows of four"),
        ([IN_ORDER[i * 7 % 16] for i in range(16)], 4, "Lay 0 to 3 in the top row"),
        ([(c.replace("green", "red"), v) for c, v in IN_ORDER], 4, "No green card"),
    ],
    ids=["swap", "6 and 9", "twice", "gap", "few", "many", "rows", "shuffled", "five colours"],
)
def test_a_wrong_layout_is_named_and_not_learnt(cards, across, words):
    with pytest.raises(PhotoError, match=words):
        learn_deck(in_rows(cards, across))


@pytest.mark.parametrize(
    ("spoilt", "words"),
    [
        (lambda p: cv2.GaussianBlur(p, (0, 0), 7), "too blurred"),
        (lambda p: p // 14, "too dark"),
        (lambda p: cv2.merge([cv2.cvtColor(p, cv2.COLOR_BGR2GRAY)] * 3), "no colour"),
        (lambda p: cv2.resize(p, None, None, 0.5, 0.5, cv2.INTER_AREA), "too small"),
        (lambda p: np.full_like(p, 170), "cannot be made out"),
    ],
    ids=["blurred", "dark", "grey", "small", "bare"],
)
def test_a_poor_photo_is_named_and_not_learnt(spoilt, words):
    with pytest.raises(PhotoError, match=words):
        learn_deck(Photo(spoilt(in_rows().pixels)))


def test_a_missing_colour_cannot_be_made_up():
    cards = read_deck(in_rows([(c.replace("green", "red"), v) for c, v in IN_ORDER])).cards
    cards[5] = replace(cards[5], colour="green")
    with pytest.raises(PhotoError, match="red and green cards look the same"):
        check_colours(lessons_from(cards))


@pytest.mark.parametrize("light", [(1, 1, 1), LAMP, (0.6, 0.5, 0.45)], ids=str)
def test_an_odd_colour_is_learnt_for_any_light(light):
    cards = read_deck(in_rows(paints=INDIGO)).cards
    corrected = [replace(card, colour=IN_ORDER[card.value][0]) for card in cards]
    few = [("violet", 3), ("red", 8), ("violet", 12), ("white", 4)]
    later = in_rows(few, paints=INDIGO, light=light)
    assert read(later, lessons_from(corrected)) == Counter(few)


def test_a_number_that_was_taken_sideways_is_learnt_upright(lessons, monkeypatch):
    def sideways(read, photo, deck):
        original(read, photo, deck)
        (six,) = (one for one in read.candidates if one.card.value == 6)
        views = [replace(p.view, pose=p.view.pose.turned(np.pi / 2)) for p in six.group]
        read.candidates[read.candidates.index(six)] = replace(
            six,
            group=[replace(p, view=view) for p, view in zip(six.group, views, strict=True)],
            card=replace(six.card, value=8, confidence=0.4, amulets=0, look=lessons[0].look),
        )

    original = PhotoRead.__init__
    monkeypatch.setattr(PhotoRead, "__init__", sideways)
    learnt = learn_deck(in_rows())[6]
    assert learnt.amulets == AMULETS[6]
    assert Look.of(learnt.look).shape @ Look.of(lessons[6].look).shape > 0.97


def test_an_odd_digit_is_learnt():
    odd, few = {7: "odd 7"}, [("red", 7), ("red", 1), ("green", 7), ("blue", 4)]
    later = draw(
        [(c, odd.get(v, str(v)), 130 + 230 * i, 360, 4) for i, (c, v) in enumerate(few)], 4
    )
    assert read(later) != Counter(few)
    assert read(later, learn_deck(in_rows(texts=odd))) == Counter(few)


def test_a_few_wrong_lessons_do_no_harm(lessons):
    seen = read_cards(in_rows(LATER, light=LAMP))
    wrong = [replace(seen[0], colour="green", value=3), replace(seen[1], colour="red"), *seen[2:]]
    assert read(in_rows(LATER), [*lessons, *lessons_from(wrong)]) == Counter(LATER)


def test_photos_with_two_colours_swapped_do_not_outvote_the_deck(lessons):
    other = {"blue": "violet", "violet": "blue"}
    seen = lessons_from(read_cards(in_rows(LATER)))
    wrong = [
        replace(x, colour=other.get(x.colour, x.colour), photo=n) for n in (1, 2) for x in seen
    ]
    assert read(in_rows(LATER), [*lessons, *wrong]) == Counter(LATER)


def test_a_bonus_card_is_not_learnt_as_a_number():
    with pytest.raises(PhotoError, match="No card was found where the 10 belongs"):
        learn_deck(in_rows(texts={10: "+10"}))


def test_another_decks_lessons_change_no_read(lessons, pile, pile_cards):
    assert read(pile, lessons) == pile_cards


def test_a_wrong_amulet_table_changes_neither_values_nor_counts():
    wrong = [Lesson(value=value, amulets=(n + 2) % 6) for value, n in enumerate(AMULETS)]
    cards = read_photo(in_rows(LATER), wrong).cards
    assert sorted((c.colour, c.value, c.amulets) for c in cards) == sorted(
        (colour, value, AMULETS[value]) for colour, value in LATER
    )


@pytest.mark.parametrize(
    "wrong",
    [{"value": 16}, {"amulets": 6}, {"look": b"short"}, {"tint": (1, 2)}, {"tint": [np.nan] * 3}],
    ids=str,
)
def test_a_lesson_is_of_a_real_card(wrong):
    with pytest.raises(ValueError, match="is not"):
        Lesson(**{"tint": np.zeros(3), "colour": "red"} | wrong)
