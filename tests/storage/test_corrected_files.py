"""A game file that is changed and imported again, and a player who is replaced in the app."""

import json

import pytest

from companion.games import Refused
from companion.games.logged import Outcome
from companion.storage import Store
from tests.simulations.played import gigamon_file
from tests.storage.playing import id_of, log, play, plays, reseat, send, swap, win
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
    reseat(store, "g1", 2, "Dev")
    store.players.rename(id_of(store, "Ben"), "Benny")
    assert str(store.restore(g1(place="Home"))) == "0 games added, 1 already here."
    store.restore(g1(place="Home", started="2025-03-12"))
    seats = {"Ann": (48, None), "Benny": (40, None), "Dev": (41, None)}
    assert shown(store) == (12, "The pub", seats)


def test_a_file_may_name_the_player_whom_the_app_put_in_another_seat(store):
    store.restore(g1())
    reseat(store, "g1", 2, "Dev")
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
    reseat(store, game, 1, "Dev")
    other.matches.record(game, win(1, "blue 1"))
    swap(store, other)
    for device in (store, other):
        assert device.matches.get(game).result.winners == ("Dev",)
        assert plays(device) == {"Ann": 2, "Ben": 1, "Cleo": 2, "Dev": 1}
    with pytest.raises(Refused, match="Ann is already in this game"):
        reseat(store, game, 1, "ann")


def test_a_merge_that_a_replaced_player_made_possible_travels(store, other):
    game = play(store, ["Ann", "Anne", "Ben"])
    send(store, other)
    reseat(store, game, 1, "Cleo")
    store.players.merge(id_of(store, "Anne"), id_of(store, "Ann"))
    send(store, other)
    assert other.players.find("Anne") is None


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("way", [1, -1])
def test_a_file_counts_as_it_is_after_two_devices_began_with_different_ones(
    store, other, change, way
):
    reordered = g1(["Ben", "Cleo", "Ann"], (39, 41, 48)), (14, "", FIRST)
    for first in ((g1(), (14, "", FIRST)), reordered):
        (own, _), (file, expected) = (first, CHANGES[change])[::way]
        with Store(store.folder, snapshot=True) as a, Store(other.folder, snapshot=True) as b:
            a.restore(own)
            b.restore(file)
            send(b, a)
            a.restore(file)
            day, place, seats = shown(a)
            assert day == expected[0] and expected[1] in ("", place)
            assert {n: seat[0] for n, seat in seats.items()} == {
                n: s[0] for n, s in expected[2].items()
            }
            assert {name for name, (_, rating) in seats.items() if rating} <= {"Ann"}


def test_another_name_beside_a_players_id_is_another_player(store):
    def with_ids(*names):
        return g1([{"name": name, "id": f"p{seat}"} for seat, name in enumerate(names)])

    store.restore(with_ids(*FIRST))
    store.restore(with_ids("Ben", "Ann", "Dev"))
    assert shown(store)[2] == {"Ben": (48, None), "Ann": (39, None), "Dev": (41, None)}


def tracked(*cards):
    won = [{"type": "win", "player": name, "card": card, "id": name} for name, card in cards]
    return g1(setup={}, events=[*won, {"type": "finish", "id": "end"}])


def test_a_tracked_file_can_be_changed_back_and_lose_an_event(store):
    ann, ben = ("Ann", "red 1"), ("Ben", "blue 12")
    files = [(ann, ben), (("Ann", "red 15"), ben), (ann, ben), (ben,)]
    for cards, winner in zip(files, ["Ann", "Ben", "Ann", "Ben"], strict=True):
        store.restore(tracked(*cards))
        assert store.matches.get("g1").result.winners == (winner,)
    assert store.two_versions.games() == []


def test_a_rating_and_a_replacement_stay_with_their_player_beside_a_reordering(store, other):
    store.restore(g1())
    send(store, other)
    store.restore(g1(["Ben", "Cleo", "Ann"], (39, 42, 48)))
    other.matches.rate("g1", 0, 9)
    reseat(other, "g1", 2, "Dev")
    swap(store, other)
    seats = {"Ann": (48, 9), "Ben": (39, None), "Dev": (42, None)}
    assert shown(store)[2] == shown(other)[2] == seats


def test_a_rating_outlasts_two_devices_importing_one_file(store, other):
    for seat, device in enumerate((store, other)):
        device.restore(g1())
        device.matches.rate("g1", seat, 5 + seat)
    swap(store, other)
    assert shown(store)[2] == shown(other)[2] == FIRST | {"Ann": (48, 5), "Ben": (39, 6)}


@pytest.mark.parametrize(
    ("second", "names"), [("Eve", ("Dev", "Ben", "Eve")), ("Dev", ("Ann", "Ben", "Dev"))]
)
def test_replacements_made_apart_both_count_unless_they_clash(store, other, second, names):
    game = play(store)
    store.players.called("Dev")
    store.matches.rate(game, 0, 7)
    send(store, other)
    reseat(store, game, 0, "Dev")
    assert store.matches.get(game).ratings == {}
    reseat(other, game, 2, second)
    swap(store, other)
    assert store.matches.get(game).names == other.matches.get(game).names == names


def scores(store):
    return {name: score for name, (score, _) in shown(store)[2].items()}


def test_a_file_may_make_the_replacement_that_the_app_has_made_and_take_it_back(store):
    store.restore(g1())
    reseat(store, "g1", 2, "Dev")
    store.matches.rate("g1", 2, 6)
    assert str(store.restore(g1(["Ann", "Ben", "Dev"]))) == "0 games added, 1 already here."
    assert (shown(store)[2]["Dev"], store.history.deleted()) == ((41, 6), [])
    store.restore(g1(["Ann", "Cleo", "Dev"]))
    assert scores(store) == {"Ann": 48, "Cleo": 39, "Dev": 41}
    store.restore(g1())
    assert shown(store)[2] == FIRST


@pytest.mark.parametrize("names", [["Ben", "Ann", "Cleo"], ["Ann", "Ben", "Eli"]])
def test_two_players_who_were_swapped_in_the_app_stay_swapped(store, names):
    store.restore(g1())
    for seat, name in ((0, "Dev"), (1, "Ann"), (0, "Ben")):
        reseat(store, "g1", seat, name)
    store.restore(g1(names))
    assert scores(store) == {"Ben": 48, "Ann": 39, names[2]: 41}


def test_a_files_rating_does_not_go_to_whom_the_app_put_in_that_seat(store):
    store.restore(file := g1([ANN, "Ben", "Cleo"]))
    reseat(store, "g1", 0, "Dev")
    assert str(store.restore(file)) == "0 games added, 1 already here."
    assert shown(store)[2]["Dev"] == (48, None)


@pytest.mark.parametrize("change", ["a player", "the date", "a total"])
@pytest.mark.parametrize("way", [1, -1])
def test_of_two_files_that_were_imported_apart_the_later_counts(store, other, change, way):
    (earlier, _), (later, expected) = ((g1(), (14, "", FIRST)), CHANGES[change])[::way]
    store.restore(earlier)
    other.restore(later)
    assert "1 brought up to date" in swap(store, other)
    assert shown(store) == shown(other) == expected


@pytest.mark.parametrize(("known", "name"), [([], "Dev"), (["Cleo", "Dev"], "Dev"), ([], "Cleo")])
def test_a_correction_arrives_for_a_releases_game_whose_player_was_renamed(
    store, data, known, name
):
    for one in known:
        store.players.called(one)
    store.restore(g1())
    damage(data, "DELETE FROM fields WHERE name = 'file'")
    store.players.rename(id_of(store, "Cleo"), "Clio")
    store.restore(g1(["Ann", "Ben", name]))
    assert list(scores(store))[2] == name.replace("Cleo", "Clio")


@pytest.mark.parametrize("way", [1, -1])
def test_a_rating_outlasts_two_devices_making_one_replacement(store, other, way):
    store.restore(g1())
    send(store, other)
    for device in (store, other)[::way]:
        reseat(device, "g1", 2, "Dev")
    store.matches.rate("g1", 2, 8)
    swap(store, other)
    assert shown(store)[2]["Dev"] == shown(other)[2]["Dev"] == (41, 8)


def test_an_earlier_version_that_is_brought_back_can_take_the_games_place(store, other):
    store.restore(g1())
    store.restore(g1(totals=(48, 59, 41)))
    send(store, other)
    [earlier] = other.history.deleted()
    assert other.history.recalled(earlier).is_copy
    other.matches.restore(earlier)
    [pair] = other.duplicates.waiting()
    other.duplicates.answer(*pair, same=True)
    swap(store, other)
    assert shown(store) == shown(other) == (14, "", FIRST)


def test_a_file_that_corrects_a_joined_copy_says_that_it_counts_again(store):
    kept = log(store, Ann=48, Ben=39, Cleo=41)
    store.restore(g1(id="zz"))
    store.duplicates.answer("zz", kept, same=True)
    said = str(store.restore(g1(id="zz", totals=(48, 59, 41))))
    assert ("counts again" in said, "already here" in said) == (True, False)
