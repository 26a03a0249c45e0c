"""A second tap in the same place does not answer the next question. Quick entry still flows."""

import pytest

from companion.games.gargon import Amulets
from companion.games.gargon.preferences import GargonPreferences

PLAYERS = ("Ann", "Ben", "Cleo")
QUICK = 0.12
NEW_QUESTIONS = {"3 amulets", "0 amulets", "Show red 0", "Choose Lavamon", "No pair"}
REFEREED = ["Start game", "Referee round", "Lay red", "That's all"]


@pytest.fixture(autouse=True)
def checked_amulets(store):
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))


@pytest.mark.parametrize(
    ("game", "way_in", "first", "beneath"),
    [
        ("Gargon", REFEREED, "Lay red", "Lay red"),
        ("Gargon", ["Score"], "0 cards", "0 cards"),
        ("Gargon", ["Score"], "3 cards", "3 amulets"),
        ("Gargon", ["Score", "3 cards"], "0 amulets", "0 cards"),
        ("Gargon", ["Score", "Cards"], "red 7", "red 7, won"),
        ("Gargon", [*REFEREED, "Lay red", "Lay red"], "Show red 0", "Show red 0"),
        (
            "Gargon",
            ["Start game", "Menu", "House rules"],
            "Zeros count as cards: on",
            "Zeros count…",
        ),
        ("Gargon", ["Start game"], "Next round", "Next round"),
        ("Gargon", ["Start game", "Result", "Score anyway"], "Rematch", "Tap the cards"),
        ("Gigamon", ["Start game"], "Pair of Lavamon", "Choose Lavamon"),
        ("Gigamon", ["Start game"], "No pair", "No pair"),
    ],
)
def test_a_second_tap_counts_only_after_a_look(phone, table, game, way_in, first, beneath):
    start, *rest = way_in
    (phone.score if start == "Score" else phone.start)(game, *PLAYERS)
    phone.tap(*(["Menu", "End play and score"] if "Result" in rest else []), *rest, first)
    answered = table.match.log(), list(phone.buttons)
    phone.tap(beneath, after=QUICK)
    assert "looked like a double tap" in phone.words()
    assert (table.match.log(), [name for name in phone.buttons if name != "Dismiss"]) == answered
    phone.tap(beneath, after=0.8 if {first, beneath} & NEW_QUESTIONS else 0.3)
    assert (table.match.log(), list(phone.buttons)) != answered


@pytest.mark.parametrize(
    ("way_in", "beneath"),
    [
        (["How to play…", *["Next picture"] * 6, "Done"], "No pair"),
        (
            [
                "Menu",
                "Finish now",
                "See the result",
                *["0 Elemons"] * 3,
                "Ann, Ben…",
                "Rate the game",
                *["Rate 8"] * 3,
            ],
            "Undo…",
        ),
    ],
)
def test_a_double_tap_that_closes_a_sheet_does_not_reach_the_page(phone, table, way_in, beneath):
    phone.start("Gigamon", *PLAYERS)
    phone.tap(*way_in)
    log = table.match.log()
    phone.tap(beneath, after=QUICK)
    assert table.match.log() == log and "Go ahead" not in phone.buttons
    phone.tap(beneath, *["Go ahead"] * (beneath == "Undo…"))
    assert table.match.log() != log


@pytest.mark.parametrize("after", [0.4, 0.8])
@pytest.mark.parametrize(
    ("game", "way_in", "first", "beneath"),
    [
        ("Gigamon", ["Start game"], "Pair of Lavamon", "Choose Lavamon"),
        ("Gigamon", ["Start game"], "Pair of Heliomon", "Choose Furrymon"),
        ("Gigamon", ["Start game", "Pair of Lavamon"], "Skip the effect", "Pair of Zapmon"),
        ("Gigamon", ["Start game", "Pair of Lavamon"], "Choose Aquamon", "Pair of Aquamon"),
        ("Gigamon", ["Start game"], "Pair of Leafmon", "Pair of Leafmon"),
        ("Gigamon", ["Start game"], "No pair", "No pair"),
        ("Gigamon", ["Score", "See the result"], "4 Elemons", "4 Elemons"),
        ("Gargon", ["Score"], "3 cards", "3 amulets"),
        ("Gargon", ["Score", "3 cards"], "0 amulets", "0 cards"),
    ],
)
def test_a_key_under_the_finger_is_not_the_same_answer_again(
    phone, table, game, way_in, first, beneath, after
):
    (phone.score if way_in[0] == "Score" else phone.start)(game, *PLAYERS)
    phone.tap(*way_in[1:], first)
    log = table.match.log()
    phone.tap(beneath, after=after)
    assert table.match.log() == log and "looked like a double tap" in phone.words()


def test_a_second_enter_does_not_answer_the_next_question(phone, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("3 cards", at=None)
    phone.tap("3 amulets", after=0.55, at=None)
    assert table.match.log() == [] and "looked like a double tap" in phone.words()


def test_a_slow_double_tap_does_not_count_the_next_players_cards_in(phone, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Cards", "red 1", "Player Ben…", "red 2", "Player Ann…", "Ann's cards are in")
    log = table.match.log()
    phone.tap("Ben's cards are in", after=0.5)
    assert table.match.log() == log and "looked like a double tap" in phone.words()


def quickly(phone, *names):
    """Each on the key beside the last."""
    for n, name in enumerate(names, 1):
        phone.tap(name, after=QUICK, at=(100 + 46 * n, 500))


def test_quick_taps_in_different_places_all_count(phone, table):
    phone.score("Gargon", *PLAYERS)
    quickly(phone, "3 cards", "9 amulets", "2 cards", "7 amulets", "0 cards", "1 card")
    assert table.match.log() == [
        *(
            "Ann, white: 3 cards, 9 amulets",
            "Ben, white: 2 cards, 7 amulets",
            "Cleo, white: no cards",
        )
    ]
    phone.tap("Cards")
    quickly(phone, "red 1", "red 9", "green 1", "green 2")
    assert len(table.match.state.cards(0)) == 4


def test_two_cards_of_a_colour_and_a_stepper_are_tapped_twice_on_purpose(phone, table):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Referee round")
    phone.tap("Lay red", after=0.5)
    phone.tap("Lay red", "That's all", after=QUICK)
    phone.tap("Round 1…")
    phone.tap("Left pile: one fewer")
    phone.tap(*["Left pile: one fewer"] * 2, after=QUICK)
    assert table.match.log()[1] == "Ann lays red and red"
    assert table.match.log()[-1] == "The left pile is corrected to 33"


def test_a_key_counts_soon_after_a_tap_somewhere_in_a_list(gigamon, table):
    gigamon.tap("Back", "Gigamon:…")
    gigamon.tap("No pair", after=0.5, at=(100, 600))
    assert len(table.match.entries) == 1


def test_a_finger_that_slips_is_still_in_the_same_place(phone, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("3 cards")
    phone.tap("4 amulets", after=0.5, at=(120, 515))
    assert table.match.log() == [] and "looked like a double tap" in phone.words()


def test_two_neighbours_that_were_both_in_sight_count_however_close_the_taps(playing, table):
    playing.tap("Ann's cards…", "red 9")
    playing.tap("green 9", after=QUICK, at=(100, 520))
    assert len(table.match.state.cards(0)) == 2


def test_a_key_pressed_twice_counts_once_and_typing_on_is_not_held_up(phone, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("3 cards", at=None)
    phone.tap("3 amulets", after=QUICK, at=None)
    phone.tap("7 amulets", after=0.3, at=None)
    assert table.match.log() == ["Ann, white: 3 cards, 7 amulets"]


@pytest.mark.parametrize("gap", [0.1, 0.25, 0.3, 0.4])
def test_drumming_on_a_key_counts_once_until_a_pause(gigamon, table, gap):
    gigamon.tap("Pair of Stonemon")
    gigamon.tap(*["Pair of Stonemon"] * 12, after=gap)
    assert table.match.log() == ["Ann finds two Stonemon"]
    gigamon.tap("Pair of Stonemon", after=0.5)
    assert table.match.state.pairs == (1, 1)


def test_drumming_on_a_face_seats_it_once(phone):
    phone.tap("New game of Gigamon", "New player: Fox")
    for _ in range(6):
        phone.tap("Fox", after=0.2)
        assert phone.session.view.seatings["gigamon"].names == ["Fox"]


def test_drumming_does_not_hold_up_a_tap_elsewhere(gigamon, table):
    gigamon.tap("Pair of Stonemon")
    gigamon.tap(*["Pair of Stonemon"] * 4, after=0.25)
    gigamon.tap("No pair", after=0.25, at=(300, 570))
    assert table.match.log() == ["Ann finds two Stonemon", "Ben misses"]


def test_a_key_that_is_tapped_steadily_goes_on_counting(phone, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("0 cards")
    phone.tap(*["0 cards"] * 3, after=0.2)
    phone.tap(*["0 cards"] * 6, after=0.5)
    assert len(table.match.log()) == 7


def test_one_hasty_tap_does_not_lock_out_the_steady_ones_after_it(phone, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("0 cards")
    phone.tap("0 cards", after=0.3)
    phone.tap(*["0 cards"] * 6, after=0.4)
    assert len(table.match.log()) == 7
