"""The reveal, the score sheet, and what the tracker and set-up tell the table."""

import re

import flet as ft
import pytest

from companion.games.gargon import RULES, Amulets, Card, Colour, HouseRules, Pile, Setup, events
from companion.ui.gargon import reveal
from tests.ui import headless

PLAYERS = ("Ann", "Ben", "Cleo")
WON = (["red 1", "red 2", "red 0"], ["white 1", "red 3", "blue 4", "blue 5"], ["blue 1", "blue 13"])
AMULETS = ("4 amulets", "4 amulets", "3 amulets", "3 amulets")  # on 2, 3, 4 and 5


def count_all(store, match_id):
    for seat, cards in enumerate(WON):
        store.matches.record(match_id, events.Count(seat, tuple(map(Card.parse, cards))))


@pytest.fixture
def ready(store, phone, table):
    """Ann has 28, Ben 30 and Cleo 10."""
    setup = Setup(amulets=Amulets(confirmed=True), score_only=True)
    count_all(store, store.matches.start(RULES, PLAYERS, setup).id)
    phone.reload()
    phone.tap("Gargon: Scoring…", "Tally")
    return phone


def test_it_runs_in_step_on_every_phone_and_the_winner_comes_last(ready, table):
    ben = table.guest("Ben")
    assert "Ready?" in ready.words() and "points" not in ready.words() + ben.words()
    ready.tap("Start the reveal")
    assert table.match.result.winners == ("Ben",)
    for tapper, button, shown in [
        (ben, "Next colour", "White: Ann 0, now 0 points; Ben 15, now 15 points"),
        (ready, "Next colour", "Blue: Ann 0, now 0 points; Ben 11, now 26 points; Cleo 10"),
        (ben, "And the winner is…", "Red: Ann 28, now 28 points; Ben 4, now 30 points"),
    ]:
        assert all(shown in p.words() and "Ben wins" not in p.words() for p in table.phones)
        tapper.tap(button)
    assert all("Ben wins" in phone.words() for phone in table.phones)


def test_two_phones_or_two_taps_at_once_move_on_by_one_colour(ready, table):
    ben = table.guest("Ben")
    ready.tap("Start the reveal", "Next colour")
    ready.tap("Next colour", after=0.1)
    ben.tap("Next colour", after=0.1)
    assert all("Blue: Ann" in phone.words() for phone in table.phones)


def test_drumming_on_the_last_step_stops_at_the_summary(ready):
    ready.tap("Start the reveal", "Next colour", "Next colour", "And the winner is…")
    ready.tap(*["Rematch"] * 4, after=0.2)
    assert "Ben wins" in ready.words()


def test_it_outlasts_a_restart_and_can_be_skipped_and_replayed(ready, table):
    ready.tap("Start the reveal", "Next colour")
    table.restart_host()
    assert "Blue: Ann" in ready.words()
    ready.tap("Skip")
    assert "Ben wins" in ready.words()
    ready.tap("Replay the reveal")
    assert "White: Ann" in ready.words()


def test_one_that_was_left_unfinished_lapses(ready, monkeypatch):
    ready.tap("Start the reveal")
    monkeypatch.setattr("companion.storage.reveals.LAPSES_AFTER", -1)
    ready.reload()
    assert "Ben wins" in ready.words()


def test_it_can_be_switched_off_and_running_totals_on(ready, table):
    ben = table.guest("Ben")
    ready.tap("Menu", "Running totals: off", "Close")
    assert "Player Ben, counted, 30 points" in ben.buttons
    ready.tap("Back", "Settings", "Reveal the result: on")
    assert "Start the reveal" not in ben.buttons and "Show the result" in ben.buttons


def lanes(phone):
    moving = [c for c in phone.every_control() if isinstance(c, ft.Container) and c.top is not None]
    return [
        (lane.top > 0, bool(lane.animate_position))
        for lane in moving
        if lane.left == 0 and lane.width
    ]


def test_bars_overtake_in_motion_unless_motion_is_reduced(ready, table, monkeypatch):
    monkeypatch.setattr(reveal, "FIRST_PAUSE", 0.05)
    monkeypatch.setattr(reveal, "PAUSE", 0.05)
    lively = table.guest("Ben", get_accessibility_features=headless.MOTION)
    ready.tap("Start the reveal")
    lively.until_true(lambda: "Ben has the most cards." in texts(lively))
    assert lanes(ready) == [(True, False), (False, False), (True, False)]
    assert lanes(lively) == [(True, True), (False, True), (True, True)]
    assert "Ben has the most cards." in texts(lively)


def test_a_tap_on_the_sheet_explains_the_cell(ready):
    ready.tap("Show the result")
    assert "One more red card" not in ready.words()
    assert "Ann's red zero was worth 9." in ready.words()
    ready.tap("Ann, red…")
    assert (
        "Ann: 9 amulets × 2 (1 zero) + 10 bonus = 28; most red cards: 3 against 1" in ready.words()
    )
    assert "Ben: 4 amulets = 4; fewer red cards: 1 against 3" in ready.words()


def test_house_rules_are_remembered_stored_with_the_game_and_named(phone, store, table):
    phone.tap(
        "Menu",
        "Gargon rules",
        "House rules",
        "Zeros double the bonus: off",
        "Most cards",
        "Done",
        "Back",
    )
    phone.score("Gargon", *PLAYERS)
    count_all(store, table.match.id)
    phone.settle()
    phone.tap(*AMULETS, "Show the result")
    assert "Ann, first, 38 points" in phone.words()
    assert "House rules: zeros double the bonus too, most cards breaks a tie" in phone.words()
    first = table.match
    phone.tap("Rematch", "Menu", "House rules", "Zeros double the bonus: on", "Done")
    assert table.match.state.house_rules == HouseRules(tie_break="cards")
    assert store.matches.get(first.id).result.winners == ("Ann",)
    guest = table.guest("Ben")
    guest.tap("Menu")
    assert "House rules" not in guest.buttons


def test_the_tracker_tells_cards_from_amulets_and_who_is_close(playing, store, table):
    count_all(store, table.match.id)
    playing.settle()
    assert (
        "Ann's cards: 28 points; red 3 cards, 9 amulets, 1 zero, +10" in playing.buttons
        and "Cleo's cards: 10 points; blue 2 cards, 5 amulets, +5" in playing.buttons
    )
    assert "red 1 card, 4 amulets" in playing.words()
    assert "Red: Ann leads by 2 with 3 cards; Ann ×2" in playing.words()
    assert "Cleo are level with 2 cards" in playing.words()


def test_a_pile_that_three_players_could_empty_is_called_low(playing, store, table):
    for left, low in ((10, False), (9, True), (0, False)):
        store.matches.record(table.match.id, events.SetPile(Pile.LEFT, left))
        playing.settle()
        assert ("this round could be the last" in playing.words()) == low


def test_a_wide_screen_has_one_large_scoreboard(playing, store, table):
    count_all(store, table.match.id)
    wide = table.guest("Ben", size=(1280, 800))
    assert max(text.size for text in wide.every_text() if text.value == "30") > 40
    wide.tap("Draw 2 left")
    assert table.match.state.piles["left"] == 34


def test_set_up_says_what_to_deal_and_draws_lots(phone, table):
    phone.tap("New game of Gargon")
    for name in (*PLAYERS, "Dev"):
        phone.type(name)
    assert "Deal 10 cards each. Fan the other 62 into two piles of 31." in phone.words()
    drawn = set()
    for _ in range(60):
        phone.tap("At random")
        drawn |= {name for name in phone.buttons if name.endswith(" starts")}
    assert len(drawn) == 4


@pytest.mark.parametrize("under_the_thumb", ["Rematch", "Share", "Correct"])
def test_a_tap_that_comes_just_after_anothers_spoils_nothing(ready, table, under_the_thumb):
    ben = table.guest("Ben")
    ready.tap("Start the reveal")
    ben.tap("Skip", after=0.2)
    ben.tap("Next colour", "Next colour", "And the winner is…")
    ready.tap(under_the_thumb, after=0.2)
    assert all("Ben, first" in p.words() and "Correct" in p.buttons for p in table.phones)
    assert ready.session.address == f"/game/{table.match.id}"


def test_no_other_window_gives_the_winner_away(ready, store, table):
    ready.tap("Show the result", "Rematch")
    count_all(store, table.match.id)
    routes = (f"/series/{table.match.series}", "/", "/history")
    series, home, history = (table.join(route=route) for route in routes)
    ready.tap(*AMULETS, "Start the reveal")
    assert (
        "Game 2: Not finished" in series.words()
        and "Ben, first, 30 points, 1 win" in series.words()
    )
    assert "1 game · Ben leads" in home.words() and "1 game · Ben leads" in history.words()
    assert "Gargon: The reveal is running. Ann, Ben and Cleo" in home.words()
    assert history.words().count("Ben wins") == 1
    ready.tap("Skip")
    assert "Ben, first, 60 points, 2 wins" in series.words() and "2 games" in home.words()


def test_a_reveal_that_was_left_waits_under_carry_on_and_counts_nowhere(ready, table):
    ben, match_id = table.guest("Ben"), table.match.id
    ready.tap("Start the reveal", "Next colour", "Back")
    ready.start("Gigamon", "Dev", "Eli")
    ready.tap("Back")
    for place in ("History", "Players", "Records"):
        ready.tap(place)
        assert not re.search(r"\b30\b|Ben wins|1 win", ready.words()), place
    sharing = table.join(route=f"/game/{match_id}/share")
    assert "Blue: Ann" in sharing.words()
    ready.tap("Back", "Gargon: The reveal is running…")
    assert "Blue: Ann" in ready.words() and "Blue: Ann" in ben.words()
    ready.tap("Skip", "Replay the reveal", "Back", "History", "Players")
    assert "Ben, Gargon: 1 win in 1 play" in ready.buttons


def test_the_bars_know_nothing_of_the_points_to_come(ready, store, table):
    def widths():
        return [c.width for c in ready.every_control() if isinstance(c, ft.Container) and c.width]

    ready.tap("Start the reveal")
    before = widths()
    store.matches.record(table.match.id, events.SetTally(0, Colour.RED, 9, 25, 2))
    ready.settle()
    assert widths() == before


def test_undo_during_the_reveal_names_no_winner(ready, table):
    ben = table.guest("Ben")
    ben.tap("Tally", "Ben, white…", "2 cards", "1 amulet")
    ready.tap("Start the reveal")
    ben.tap("Undo…")
    assert "This changes the scores that are being revealed." in ben.words()
    assert "wins" not in ben.words()


def finished(store, *tallies, **house_rules):
    setup = Setup(score_only=True, house_rules=HouseRules(**house_rules))
    match = store.matches.start(RULES, PLAYERS, setup)
    for event in (*(events.SetTally(*tally) for tally in tallies), events.Finish()):
        store.matches.record(match.id, event)
    return f"/game/{match.id}"


def texts(phone):
    return [text.value for text in phone.every_text()]


def test_zeros_that_do_not_count_are_named_wherever_they_matter(store, join):
    tallies = (0, Colour.RED, 3, 5, 2), (1, Colour.RED, 2, 5)
    phone = join(route=finished(store, *tallies, zeros_count=False))
    assert "= 15; most red cards: 2 against 1, not counting zeros" in phone.words()
    phone.tap("Replay the reveal")
    assert "Without the zeros, Ben has the most cards." in texts(phone)
    phone.tap("Skip", "Share", "Share text")
    shared = dict(phone.calls)["share_text"]["text"]
    assert shared.endswith("\nHouse rules: zeros do not count towards a majority")


def test_the_picture_has_the_summarys_remarks(store, join):
    finished(store, (0, Colour.RED, 1, 1))
    phone = join(route=finished(store, (0, Colour.RED, 1, 2)))
    phone.tap("Share")
    assert "Ann's best score yet." in texts(phone)


def test_an_open_explanation_follows_a_correction(ready, store, table):
    ready.tap("Show the result", "Ann, second…")
    store.matches.record(table.match.id, events.Win(0, Card.parse("green 1")))
    ready.settle()
    assert "Ann: 43 points" in ready.words()


def test_large_figures_and_every_colours_name_fit_the_narrowest_phone(store, join):
    route = finished(store, *((0, colour, 9, 25, 2) for colour in Colour), bonus_multiplied=True)
    phone = join(route=route, size=(320, 568))
    phone.tap("Replay the reveal", *["Next colour"] * 5, "And the winner is…")
    assert "Ann, first, 840 points" in phone.words()


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (960, 700)])
def test_many_cards_of_one_colour_fit_the_tracker(store, join, size):
    match = store.matches.start(RULES, PLAYERS, Setup())
    for tally in [(0, Colour.RED, 14, 30, 2), (1, Colour.BLUE, 8, 20, 2), (2, Colour.BLUE, 8, 9)]:
        store.matches.record(match.id, events.SetTally(*tally))
    phone = join(route=f"/game/{match.id}", size=size)
    phone.check_screen()
    assert "red 14 cards, 30 amulets, 2 zeros, +10" in phone.words()
