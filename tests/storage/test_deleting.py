import json

import pytest

from companion.games import Refused
from companion.games.gargon import Amulets, events
from tests.simulations.played import gigamon_file
from tests.storage.playing import log, play, plays, send, swap


def test_a_deletion_travels_and_so_does_bringing_the_game_back(store, other):
    game = play(store)
    send(store, other)
    store.matches.delete(game)
    assert "stays deleted" in send(other, store)
    assert send(store, other) == "0 games added, 1 deleted."
    assert (other.history.deleted(), plays(other)) == ([game], {})
    other.matches.restore(game)
    assert (send(other, store), plays(store)["Ann"]) == ("0 games added, 1 brought back.", 1)


def test_a_deletion_stays_whatever_is_done_to_the_game_elsewhere(store, other):
    games = [play(store) for _ in range(3)]
    send(store, other)
    for game in games:
        store.matches.delete(game)
        other.matches.record(game, events.SetAmulets(Amulets((5,) * 12, confirmed=True)))
        other.matches.set_note(game, "Rescored")
    swap(store, other)
    assert plays(store) == plays(other) == {}
    store.matches.restore(games[0])
    match = store.matches.get(games[0])
    assert (match.note, match.result.placings[0].score) == ("Rescored", 15)


@pytest.mark.parametrize("erased", [False, True])
def test_a_restore_lists_what_was_deleted_and_brings_back_the_chosen(store, other, erased):
    games = log(store, Ann=48, Ben=39, Cleo=41), log(store, Ann=1, Ben=2, Cleo=3, day=15)
    other.restore(file := store.backup())
    for game in games:
        store.matches.delete(game)
    send(store, other)
    store.matches.erase(games[: 2 * erased])
    merge = store.reading(file).finish()
    listed = merge.merging().finish().deleted
    assert [game.message for game in listed.values()] == [
        "Gargon, 14 Mar 2025, Ann wins, Ann 48 · Cleo 41 · Ben 39",
        "Gargon, 15 Mar 2025, Cleo wins, Cleo 3 · Ben 2 · Ann 1",
    ]
    assert (plays(store), len(store.history.deleted())) == ({}, 2 * (not erased))
    assert len(merge.bringing_back(list(listed)[:1]).finish().deleted) == 1
    swap(store, other)
    for device in (store, other):
        assert [game.id for game in device.history.games()] == [games[0]]


def test_the_command_lists_them_and_has_a_flag(store, companion, saved):
    game = log(store, Ann=48, Ben=39, Cleo=41)
    file = saved(store.backup())
    store.matches.delete(game)
    store.players.remove(store.players.find("Ann").id)
    said = companion("import", file)[1]
    assert ("Ann wins, Ann 48" in said, "--bring-back" in said, plays(store)) == (True, True, {})
    assert companion("import", "--bring-back", file)[1] == "0 games added, 1 brought back.\n"
    assert plays(store) == {"Ann": 1, "Ben": 1, "Cleo": 1}


def test_an_erased_game_leaves_only_its_deletion(store, other):
    game, alive = play(store), play(store)
    store.matches.set_note(game, "A secret")
    send(store, other)
    store.matches.delete(game)
    while_deleted = store.backup()
    store.matches.erase([game, alive])
    store.restore(while_deleted)
    with pytest.raises(Refused, match="no longer here"):
        store.matches.restore(game)
    assert "stays deleted" in send(other, store)
    assert b"secret" not in store.backup()
    send(store, other)
    assert ([one.id for one in other.history.games()], other.history.deleted()) == ([alive], [game])


@pytest.mark.parametrize("erased", [False, True])
def test_importing_a_game_file_brings_that_game_back(store, erased):
    file = json.dumps(gigamon_file(1)).encode()
    store.restore(file)
    store.matches.delete(game := store.history.latest("gigamon"))
    store.matches.erase([game] * erased)
    assert (str(store.restore(file)), plays(store)["Ann"]) == ("0 games added, 1 brought back.", 1)
