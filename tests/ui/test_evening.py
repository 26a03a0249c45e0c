"""Series, the diary, logged games and records, through the screens."""

from datetime import date, datetime, timedelta

import flet as ft
import pytest

from companion.games import gargon, gigamon
from companion.games.logged import Outcome
from companion.games.match import now
from companion.language import formats
from companion.storage.history import Period
from companion.ui.pages import dates


def finish(store, table, winner):
    board = gigamon.events.SetBoard(winner, gigamon.TileSet.LAVAMON.kinds[:3])
    store.matches.record(table.match.id, board)
    for phone in table.phones:
        phone.settle()


def log(store, days_ago, *totals):
    when = now() - timedelta(days=days_ago)
    return store.matches.log_past(gargon.RULES, ["Ann", "Ben", "Cleo"], Outcome(totals), when).id


def write(phone, words):
    """Into a field of several lines, which Enter does not submit."""
    [field] = phone.find(ft.TextField)
    phone.table.typed.append(words)
    phone.page.session.apply_patch(field._i, {"value": words})
    phone.send(field, "change", words)


@pytest.fixture
def evening(store, table, phone):
    """The summary of the second game of Gigamon. Ann has won both."""
    phone.start("Gigamon", "Ann", "Ben")
    finish(store, table, 0)
    store.matches.set_place(table.match.id, "Home")
    table.typed.append("Home")
    phone.tap("Rematch")
    finish(store, table, 0)
    return phone


def test_an_evening_goes_on_after_a_restart_with_a_new_player(store, table, evening):
    evening.tap("Game 2 tonight · Ann leads")
    assert "Ann is the champion" in evening.words()
    evening.tap("Back", "Back")
    table.restart_host()
    evening.tap("Gigamon tonight. 2 games · Ann leads", "Change players", "Remove Ann")
    evening.type("Cleo")
    evening.tap("Start game")
    assert (table.match.names, table.match.place) == (("Ben", "Cleo"), "Home")
    finish(table.shared.store, table, 1)
    evening.tap("Game 3 tonight · Ann leads", "Share", "Share text")
    evening.until_enabled("Share picture")
    evening.tap("Share picture")
    shared = dict(evening.calls)
    assert shared["share_text"]["text"].splitlines()[1:] == [
        "Ann is the champion",
        "1. Ann: 2 wins, 6 Gigamons",
        "2. Cleo: 1 win, 3 Gigamons",
        "3. Ben: 0 wins, 0 Gigamons",
    ]
    assert shared["share_files"]["files"][0].name.endswith("-series.png")


def test_two_windows_begin_one_next_game(store, table, evening, join):
    other = join(route=evening.session.address)
    evening.tap("Rematch", "No pair")
    other.tap("Rematch")
    assert other.session.address == evening.session.address
    assert len(store.series.around(table.match.id).games) == 3


def test_a_guest_sees_the_series_and_the_diary_but_changes_neither(table, evening):
    guest = table.guest("Ben")
    assert "Home" in guest.words()
    assert not [name for name in guest.buttons if name.startswith(("Place", "Date", "Add a"))]
    guest.tap("Game 2 tonight…")
    assert "Game 1: Ann 3 · Ben 0" in guest.words()
    assert set(guest.buttons) == {"Back", "Share", "To a friend's phone"}
    evening.tap("Rematch")
    guest.settle()
    assert guest.session.address == evening.session.address


def test_back_leads_out_of_a_series_however_often_its_games_were_opened(evening):
    evening.tap("Back", "History", "2 games · Ann leads", "Game 1…", "Game 1 tonight…", "Game 2…")
    evening.tap("Back", "Back")
    assert evening.session.address == "/history"


def test_a_series_that_was_left_for_a_new_game_is_not_continued(store, table, evening):
    evening.tap("Game 2 tonight…", "Change players", "Back", "New game of Gigamon", "Start game")
    assert table.match.series == ""


def test_a_rematch_on_another_day_begins_afresh_unless_told(store, table, evening, monkeypatch):
    monkeypatch.setattr("companion.storage.series.now", lambda: now() + timedelta(days=7))
    evening.tap("Rematch")
    assert table.match.series == ""
    evening.tap("Continue the series")
    assert len(store.series.around(table.match.id).games) == 3


def test_games_are_put_in_and_taken_out(store, phone):
    first, *_ = log(store, 3, 9, 1, 1), log(store, 3, 1, 7, 1), log(store, 3, 1, 1, 5)
    phone.tap(
        "History",
        "Ann wins…",
        "Details…",
        "Group with other games",
        "Ben wins: off",
        "Cleo wins: off",
    )
    phone.tap("Close", "Game 1 of 3 · Ann is the champion", "Games in the series", "Ann wins: on")
    phone.tap("Close")
    assert "Ben, first, 8 points, 1 win; Cleo, second, 6 points, 1 win; Ann, third" in phone.words()
    assert "Ann, third, 2 points, 0 wins" in phone.words()
    assert store.series.around(first) is None
    phone.tap("Play game 3")
    assert "Remove Cleo" in phone.buttons


def test_a_place_is_offered_again_and_a_note_outlasts_its_sheet(store, phone):
    first, second = log(store, 1, 9, 1, 1), log(store, 0, 1, 7, 1)
    phone.tap("History", "Ann wins…", "Details…", "Add the place")
    phone.type("The {pub}")
    phone.tap(
        "Back", "Ben wins…", "Details…", "Add the place", "The {pub}", "Details…", "Add a note"
    )
    words = "<b>Close</b> " * 50
    write(phone, words)
    phone.tap("Save")
    assert "the limit is 500" in phone.words()
    phone.tap("Close", "Details…", "Add a note")
    assert phone.find(ft.TextField)[0].value == words
    write(phone, "<b>Close</b>")
    day = dates.today().replace(day=1) - timedelta(days=1)
    phone.tap("Save", "Details…", "Date…", "Previous month", formats.day(day))
    match = store.matches.get(second)
    assert (match.place, match.note) == (store.matches.get(first).place, "<b>Close</b>")
    assert match.started.astimezone().date() == day


def test_the_calendar_reaches_a_leap_day_years_ago(phone):
    phone.tap("History", "Log a past game", "Date…", f"{formats.month(dates.today())}…", "2023")
    phone.tap(*["Next month"] * (14 - dates.today().month))
    assert len([name for name in phone.buttons if name.endswith("February 2024")]) == 29
    phone.tap("29 February 2024")
    assert "29 February 2024" in phone.words() and "Next month" not in phone.buttons


def test_the_calendar_ends_today_and_begins_in_1971(phone):
    today = dates.today()
    phone.tap("History", "Log a past game", "Date…")
    assert formats.day(today) in phone.buttons
    assert not {"Next month", formats.day(today + timedelta(days=1))} & set(phone.buttons)
    phone.tap(f"{formats.month(today)}…", "1971", *["Previous month"] * (today.month - 1))
    assert "31 January 1971" in phone.buttons and "Previous month" not in phone.buttons


def test_a_past_game_is_logged_corrected_and_shared(store, phone):
    phone.tap("History", "Log a past game")
    for name in ("Ann", "Ben", "Cleo"):
        phone.type(name)
    phone.tap("Ann's total: none", "4", "4", "Next", "4", "4", "Close", "Save")
    assert "Give a total for everyone" in phone.words()
    phone.tap("Cleo's total: none", "7", "1", "Delete a digit", "Done", "Ben won", "Save")
    assert "Ben wins" in phone.words()
    assert "Ann, second, 44 points" in phone.words()
    phone.tap("Correct", "Cleo's total: 7", "7", "0", "Done", "Save")
    assert store.history.games()[0].winners == ("Cleo",)
    phone.tap("Undo: Corrected: Cleo wins", "Go ahead", "Share", "Share text")
    assert "1. Ben: 44 points\n2. Ann: 44 points" in dict(phone.calls)["share_text"]["text"]
    phone.tap("Back", "Log another", "Gigamon", "Ann won", "Save")
    assert "Ben played too" in phone.words()
    phone.tap("Delete this game", "Undo", "Players")
    assert "Ann, Gigamon: 1 win in 1 play" in phone.buttons
    phone.tap("Records")
    assert "after a few more games" in phone.words()
    phone.tap("Back", "New game of Gigamon")
    assert "Start game" in phone.buttons


@pytest.mark.parametrize("view", ["cards", "log", "series"])
def test_a_logged_game_has_no_screens_of_a_tracked_one(store, join, view):
    game = log(store, 0, 1, 2, 3)
    assert join(route=f"/game/{game}/{view}").session.address == f"/game/{game}"


def test_records_and_the_period(store, phone):
    for days_ago, totals in [(400, (90, 1, 1)), (3, (30, 29, 1)), (2, (41, 9, 1))]:
        store.matches.rate(log(store, days_ago, *totals), 0, totals[0] // 10)
    phone.tap("History", "Records")
    for phrase in ("Ann: 90. ", "Ann by 1 point", "3 wins in a row", "Ann: 90; 30; 41", "9; 3; 4"):
        assert phrase in phone.words()
    phone.tap("Period: All time", "Last 30 days")
    assert "90" not in phone.words()
    phone.tap("Closest finish…")
    assert "Ben, second, 29 points" in phone.words()
    phone.tap("Back", "Period…", "Last day")
    phone.tap("Close", "Back", "History")
    assert "Period: All time" in phone.buttons
    phone.tap("Period…", "First day", formats.day(dates.today()))
    assert "No finished games" in phone.words()


@pytest.mark.parametrize("game", ["Gargon", "Gigamon"])
def test_home_leads_straight_to_scoring(table, phone, game):
    phone.tap(f"Score a finished game of {game}…")
    for name in ("Ann", "Ben", "Cleo"):
        phone.type(name)
    assert "Deal" not in phone.words()
    assert not any(name.endswith((" start", " starts", "random")) for name in phone.buttons)
    phone.tap("Enter by hand" if game == "Gargon" else "Score the game")
    assert table.match.setup.score_only


def test_home_speaks_of_the_camera_only_where_it_can_read(join, monkeypatch):
    for installed in (True, False):
        monkeypatch.setattr("companion.reader.installed", lambda found=installed: found)
        assert ("The camera can read the cards." in join().words()) == installed


def test_a_series_of_several_evenings_is_not_called_tonights(store, join):
    last_week, today = log(store, 7, 9, 1, 1), log(store, 0, 1, 30, 1)
    store.series.join(today, last_week)
    phone = join()
    phone.tap("Gargon series. 2 games · Ben leads", "Game 1…")
    assert "Game 1 of 2 · Ben leads" in phone.buttons


@pytest.mark.parametrize("way", [["History", "Records"], ["History", "Players", "Ann, Gargon…"]])
def test_a_streak_is_not_still_going_in_a_period_that_is_over(store, phone, way):
    for days_ago, totals in [(41, (9, 1, 1)), (40, (9, 1, 1)), (0, (1, 9, 1))]:
        log(store, days_ago, *totals)
    phone.session.view.period = Period(None, dates.today() - timedelta(days=30))
    phone.tap(*way)
    assert "2 wins in a row" in phone.words() and "Still going" not in phone.words()


def test_a_game_is_never_moved_into_the_future(monkeypatch):
    after_midnight = datetime(2026, 3, 15, 0, 30).astimezone()
    monkeypatch.setattr(dates, "now", lambda: after_midnight)
    late = after_midnight - timedelta(hours=1)
    assert dates.moved(late, date(2026, 3, 15)) == after_midnight
    assert dates.moved(late, date(2026, 3, 13)) == late - timedelta(days=1)


def test_the_next_logged_game_follows_a_new_name(store, phone):
    phone.tap("History", "Log a past game", "Gigamon")
    for name in ("Ann", "Ben"):
        phone.type(name)
    phone.tap("Ann won", "Save", "Back", "Players", "Ann, Gigamon…", "Rename")
    phone.type("Anna")
    phone.tap("Back", "Games", "Log a past game", "Anna won", "Save")
    assert [(r.name, r.wins) for r in store.history.records()] == [("Anna", 2), ("Ben", 0)]


def test_two_windows_lose_neither_note(store, join):
    game = log(store, 0, 9, 1, 1)
    windows = {words: join(route=f"/game/{game}") for words in ("Close", "Late")}
    for words, window in windows.items():
        window.tap("Details…", "Add a note")
        write(window, words)
    for window in windows.values():
        window.tap("Save")
    assert "changed in another window" in window.words()
    window.tap("Save")
    assert store.matches.get(game).note == "Close\nLate"


def test_a_series_stays_open_when_another_window_deletes_its_last_game(store, table, evening):
    evening.tap("Game 2 tonight…", "Games in the series")
    store.matches.delete(table.match.id)
    evening.settle()
    assert "Play game 2" in evening.buttons
