"""A player gets a face once, and keeps it."""

import json
import shutil

import pytest

from companion.exchange.faces import FACES, face_from_name
from companion.storage import Store
from tests.storage.playing import id_of, play
from tests.storage.test_damage import damage
from tests.storage.test_released_formats import FIXTURES

NAMES = [f"Player {number}" for number in range(99)]
ALIKE = [name for name in NAMES if face_from_name(name) == "pig"][:3]


def faces(store):
    return {player.name: player.avatar for player in store.players.all()}


def without_faces(backup):
    """As a release wrote it that stored only picks."""
    content = json.loads(backup)
    for player in content["players"]:
        del player["fields"]["given_face"]
    return json.dumps(content).encode()


def test_no_two_share_a_face_while_there_are_free_ones(store):
    for name in NAMES[:12]:
        store.players.called(name)
    assert sorted(faces(store).values()) == sorted(FACES)


def test_with_none_free_a_new_player_gets_one_that_is_not_at_the_table(store):
    for name in NAMES[50:62]:
        store.players.called(name)
    pig = next(name for name, face in faces(store).items() if face == "pig")
    store.players.promise_faces([*ALIKE, pig])
    shown = [player.avatar for player in store.players.at_table([*ALIKE, pig])]
    game = play(store, [pig, *ALIKE[::-1]])
    assert [player.avatar for player in store.matches.get(game).players] == shown[::-1]
    assert len(set(shown)) == 4


def test_a_face_outlasts_reseating_renaming_a_restart_and_a_restore(store, other, data):
    play(store, ALIKE)
    given = faces(store)
    play(store, ALIKE[::-1])
    store.players.rename(id_of(store, ALIKE[0]), "Ann")
    given["Ann"] = given.pop(ALIKE[0])
    store.restore(without_faces(store.backup()))
    other.restore(store.backup())
    with Store(data) as restarted:
        assert faces(restarted) == faces(other) == given


@pytest.mark.parametrize("source", ["database", "backup"])
def test_players_with_none_stored_keep_the_one_they_were_shown_with(store, other, data, source):
    rare, later_seat, earlier_seat = ALIKE
    play(store, [rare, "Ann", "Ben"])
    for _ in range(2):
        play(store, ["Ann", earlier_seat, later_seat])
    store.players.set_avatar(id_of(store, "Ben"), "robot")
    other.restore(without_faces(store.backup()))
    damage(data, "DELETE FROM fields WHERE name = 'given_face'")
    damage(data, "UPDATE players SET avatar = NULL")
    with Store(data) as upgraded:
        found = faces(upgraded if source == "database" else other)
    assert found == {
        **{"Ann": face_from_name("Ann"), "Ben": "robot"},
        **{earlier_seat: "pig", later_seat: "dog", rare: "penguin"},
    }


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_released_database_and_its_backup_give_the_same_faces_for_good(data, other, version):
    data.mkdir()
    shutil.copy(FIXTURES / version / "companion.sqlite", data)
    other.restore((FIXTURES / version / "backup.json").read_bytes())
    with Store(data) as store:
        given = faces(store)
        assert given == faces(other) and len(set(given.values()) & set(FACES)) == len(given)
        store.players.rename(id_of(store, "Ben"), "Ann Other")
    with Store(data) as store:
        assert faces(store)["Ann Other"] == given["Ben"] != face_from_name("Ann Other")


@pytest.mark.parametrize("knows_ids", [True, False])
def test_an_earlier_pick_beats_a_face_given_later_on_another_device(store, other, knows_ids):
    play(store)
    old = without_faces(store.backup())
    store.players.set_avatar(id_of(store, "Ann"), "cat")  # the first in the alphabet
    if knows_ids:
        other.restore(old)
    play(other)
    assert faces(other)["Ann"] != "cat"
    ours, theirs = store.backup(), other.backup()
    store.restore(theirs)
    other.restore(ours)
    assert faces(store)["Ann"] == faces(other)["Ann"] == "cat"
