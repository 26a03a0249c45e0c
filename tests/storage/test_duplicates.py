import json
import shutil

import pytest

from companion.exchange.game_file import write_game
from companion.games.gargon import Amulets, events
from companion.games.logged import Outcome
from companion.games.match import now
from companion.storage import Store
from tests.storage.playing import RULES, id_of, log, play, send, swap, wins
from tests.storage.test_damage import damage
from tests.storage.test_released_formats import FIXTURES

TOTALS = {"Ann": 48, "Ben": 39, "Cleo": 41}


@pytest.fixture
def twice(store, other):
    """One play, logged on two devices with the players in another order."""
    return log(store, **TOTALS), log(other, **dict(reversed(TOTALS.items())))


def answer(store, *, same):
    [pair] = store.duplicates.waiting()
    store.duplicates.answer(*pair, same=same)


@pytest.mark.parametrize("same", [True, False])
@pytest.mark.parametrize("on_both", [True, False])
def test_it_is_asked_once_and_the_answer_travels(store, other, twice, same, on_both):
    old = other.backup()
    assert "whether it is the same game" in swap(store, other)
    assert wins(store) == {"Ann": 2}
    for device in (store, other)[: 1 + on_both]:
        answer(device, same=same)
    assert "stays deleted" not in swap(store, other) + str(store.restore(old))
    for device in (store, other):
        assert (wins(device), device.duplicates.waiting()) == ({"Ann": 2 - same}, [])


@pytest.mark.parametrize("joins", [True, False])
def test_when_each_deletes_another_copy_one_is_kept(store, other, twice, joins):
    swap(store, other)
    [(copy, kept)] = store.duplicates.waiting()
    answer(store, same=True) if joins else store.matches.delete(copy)
    other.matches.delete(kept)
    assert "counts again" in swap(store, other)
    assert wins(store) == wins(other) == {"Ann": 1}


def test_deleting_both_copies_deletes_both(store, other, twice):
    swap(store, other)
    for game in twice:
        store.matches.delete(game)
    swap(store, other)
    assert wins(store) == wins(other) == {}


def test_a_joined_game_has_what_was_noted_on_either_even_later(store, other, twice):
    for device, game, name in zip((store, other), twice, ("Ann", "Cleo"), strict=True):
        device.matches.set_note(game, f"{name} says")
        device.matches.rate(game, device.matches.get(game).names.index(name), len(name))
    send(other, store)
    answer(store, same=True)
    other.matches.set_place(twice[1], "The pub")
    swap(store, other)
    for device in (store, other):
        [game] = device.history.games()
        assert (sorted(game.note.splitlines()), game.place) == (
            ["Ann says", "Cleo says"],
            "The pub",
        )
        assert {seat.name: seat.rating for seat in game.seats} == {"Ann": 3, "Ben": None, "Cleo": 4}


def test_an_evening_logged_twice_becomes_one_series(store, other):
    for device in (store, other):
        first, *rest = (log(device, Ann=n, Ben=2, Cleo=3) for n in range(6))
        for game in rest:
            device.series.join(game, first)
    send(other, store)
    while waiting := store.duplicates.waiting():
        store.duplicates.answer(*waiting[0], same=True)
    games = store.history.games()
    assert len(games) == len(store.series.around(games[0].id).games) == 6


def test_the_tracked_game_is_kept_and_the_copy_can_come_back(store, other):
    tracked = play(store)
    copy = other.matches.log_past(RULES, ["Ben", "Ann", "Cleo"], Outcome(winners=(1,)), now())
    send(other, store)
    answer(store, same=True)
    store.restore(json.dumps(write_game(copy)).encode())
    assert [game.id for game in store.history.games()] == [tracked]
    store.matches.restore(copy.id)
    assert (wins(store), store.duplicates.waiting()) == ({"Ann": 2}, [(copy.id, tracked)])


@pytest.mark.parametrize("change", [{"Ben": 40}, {"day": 15}, {"Dev": 0}, {"winners": (1,)}])
def test_different_plays_are_not_asked_about(store, other, change):
    log(store, **TOTALS)
    log(other, **TOTALS | change)
    swap(store, other)
    assert store.duplicates.waiting() == []


def test_the_same_winner_twice_on_one_device_is_two_games(store, other):
    log(store, (0,), **TOTALS)
    send(store, other)
    log(store, (0,), **TOTALS)
    swap(store, other)
    assert (wins(other), other.duplicates.waiting()) == ({"Ann": 2}, [])


def test_three_copies_become_one(store, other, twice):
    send(other, store)
    log(store, **TOTALS)
    while waiting := store.duplicates.waiting():
        store.duplicates.answer(*waiting[0], same=True)
    assert wins(store) == {"Ann": 1}


def test_merging_two_players_can_bring_a_copy_to_light(store):
    log(store, **TOTALS)
    log(store, Anne=48, Ben=39, Cleo=41)
    store.players.merge(anne := id_of(store, "Anne"), id_of(store, "Ann"))
    assert len(store.duplicates.waiting()) == 1
    store.players.unmerge(anne)
    assert store.duplicates.waiting() == []


@pytest.mark.parametrize("attempt", range(4))  # the ids are random
def test_the_copy_with_totals_is_kept(store, other, attempt):
    log(store, (0,), **TOTALS)
    with_totals = log(other, **TOTALS)
    send(other, store)
    answer(store, same=True)
    assert [game.id for game in store.history.games()] == [with_totals]


@pytest.mark.parametrize("attempt", range(4))
@pytest.mark.parametrize("joins", [True, False])
def test_the_play_stays_if_the_other_owner_deletes_theirs_unawares(
    store, other, twice, joins, attempt
):
    send(other, store)
    answer(store, same=True) if joins else store.matches.delete(twice[0])
    other.matches.delete(twice[1])
    swap(store, other)
    assert wins(store) == wins(other) == {"Ann": 1}


def test_deleting_a_joined_game_deletes_the_play(store, other, twice):
    swap(store, other)
    answer(store, same=True)
    store.matches.delete(store.history.games()[0].id)
    swap(store, other)
    assert wins(store) == wins(other) == {}


def test_games_that_become_alike_later_are_asked_about(store):
    log(store, **TOTALS)
    mistyped = log(store, **TOTALS | {"Ben": 3})
    assert store.duplicates.waiting() == []
    store.matches.record(mistyped, Outcome(tuple(TOTALS.values())))
    assert len(store.duplicates.waiting()) == 1


def test_a_winner_alone_is_compared_with_one_game_of_the_other_device(store, other):
    log(other, (0,), **TOTALS)
    send(other, store)
    log(store, (0,), **TOTALS)
    answer(store, same=True)
    log(other, (0,), **TOTALS)
    swap(store, other)
    assert (wins(store), store.duplicates.waiting()) == ({"Ann": 2}, [])


def test_a_correction_to_a_joined_copy_is_asked_about_and_kept(store, other, twice):
    swap(store, other)
    [(copy, _)] = store.duplicates.waiting()
    answer(store, same=True)
    totals = [59 if name == "Ben" else TOTALS[name] for name in other.matches.get(copy).names]
    other.matches.record(copy, Outcome(tuple(totals)))
    assert "whether it is the same game" in send(other, store)
    answer(store, same=True)
    swap(store, other)
    assert wins(store) == wins(other) == {"Ben": 1}


def test_a_later_note_on_the_copy_adds_to_the_kept_one(store, other, twice):
    swap(store, other)
    [(copy, kept)] = store.duplicates.waiting()
    store.matches.set_note(kept, "First")
    answer(store, same=True)
    other.matches.set_note(copy, "Second")
    swap(store, other)
    assert store.matches.get(kept).note == other.matches.get(kept).note == "First\nSecond"


def test_a_later_answer_that_they_are_two_parts_them(store, other, twice):
    swap(store, other)
    answer(store, same=True)
    answer(other, same=False)
    swap(store, other)
    assert (wins(store), wins(other), store.duplicates.waiting()) == ({"Ann": 2}, {"Ann": 2}, [])


def test_doubles_in_a_releases_database_are_asked_about(data):
    data.mkdir()
    shutil.copy(FIXTURES / "v2/refereed/companion.sqlite", data)
    damage(data, "UPDATE seats SET rank = 1 + seat, score = 9 - seat WHERE rank")
    with Store(data) as store:
        assert len(store.duplicates.waiting()) == 1


def test_rescoring_a_copy_elsewhere_does_not_bring_it_back(store, other):
    for device in (store, other):
        play(device)
    swap(store, other)
    [(copy, _)] = store.duplicates.waiting()
    answer(store, same=True)
    other.matches.record(copy, events.SetAmulets(Amulets((5,) * 12, confirmed=True)))
    swap(store, other)
    assert wins(store) == wins(other) == {"Ann": 1}
