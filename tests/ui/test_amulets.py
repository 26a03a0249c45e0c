"""No new total, winner or standing comes from a guessed number of amulets."""

import json
import re
from dataclasses import replace

import pytest

from companion.games.gargon import Amulets
from companion.games.gargon.preferences import GargonPreferences
from tests.storage.test_released_formats import FIXTURES
from tests.ui.test_whole_table import ANN, BEN, CLEO, DEV, NAMES, TOTALS, close_ups, laid_out

CONFIRM = ("These are Cleo's cards", "Confirm 13 cards")
ASKS = "How many amulets are on the"


@pytest.fixture
def scoring(phone):
    phone.score("Gargon", *NAMES)
    return phone


@pytest.fixture
def counted(scoring):
    """Ann has the red 2, Ben the blue 7, and every pile is in."""
    scoring.tap("Cards", "red 2", "Ann's cards are in", "blue 7", "Ben's cards are in")
    scoring.tap("Tally", *["0 cards"] * 12)
    return scoring


@pytest.fixture
def reviewing(scoring, photograph):
    scoring.tap("Photo")
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    return scoring


def totals(match):
    assert not match.result.provisional
    return [placing.score for placing in match.result.placings]


def owners(store):
    return store.preferences.read(GargonPreferences).deck.known


def test_any_phone_answers_with_one_tap_and_nothing_is_preselected(counted, table, store):
    ben = table.guest("Ben")
    assert "Ann, red: 1 card" in counted.buttons
    for phone in table.phones:
        assert f"{ASKS} 2?" in phone.words()
        assert not {"Start the reveal", "Show the result"} & set(phone.buttons)
        keys = [phone.button(name) for name in phone.buttons if re.match(r"\d amulet", name)]
        assert len(keys) == 6 and len({(k.bgcolor, k.content.selected) for k in keys}) == 1
    ben.tap("5 amulets")
    counted.tap("5 amulets", after=0.3)  # meant for the 2 as well
    counted.tap("1 amulet", "Show the result")
    assert totals(table.match) == [15, 11, 0, 0]
    assert owners(store) == {2: 5, 7: 1}


def test_undo_takes_an_answer_out_of_the_owners_table_too(counted, store):
    counted.tap("3 amulets", "Undo: The 2: 3 amulets")
    assert f"{ASKS} 2?" in counted.words() and owners(store) == {}
    counted.tap("Redo")
    assert f"{ASKS} 7?" in counted.words() and owners(store) == {2: 3}


def test_an_answer_that_the_result_rests_on_is_not_undone(counted, table):
    ben = table.guest("Ben")
    ben.tap("5 amulets")
    counted.tap("1 amulet", "Show the result")
    ben.tap("Undo…")
    assert "as the result rests on it" in ben.words()
    assert totals(table.match) == [15, 11, 0, 0]


def test_an_early_result_asks_too(scoring, table):
    scoring.tap("Cards", "red 2", "red 3", "Result", "Score anyway", "1 amulet", "Close")
    assert table.match.result is None
    scoring.tap("Result", "Score anyway", "5 amulets", "0 amulets")
    assert totals(table.match) == [15, 0, 0, 0]


def test_standings_have_no_points_until_their_amulets_are_known(phone, table):
    phone.start("Gargon", *NAMES)
    phone.tap("Ann's cards…", "red 1", "Done")
    assert "Ann's cards: 15 points; red 1 card, 5 amulets, +10" in phone.buttons
    phone.tap("Ben's cards…", "blue 4", "Done")
    assert "Ann's cards: 1 card; red 1 card, 5 amulets, +10" in phone.buttons
    assert "Ben's cards: 1 card; blue 1 card, +10" in phone.buttons
    table.guest("Ben").tap("Points need the amulets", "1 amulet")
    assert "Ben's cards: 11 points; blue 1 card, 1 amulet, +10" in phone.buttons


def test_running_totals_wait_as_well(counted):
    counted.tap("Menu", "Running totals: off", "Close", "5 amulets")
    assert "points" not in counted.words()
    counted.tap("1 amulet")
    assert "Player Ann, counted, 15 points" in counted.buttons


@pytest.mark.parametrize(
    "correction",
    [
        ("Correct", "Cards", "Player Ann…", "green 9"),
        ("Menu", "Log", "Ann wins the red 2", "Card: red 2", "Choose red 9", "Save"),
    ],
    ids=["Correct", "log"],
)
def test_a_correction_that_brings_in_an_unknown_value_asks_first(counted, table, correction):
    counted.tap("5 amulets", "1 amulet", "Show the result", *correction)
    assert f"{ASKS} 9?" in counted.words() and totals(table.match) == [15, 11, 0, 0]
    counted.tap("4 amulets")
    assert totals(table.match) == [29 if "Correct" in correction else 14, 11, 0, 0]


@pytest.mark.parametrize("mishap", ["reload", "restart", "rules", "back", "by hand"])
def test_counted_amulets_last_as_long_as_the_cards_read_with_them(reviewing, table, mishap):
    waiting = "The photo of the whole table is not confirmed."
    {
        "reload": reviewing.reload,
        "restart": table.restart_host,
        "rules": lambda: reviewing.tap("Menu", "Rules", "Back", waiting),
        "back": lambda: reviewing.tap("Back", "Back", "Gargon: Scoring…", waiting),
        "by hand": lambda: reviewing.tap("Retake", "Enter by hand", waiting),
    }[mishap]()
    assert "Photo with 13 cards marked" in reviewing.words()
    reviewing.tap(*CONFIRM)
    table.restart_host()
    table.guest("Ben").tap("Start the reveal")
    assert totals(table.match) == TOTALS


def test_they_go_with_a_pile_that_is_finished_by_hand(scoring, photograph, table):
    scoring.tap("Photo", "Player Ann…")
    photograph(scoring, *laid_out(["red 2", "red 7"]))
    scoring.tap("Enter by hand", "blue 2", "Result", "Score anyway")
    assert totals(table.match) == [31, 0, 0, 0]


def test_they_go_when_their_photo_is_undone(reviewing, store):
    reviewing.tap(*CONFIRM, "Show the result", "Undo…", "Go ahead", "Undo: The table's cards…")
    assert owners(store) == {}
    reviewing.tap("Cards", "Player Cleo…", "red 2", "Result", "Score anyway")
    assert f"{ASKS} 2?" in reviewing.words()


def test_a_card_in_doubt_teaches_nothing(scoring, photograph):
    scoring.tap("Photo")
    cards = laid_out(CLEO, DEV, ANN, BEN)
    photograph(scoring, *(replace(card, doubtful=card.card.value == 4) for card in cards))
    scoring.tap(*CONFIRM)
    assert f"{ASKS} 4?" in scoring.words()


@pytest.mark.parametrize(("answer", "right"), [(5, TOTALS), (4, [27, 19, 20, 22])])
def test_a_photo_that_contradicts_a_checked_value_is_shown(
    store, phone, table, photograph, answer, right
):
    store.preferences.write(GargonPreferences(Amulets().with_checked({2: 4})))
    phone.score("Gargon", *NAMES)
    phone.tap("Photo")
    photograph(phone, *laid_out(CLEO, DEV, ANN, BEN))
    phone.tap(*CONFIRM)
    ben = table.guest("Ben")
    assert "Your cards show 5 amulets on a 2. The app has 4." in ben.words()
    assert close_ups(ben)[0].endswith(" 2") and "Start the reveal" not in ben.buttons
    ben.tap(f"{answer} amulets", "Show the result")
    assert totals(table.match) == right and owners(store)[2] == answer


def test_the_table_in_settings_shows_no_guess_and_keeps_each_answer(phone, store):
    phone.tap("Settings", "Amulets")
    assert {"The 1: 5 amulets", "The 2: not known", "The 11: not known"} <= set(phone.buttons)
    phone.tap("5 amulets", "2 amulets", "The 2…", "4 amulets", "Close")
    assert owners(store) == {2: 4, 3: 2}


def provisional(store, name, *cards):
    """As a release stored it: 4 amulets on a 2 and 2 on a 7 are its guesses."""
    won = [{"type": "win", "player": p, "card": c} for p, c in zip(NAMES, cards, strict=False)]
    game = {"format": "table-companion-game", "version": 1, "game": "gargon", "id": name}
    game |= {"players": NAMES[:3], "events": [*won, {"type": "finish"}]}
    store.restore(json.dumps(game).encode())
    return lambda: store.matches.get(name)


def test_rescore_lists_the_games_and_their_new_winners_but_leaves_a_reveal_alone(counted, store):
    close = provisional(store, "close", "red 2", "blue 1")
    clear = provisional(store, "clear", "red 2", "blue 7")
    counted.tap("5 amulets", "1 amulet", "Start the reveal")
    assert "escore" not in counted.words()
    counted.tap("Skip", "Rescore 2 games")
    for line in (
        "1 game gets another winner.",
        "Ann and Ben share the win. Before: Ben wins.",
        "Now: Ann 14, Ben 15, Cleo 0\nRescored: Ann 15, Ben 15, Cleo 0",
        "Now: Ann 14, Ben 12, Cleo 0\nRescored: Ann 15, Ben 11, Cleo 0",
    ):
        assert line in counted.words()
    assert close().result.provisional
    store.reveals.begin("clear", secret=False)
    counted.tap("Rescore")
    assert totals(close()) == [15, 15, 0] and clear().result.provisional


def test_a_provisional_game_is_rescored_as_a_whole_after_a_look(store, join):
    match = provisional(store, "old", "red 2", "blue 7")
    phone = join(route="/game/old")
    assert "14 points, 2 ahead (provisional)" in phone.words()
    phone.tap("This score is provisional", "1 amulet", "3 amulets")
    assert "Ben wins. Before: Ann wins." in phone.words() and match().result.provisional
    phone.tap("Rescore")
    assert totals(match()) == [11, 13, 0]


def test_a_provisional_game_gets_no_new_total_from_its_guesses(store, join):
    store.preferences.write(GargonPreferences(Amulets().with_checked({7: 3})))
    match = provisional(store, "old", "red 2", "blue 7")
    phone = join(route="/game/old")
    phone.tap("Correct", "green 1")
    assert f"{ASKS} 2?" in phone.words()
    phone.tap("1 amulet")
    assert "Ben wins. Before: Ann wins." in phone.words()
    phone.tap("Cancel")
    assert match().result.provisional
    phone.tap("green 1", "1 amulet", "Rescore")
    assert totals(match()) == [26, 13, 0]


def test_a_second_tap_answers_neither_the_first_value_nor_the_next(scoring, photograph, table):
    scoring.tap("Photo")
    photograph(scoring, *(replace(card, amulets=None) for card in laid_out(CLEO, DEV, ANN, BEN)))
    scoring.tap(*CONFIRM)
    for asked in (2, 4):
        scoring.tap("5 amulets", after=0.5)
        assert f"{ASKS} {asked}?" in scoring.words()
        scoring.tap("5 amulets")


@pytest.mark.parametrize("counts", [(1, 5, None, None), (5, None, None), (1, 5)])
def test_a_count_that_most_cards_do_not_show_is_asked_about(scoring, photograph, counts):
    scoring.tap("Photo", "Player Ann…")
    twos = laid_out(["red 2", "blue 2", "green 2", "white 2"])
    photograph(scoring, *(replace(c, amulets=n) for c, n in zip(twos, counts, strict=False)))
    scoring.tap("Confirm…", "Enter by hand", "Result", "Score anyway")
    assert f"{ASKS} 2?" in scoring.words()


def set_in_settings(phone, value, amulets, *more):
    phone.tap("Back", "Settings", "Amulets", f"The {value}…", f"{amulets} amulets", "Done")
    phone.tap(*more, "Back")


def test_undoing_a_rescore_leaves_the_owners_table(counted, table, store):
    counted.tap("4 amulets", "1 amulet", "Show the result")
    set_in_settings(counted, 2, 5, "Rescore 1 game", "Rescore")
    counted.tap("History", "Ann wins…", "Undo…")
    assert (totals(table.match)[0], owners(store)[2]) == (14, 5)


@pytest.mark.parametrize("answer", [4, 5])
def test_a_value_that_was_changed_in_settings_is_asked_again(counted, table, store, answer):
    counted.tap("4 amulets", "1 amulet")
    set_in_settings(counted, 2, 5)
    ben = table.guest("Ben")
    assert "Your deck has 5 amulets. This game has 4." in ben.words()
    ben.tap(f"{answer} amulets", "Show the result")
    assert (totals(table.match)[0], owners(store)[2]) == (10 + answer, answer)


def test_a_rescore_leaves_an_open_games_counts(store, phone, table, photograph):
    store.preferences.write(GargonPreferences(Amulets().with_checked({2: 4, 9: 2})))
    phone.score("Gargon", *NAMES)
    phone.tap("Photo")
    photograph(phone, *laid_out(CLEO, DEV, ANN, BEN))
    phone.tap(*CONFIRM)
    set_in_settings(phone, 9, 3, "Rescore 1 game", "Rescore")
    phone.tap("Gargon: Scoring…", "5 amulets", "Show the result")
    assert totals(table.match) == TOTALS


def test_a_contradiction_in_a_correction_waits_on_the_summary(counted, table, photograph):
    counted.tap("4 amulets", "1 amulet", "Show the result", "Correct", "Photo", "Player Cleo…")
    photograph(counted, *laid_out(["green 2"]))
    counted.tap("Confirm 1 card", "Replace", "Close")
    table.restart_host()
    counted.tap("Check your amulets", "5 amulets")
    assert totals(table.match) == [15, 11, 15, 0]


def test_the_owners_table_gives_up_counts_whose_photo_is_undone_later(reviewing, table, store):
    reviewing.tap(*CONFIRM)
    table.guest("Ben").tap("Show the result")
    assert owners(store) == {2: 5, 4: 3, 7: 1}
    reviewing.tap("Undo…", "Go ahead")
    assert owners(store) == {}


@pytest.mark.parametrize("way", [("Amulets: one more", "Save"), ("Remove entry", "5 amulets")])
def test_an_answer_is_mended_in_the_log(counted, table, store, way):
    counted.tap("4 amulets", "1 amulet", "Show the result", "Menu", "Log", "The 2: 4 amulets", *way)
    assert (totals(table.match)[0], owners(store)[2]) == (15, 5)


def test_redo_asks_before_it_replaces_anothers_answer(counted, table):
    ben = table.guest("Ben")
    ben.tap("4 amulets", "Undo…")
    counted.tap("5 amulets")
    ben.tap("Redo")
    assert "This replaces “The 2: 5 amulets”." in ben.words()


def test_correcting_a_game_from_another_device_teaches_nothing(store, join):
    store.restore((FIXTURES / "v3/backup.json").read_bytes())
    phone = join()
    phone.tap("History", "Ann wins…", "Correct", "green 1")
    assert "Undo: Ann wins the green 1" in phone.buttons and owners(store) == {}
