from itertools import permutations

from companion.exchange.faces import FACES, face_from_name
from companion.games.match import Player
from companion.launch import ASSETS
from companion.ui.kit.avatars import AVATARS, avatar_of, avatars_of
from tests.storage.playing import id_of, play
from tests.storage.test_faces import ALIKE
from tests.ui.headless import MOTION


def test_every_avatar_is_drawn():
    assert {path.stem for path in (ASSETS / "emblems/avatars").iterdir()} == set(AVATARS)
    assert tuple(AVATARS) == FACES


def test_no_two_at_a_table_look_alike_and_a_pick_beats_a_default():
    anns = avatar_of("Ann", None)
    picks = {"Ann": None, "Ben": anns, "Cleo": anns, "Dev": "from-a-later-release"}
    faces = avatars_of([Player(name, name, pick) for name, pick in picks.items()])
    assert faces[1] == anns and len(set(faces) & set(AVATARS)) == 4


def test_a_clash_takes_no_face_from_a_third_player():
    picks = {"Ann": "fox", "Ben": "fox", "Cleo": "panda", "Dev": None}
    faces = avatars_of([Player(name, name, pick) for name, pick in picks.items()])
    assert (faces[0], faces[2], faces[3]) == ("fox", "panda", avatar_of("Dev", None))
    assert len(set(faces)) == 4


def test_who_gives_way_does_not_depend_on_the_seats():
    players = [Player(name, name, "fox", picked=name != "Ann") for name in ("Ann", "Ben", "Cleo")]
    for seated in permutations(players):
        faces = dict(zip((player.name for player in seated), avatars_of(seated), strict=True))
        assert faces == {"Ben": "fox", "Cleo": "panda", "Ann": "frog"}


def test_a_pick_beats_the_same_given_face_in_the_game_and_in_history(store):
    game = play(store)
    given, picker = sorted(store.players.all()[:2], key=lambda player: player.id)
    store.players.set_avatar(picker.id, given.avatar)
    listed = [seat.player for seat in store.history.games()[0].seats]
    for players in (store.matches.get(game).players, listed):
        assert players[avatars_of(players).index(given.avatar)].id == picker.id


def shown_faces(phone):
    found = (name.partition("'s face: ") for name in phone.buttons)
    return {name: face.lower() for name, _, face in found if face}


def test_set_up_shows_the_faces_that_new_players_keep(phone, store):
    first, second, third = ALIKE
    phone.tap("New game of Gigamon")
    for name in (third, first, second):
        before = shown_faces(phone)
        phone.type(name)
        assert before.items() < shown_faces(phone).items()
    shown = shown_faces(phone)
    assert len(set(shown.values())) == 3
    phone.tap(f"Move {second} up", f"Remove {third}")
    del shown[third]
    assert shown_faces(phone) == shown and not store.players.all()
    phone.tap("Start game")
    assert phone.session.game.avatars == (shown[second], shown[first])
    store.players.rename(id_of(store, first), "Ann")
    phone.tap("Back", "New game of Gargon", "Add Ann", f"Add {second}")
    assert shown_faces(phone) == {"Ann": shown[first], second: shown[second]}


def test_a_neighbours_face_cannot_be_picked(phone):
    phone.tap("New game of Gigamon")
    phone.type("Ann")
    phone.type("Ben")
    phone.tap("Ann's face…")
    assert {face for face in FACES if face.title() not in phone.buttons} == {face_from_name("Ben")}


def test_a_face_picked_at_set_up_stays_with_the_player_in_both_games(phone):
    phone.tap("New game of Gigamon")
    phone.type("Ann")
    phone.type("Ben")
    phone.tap("Ann's face…", "Unicorn", "Ben's face…")
    assert "Unicorn" not in phone.buttons
    phone.tap("Robot", "Start game")
    assert phone.session.game.avatars == ("unicorn", "robot")
    phone.tap("Back", "New game of Gargon", "Add Ann")
    assert "Ann's face: Unicorn" in phone.buttons


def test_the_session_knows_whether_its_device_wants_less_motion(join):
    assert join().session.reduced_motion
    assert not join(get_accessibility_features=MOTION).session.reduced_motion
    assert not join(get_accessibility_features=RuntimeError("no answer")).session.reduced_motion


def test_a_look_at_another_set_up_changes_no_face(phone):
    phone.tap("New game of Gigamon")
    for name in ALIKE[:2]:
        phone.type(name)
    shown = shown_faces(phone)
    phone.tap(f"Move {ALIKE[1]} up", "Back", "New game of Gargon", "Back", "New game of Gigamon")
    assert shown_faces(phone) == shown


def test_a_face_in_the_running_game_cannot_be_picked_from_under_its_player(gigamon):
    anns = AVATARS[gigamon.session.game.avatars[0]]
    gigamon.tap("Back", "History", "Players", "Ben", "Ben's face…")
    assert set(AVATARS.values()) - set(gigamon.buttons) == {anns}


def test_a_player_who_comes_back_shares_no_face(store):
    first, other = (store.players.called(name) for name in (ALIKE[0], "Someone else"))
    store.players.merge(first, other)
    store.players.called(ALIKE[1])
    store.players.unmerge(first)
    assert len({player.avatar for player in store.players.all()}) == 3
