import sqlite3

import pytest

from companion.games import Refused
from companion.games.gargon import RULES, Card, Pile, Setup
from companion.games.gargon import events as e
from companion.storage import StorageError, Store, data_folder
from companion.storage.matches import Missing

card = Card.parse


@pytest.fixture
def game(store):
    return store.matches.start(RULES, ["Ann", "Ben", "Cleo"], Setup()).id


def test_undo_and_redo_outlast_a_restart(data, store, game):
    for count in (1, 2, 3):
        store.matches.record(game, e.Draw(Pile.LEFT, count))
    assert store.matches.undo(game) == "3 drawn from the left pile"
    store.matches.undo(game)
    with Store(data) as again:
        assert again.matches.undo_label(game) == "1 drawn from the left pile"
        assert again.matches.redo(game) == "2 drawn from the left pile"
        assert again.matches.redo(game) == "3 drawn from the left pile"
        assert not again.matches.can_redo(game)
    assert store.matches.get(game).state.piles[Pile.LEFT] == 30


def test_a_new_change_ends_redo(store, game):
    store.matches.record(game, e.Draw(Pile.LEFT))
    store.matches.undo(game)
    store.matches.record(game, e.Draw(Pile.RIGHT))
    with pytest.raises(Refused, match="nothing to redo"):
        store.matches.redo(game)


def test_undo_takes_back_the_devices_own_change(store, game):
    store.matches.record(game, e.Win(0, card("red 1")), "a")
    store.matches.record(game, e.Win(1, card("red 2")), "b")
    store.matches.undo(game, "a")
    assert store.matches.get(game).log() == ["Ben wins the red 2"]
    with pytest.raises(Refused, match="nothing to undo"):
        store.matches.undo(game, "a")


def test_a_change_that_another_phone_built_on_stays(store, game):
    store.matches.record(game, e.Win(0, card("red 1")), "a")
    store.matches.record(game, e.Win(1, card("red 1"), taken_from=0), "b")
    with pytest.raises(Refused, match="another phone built on it"):
        store.matches.undo(game, "a")
    assert len(store.matches.get(game).entries) == 2


def test_a_deleted_game_can_be_brought_back(store, game):
    store.matches.record(game, e.Finish())
    store.matches.delete(game)
    assert (store.history.games(), store.history.records()) == ([], [])
    with pytest.raises(Missing):
        store.matches.get(game)
    store.matches.restore(game)
    assert [played.id for played in store.history.games()] == [game]


def test_a_full_disk_is_reported_and_loses_nothing_confirmed(data, store, game):
    [(pages,)] = store._db.run("PRAGMA page_count")
    store._db.run(f"PRAGMA max_page_count = {pages}")
    confirmed = 0
    with pytest.raises(StorageError, match=r"could not be saved.*full"):
        while confirmed < 1000:
            store.matches.record(game, e.Cover(True))
            confirmed += 1
    assert len(store.matches.get(game).entries) == confirmed
    with Store(data) as again:
        assert len(again.matches.get(game).entries) == confirmed


def test_a_game_that_cannot_be_replayed_is_reported(data, store, game):
    store.matches.record(game, e.Finish())
    with sqlite3.connect(data / "companion.sqlite") as raw:
        raw.execute("UPDATE events SET body = '{'")
    raw.close()
    with Store(data) as again, pytest.raises(StorageError, match="cannot be replayed"):
        again.matches.get(game)


def test_where_data_lives(monkeypatch, data, tmp_path):
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path / "phone"))
    assert data_folder() == data
    monkeypatch.delenv("COMPANION_DATA")
    assert data_folder() == tmp_path / "phone"
    monkeypatch.delenv("FLET_APP_STORAGE_DATA")
    assert data_folder().name == "table-companion"
