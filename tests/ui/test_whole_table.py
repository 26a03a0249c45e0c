"""One photo of everyone's cards, and the amulets that are learnt from it."""

from base64 import b64decode
from dataclasses import replace
from math import cos, sin, tau

import flet as ft
import pytest

from companion.games.gargon import Card
from companion.games.gargon.preferences import GargonPreferences
from companion.reader import CardInPhoto
from tests.ui.test_photos import tap_photo

NAMES = ("Ann", "Ben", "Cleo", "Dev")
# Clockwise in the photo, beginning with Cleo's. The 2 and the 7 differ from the app's guess.
AMULETS = {0: 0, 1: 5, 2: 5, 4: 3, 7: 1, 12: 1, 14: 0}
CLEO, DEV = ["red 2", "red 0", "red 7", "blue 14"], ["green 2", "green 4", "red 1"]
ANN, BEN = ["blue 7", "blue 1", "white 12"], ["yellow 2", "yellow 0", "green 7"]
TOTALS = [27, 21, 22, 23]


def laid_out(*piles):
    for number, pile in enumerate(piles):
        angle = tau * number / len(piles)
        for n, name in enumerate(pile):
            card, place = (
                Card.parse(name),
                (0.4 + 0.3 * cos(angle) + n / 25, 0.5 + 0.35 * sin(angle)),
            )
            yield CardInPhoto(
                card,
                place=place,
                pile=number,
                amulets=AMULETS[card.value],
                size=0.02,
                close_up=name.encode(),
            )


@pytest.fixture
def scoring(phone):
    phone.score("Gargon", *NAMES)
    phone.taps = 0
    phone.tap("Photo")
    return phone


def piles(table):
    return [sorted(map(str, table.match.state.cards(seat))) for seat in range(4)]


RIGHT = [sorted(pile) for pile in (ANN, BEN, CLEO, DEV)]


def test_five_taps_score_the_table_and_learn_its_amulets(scoring, photograph, table, store):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("These are Cleo's cards", "Confirm 13 cards")
    scoring.tap("Show the result")
    assert scoring.taps + 1 == 5  # with the tap that takes the photo
    assert [placing.score for placing in table.match.result.placings] == TOTALS
    assert not table.match.result.provisional
    assert store.preferences.read(GargonPreferences).amulets.known == {2: 5, 4: 3, 7: 1}


def test_the_next_game_asks_only_about_values_that_are_still_unchecked(scoring, photograph):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("These are Cleo's cards", "Confirm 13 cards", "Show the result")
    scoring.tap("Rematch", "Enter by hand", "Cards", "red 2", "red 9", "Result", "Score anyway")
    assert "How many amulets are on the 9?" in scoring.words()
    scoring.tap("0 amulets")
    assert "Ann, first, 15 points" in scoring.words() and "provisional" not in scoring.words()


def test_counts_are_pooled_and_a_tie_or_a_hidden_one_is_asked_about(scoring, photograph, table):
    misread = {"red 2": 4, "blue 7": 2, "green 7": None, "green 4": None, "white 12": 2}
    cards = [
        replace(c, amulets=misread.get(str(c.card), c.amulets))
        for c in laid_out(CLEO, DEV, ANN, BEN)
    ]
    photograph(scoring, *cards)
    scoring.tap("These are Cleo's cards", "Confirm 13 cards")
    for words, shown, answer in [
        ("Your cards show 2 amulets on a 12. The app has 1.", ["white 12"], "1 amulet"),
        ("How many amulets are on the 4?", [], "3 amulets"),
        ("How many amulets are on the 7?", ["blue 7"], "1 amulet"),
    ]:
        assert words in scoring.words() and close_ups(scoring) == shown
        scoring.tap(answer)
    scoring.tap("Show the result")
    assert [placing.score for placing in table.match.result.placings] == TOTALS


def close_ups(phone):
    shown = (c for c in phone.find(ft.Semantics) if c.label == "Close-up of the card")
    return [b64decode(one.content.src).decode() for one in shown]


def test_nothing_asks_about_amulets_in_mid_play(phone):
    phone.start("Gargon", *NAMES)
    for name in ("Ann's cards…", "red 2", "Photo", "Enter by hand", "Done", "Referee round"):
        phone.tap(name)
        assert "How many amulets" not in phone.words()


def test_confirming_is_one_undo(scoring, photograph, table):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("These are Cleo's cards")
    scoring.tap("Confirm 13 cards", "Undo: The table's cards: Ann 3, Ben 3, Cleo 4, Dev 3")
    assert piles(table) == [[]] * 4 and not table.match.state.counted


def test_a_wrong_first_name_turns_all_and_a_later_one_swaps_two(scoring, photograph, table):
    photograph(scoring, *laid_out(CLEO, BEN, ANN, DEV))  # the seats were entered anticlockwise
    scoring.tap(
        "These are Ann's cards", "Ann's pile…", "Rename, join, split", "These are Cleo's cards"
    )
    scoring.tap("Dev's pile…", "Rename, join, split", "These are Ben's cards", "Confirm 13 cards")
    assert piles(table) == RIGHT


def test_a_stray_card_is_asked_about_and_other_cards_can_be_left_out(scoring, photograph, table):
    photograph(scoring, *laid_out(CLEO, DEV, ANN[:2], BEN, ANN[2:], ["red 2"]))
    scoring.tap("These are Cleo's cards")
    assert "Confirm 13 cards" not in scoring.buttons
    scoring.tap("These are Ann's cards", "Not won cards", "Confirm 13 cards")
    assert piles(table) == RIGHT


def test_two_piles_read_as_one_are_split_at_their_gap(scoring, photograph, table):
    cards = [replace(c, pile=max(0, c.pile - 1)) for c in laid_out(DEV, ANN, BEN, CLEO)]
    photograph(scoring, *cards)
    scoring.tap("These are Dev's cards", "These are Cleo's cards", "These are Ben's cards")
    assert "There is no pile for Ann." in scoring.words()
    scoring.tap("Dev's pile…", "Rename, join, split", "Split in two", "Confirm 13 cards")
    assert piles(table) == RIGHT


def test_one_pile_read_as_two_is_joined(scoring, photograph, table):
    photograph(scoring, *laid_out(CLEO[:3], DEV, ANN, BEN, [*CLEO[3:], "white 1", "white 2"]))
    scoring.tap("Pile 5…", "Rename, join, split", "Join with Pile 1", "These are Cleo's cards")
    assert "Cleo's pile: 6 cards" in scoring.buttons and "Ben's pile: 3 cards" in scoring.buttons


def test_a_card_is_moved_and_a_pile_retaken_close_up(scoring, photograph, table):
    photograph(scoring, *laid_out([*CLEO, "red 1"], DEV[:2], ["blue 2"], BEN))
    scoring.tap("These are Cleo's cards")
    tap_photo(scoring, 0.75, 0.5)
    scoring.tap("Read red 1", "Other pile", "Move to Dev's pile", "Back to the table")
    scoring.tap("Ann's pile…", "Retake close up")
    photograph(scoring, *ANN)
    scoring.tap("Back to the table", "Confirm 13 cards")
    assert piles(table) == RIGHT


def test_a_card_in_two_piles_must_be_settled_also_after_a_restart(scoring, photograph, table):
    photograph(scoring, *laid_out(CLEO, [*DEV, "red 2"], ANN, BEN))
    scoring.tap("These are Cleo's cards")
    table.restart_host()
    scoring.tap("Confirm 14 cards")
    assert "Settle the red 2 first." in scoring.words()
    scoring.tap("Dev's pile…", "Read red 2", "Remove", "Back to the table", "Confirm 13 cards")
    assert piles(table) == RIGHT


def test_cards_entered_for_the_wrong_player_change_hands_after_a_warning(
    scoring, photograph, table
):
    scoring.tap("Enter by hand", "Cards", "red 2", "violet 1", "Photo", "The whole table")
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("These are Cleo's cards", "Confirm 13 cards")
    assert "This takes 2 cards out of Ann's pile" in scoring.words()
    scoring.tap("Keep those cards too", "Replace")
    assert piles(table) == [sorted([*ANN, "violet 1"]), *RIGHT[1:]]


def test_an_unconfirmed_table_photo_waits_and_is_named_before_the_result(scoring, photograph):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("Back", "Result")
    assert "The photo of the whole table is not confirmed." in scoring.words()
    scoring.tap("Cancel", "The photo of the whole table is not confirmed.")
    assert "Whose is the gold pile?" in scoring.words()


def test_back_from_a_pile_or_its_camera_keeps_the_photo(scoring, photograph):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("Pile 2…", "Retake close up", "Back", "Back")
    assert "Photo with 13 cards marked" in scoring.words()


def test_the_pile_in_the_middle_gets_no_name_by_seat_order(scoring, photograph, table):
    discards = ["white 1", "white 2", "white 4", "white 7", "white 14"]
    photograph(scoring, *laid_out(CLEO, discards, DEV, ANN, BEN), in_middle=1)
    scoring.tap("These are Cleo's cards", "Not won cards", "Confirm 13 cards")
    assert piles(table) == RIGHT


def test_discards_do_not_stand_in_for_a_missing_pile(scoring, photograph):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN), in_middle=2)
    scoring.tap("These are Cleo's cards")
    assert "Whose is the gold pile?" in scoring.words()
