"""Where two phones, the log and Undo meet. Each case once gave a wrong result without a word."""

import pytest

from companion.games import gargon


@pytest.fixture
def scoring(playing):
    playing.tap("Menu", "End play and score")
    return playing


def totals(table):
    return [player.total for player in table.match.state.score.players]


def test_cards_and_camera_stay_with_their_player_when_another_phone_ends_play(
    playing, table, photograph
):
    ben = table.guest("Ben")
    playing.tap("Cleo's cards…", "red 1")
    ben.tap("Menu", "End play and score")
    playing.tap("red 2", "Photo")
    table.guest("Cleo")
    photograph(playing, "red 1", "red 2", "red 3")
    playing.tap("Confirm 3 cards")
    assert totals(table) == [0, 0, 23]


def test_the_camera_says_so_when_its_pile_is_counted_elsewhere(scoring, table):
    scoring.tap("Photo", "Player Ann…")
    table.guest("Ann").tap(*["0 cards"] * 6)
    assert "Ann's cards were counted on another phone." in scoring.words()
    assert "Pick a photo" not in scoring.buttons


def test_a_photo_taken_for_the_wrong_player_is_given_to_the_right_one(scoring, table, photograph):
    scoring.tap("Photo")
    photograph(scoring, "red 1")
    scoring.tap("Wrong photo?", "These are Cleo's cards", "Confirm 1 card")
    assert totals(table) == [0, 0, 15]


def test_the_slower_of_two_phones_does_not_start_the_next_players_lay(playing, table):
    ben = table.guest("Ben")
    playing.tap("Referee round", "Lay red", "That's all", "Lay blue")
    ben.tap("Lay blue", after=0.4)
    assert table.match.log()[-1] == "Ben lays blue"
    assert "this tap did not count" in ben.words()


def test_two_phones_fill_in_the_same_final_boards(gigamon, table):
    ben = table.guest("Ben")
    gigamon.tap("Menu", "Finish now")
    ben.tap("Menu", "Finish now", "Ben's place 1: Empty", "Zapmon Gigamon")
    ben.tap("Ben's place 2: Empty", "Leafmon Gigamon")
    gigamon.tap("Ann's place 1: Empty", "Aquamon Gigamon", "See the result")
    assert "Most Gigamons: 2 against 1" in ben.words()
    assert table.match.result.winners == ("Ben",)


def test_a_gigamon_put_on_a_final_board_and_then_traded_for_counts_once(gigamon, table):
    gigamon.tap("Pair of Lavamon", "Choose Lavamon", "Menu", "Finish now", "Ann's place 1: Empty")
    gigamon.tap("Lavamon Gigamon", "Back")
    assert "The final boards are kept, but do not count yet." in gigamon.words()
    gigamon.tap("Ann trades three Lavamon", "Menu", "Finish now", "See the result")
    assert table.match.state.boards == (("lavamon",), ())


def test_one_gigamon_put_in_one_place_from_two_phones_counts_once(gigamon, table):
    phones = gigamon, table.guest("Ben")
    for phone in phones:
        phone.tap("Menu", "Correct the counts", "Ann's place 1: Empty")
    for phone in phones:
        phone.tap("Zapmon Gigamon")
    assert table.match.state.boards == (("zapmon",), ())


def test_undo_on_the_summary_asks_before_it_changes_the_winner(scoring, table):
    ben = table.guest("Ben")
    ben.tap(*["0 cards"] * 5, "3 cards", "9 amulets")
    scoring.tap("2 cards", "6 amulets", *["0 cards"] * 11, "Show the result")
    ben.tap("Undo…")
    assert "Ben has not counted green." in ben.words()
    assert "This changes the result: Ann wins." in ben.words()
    assert totals(table) == [16, 19, 0]


def test_redo_asks_before_it_replaces_newer_work(scoring, table):
    scoring.tap("Ben, white…", "2 cards", "3 amulets", "Undo…")
    table.guest("Ben").tap("5 cards", "14 amulets")
    scoring.tap("Redo")
    assert "This replaces Ben's white tally: 5 cards, 14 amulets." in scoring.words()
    assert totals(table) == [0, 24, 0]


def test_redo_of_the_result_asks_when_a_pile_is_open_again(scoring, table):
    scoring.tap(*["0 cards"] * 18, "Show the result", "Undo…", "Go ahead")
    table.guest("Ben").tap("Cards", "red 1")
    scoring.tap("Redo")
    assert "Ben has not counted red." in scoring.words()
    assert table.match.result is None


def test_an_edit_that_lands_on_another_tally_says_so(scoring, table):
    scoring.tap("4 cards", "12 amulets", "2 cards", "5 amulets", "Menu", "Log")
    scoring.tap("Ann, white: 4…", "Player: Ann", "Ben", "Save")
    assert "This replaces Ben's white tally: 4 cards, 12 amulets." in scoring.words()
    assert totals(table) == [22, 5, 0]


def test_an_edit_under_final_boards_says_that_the_result_stays(gigamon):
    gigamon.tap("Pair of Aquamon", "Menu", "Finish now", "See the result")
    gigamon.tap("2 Elemons", "0 Elemons", "Menu", "Log")
    gigamon.tap("Ann finds two Aquamon", "Player: Ann", "Ben", "Save")
    assert "this leaves the result as it is" in gigamon.words()


def test_an_editor_left_open_does_not_undo_another_phones_edit(scoring, table):
    scoring.tap("3 cards", "7 amulets", "Menu", "Log", "Ann, white: 3…")
    table.guest("Ben").tap(
        "Menu", "Log", "Ann, white: 3…", "Amulets: 7", "Amulets: one more", "Save"
    )
    assert "That entry was changed on another phone meanwhile." in scoring.words()
    assert "Save" not in scoring.buttons


def test_the_result_names_unconfirmed_work_on_another_phone(scoring, table, photograph):
    ben = table.guest("Ben")
    scoring.tap(*["0 cards"] * 12)
    ben.tap("Cards", "red 13", "My cards are in", "Photo")
    photograph(ben, "red 13", "red 1")
    scoring.tap("Show the result")
    assert "The photo of Ben's cards is not confirmed." in scoring.words()
    assert table.match.result is None


def test_a_guest_who_mends_their_name_goes_on_with_their_own_pile(scoring, table):
    guest = table.guest("Ann")
    guest.tap("3 cards", "Cards", "red 1", "Undo…", "Menu", "Who are you?", "I am Ben", "red 1")
    guest.tap("Tally", "0 cards")
    assert table.match.log()[-2:] == ["Ben wins the red 1", "Ben, white: no cards"]


def test_a_guest_who_sat_out_a_game_or_was_merged_is_still_known(scoring, table, store):
    ben = table.guest("Ben")
    scoring.tap("Back")
    scoring.start("Gigamon", "Benny", "Eli")
    ben.tap("Just watching")
    scoring.tap("Back", "Gargon:…")
    store.players.merge(store.players.find("Ben").id, store.players.find("Benny").id)
    ben.tap("0 cards")
    assert table.match.log()[-1] == "Benny, white: no cards"


def test_a_draft_that_outlasts_a_restart_does_not_overwrite_a_newer_tally(scoring, table):
    scoring.tap("Ben, white…", "2 cards")
    table.guest("Ben").tap("5 cards", "14 amulets")
    table.restart_host()
    scoring.tap("3 amulets")
    assert "This replaces Ben's white tally: 5 cards, 14 amulets." in scoring.words()


@pytest.mark.parametrize("entry", ["Ben lays blue", "Ben shows the blue 3", "Round 2: Ben starts"])
def test_a_wrong_colour_in_an_earlier_round_is_mended_in_one_step(playing, table, entry):
    playing.tap("Referee round", "Lay red", "That's all", "Lay blue", "Pass and draw 1 left")
    playing.tap("Show red 1", "Show blue 3", "Fight all at once", "Next round, tracking only")
    playing.tap("Draw 1 left", "Menu", "Log", entry, "Ben's blue 3…", "green 3", "Save")
    assert table.match.state.cards(1) == [gargon.Card.parse("green 3")]
    assert (table.match.state.round, table.match.state.piles["left"]) == (2, 34)
    playing.tap("Undo…")
    assert table.match.state.cards(1) == [gargon.Card.parse("blue 3")]


def test_a_changed_colour_that_makes_a_loser_leaves_the_later_rounds(playing, table):
    playing.tap("Referee round", "Lay red", "That's all", "Lay blue", "Pass and draw 1 left")
    playing.tap("Show red 1", "Show blue 3", "Fight all at once", "Next round, tracking only")
    playing.tap("Menu", "Log", "Ben lays blue", "Ben's blue 3…", "red 3")
    assert "Ann, draws 1. Add a card" in playing.buttons
    playing.tap("Save")
    assert (totals(table), table.match.state.round) == ([0, 14, 0], 2)
    assert "Left pile: about 35 cards" in playing.buttons


def test_a_tally_with_fewer_amulets_than_are_known_asks(playing):
    playing.tap("Ann's cards…", "white 1", "Done", "Menu", "End play and score", "Tally")
    playing.tap("1 card", "1 amulet")
    assert "Ann already has more in white: 1 card, 5 amulets" in playing.words()


def test_a_zero_toggled_too_late_is_the_first_thing_undo_takes_back(scoring):
    scoring.tap("3 cards", "7 amulets", "1 zero: off", "Undo: Ben, white: 1 zero")
    assert "1 zero: off" in scoring.buttons
