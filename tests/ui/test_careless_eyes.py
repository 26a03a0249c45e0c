"""Long names and large text, at the smallest size that the app is made for."""

import json

import pytest

from tests.simulations.played import gargon_file, gigamon_file
from tests.ui.test_large_text import pinned

NAMES = ("Maximiliane", "Marie-Françoise", "Wolfgang-Alexander", "Bo", "Cleo")


@pytest.fixture
def large(phone):
    phone.scale_text(2)
    return phone


def test_the_losers_of_gigamon_keep_their_names_whole(phone, store):
    store.restore(json.dumps(gigamon_file(1, names=NAMES[:3])).encode())
    phone.tap("History")
    phone.tap(
        next(n for n in phone.buttons if " win" in n), "Share"
    )  # each screen is checked for broken words
    assert {text.value for text in phone.every_text()} >= set(NAMES[:3])


def test_unfolded_draws_come_before_the_majorities(large):
    large.start("Gargon", *NAMES)
    large.tap("Left pile…")
    names = large.button_names()
    majority = next(name for name in names if name.startswith("Red"))
    assert "Draw 1 left" in set(pinned(large.page)) or (
        names.index("Draw 1 left") < names.index(majority)
    )


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_the_shutter_stays_in_sight(join, size):
    phone = join(size=size)
    phone.scale_text(2)
    phone.score("Gargon", *NAMES)
    phone.tap("Photo", "Player Wolfgang-Alexander…")
    phone.session.choose_language("de")
    phone.scale_text(2.01)  # redraws
    assert "Foto wählen" in set(pinned(phone.page))


def test_a_series_gives_each_total_room_and_ratings_leave_it_to_the_score(large, store):
    store.restore(json.dumps(gargon_file(1, names=NAMES)).encode())
    large.tap("History")
    large.tap(next(name for name in large.buttons if " wins" in name))
    assert "Rate the game" in large.buttons and "Bo's rating: none" not in large.buttons
    large.tap("Rematch", "Back")
    large.tap(next(name for name in large.buttons if "leads" in name))
    assert [text.value for text in large.every_text()].count("Total") > 1


def test_a_screen_reader_hears_a_shortened_name_whole(large):
    large.start("Gigamon", *NAMES[:4])
    large.tap("Menu", "Correct the counts")
    assert set(NAMES[:4]) <= set(large.buttons)
