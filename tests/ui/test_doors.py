"""The ways in: home, scoring a finished game, Rematch, History's tabs, details and ratings."""

from datetime import timedelta

import pytest

from companion.games.gargon import Card, Colour, Stage, events
from companion.games.match import now
from companion.storage import mergeable
from tests.storage.playing import play

NAMES = ("Ann", "Ben", "Cleo")
FOLLOW = "Follow this game from the start"


def finish_by_photo(store, table):
    piles = [events.Count(seat, (Card(Colour.RED, 13 + seat),)) for seat in range(3)]
    store.matches.record(table.match.id, events.CountTable(tuple(piles)))
    store.matches.record(table.match.id, events.Finish())


def test_the_example_leaves_the_first_screen_once_a_game_is_played(store, join):
    assert "See it score a table" in join().buttons
    play(store)
    phone = join()
    assert "See it score a table" not in phone.buttons
    phone.tap("Menu", "See it score a table")
    assert phone.session.address == "/demo"


def test_the_camera_opens_from_the_door_and_from_a_rematch_after_a_photo(store, table, phone):
    phone.tap("Score a finished game of Gargon…")
    for name in NAMES:
        phone.type(name)
    phone.tap("Photo")
    assert "The whole table" in phone.words() and "Pick a photo" in phone.buttons
    finish_by_photo(store, table)
    phone.settle()
    phone.tap("Rematch")
    assert "The whole table" in phone.words() and "Pick a photo" in phone.buttons
    phone.tap("Enter by hand", "Result", "Score anyway", "Rematch")
    assert "0 cards" in phone.buttons


def test_a_rematch_of_a_scored_game_can_be_followed(store, table, phone):
    phone.score("Gargon", *NAMES)
    first = table.match.id
    table.typed.append("The club")
    store.matches.set_place(first, "The club")
    phone.tap("Result", "Score anyway", "Rematch")
    other = table.join(route=phone.session.address)
    phone.tap(FOLLOW)
    match = table.match
    assert (match.state.stage, match.state.start, match.place) == (Stage.PLAYING, 1, "The club")
    assert [game.id for game in store.series.around(first).games] == [first, match.id]
    assert len(list(store.matches.every())) == 2
    assert "Round 1" in other.words()


@pytest.mark.parametrize("work", [["3 cards"], ["0 cards", "Undo…"]])
def test_following_is_not_offered_once_something_would_be_lost(phone, work):
    phone.score("Gargon", *NAMES)
    assert FOLLOW not in phone.buttons, "a finished game"
    phone.tap("Result", "Score anyway", "Rematch")
    assert FOLLOW in phone.buttons
    phone.tap(*work)
    assert FOLLOW not in phone.buttons


def test_nor_while_a_guest_is_counting(table, phone):
    phone.score("Gargon", *NAMES)
    phone.tap("Result", "Score anyway", "Rematch")
    ben = table.guest("Ben")
    assert FOLLOW not in ben.buttons
    ben.tap("3 cards")
    scored = table.match.id
    if FOLLOW in phone.buttons:  # half a tally is not sent to other phones
        phone.tap(FOLLOW)
    assert table.match.id == scored and FOLLOW not in phone.buttons


def test_a_scored_gigamon_can_be_followed_and_an_earlier_backup_takes_nothing_back(store, phone):
    phone.score("Gigamon", *NAMES)
    phone.tap("See the result", *["0 Elemons"] * 3, "Ann, Ben…", "Rematch")
    backup = store.backup()
    phone.tap(FOLLOW)
    assert "Ben's turn" in phone.words()
    phone.tap("No pair")
    store.restore(backup)
    [version] = mergeable.find(store.matches._db, phone.session.game.id).versions
    assert len(version.steps) == 1 and "Cleo's turn" in phone.words()


def test_following_closes_what_a_guest_has_open(table, phone):
    phone.score("Gigamon", *NAMES)
    phone.tap("See the result", *["0 Elemons"] * 3, "Ann, Ben…", "Rematch")
    ben = table.guest("Ben")
    ben.tap("See the result")
    phone.tap(FOLLOW)
    assert "No pair" in ben.buttons and "0 Elemons" not in ben.buttons


def test_a_new_evenings_rematch_can_be_followed_in_a_new_window(table, phone, monkeypatch):
    phone.score("Gargon", *NAMES)
    monkeypatch.setattr("companion.storage.series.now", lambda: now() + timedelta(days=7))
    phone.tap("Result", "Score anyway", "Rematch")
    assert not table.match.series and FOLLOW in table.join(route=phone.session.address).buttons


def test_backing_out_of_the_scoring_door_leaves_one_game(store, phone, monkeypatch):
    phone.score("Gargon", *NAMES)
    phone.tap("Back", "Score a finished game of Gargon…", "Photo", "Back", "Back")
    assert len(list(store.matches.every())) == 1
    monkeypatch.setattr(
        "companion.ui.pages.new_game.starting.now", lambda: now() + timedelta(hours=1)
    )
    phone.score("Gargon")
    assert len(list(store.matches.every())) == 2, "another play"


def test_a_slow_double_tap_rates_for_one_player(table, phone):
    phone.score("Gargon", *NAMES)
    phone.tap("Result", "Score anyway", "Rate the game", "Rate 9")
    phone.tap("Rate 9", after=0.6)
    assert table.match.ratings == {0: 9}


def test_the_tabs_share_a_period_and_back_leaves_them_all(store, join):
    play(store)
    phone = join()
    phone.tap("History", "Period…", "Last 30 days")
    for tab in ("Players", "Records", "Games"):
        phone.tap(tab)
        assert "Period: Last 30 days" in phone.buttons
    phone.tap("Log a past game", "Back")
    assert "Import" in phone.buttons
    phone.tap("Records", "Back")
    assert phone.session.address == "/"


def test_rating_goes_round_the_table_and_a_guest_is_asked_for_their_own(table, phone):
    phone.score("Gargon", *NAMES)
    ben = table.guest("Ben")
    phone.tap("Result", "Score anyway")
    ben.tap("Rate the game", "Rate 4")
    assert "Close" not in ben.buttons
    phone.tap("Rate the game…", "Rate 9", "Rate 7")
    assert table.match.ratings == {0: 9, 1: 4, 2: 7}
    phone.tap("Rate the game: 6.7", "Cleo's rating: 7", "Rate 7")
    assert table.match.ratings == {0: 9, 1: 4}


def test_the_series_comes_before_the_score_sheet(phone):
    phone.score("Gargon", *NAMES)
    phone.tap("Result", "Score anyway", "Rematch", "Result", "Score anyway")
    names = [name[:6] for name in phone.button_names()]
    assert names.index("Game 2") < names.index("Ann, f") < names.index("Detail")
