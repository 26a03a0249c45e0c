import pytest

from companion.games import Refused
from companion.games.gargon import RULES, Setup
from companion.games.gargon import events as e
from companion.games.match import Blocked
from companion.storage import Store
from tests.storage.playing import win

LOG = ["Ann wins the red 1", "Ben wins the red 2", "Cleo wins the red 3"]


@pytest.fixture
def game(store):
    game = store.matches.start(RULES, ["Ann", "Ben", "Cleo"], Setup()).id
    for seat in range(3):
        store.matches.record(game, win(seat, f"red {seat + 1}"))
    return game


def ids(store, game):
    return [entry.id for entry in store.matches.get(game).entries]


def test_an_edit_is_one_step_that_outlasts_a_restart_and_travels(data, store, game, tmp_path):
    first, second, third = ids(store, game)
    store.matches.edit(game, {first: win(0, "blue 9"), second: None})
    edited = ["Ann wins the blue 9", LOG[2]]
    with Store(tmp_path / "other") as other, Store(data) as again:
        other.restore(store.backup())
        for one in (other, again):
            assert (one.matches.get(game).log(), ids(one, game)) == (edited, [first, third])
            assert one.matches.undo_event(game) == win(0, "red 1")
            assert one.matches.undo(game) == "Changed to: Ann wins the blue 9"
            assert one.matches.get(game).log() == LOG
    store.matches.redo(game)
    assert store.matches.get(game).log() == edited


def test_undo_goes_on_past_an_edit(store, game):
    store.matches.edit(game, {ids(store, game)[2]: None})
    undone = [store.matches.undo(game) for _ in range(2)]
    assert undone == [f"Removed: {LOG[2]}", LOG[2]]
    assert [store.matches.redo(game) for _ in range(2)] == undone[::-1]
    assert store.matches.get(game).log() == LOG[:2]


def test_a_later_entry_that_would_break_is_named_and_nothing_changes(store, game):
    first, _, third = ids(store, game)
    before = store.backup()
    for attempt in (store.matches.get(game).edited, lambda new: store.matches.edit(game, new)):
        with pytest.raises(Blocked, match=LOG[2]) as blocked:
            attempt({first: win(0, "red 3")})
        assert blocked.value.entry_id == third
    assert (store.backup(), store.matches.get(game).log()) == (before, LOG)


def test_a_preview_changes_nothing(store, game):
    match = store.matches.get(game)
    assert match.edited({match.entries[2].id: None}) == match.state_before(2)
    assert match.log() == LOG
    with pytest.raises(Refused, match="no longer in the log"):
        match.edited({"unknown": None})


def test_a_guest_does_not_undo_what_the_host_removed(store, game):
    store.matches.record(game, win(1, "blue 1"), "guest")
    store.matches.edit(game, {ids(store, game)[3]: None})
    assert store.matches.undo_label(game, "guest") is None
    store.matches.undo(game)
    assert store.matches.undo_label(game, "guest") == "Ben wins the blue 1"


def test_hiding_the_standings_keeps_redo(store, game):
    store.matches.undo(game)
    store.matches.record(game, e.Cover(True))
    assert store.matches.redo(game) == LOG[2]
