"""A child starts Gigamon with two faces and Play."""

import pytest

from companion.exchange.faces import FACES
from companion.games import gargon, gigamon
from companion.ui.pages.new_game import faces
from tests.storage.playing import id_of
from tests.ui.test_without_reading import finished, pictures

NEW = "New game of Gigamon"


def offered(phone):
    seating = phone.session.view.seatings["gigamon"]
    return [(face.key, face.name) for face in faces.offered(phone.session, "gigamon", seating)]


def seated(phone):
    game = phone.session.game
    return list(zip(game.avatars, game.match.names, strict=True))


def with_faces(store, rules, **players):
    for name, face in players.items():
        store.players.set_avatar(store.players.called(name), face)
    store.matches.start(rules, list(players), rules.setup())


def test_two_faces_and_play_and_the_same_players_in_another_language(phone, store):
    phone.tap(NEW)
    before = [key for key, _ in offered(phone)]
    for name in ("New player: Owl", "New player: Fox", "Without effects", "Start game"):
        assert pictures(phone.button(name)) and [key for key, _ in offered(phone)] == before
        phone.tap(name)
    assert seated(phone) == [("owl", "Owl"), ("fox", "Fox")]
    assert not phone.session.game.table.setup.effects
    store.players.rename(id_of(store, "Owl"), "Mia")
    phone.tap("Back", NEW)
    phone.session.choose_language("de")
    phone.tap("Fox", "Mia", "Neu dabei: Katze", "Los geht’s")
    assert seated(phone) == [("fox", "Fox"), ("owl", "Mia"), ("cat", "Katze")]
    assert len(store.players.all()) == 3


@pytest.mark.parametrize(
    ("taps", "names"),
    [
        ([], ("Ann", "Ben", "Cleo")),
        (["Cleo", "Ann"], ("Cleo", "Ann")),
        (["Ann", "New player: Pig", "Ben", "Pig"], ("Ann", "Ben")),
        (["Ann", "Back", NEW, "Ben", "Cleo"], ("Ben", "Cleo")),
        (["Remove Ben", "New player: Pig"], ("Ann", "Cleo", "Pig")),
    ],
)
def test_the_last_table_is_seated_until_a_face_is_tapped(store, join, taps, names):
    with_faces(store, gigamon.RULES, Ann="fox", Ben="owl", Cleo="cat")
    phone = join()
    phone.tap(NEW, *taps, "Start game")
    assert phone.session.game.match.names == names
    assert len(store.players.all()) == len({*names, "Ann", "Ben", "Cleo"})


def test_a_series_players_come_and_go_by_their_faces(store, join):
    phone = join(route=finished(store, ["Ann", "Ben", "Cleo"], gigamon.Setup()))
    phone.tap("Rematch")
    boards = tuple(gigamon.events.FinalBoard(elemons=seat) for seat in range(3))
    store.matches.record(phone.session.game.id, gigamon.events.FinishNow(boards))
    phone.reload()
    phone.tap("Game 2 tonight…", "Change players", "Ben", "Start game")
    assert phone.session.game.match.names == ("Ann", "Cleo")


def test_a_name_that_is_taken_does_not_make_two_players_one(store, join):
    with_faces(store, gigamon.RULES, Fox="owl", Ben="cat")
    phone = join()
    phone.tap(NEW, "New player: Fox", "Fox", "Start game")
    assert seated(phone) == [("fox", "Fox 2"), ("owl", "Fox")]


def test_a_shared_face_stays_with_who_plays_gigamon(store, join):
    with_faces(store, gigamon.RULES, Mia="fox", Ben="cat")
    with_faces(store, gargon.RULES, Dad="fox", Mum="owl", Gran="pig")
    phone = join()
    phone.tap(NEW)
    shown = offered(phone)
    assert ("fox", "Mia") in shown[:2] and sorted(key for key, _ in shown) == sorted(FACES)
    phone.tap("Add Dad")
    assert offered(phone) == [*shown, ("fox", "Dad")]
    phone.tap("Ben's face…")
    assert "Mum" in [text.value for text in phone.every_text()][-12:], "the picker names her"


def test_a_fifth_face_is_refused_and_one_is_too_few(phone, store):
    phone.tap(NEW, "New player: Fox", "Start game")
    assert phone.session.game is None and phone.session.notice.trouble
    phone.tap(*(f"New player: {face}" for face in ("Owl", "Cat", "Pig", "Dog")))
    assert "seats at most 4" in phone.words() and not store.players.all()
    assert "New player: Dog" in phone.buttons


def test_grown_ups_who_were_only_given_faces_leave_four_free(store, join):
    for table in ("Abe Bea Cal Dot", "Eli Fay Gus Hal", "Ida Jo Kit Lev"):
        store.matches.start(gargon.RULES, table.split(), gargon.RULES.setup())
    phone = join()
    phone.tap(NEW)
    free = [key for key, name in offered(phone) if name is None]
    assert len(free) == 4 and sum(name.startswith("Add ") for name in phone.buttons) == 4
    phone.tap(*(f"New player: {key.title()}" for key in free[:2]), "Start game")
    assert seated(phone) == [(key, key.title()) for key in free[:2]]


def test_a_child_keeps_their_face_when_merged_into_their_name(store, phone):
    store.players.add("mia", "Mia", "panda")
    phone.tap(NEW, "New player: Fox", "New player: Owl", "Start game", "Back")
    store.players.merge(id_of(store, "Fox"), "mia")
    phone.settle()
    phone.tap(NEW)
    assert {("fox", "Mia"), ("panda", None)} <= set(offered(phone))


def test_the_last_table_is_on_the_button_and_not_ticked(store, join):
    with_faces(store, gigamon.RULES, Ann="fox", Ben="owl")
    phone = join()
    phone.tap(NEW)
    assert "emblems/avatars/owl.webp" in pictures(phone.button("Start game"))
    assert not phone.button("Ben").content.selected
    phone.tap("Ben")
    assert phone.button("Ben").content.selected


def test_a_picked_face_is_not_lost_to_one_who_was_given_it(store, join):
    with_faces(store, gigamon.RULES, Mia="panda", Ben="cat")
    store.players.add("lev", "Lev", "panda")
    store.matches.start(gigamon.RULES, ["Lev", "Ben"], gigamon.Setup())
    phone = join()
    phone.tap(NEW)
    assert [name for key, name in offered(phone) if key == "panda"] == ["Mia", "Lev"]
