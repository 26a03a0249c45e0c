"""One photo a round. The reader is replaced: each photo here is what it would have read."""

from dataclasses import replace

import pytest

from companion.games.gargon import Stage
from companion.reader import ReaderPreferences
from tests.ui.round_photos import photo
from tests.ui.test_rounds import won

pytestmark = pytest.mark.usefixtures("scans_as_photos")


def test_a_round_is_three_taps_and_the_seats_are_asked_once(seated, take, table):
    seated.taps = 0
    take(seated, photo("", "blue 4", "green 1", left=33, right=35))
    assert "Ann, passed. Add a card" in seated.buttons
    seated.tap("Confirm")
    assert (seated.taps, won(table)) == (3, [["red 9"], ["blue 4"], ["green 1"]])
    assert "Left pile: 33 cards, red, yellow and green on top" in seated.buttons


def test_a_wrong_card_takes_two_taps(seated, take, table):
    take(seated, photo("", "blue 4", ""))
    seated.tap("Ben's blue 4…", "blue 14", "Confirm")
    assert won(table)[1] == ["blue 14"]


def test_an_unsure_read_of_a_card_that_is_gone_becomes_its_runner_up(seated, take):
    take(seated, photo("", "red 9?", "blue 1"))
    assert "Ben's red 6, won, no rival, doubtful" in seated.buttons


def test_a_face_up_discard_is_left_out_and_named(seated, take):
    take(seated, photo("red 3", "blue 4", ""))
    assert "Left out, as they were played earlier: red 3." in seated.words()
    assert "Ann, passed. Add a card" in seated.buttons


def test_a_card_that_was_seen_but_not_read_is_pointed_out(seated, take):
    unread = photo("blue 1").cards
    take(seated, photo("", "blue 4", "", maybe=unread, unread=1))
    assert "I see 2 cards here and read 1." in seated.words()


def test_a_ruling_or_a_draw_does_not_hide_an_unread_card(seated, take):
    take(seated, photo("", "blue 0", "blue 0", maybe=photo("green 1").cards, unread=1))
    seated.tap("Discard both", "Enter draws", "Ben draws 0 left")
    assert "I see 3 cards here and read 2." in seated.words()


def test_a_likely_miss_completes_a_short_lay(seated, take):
    miss = photo("", "", "green 2").cards
    take(seated, photo("", "blue 4,blue 5", "green 1", maybe=miss))
    assert "Cleo's green 2, won, no rival, doubtful" in seated.buttons


def test_another_phone_needs_no_question_while_the_fans_show_where_it_is(seated, take, table):
    ben = table.guest("Ben")
    take(ben, photo("", "blue 4", "", left=33, right=34, turn=-1 / 3))
    ben.tap("Confirm")
    assert won(table)[1] == ["blue 4"]
    cleo = table.guest("Cleo")
    take(cleo, photo("", "", "green 1", turn=1 / 3))
    assert "Who laid green 1?" in cleo.words()


def test_one_fan_alone_is_not_taken_for_the_middle(seated, take):
    scan = photo("", "blue 4", "", left=30)
    take(seated, replace(scan, fans=(replace(scan.fans[0], place=(0.31, 0.31)),)))
    assert "Ben's blue 4, won, no rival" in seated.buttons


def test_a_lay_between_two_seats_is_asked_about(seated, take):
    take(seated, photo("", "blue 4", "", turn=1 / 6))
    assert "Who laid blue 4?" in seated.words()


def test_wrong_seats_are_asked_again_and_then_kept(playing, take, table):
    take(playing, photo("red 9", "red 3", "red 1"))
    playing.tap("Ann", "Who sits where", "Ann", "Cleo", "Ben", "Confirm")
    take(playing, photo("", "", "blue 4"))
    assert "Ben's blue 4, won, no rival" in playing.buttons


def test_a_mirrored_photo_goes_round_the_other_way(playing, take):
    take(playing, photo("red 9", "", "red 3", flaw="mirrored"))
    playing.tap("Ann")
    assert "Ben's red 3, lost, loses to 9" in playing.buttons


@pytest.mark.parametrize("again", [("red 9", "red 3"), ("red 9",), ("red 9", "red 8?")])
def test_two_photos_of_one_round_count_once(seated, take, table, again):
    ben = table.guest("Ben")
    take(ben, photo(*again))
    assert "they count once" in ben.words() and len(table.match.entries) == 1


def test_the_same_zero_again_is_a_new_round_if_the_table_says_so(seated, take, table):
    take(seated, photo("", "blue 0"))
    seated.tap("Confirm")
    take(seated, photo("", "", "blue 0"))
    seated.tap("It is a new round", "Confirm")
    assert won(table)[1:] == [["blue 0"], ["blue 0"]]


def test_a_fuller_photo_of_the_round_just_confirmed_corrects_it(seated, take, table):
    take(seated, photo("red 9", "red 3", "red 12"))
    assert "the previous round again" in seated.words()
    seated.tap("Save")
    assert (won(table), table.match.state.round) == ([[], [], ["red 12"]], 2)


def test_the_end_is_asked_only_when_the_replacements_could_empty_a_pile(seated, take, table):
    take(seated, photo("", "blue 4", "blue 5", left=2, right=20))
    assert "Last round" not in seated.buttons
    seated.tap("Confirm")
    take(seated, photo("green 1", "green 2", "green 3", left=2, right=19))
    seated.tap("Last round")
    assert table.match.state.stage is Stage.SCORING


def test_round_photos_count_the_amulets_and_teach_the_reader(phone, take, table, store):
    phone.start("Gargon", "Ann", "Ben", "Cleo")
    take(phone, photo("red 9", "red 3?"))
    phone.tap("Ann", "Confirm")
    assert "Ann's cards: 13 points; red 1 card, 3 amulets, +10" in phone.buttons
    assert [one.value for one in store.preferences.read(ReaderPreferences).all] == [9]
    phone.tap("Undo: Round 1")
    assert store.preferences.read(ReaderPreferences).all == ()


def test_a_photo_under_review_outlasts_a_restart(playing, take, table):
    take(playing, photo("red 9", "red 3"))
    table.restart_host()
    assert "Photo with 2 cards marked" in playing.words()
    playing.tap("Ann", "Confirm")
    assert won(table)[0] == ["red 9"]


def test_a_photo_finishes_a_refereed_round_and_keeps_its_draws(playing, take, table):
    playing.tap("Referee round", "Lay red", "Lay blue", "That's all")
    playing.tap("Lay red", "Lay green", "Pass and draw 2 left")
    take(playing, photo("red 9,blue 4", "red 3,green 0"))
    playing.tap("Ann", "Confirm")
    assert won(table) == [["blue 4", "red 9"], ["green 0"], []]
    assert (table.match.state.round, table.match.state.piles["left"]) == (2, 34)


def test_a_forgotten_round_can_come_from_a_photo(seated, take, table):
    seated.tap("Next round", "Menu", "Put in a forgotten round", "Round 2")
    take(seated, photo("", "blue 4", "", left=3, right=3))
    seated.tap("Confirm")
    assert won(table)[1] == ["blue 4"] and table.match.state.piles["left"] == 35


def test_propped_up_a_round_is_one_tap(propped, live_camera, table):
    propped.taps = 0
    for nothing_new in (photo("red 9", "red 3 "), photo("red 9"), photo(left=30)):
        live_camera.sees(propped, nothing_new)
        assert "Tap the cards" in propped.buttons and "Dismiss" not in propped.buttons
    live_camera.sees(propped, photo("", "blue 4", "green 1"))
    propped.tap("Confirm")
    assert (propped.taps, table.match.state.round) == (1, 3)
    propped.tap("Stop watching")
    assert not live_camera.is_watched(propped)


def test_a_propped_up_phone_is_not_told_to_hold_still(propped, live_camera):
    live_camera.sees(propped, photo(), looks=1)
    assert "Watching the table" in propped.words()


def test_cards_that_are_turned_up_late_join_the_round(propped, live_camera):
    live_camera.sees(propped, photo("", "blue 4"))
    live_camera.sees(propped, photo("", "blue 4", "blue 7"))
    live_camera.sees(propped, photo("", "", "blue 7"))
    assert {"Ben's blue 4, lost, loses to 7", "Cleo's blue 7, won, beats 4"} <= set(propped.buttons)


def test_the_camera_does_not_take_back_a_correction(propped, live_camera, table):
    live_camera.sees(propped, photo("", "blue 1", "green 2"))
    propped.tap("Ben's blue 1…", "blue 7")
    live_camera.sees(propped, photo("", "blue 1", "green 2", left=30))
    propped.tap("Confirm")
    live_camera.sees(propped, photo("", "blue 1"))
    assert "Tap the cards" in propped.buttons and won(table)[1] == ["blue 7"]


def test_a_round_played_before_the_last_is_confirmed_waits_its_turn(propped, live_camera, table):
    live_camera.sees(propped, photo("", "blue 4"))
    live_camera.sees(propped, photo("", "", "green 1"))
    assert "The next is waiting" in propped.words()
    propped.tap("Confirm", "Confirm")
    assert won(table)[1:] == [["blue 4"], ["green 1"]]


def test_a_zero_at_another_seat_is_its_twin(propped, live_camera, table):
    live_camera.sees(propped, photo("", "blue 0"))
    propped.tap("Confirm")
    live_camera.sees(propped, photo("", "", "blue 0"))
    propped.tap("Confirm")
    assert won(table)[1:] == [["blue 0"], ["blue 0"]]


def test_a_zero_after_a_bare_table_is_its_twin(propped, live_camera, table):
    live_camera.sees(propped, photo("", "blue 0"))
    propped.tap("Confirm")
    live_camera.sees(propped, photo())
    live_camera.sees(propped, photo("", "", "blue 0"))
    propped.tap("Confirm")
    assert won(table)[1:] == [["blue 0"], ["blue 0"]]


@pytest.mark.parametrize(
    ("scan", "advice"),
    [
        (photo(too_far=True), "Closer"),
        (photo("", "blue 4?", flaw="dark"), "More light"),
        (photo("", "blue 4?", flaw="blurred"), "Hold still"),
    ],
)
def test_a_poor_picture_gives_advice_and_no_round(propped, live_camera, scan, advice):
    live_camera.sees(propped, scan)
    assert advice in propped.words() and "Confirm" not in propped.buttons
