import json
import shutil

import pytest

from companion.storage import Store
from tests.storage.playing import id_of, play, send, swap, win
from tests.storage.test_damage import damage
from tests.storage.test_released_formats import FIXTURES


def test_no_clock_erases_a_deleted_game_or_hides_it(store, other, clock):
    games = [play(store) for _ in range(3)]
    for game, clock.years_off in zip(games, (0, 1, -7), strict=True):
        store.matches.delete(game)
    clock.years_off = 0
    send(store, other)
    for device in (store, other):
        assert sorted(device.history.deleted()) == sorted(games)
        assert device.history.recalled(games[0]).winners == ("Ann",)


def test_a_change_made_in_2031_gives_that_devices_later_ones_no_advantage(store, other, clock):
    game = play(store)
    send(store, other)
    for device, word, clock.years_off in ((store, "2031", 4), (store, "Old", 0), (other, "New", 0)):
        device.players.rename(device.matches.get(game).players[0].id, word)
        device.matches.set_note(game, word)
        device.matches.rate(game, 0, len(word) + (word == "New") * 5)
    swap(store, other)
    for device in (store, other):
        match = device.matches.get(game)
        assert (match.names[0], match.note, match.ratings) == ("New", "New", {0: 8})


def test_of_two_ways_the_one_played_last_counts_after_a_tap_in_2031(store, other, clock):
    game = play(store)
    send(store, other)
    taps = (store, "blue 1", 4), (store, "blue 12", 0), (other, "white 1", 0)
    for device, card, clock.years_off in taps:
        device.matches.record(game, win(1, card))
    send(other, store)
    assert store.matches.get(game).log()[-1] == "Ben wins the white 1"


@pytest.mark.parametrize("years_off", [-60, -7, 4])
def test_a_change_made_after_seeing_another_wins(store, other, clock, years_off):
    game = play(store)
    clock.years_off = max(years_off, 0)
    store.matches.set_place(game, "First")
    old = store.backup()
    other.restore(old)
    clock.years_off = min(years_off, 0)
    other.matches.set_place(game, "Second")
    other.restore(old)
    send(other, store)
    assert store.matches.get(game).place == other.matches.get(game).place == "Second"


def test_tonights_series_is_found_beside_games_of_2031(store, clock):
    clock.years_off = 4
    store.series.go_on(play(store), stray := play(store))
    clock.years_off = 0
    assert store.series.tonight() is None
    store.series.go_on(play(store), first := play(store))
    assert store.series.tonight().id == store.matches.get(first).series
    store.series.join(stray, first)
    assert len(store.series.tonight().games) == 3


def test_stamps_that_a_release_pushed_into_2031_rule_no_longer(data, other, clock):
    data.mkdir()
    shutil.copy(FIXTURES / "v2/companion.sqlite", data)
    damage(data, "UPDATE players SET named = 1950000000000001")
    older = json.loads((FIXTURES / "v2/backup.json").read_bytes())
    for player in older["players"]:
        player["named"] = 1950000000000000
    with Store(data) as store:
        store.players.rename(id_of(store, "Ben"), "Benjamin")
        store.restore(json.dumps(older).encode())
        assert store.players.find("Benjamin")


def test_games_are_in_no_backup_by_where_they_came_from_not_by_the_clock(store, other, clock):
    clock.years_off = 4
    game = play(store)
    store.matches.note_backup()
    clock.years_off = 0
    play(store)
    send(store, other)
    assert (store.history.in_no_backup(), other.history.in_no_backup()) == (1, 0)
    other.matches.record(game, win(1, "blue 1"))
    send(store, other)
    assert other.history.in_no_backup() == 1
