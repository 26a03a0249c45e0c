import re

import flet as ft
import pytest

from companion.games.gargon import Amulets
from companion.games.gargon.preferences import GargonPreferences
from companion.games.rules import point_count
from companion.language import translate
from companion.ui.kit.names import score_line, shortened
from tests.ui.screen_checks import Eyes, Layout, cut_off

LONG = ("Maximiliane", "Marie-Françoise", "Bartholomew")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Ann", "Bartholomew"], ["Ann", "Barth…"]),
        (["Alexander", "Alexandra"], ["Alex…er", "Alex…ra"]),
        (["Anna-Lena Müller", "Anna-Lena Meier"], ["Müller", "Meier"]),
        (["Maximilian", "Maximiliane"], ["Maxi…", "Maxi…e"]),
        (["Anna-Lena Meier", "Anna-Lena Koch", "Meier"], ["Meie…1", "Koch", "Meie…3"]),
    ],
)
def test_short_names_can_still_be_told_apart(names, short):
    assert shortened(names, 54, 13.5) == short


def test_narrow_letters_take_less_room():
    assert shortened(["Lilli-Iris", "Wawa-Mawa"], 54, 13.5) == ["Lilli-Iris", "Wawa…"]


def cut_needlessly(phone):
    """Texts with a shortened name, in which the whole name would have fitted."""
    layout = Layout(phone.page, phone.page.width, Eyes("en"))
    for text, width in layout.rooms:
        for short in re.findall(r"[\w-]+…", text.value):
            for name in LONG:
                words = text.value.replace(short, name)
                whole = ft.Text(words, size=text.size, font_family=text.font_family)
                whole.max_lines = text.max_lines or 1
                fits = not Layout(whole, width - 10, Eyes("en")).faults
                if name.startswith(short[:-1]) and len(short) > 4 and fits:
                    yield words


@pytest.mark.parametrize("size", [(360, 640), (390, 844), (844, 390)])
@pytest.mark.parametrize(
    ("game", "taps"),
    [
        (
            "Gargon",
            [
                *("Menu", "Correct the counts", "Close", "Tap the cards", "red 12", "That's all"),
                *("red 1", "Battles", "Confirm", "Menu", "End play and score", "Tally", "Cards"),
                *("red 0", "Result", "Score anyway", "Share", "Back", "Replay the reveal"),
            ],
        ),
        ("Gigamon", ["Pair of Aquamon", "Undo…", "Pair of Zapmon", "Menu", "Correct the counts"]),
    ],
)
def test_no_name_is_cut_where_there_is_room(join, store, size, game, taps):
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
    phone = join(size=size)
    phone.start(game, *LONG)
    for name in taps:
        phone.tap(name)
        assert list(cut_needlessly(phone)) == [], name


def test_the_reveal_and_the_shared_picture_have_long_names_whole(phone, store):
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
    phone.score("Gargon", *LONG)
    phone.tap("Cards", "red 1", "red 0", "Result", "Score anyway", "Share")
    assert "Maximiliane wins" in phone.words() and not cut_off(phone.page, 360, "en")
    phone.tap("Back", "Replay the reveal")
    assert set(LONG) <= {text.value for text in phone.every_text()}


def test_the_tally_asks_one_player(phone):
    alike = ("Anna-Magdalena Schmidt-Meier", "Anna-Magdalena Schmidt-Koch")
    phone.score("Gargon", *alike, "Ben")
    for name, told_by in zip(alike, ("Schmidt-Meier", "Schmidt-Koch"), strict=True):
        phone.tap(f"Player {name}…")
        [asked] = [text for text in phone.every_text() if text.size == 17 and "Sch" in text.value]
        assert asked.value == told_by


def test_a_score_is_said_in_one_line():
    assert score_line("Ann", 1, point_count(42)) == "Ann, first, 42 points"
    assert translate(score_line("Ann", 7, point_count(1)), "de") == "Ann, Platz 7, 1 Punkt"
