import json
from pathlib import Path

import pytest

from companion.games import gigamon

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def phone(store, join):
    for example in EXAMPLES.glob("*.json"):
        store.restore(example.read_bytes())
    return join(save_file="/chosen/by/the/user")


def games(phone):
    return sorted(name.split(".")[0] for name in phone.buttons if " wins." in name)


def test_history_filters_and_deletes_with_undo(phone):
    phone.tap("History", "Gigamon")
    assert games(phone) == ["Ann wins", "Ben wins"]
    phone.tap("All games", "Player: all", "Dev")
    assert games(phone) == ["Dev wins"]
    phone.tap("Dev wins…", "Menu", "Delete this game")
    assert games(phone) == []
    phone.tap("Undo")
    assert games(phone) == ["Dev wins"]


def test_ratings_show_from_play_to_play(phone):
    phone.tap("History", "Dev wins…", "Rate the game", "Rate 6", "Rate 9", "Close", "Back")
    phone.tap("Ben wins…", "Rate the game", "Rate 10", "Close", "Back")
    assert "Ratings, oldest first: 7.5; 10" in phone.words()


def test_statistics_renaming_and_merging(phone):
    phone.tap("New game of Gigamon", "Remove Ann")
    phone.type("Annie")
    phone.tap(
        "Start game",
        "Back",
        "History",
        "Players",
        "Annie",
        "Merge into another player",
        "Ann",
        "Merge",
    )
    for phrase in ("Strongest colour", "Level at the top: Electromon", "Against Dev", "best: 34"):
        assert phrase in phone.words()
    assert "Favourite" not in phone.words()
    phone.tap("Rename")
    phone.type("Anna")
    phone.tap("Back")
    assert "Anna, Gigamon: 1 win in 2 plays" in phone.buttons
    assert "Annie" not in phone.words()


def test_a_favourite_gigamon_is_one_that_was_won_most(store, join):
    kinds = gigamon.TileSet.LAVAMON.kinds
    for board in (kinds[:3], kinds[2:5]):
        match = store.matches.start(gigamon.RULES, ["Ann", "Ben"], gigamon.Setup())
        store.matches.record(match.id, gigamon.events.SetBoard(0, board))
    phone = join()
    phone.tap("History", "Players", "Ann, Gigamon…")
    assert f"Favourite Gigamon: {kinds[2].message}" in phone.words()


def test_a_phone_shares_through_its_share_sheet(phone):
    phone.tap("History", "Dev wins…", "Share", "Share text")
    phone.until_enabled("Share picture")
    phone.tap("Share picture")
    shared = dict(phone.calls)
    assert "1. Dev: 55 points" in shared["share_text"]["text"]
    assert shared["share_files"]["files"][0].name == "gargon-2026-11-14.png"


def test_backup_and_restore(phone, saved):
    phone.tap("Settings", "Save a backup")
    backup = dict(phone.calls)["save_file"]["src_bytes"]
    assert len(json.loads(backup)["games"]) == 3
    phone.pick(saved(backup[:-99]))
    assert "damaged" in phone.words()
    phone.pick(saved(backup))
    assert "0 games added, 3 already here" in phone.words()


def test_every_unfinished_game_can_be_reached(store, join):
    for number in range(25):
        store.matches.start(gigamon.RULES, [f"Player {number}", "Ann"], gigamon.Setup())
    phone = join()
    phone.tap("Show older", "Gigamon: 33 tiles in the pile. Player 0 and…")
    assert "Player 0's turn" in phone.words()


def test_names_too_long_for_a_qr_code_leave_the_link(join):
    phone = join()
    phone.score("Gargon", *("🦄" * 39 + str(seat) for seat in range(5)))
    phone.tap("Result", "Score anyway", "Share", "Send to BG Stats")
    assert "too long for a QR code" in phone.words()
    assert "Open in BG Stats" in phone.buttons


def test_history_opens_without_an_earlier_filter(phone):
    phone.tap("History", "Gargon", "Back", "History", "Players", "Ben, Gigamon…", "Games played")
    assert games(phone) == ["Ann wins", "Ben wins", "Dev wins"]
    phone.tap("Gargon", "Dev wins…", "Back")
    assert games(phone) == ["Dev wins"]
    phone.tap("Back", "History")
    assert "Player: all" in phone.buttons
    assert len(games(phone)) == 3


def test_an_emptied_last_page_gives_way_to_the_one_before(store, join):
    for number in range(21):
        match = store.matches.start(gigamon.RULES, [f"Player {number}", "Ann"], gigamon.Setup())
        store.matches.record(
            match.id, gigamon.events.SetBoard(0, gigamon.TileSet.LAVAMON.kinds[:3])
        )
    phone = join()
    phone.tap("History", "Older", "Player 0 wins…", "Menu", "Delete this game")
    assert len(games(phone)) == 20
