"""A game file that is changed and imported again, and a player who is replaced in the app."""

import json

import pytest

from companion.games import Refused
from companion.games.logged import Outcome
from tests.simulations.played import gigamon_file
from tests.storage.playing import id_of, play, plays, send, swap, win
from tests.storage.test_damage import damage


def g1(players=("Ann", "Ben", "Cleo"), totals=(48, 39, 41), **more):
    head = {"format": "table-companion-game", "version": 1, "game": "gargon", "id": "g1"}
    rest = {"players": players, "setup": {"result": {"totals": totals}}, "events": []}
    return json.dumps(head | {"started": "2025-03-14"} | rest | more).encode()


def shown(store):
    [game] = store.history.games()
    seats = {seat.name: (seat.score, seat.rating) for seat in game.seats}
    return game.started.day, game.place, seats


ANN = {"name": "Ann", "rating": 9}
FIRST = {"Ann": (48, None), "Ben": (39, None), "Cleo": (41, None)}
CHANGES = {
    "a player": (
        g1(["Ann", "Ben", "Dev"]),
        (14, "", {"Ann": (48, None), "Ben": (39, None), "Dev": (41, None)}),
    ),
    "the date": (g1(started="2025-03-12"), (12, "", FIRST)),
    "a total": (g1(totals=(48, 59, 41)), (14, "", FIRST | {"Ben": (59, None)})),
    "the place": (g1(place="Home"), (14, "Home", FIRST)),
    "a rating": (g1([ANN, "Ben", "Cleo"]), (14, "", FIRST | {"Ann": (48, 9)})),
    "two mixed up": (
        g1(["Ben", "Ann", "Cleo"]),
        (14, "", FIRST | {"Ann": (39, None), "Ben": (48, None)}),
    ),
    "one more": (g1([*FIRST, "Dev"], (48, 39, 41, 7)), (14, "", FIRST | {"Dev": (7, None)})),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("by_a_release", [False, True])
def test_a_correction_arrives_travels_and_can_be_taken_back(
    store, other, data, change, by_a_release
):
    file, expected = CHANGES[change]
    store.restore(g1())
    if by_a_release:
        damage(data, "DELETE FROM fields WHERE name = 'file'")
    other.restore(old := store.backup())
    said = str(store.restore(file))
    assert (said.splitlines()[0], shown(store)) == (
        "0 games added, 1 brought up to date.",
        expected,
    )
    assert str(store.restore(file)) == str(store.restore(old)) == "0 games added, 1 already here."
    swap(store, other)
    assert (shown(other), other.two_versions.games()) == (expected, [])
    other.restore(g1())
    send(other, store)
    assert shown(store) == (14, "", FIRST)


def test_the_earlier_version_is_kept_as_a_deleted_game(store):
    store.restore(g1())
    assert "under Recently deleted" in str(store.restore(g1(["Dev", "Eli", "Fay"], (1, 2, 3))))
    [earlier] = store.history.deleted()
    assert store.history.recalled(earlier).scores(" ") == "Ann 48 · Cleo 41 · Ben 39"


def test_ratings_follow_their_players_to_other_seats(store):
    store.restore(g1([ANN, "Ben", "Cleo"]))
    store.matches.rate("g1", 2, 4)
    store.restore(g1(["Cleo", "Ben", ANN], (41, 39, 48)))
    assert shown(store)[2] == {"Ann": (48, 9), "Ben": (39, None), "Cleo": (41, 4)}


@pytest.mark.parametrize("by_a_release", [False, True])
def test_what_the_file_has_not_changed_leaves_the_apps_corrections(store, data, by_a_release):
    for name in FIRST:
        store.players.called(name)
    store.restore(g1(place="Home"))
    if by_a_release:
        damage(data, "DELETE FROM fields WHERE name = 'file'")
    store.matches.set_place("g1", "The pub")
    store.matches.record("g1", Outcome((48, 40, 41)))
    store.matches.replace_player("g1", 2, "Dev")
    store.players.rename(id_of(store, "Ben"), "Benny")
    assert str(store.restore(g1(place="Home"))) == "0 games added, 1 already here."
    store.restore(g1(place="Home", started="2025-03-12"))
    seats = {"Ann": (48, None), "Benny": (40, None), "Dev": (41, None)}
    assert shown(store) == (12, "The pub", seats)


def test_a_file_may_name_the_player_whom_the_app_put_in_another_seat(store):
    store.restore(g1())
    store.matches.replace_player("g1", 2, "Dev")
    store.restore(g1(["Ann", "Dev", "Cleo"]))
    assert shown(store)[2] == {"Ann": (48, None), "Dev": (39, None), "Cleo": (41, None)}


def test_a_tracked_game_takes_a_corrected_name_and_keeps_its_log(store):
    file = json.dumps(gigamon_file(1) | {"id": "g1"})
    store.restore(file.encode())
    store.restore(file.replace("Cleo", "Clea").encode())
    assert (plays(store).keys() & {"Cleo", "Clea"}, store.two_versions.games()) == ({"Clea"}, [])


def test_a_replaced_player_travels_beside_another_devices_correction(store, other):
    game, _ = play(store), play(store)
    send(store, other)
    store.matches.replace_player(game, 1, "Dev")
    other.matches.record(game, win(1, "blue 1"))
    swap(store, other)
    for device in (store, other):
        assert device.matches.get(game).result.winners == ("Dev",)
        assert plays(device) == {"Ann": 2, "Ben": 1, "Cleo": 2, "Dev": 1}
    with pytest.raises(Refused, match="ann is already in this game"):
        store.matches.replace_player(game, 1, "ann")


def test_a_merge_that_a_replaced_player_made_possible_travels(store, other):
    game = play(store, ["Ann", "Anne", "Ben"])
    send(store, other)
    store.matches.replace_player(game, 1, "Cleo")
    store.players.merge(id_of(store, "Anne"), id_of(store, "Ann"))
    send(store, other)
    assert other.players.find("Anne") is None
