"""A correction in Gargon changes only what was corrected, and a pad only by its own phone."""

import pytest

from companion.games.gargon import HouseRules, Stage
from companion.games.gargon.preferences import GargonPreferences


@pytest.fixture
def scoring(playing):
    playing.tap("Menu", "End play and score")
    return playing


@pytest.fixture
def ready(scoring):
    """Ann has 22 points in white, and Ben 9."""
    scoring.tap("3 cards with a zero", "6 amulets", "2 cards", "9 amulets", *["0 cards"] * 16)
    return scoring


def test_a_guests_first_card_leaves_the_other_phones_on_their_pad(scoring, table):
    ben, cleo = table.guest("Ben"), table.guest("Cleo")
    ben.tap("Cards", "red 1")
    table.restart_host()
    scoring.tap("3 cards")
    assert "How many white amulets?" in scoring.words() and "3 cards" in cleo.buttons


def test_the_end_of_play_on_another_phone_leaves_a_tally_on_its_pad(playing, table):
    playing.tap("Ann's cards…", "red 1", "Tally", "Ann, white…", "3 cards")
    table.guest("Ben").tap("Menu", "End play and score")
    playing.tap("7 amulets")
    assert table.match.log()[-1] == "Ann, white: 3 cards, 7 amulets"


@pytest.mark.parametrize(
    ("taps", "tally"),
    [
        (["4 cards"], "4 cards, 7 amulets, 1 zero"),
        (["1 zero: on", "4 cards"], "4 cards, 7 amulets"),
        (["2 zeros: off", "4 cards with both zeros"], "4 cards, 7 amulets, 2 zeros"),
    ],
)
def test_a_recount_keeps_the_zeros_unless_they_are_changed(ready, table, taps, tally):
    ready.tap("Ann, white…", *taps, "7 amulets")
    assert table.match.log()[-1] == f"Ann, white: {tally}"


@pytest.mark.parametrize("way_out", ["Cancel", "Back"])
@pytest.mark.parametrize("typed", [[], ["5 cards"]])
def test_a_recount_at_ready_can_be_called_off(ready, table, typed, way_out):
    ready.tap("Ben, white…", *typed, way_out, "Show the result")
    assert [placing.score for placing in table.match.result.placings] == [22, 9, 0]


@pytest.mark.parametrize(
    "detour", [["Ben, white…", "0 cards", "Ann, white…"], ["Cards", "white 1", "Tally"]]
)
def test_a_half_entered_tally_that_was_left_starts_afresh(scoring, detour):
    scoring.tap("3 cards", *detour)
    assert "Ann\nHow many white cards?" in scoring.words()


def test_one_that_was_kept_for_later_does_not_outlast_its_round(playing):
    playing.tap("Ann's cards…", "Tally", "Ann, white…", "3 cards", "Done", "Keep it for later")
    playing.tap("Next round", "Menu", "End play and score")
    assert "Ann\nHow many white cards?" in playing.words()


@pytest.mark.parametrize(("taps", "doubled"), [(["Undo…"], False), (["Undo…", "Redo"], True)])
def test_a_rematch_has_the_house_rules_that_the_game_ended_with(ready, table, taps, doubled):
    ready.tap("Menu", "House rules", "Zeros double the bonus: off", "Done", *taps)
    ready.tap("Show the result", "Rematch")
    assert table.match.state.house_rules == HouseRules(bonus_multiplied=doubled)


def test_an_edit_that_empties_a_pile_leads_to_counting_and_not_to_a_result(playing, table):
    playing.tap("Round 1…", *["Left pile: one fewer"] * 33, "Close", "Referee round")
    playing.tap("Pass and draw 2 left", "Lay red", "That's all", "Pass and draw 1 right")
    playing.tap("Show red 1", "Fight red", "Next round", "Menu", "Log")
    playing.tap("Ann passes and draws 2 left", "Enter draws", "Ann draws 2 left")
    playing.tap("Last round: off", "Save")
    assert "Round 1 becomes the last, so play ends." in playing.words()
    playing.tap("Go ahead")
    table.restart_host()
    assert table.match.state.stage is Stage.SCORING


def test_undo_asks_before_it_takes_a_game_out_of_history(ready, store):
    ready.tap("Show the result", "Undo…")
    assert "It leaves History until it ends again." in ready.words()
    ready.tap("Cancel")
    assert len(store.history.games()) == 1


@pytest.mark.parametrize(
    "correction",
    [
        ["Menu", "Log", "Ann, white: 3…", "Zeros: 1", "Zeros: one fewer", "Save"],
        ["Correct", "Ann, white…", "1 zero: on", "3 cards", "6 amulets", "Done"],
    ],
    ids=["log", "Correct"],
)
def test_undo_and_redo_ask_before_they_change_the_winner(ready, table, correction):
    ready.tap("Ben, blue…", "1 card", "0 amulets", "Show the result", *correction)
    if "Go ahead" in ready.buttons:
        ready.tap("Go ahead")
    for step, now, then in (("Undo…", "Ben", "Ann"), ("Redo", "Ann", "Ben")):
        ready.tap(step)
        assert f"This changes the result: {then} wins." in ready.words()
        assert table.match.result.winners == (now,)
        ready.tap("Go ahead")


def test_a_guest_who_takes_a_seat_leaves_the_host_in_the_middle_of_its_tally(scoring, table):
    scoring.tap("3 cards")
    table.guest("Ann")
    scoring.tap("7 amulets")
    assert table.match.log()[-1] == "Ann, white: 3 cards, 7 amulets"


def test_going_ahead_holds_only_for_the_game_as_it_was_asked_about(ready, table):
    ready.tap("Show the result")
    log, window = table.match.log(), table.join(route=f"/game/{table.match.id}")
    for tap in ("Undo…", "Go ahead"):
        ready.tap(tap)
        window.tap(tap)
    assert table.match.log() == log[:-1] and "did not count" in window.words()


def test_undoing_one_house_rule_leaves_the_others_in_settings(playing, store):
    playing.tap("Back", "Settings", "House rules", "Zeros double the bonus: off", "Done", "Back")
    playing.tap("Gargon: Round 1…", "Menu", "House rules", "Most cards", "Done", "Undo…")
    assert store.preferences.read(GargonPreferences).house_rules == HouseRules(
        bonus_multiplied=True
    )


def test_a_house_rule_removed_after_the_result_is_not_in_the_rematch(ready, table):
    ready.tap("Menu", "House rules", "Zeros double the bonus: off", "Done", "Show the result")
    ready.tap("Menu", "House rules", "Most cards", "Done")
    ready.tap("Menu", "Log", "House rules: zeros double the bonus too", "Remove entry")
    ready.tap("Back", "Rematch")
    assert table.match.state.house_rules == HouseRules()


def test_a_cancelled_tap_on_another_phone_does_not_skip_the_reveal(ready, table):
    ben, cleo = table.guest("Ben"), table.guest("Cleo")
    ben.tap("Ben, white…", "3 cards")
    ready.tap("Start the reveal")
    cleo.tap("Show the result", "Cancel")
    ready.tap("Score anyway")
    assert all("White: Ann" in phone.words() for phone in table.phones)
