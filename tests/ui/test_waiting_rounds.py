"""A round that is not confirmed yet, while the camera reads on and the game moves on."""

import pytest

from companion.games.gargon import Pile
from tests.ui.round_photos import photo
from tests.ui.test_careless_rounds import confirm_all
from tests.ui.test_rounds import FIRST, won

pytestmark = pytest.mark.usefixtures("scans_as_photos")
ALL = "These are all the won cards"


def low(phone):
    phone.tap("Round 2…", *["Right pile: one fewer"] * 33, "Close")


@pytest.mark.parametrize("mended", ["missed card added", "phantom card removed"])
def test_a_late_card_after_a_correction(propped, live_camera, table, mended):
    if mended == "missed card added":
        live_camera.sees(propped, photo("", "blue 4"))
        propped.tap("Cleo, passed…", "blue 7")
        fuller = photo("blue 12", "blue 4")
    else:
        live_camera.sees(propped, photo("", "blue 4,white 1?", "blue 7"))
        propped.tap("Ben's white 1…", "Remove card")
        fuller = photo("blue 12", "blue 4", "blue 7")
    live_camera.sees(propped, fuller, looks=40)
    confirm_all(propped)
    assert won(table) == [["blue 12", "red 9"], [], []]


def test_a_zero_left_lying_is_not_won_again(propped, live_camera, table):
    live_camera.sees(propped, photo("green 5", "green 7", "blue 0"))
    propped.tap("Confirm")
    live_camera.sees(propped, photo("", "", "blue 0"))
    live_camera.sees(propped, photo("white 1", "white 2", "blue 0"))  # Cleo has passed
    assert "Left out, as they were played earlier: blue 0." in propped.words()
    confirm_all(propped)
    assert won(table)[2] == ["blue 0"]


def test_a_zero_left_lying_is_not_won_again_after_a_forgotten_round_was_put_in(
    propped, live_camera, table
):
    live_camera.sees(propped, photo("green 5", "blue 0", "green 7"))
    propped.tap("Confirm", "Menu", "Put in a forgotten round", "Round 2")
    propped.tap("white 5", "Battles", "Confirm")
    live_camera.sees(propped, photo("", "blue 0", ""))
    confirm_all(propped)
    assert won(table)[1] == ["blue 0", "white 5"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("", "blue 1?"), ("blue 12", "blue 7", "blue 3")),
        (("", "blue 1?", "blue 3"), ("blue 12", "blue 7", "blue 3")),
        (("blue 12", "blue 7"), ("blue 2", "blue 7")),
    ],
)
def test_a_misread_does_not_make_two_rounds_of_one(propped, live_camera, table, first, second):
    live_camera.sees(propped, photo(*first))
    live_camera.sees(propped, photo(*second))
    confirm_all(propped)
    assert (won(table), table.match.state.round) == ([["blue 12", "red 9"], [], []], 3)


def test_a_sure_read_replaces_a_doubtful_one(propped, live_camera, table):
    live_camera.sees(propped, photo("blue 2", "blue 1?", "blue 3"))
    live_camera.sees(propped, photo("blue 2", "blue 7", "blue 3"))
    assert "Ben's blue 7, won, beats 3" in propped.buttons


@pytest.mark.parametrize("who", ["same phone", "other phone"])
def test_the_waiting_round_outlasts_the_end_of_play(propped, live_camera, table, who):
    ben = table.guest("Ben")
    low(propped)
    if who == "other phone":
        propped.tap("Draw 1 right")
    for scan in (photo("", "blue 4", "blue 2"), photo(), photo("green 1", "", "green 2")):
        live_camera.sees(propped, scan)
    assert "The next is waiting" in propped.words()
    if who == "same phone":
        propped.tap("Last round")  # the gold button, and a pile is empty by now
    else:
        ben.tap("Draw 1 right", "Score the game")
    confirm_all(propped)
    assert "green 2" in won(table)[2] and ALL in propped.buttons


def test_a_last_round_that_was_never_entered_is_not_called_followed(playing):
    playing.tap(*FIRST, "Confirm")
    low(playing)
    playing.tap("Draw 2 right")  # "Last round, Ben starts round 2"
    playing.tap("Score the game")
    assert "nothing left to count" not in playing.words()


def test_a_draft_of_a_round_that_is_two_rounds_old(playing, table):
    ben = table.guest("Ben")
    ben.tap("Tap the cards", "red 0", "Battles")
    address = ben.address
    ben.leave()
    playing.tap("Tap the cards", "red 0", "Battles", "Confirm")
    playing.tap("Tap the cards", "blue 6", "Battles", "Confirm")
    ben.open(address)
    confirm_all(ben)
    assert won(table)[0] == ["red 0"]


def test_a_closed_phones_copy_of_a_recorded_round_blocks_nothing(playing, table):
    ben = table.guest("Ben")
    ben.tap(*FIRST)
    ben.leave()
    playing.tap(*FIRST, "Confirm")
    low(playing)
    playing.tap("Tap the cards", "blue 6", "Battles", "Last round")
    offered = ALL in playing.buttons
    ben.open("/")
    assert offered


def test_a_round_left_by_the_referee_before_its_battles(playing, take, table):
    playing.tap("Referee round", "Lay red", "That's all", "Lay red", "Pass and draw 2 left")
    playing.tap("Show red 9", "Show red 3", "Menu", "Back to plain tracking", "Leave the round")
    take(playing, photo("red 9", "red 3"))
    assert "they count once" not in playing.words()
    playing.tap("Ann")
    confirm_all(playing)
    assert won(table)[0] == ["red 9"]


def test_not_laid_holds_when_more_cards_are_turned_up(propped, live_camera):
    live_camera.sees(propped, photo("blue 1", "blue 4"))
    propped.tap("Who sits where", "Not laid in this round", "Ben")
    live_camera.sees(propped, photo("blue 1", "blue 4", "blue 7"))
    assert "Ann, passed. Add a card" in propped.buttons


def test_another_phones_undo_keeps_my_round(playing, table):
    ben = table.guest("Ben")
    playing.tap("Tap the cards", "red 0", "Battles", "Confirm")
    ben.tap("Tap the cards", "blue 6", "Battles", "Confirm")
    playing.tap("Tap the cards", "red 0", "That's all", "red 2", "Battles")
    ben.tap("Undo…")
    assert "Cleo's red 0, lost, loses to 2" in playing.buttons


def test_undo_and_redo_leave_my_round_as_it_was(playing, table):
    ben = table.guest("Ben")
    playing.tap(*FIRST, "Confirm")
    ben.tap("Tap the cards", "blue 6", "Battles", "Confirm")
    playing.tap("Tap the cards", "green 1", "That's all", "white 2", "Battles")
    ben.tap("Undo…", "Redo")
    assert "Confirm" in playing.buttons and "Round 3" in playing.words()


def test_a_left_behind_round_moves_on_with_its_gap(playing, table):
    ben = table.guest("Ben")
    playing.tap(*FIRST, "Confirm", "Tap the cards", "Ben passes", "blue 6", "Battles")
    ben.tap("Next round", "Menu", "Put in a forgotten round", "Round 1")
    ben.tap("white 5", "Battles", "Confirm")
    playing.tap("Confirm")
    assert (table.match.state.round, set(table.match.state.skipped)) == (4, set())


def test_the_present_round_is_not_put_in_as_the_forgotten_one(propped, live_camera):
    propped.tap("Menu", "Put in a forgotten round", "Round 1")
    live_camera.sees(propped, photo("", "blue 4", "blue 7"))
    propped.tap("white 5", "Battles", "Confirm")
    assert "Round 3" in propped.words() and "Cleo's blue 7, won, beats 4" in propped.buttons


def test_piles_after_a_first_round_that_was_left_behind(playing, take, table):
    ben = table.guest("Ben")
    take(playing, photo("red 9", "red 3", "", left=33, right=36))
    ben.tap("Next round")
    playing.tap("Ann", "Confirm")
    assert "Left pile: about" in playing.words()


def test_piles_after_a_forgotten_round_since_the_last_photo(playing, take, table):
    take(playing, photo("red 9", "blue 3", "", left=35, right=36))
    playing.tap("Ann", "Confirm", "Tap the cards", "green 1", "That's all", "green 2", "green 3")
    playing.tap("Enter draws", "Ben draws 0 left", "Cleo draws 0 left", "Confirm")
    playing.tap("Menu", "Put in a forgotten round", "Round 2")
    playing.tap("white 5", "That's all", "white 3", "white 2", "Confirm")  # two draw
    assert not all(table.match.state.is_exact(pile) for pile in Pile)


def test_rounds_have_their_new_numbers(playing, table):
    playing.tap(*FIRST, "Confirm", "Tap the cards", "Ben passes", "green 2", "Battles", "Confirm")
    playing.tap("Menu", "Put in a forgotten round", "Round 2", "blue 1", "Battles", "Confirm")
    playing.tap("Tap the cards", "green 2")
    assert "Correct round 3" in playing.buttons


def test_a_phone_is_told_that_the_result_is_without_its_round(playing, table):
    ben = table.guest("Ben")
    playing.tap(*FIRST, "Confirm")
    ben.tap("Tap the cards", "blue 6", "Battles")
    playing.tap("Menu", "End play and score", "Result", "Score anyway")
    assert "The game has ended on another phone, without this round." in ben.words()


def test_a_forgotten_round_asks_before_it_adds_to_a_counted_pile(playing, table, photograph):
    playing.tap(*FIRST, "Confirm", "Next round", "Menu", "End play and score")
    playing.tap("Photo", "Player Ben…")
    photograph(playing, "blue 6")
    playing.tap("Confirm 1 card", "Menu", "Put in a forgotten round", "Round 2")
    playing.tap("blue 9", "Battles", "Confirm")
    assert "Ben's pile is counted already" in playing.words() and won(table)[1] == ["blue 6"]


def test_a_second_phones_photo_with_one_misread_counts_once(seated, take, table):
    take(seated, photo("", "blue 3", "blue 9", left=33, right=35))
    seated.tap("Confirm")
    ben = table.guest("Ben")
    take(ben, photo("", "blue 3", "blue 6", left=33, right=35))
    confirm_all(ben)
    assert (len(won(table)[2]), table.match.state.round) == (1, 3)
