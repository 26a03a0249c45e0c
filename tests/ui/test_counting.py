"""A pile is counted when a player says so, and the result is one deliberate step."""

import pytest

from companion.games.gargon import Amulets
from companion.games.gargon.preferences import GargonPreferences
from tests.simulations.gargon import COLOURS

PLAYERS = ("Ann", "Ben", "Cleo")


@pytest.fixture(autouse=True)
def checked_amulets(store):
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))


@pytest.fixture
def scoring(phone):
    phone.score("Gargon", *PLAYERS)
    return phone


def asks(phone, name, colour):
    return f"{name}\nHow many {colour} cards?" in phone.words()


def test_a_card_won_under_the_referee_is_only_a_head_start(phone, table):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Referee round", "Pass and draw 1 left", "Lay white", "That's all")
    phone.tap("Pass and draw 1 left", "Show white 1", "Fight white", "Next round, tracking only")
    phone.tap("Menu", "End play and score", "Tally", "2 cards", "6 amulets")
    assert asks(phone, "Ben", "white")
    assert "also the one entered so far" in phone.words()
    phone.tap("3 cards", "13 amulets", *["0 cards"] * 16)
    assert table.match.result is None
    phone.tap("Show the result")
    assert "Ben, first, 23 points" in phone.words()


def test_a_player_with_early_cards_in_every_colour_is_still_asked(phone):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Ann's cards…", *(f"{colour} 1" for colour in COLOURS), "Done")
    phone.tap("Menu", "End play and score", "Tally")
    assert asks(phone, "Ann", "white")


def test_a_game_refereed_to_its_end_still_waits_for_the_players(phone, table):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Round 1…", *["Left pile: one fewer"] * 35, "Close", "Referee round")
    phone.tap("Lay red", "That's all", "Lay red", "Pass and draw 1 left", "Show red 9")
    phone.tap("Show red 2", "Fight red", "Replace from the right pile", "Score the game")
    assert table.match.result is None
    phone.tap("Count the piles", "All our cards are in", "They are in", "Show the result")
    assert "Ann, first, 12 points" in phone.words()


def test_a_pile_entered_by_cards_is_not_asked_for_again_by_tally(scoring):
    scoring.tap("Cards", "red 1", "Ann's cards are in", "Tally")
    for colour in COLOURS:
        for name in ("Ben", "Cleo"):
            assert asks(scoring, name, colour)
            scoring.tap("0 cards")
    assert "Show the result" in scoring.buttons


def test_an_empty_pile_is_not_in_without_a_word(scoring, table):
    scoring.tap("Cards", "Ann's cards are in")
    assert "Nothing is entered for Ann" in scoring.words()
    scoring.tap("Cancel")
    assert table.match.entries == []


def test_nobody_ends_the_game_while_another_is_tapping(scoring, table):
    ben, cleo = table.guest("Ben"), table.guest("Cleo")
    ben.tap("Cards", *(f"{colour} 1" for colour in COLOURS))
    scoring.tap("Tally", *["0 cards"] * 6)
    cleo.tap("Tally", *["0 cards"] * 6)
    assert "Cleo's cards are in. Waiting for Ben." in cleo.words()
    cleo.tap("Result")
    assert "Ben's pile is not counted." in cleo.words()
    assert table.match.result is None
    cleo.tap("Cancel")
    ben.tap("red 2", "My cards are in", "red 3")
    assert "Show the result" not in scoring.buttons
    ben.tap("My cards are in")
    cleo.tap("Show the result")
    assert all("Ben, first, 98 points" in phone.words() for phone in table.phones)


def test_the_host_is_not_left_on_a_guests_camera(scoring, table, photograph):
    ben, cleo = table.guest("Ben"), table.guest("Cleo")
    for phone, card in ((scoring, "red 1"), (ben, "red 2")):
        phone.tap("Photo")
        photograph(phone, card)
        phone.tap("Confirm 1 card")
    assert "Waiting for Cleo." in scoring.words()
    cleo.tap("Photo")
    ben.tap("Result", "Score anyway")
    assert all("Ann wins" in phone.words() for phone in table.phones)


def test_a_half_typed_tally_is_named_before_the_result(scoring):
    scoring.tap("3 cards", "Result")
    assert "Ann's white tally is only half entered." in scoring.words()
    scoring.tap("Cancel", "7 amulets")
    assert "Ann, white: 3 cards, 7 amulets" in scoring.buttons


def test_a_half_typed_tally_is_named_before_done_and_can_be_kept(phone):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Ben's cards…", "Tally", "Ben, red…", "3 cards", "Done", "Keep it for later")
    phone.tap("Ben's cards…", "Ben, red: half entered", "7 amulets", "Done")
    assert "Ben's cards: 17 points; red 3 cards, 7 amulets, +10" in phone.buttons


def test_the_order_is_by_colour_until_another_is_chosen(scoring):
    scoring.tap("0 cards")
    assert asks(scoring, "Ben", "white")
    scoring.tap("Player by player")
    assert asks(scoring, "Ann", "blue")
    scoring.tap("Result", "Score anyway", "Rematch", "0 cards")
    assert asks(scoring, "Ann", "blue")


def test_after_undo_the_pad_asks_the_undone_question_again(scoring):
    scoring.tap("3 cards", "7 amulets", "0 cards", "Undo: Ben, white: no cards")
    assert asks(scoring, "Ben", "white")
    scoring.tap("Undo: Ann, white: 3 cards, 7 amulets")
    assert asks(scoring, "Ann", "white")
    scoring.tap("Redo")
    assert asks(scoring, "Ben", "white")
    scoring.tap("4 cards", "Undo: Ben, white: 4 cards")
    assert asks(scoring, "Ben", "white")
    assert "Ann, white: 3 cards, 7 amulets" in scoring.buttons


def test_tallies_that_together_exceed_a_colours_amulets_get_a_hint(scoring):
    scoring.tap("6 cards", "20 amulets")
    assert "Recount" not in scoring.buttons
    scoring.tap("5 cards", "12 amulets")
    assert "That makes 32 white amulets in all, and the colour should hold 31" in scoring.words()
    scoring.tap("Recount")
    assert asks(scoring, "Ben", "white")


def test_a_tap_meant_for_a_seat_that_a_guest_just_took_is_not_given_to_the_next(scoring, table):
    scoring.tap("0 cards")
    table.guest("Ben")
    scoring.tap("0 cards", after=0.4)
    assert "this tap did not count" in scoring.words()
    assert asks(scoring, "Cleo", "white")
