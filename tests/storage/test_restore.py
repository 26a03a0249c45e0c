import json

import pytest

from companion.exchange.game_file import read_game
from companion.exchange.preferences import AppPreferences, Theme
from companion.games import Refused
from companion.storage import Store
from tests.simulations.played import gargon_file, gigamon_file


def restore(store, content):
    return str(store.restore(json.dumps(content).encode()))


def test_a_backup_restores_everything_and_changes_nothing_when_repeated(store, tmp_path):
    restore(store, gargon_file(1))
    restore(store, gigamon_file(1))
    store.matches.rate(store.history.latest("gargon"), 0, 7)
    store.preferences.write(AppPreferences(Theme.DARK))
    backup = store.backup()
    with Store(tmp_path / "new phone") as other:
        assert other.restore(backup).lines == [
            "2 games added.",
            "Settings were taken from the backup.",
        ]
        assert str(other.restore(backup)) == "0 games added, 2 already here."
        assert other.backup() == backup


def test_a_different_game_with_the_same_id_overwrites_nothing(store):
    first, second = (gargon_file(seed) | {"id": "same"} for seed in (1, 2))
    restore(store, first)
    before = store.matches.get("same").state
    assert "went two ways" in restore(store, second)
    assert restore(store, second).startswith("0 games added, 1 already here.")
    later, earlier = (offer.match.state for offer in store.two_versions.offered("same"))
    assert (earlier, len(store.history.games())) == (before, 1)
    assert store.matches.get("same").state == later == read_game(second).state


def test_an_unfinished_game_is_brought_up_to_date_but_never_back(store):
    whole = gargon_file(1) | {"id": "same"}
    begun = whole | {"events": whole["events"][:20]}
    restore(store, begun)
    assert "brought up to date" in restore(store, whole)
    assert "already here" in restore(store, begun)
    assert store.matches.get("same").result


def test_one_bad_game_stops_the_whole_import(store, tmp_path):
    restore(store, gargon_file(1))
    restore(store, gargon_file(2))
    store.preferences.write(AppPreferences(Theme.DARK))
    backup = json.loads(store.backup())
    backup["games"][1]["events"][3] = {"type": "draw", "pile": "middle"}
    with Store(tmp_path / "new phone") as other:
        empty = other.backup()
        with pytest.raises(Refused, match=r"game 2: event 4 \(draw\)"):
            restore(other, backup)
        assert other.backup() == empty


def test_an_old_backup_respects_a_later_merge(store):
    restore(store, gargon_file(1, ["Ann", "Ben", "Cleo"]))
    restore(store, gargon_file(2, ["Ann", "Benny", "Cleo"]))
    backup = store.backup()
    store.players.merge(store.players.find("Benny").id, store.players.find("Ben").id)
    assert str(store.restore(backup)) == "0 games added, 2 already here."
    assert len(store.players.all()) == 3
