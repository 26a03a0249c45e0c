"""Which fan is which pile, and whose cards lie where."""

import random
from dataclasses import replace

import pytest

from companion.games import Match
from companion.games.gargon import RULES, Colour, Pile
from companion.games.gargon.camera import fans, seats
from companion.reader import FanInPhoto

LEFT, RIGHT = Pile
LETTERS = {colour[0]: colour for colour in Colour}
STRIPS = {LEFT: "wyggwvbrvygbrwbv", RIGHT: "rrbwygvbywgrvbgy"}


def strip(letters):
    return tuple(LETTERS[letter] for letter in letters)


def identified(*seen, strips=STRIPS):
    table = Match(RULES, "ABC").state
    if strips:
        table = replace(
            table, strips={p: strip(s) for p, s in strips.items()}, piles=dict.fromkeys(Pile, 16)
        )
    in_photo = [
        FanInPhoto(strip(one.strip("?!")), one[-1].isalpha(), one[-1] != "!") for one in seen
    ]
    found = fans.identify(table, in_photo).values()
    return {fan.pile: "".join(colour[0] for colour in fan.colours) for fan in found}


def test_at_first_the_nearer_fan_is_the_left_and_a_hand_of_cards_is_no_pile():
    left, right = "wygrvb" * 6, "rbvgyw" * 6
    assert identified("rgbrgbrgb", left, right, strips={}) == {LEFT: left, RIGHT: right}
    assert identified(f"{left}?", strips={}) == {}


def test_piles_are_known_by_their_colours_from_any_seat():
    assert identified("ygvbywgrvbgy", "brvygbrwbv") == {LEFT: "brvygbrwbv", RIGHT: "ygvbywgrvbgy"}


@pytest.mark.parametrize(
    ("seen", "left"),
    [
        ("ygwvbrvygbrwbv?", "yggwvbrvygbrwbv"),  # two green cards looked like one
        ("wvbrvwgbrwbv", "wvbrvygbrwbv"),  # a misread colour
        ("gwvbrvygbrwbv?", None),  # one green card on top, or two
        ("brvygbrwbv!", None),  # a hand lies on the top cards
        ("gggrrrbbbwww", None),  # someone's hand
    ],
)
def test_the_last_photo_settles_what_it_can_and_nothing_is_guessed(seen, left):
    assert identified(seen).get(LEFT) == left


@pytest.mark.parametrize("players", [3, 4, 5])
def test_untidy_lays_go_to_their_seats_or_are_asked_about(players):
    dice, asked = random.Random(players), 0
    places = seats.around((), players, 1, 0.3)
    for _ in range(200):
        laying = dice.sample(range(players), dice.randint(1, players))
        lays = [places[seat] + dice.gauss(0, 0.025) for seat in laying]
        found = seats.owners(lays, places, {})
        asked += found is None
        assert found in (None, tuple(laying))
    assert asked <= 4


def test_a_lay_between_two_seats_is_asked_about():
    assert seats.owners([0.12], (0, 0.25, 0.5, 0.75), {}) is None
    assert seats.owners([0.12, 0.5], (0, 0.25, 0.5, 0.75), {0: 1}) == (1, 2)


def test_the_fans_tell_where_another_phone_is():
    known = [seats.Viewpoint("host", (0, 0.25, 0.5, 0.75), {LEFT: 0, RIGHT: 0.5})]
    assert seats.expected(known, "guest", {LEFT: 0.25, RIGHT: 0.75}) == (
        (0.25, 0.5, 0.75, 0),
        "known",
    )
    assert seats.expected(known, "guest", {LEFT: 0.25, RIGHT: 0.5})[1] == "unknown"
    assert seats.expected(known, "guest", {})[1] == "unknown"
    assert seats.expected(known, "host", {}) == (known[0].seats, "assumed")
    assert seats.expected(known, "host", {LEFT: 0.25})[1] == "unknown"


def test_players_who_do_not_sit_in_the_apps_order_are_learnt():
    assert seats.learnt((0, 0.25, 0.5, 0.75), {0: 0, 2: 0.25}, in_order=False) == (
        0,
        0.5,
        0.25,
        0.75,
    )


def test_three_players_at_a_square_table_keep_their_order():
    places = seats.learnt((0, 1 / 3, 2 / 3), {0: 0, 1: 0.51}, in_order=True)
    assert seats.owners([0.5, 0.75], places, {}) == (1, 2)
