"""Deleted games, doubles, namesakes and a wrong player, on the screens."""

import pytest

from companion.storage import Store
from companion.storage.history import PAGE
from tests.storage.playing import log, play, plays, send, wins

TOTALS = {"Ann": 48, "Ben": 39, "Cleo": 41}


@pytest.fixture
def laptop(tmp_path):
    with Store(tmp_path / "laptop") as opened:
        yield opened


def test_recently_deleted_shows_the_result_and_erases_only_when_told_twice(store, phone):
    store.matches.delete(log(store, **TOTALS))
    phone.tap("History", "Recently deleted")
    assert "Ann wins. Ann 48 · Cleo 41 · Ben 39. Gargon · 14 Mar 2025" in phone.buttons
    phone.tap("Erase: Gargon…", "Cancel")
    assert store.history.deleted()
    phone.tap("Erase: Gargon…", "Erase")
    assert ("There are no deleted games." in phone.words(), store.history.deleted()) == (True, [])


def test_every_deleted_game_can_be_reached_and_all_erased(store, phone):
    for total in range(PAGE + 1):
        store.matches.delete(log(store, Ann=total, Ben=50, Cleo=60))
    phone.tap("History", "Recently deleted", "Older", "Cleo wins. Cleo 60 · Ben 50 · Ann 0…")
    phone.tap("Erase all")
    assert f"{PAGE} games" in phone.words()
    store.matches.delete(meanwhile := play(store))
    phone.tap("Erase")
    assert (store.history.deleted(), wins(store)) == ([meanwhile], {"Cleo": 1})


def test_a_restore_offers_each_game_that_was_deleted_or_erased(store, phone, saved):
    games = [log(store, **TOTALS | {name: 99}) for name in TOTALS]
    file = saved(store.backup())
    for game in games:
        store.matches.delete(game)
    store.matches.erase(games[1:])
    phone.tap("Settings")
    phone.pick(file)
    phone.tap("Ben wins…")
    assert wins(store) == {"Ben": 1} and "2 games of the file were deleted" in phone.words()
    phone.tap("Bring back all")
    assert wins(store) == {"Ann": 1, "Ben": 1, "Cleo": 1}
    assert "0 games added, 3 brought back." in phone.words()


def test_a_restore_asks_who_is_who_and_shows_their_games(store, laptop, phone, saved):
    log(store, **TOTALS)
    log(laptop, Ann=7, Ben=8, Cleo=9, day=2)
    file = saved(laptop.backup())
    phone.tap("Settings")
    phone.pick(file)
    assert "Is this the same Ann?" in phone.words()
    assert "14 Mar 2025" in phone.words() and "02 Mar 2025" in phone.words()
    phone.tap("Two people", "Close")
    assert plays(store) == {"Ann": 1, "Ben": 1, "Cleo": 1}
    phone.pick(file)
    phone.tap("Two people", "The same, and so are the others…")
    assert plays(store) == {"Ann": 1, "Ann (2)": 1, "Ben": 2, "Cleo": 2}
    phone.tap("Done")
    phone.pick(file)
    assert "0 games added, 1 already here." in phone.words()


@pytest.mark.parametrize(("answer", "won"), [("The same game", 1), ("Two games", 2)])
def test_a_play_from_two_phones_is_asked_about(store, laptop, phone, saved, answer, won):
    for device in (store, laptop):
        log(device, **TOTALS)
    phone.tap("Settings")
    phone.pick(saved(laptop.backup()))
    phone.tap("The same", "The same", "The same", "Is this the same game?", answer)
    assert wins(store) == {"Ann": won}
    assert phone.session.address == "/history" and "Is this the same game?" not in phone.buttons


def test_history_asks_until_it_is_answered_and_joining_can_be_undone(store, laptop, phone):
    for device in (store, laptop):
        log(device, **TOTALS)
    send(laptop, store)
    phone.tap("History", "Is this the same game?", "The same game", "Undo")
    assert wins(store) == {"Ann": 2}


@pytest.mark.parametrize(("logged", "way"), [(True, "Correct"), (False, "Menu")])
def test_a_wrong_player_is_replaced_in_one_game(store, phone, logged, way):
    log(store, Ann=1, Ben=2, Dev=3)
    game = log(store, **TOTALS, day=15) if logged else play(store)
    phone.tap("History", "Ann wins…", way, "Replace a player", "Ann", "Dev")
    assert store.matches.get(game).result.winners == ("Dev",)
    assert plays(store) == {"Ann": 1, "Ben": 2, "Cleo": 1, "Dev": 2}
    phone.tap("Undo")
    assert store.matches.get(game).result.winners == ("Ann",)


def test_undoing_a_replacement_takes_a_mistyped_name_along(store, phone):
    play(store)
    phone.tap("History", "Ann wins…", "Menu", "Replace a player", "Ann")
    phone.type("Dve")
    assert "Dve" in plays(store)
    phone.tap("Undo")
    assert {player.name for player in store.players.all()} == {"Ann", "Ben", "Cleo"}
