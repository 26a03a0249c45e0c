"""Large text, beyond what `Phone.check_screen` checks on every screen that any test reaches."""

import random

import flet as ft
import pytest

from art import letter_widths
from companion.games.messages import Message
from companion.ui.kit import theme
from companion.ui.kit.viewport import Viewport, grown
from tests.ui.headless import children, is_button
from tests.ui.screen_checks import Eyes, Layout, laid_out, remembering
from tests.ui.test_any_taps import EXAMPLES, RARELY

LARGE = Eyes("en", 2, reflowed=True)


def sizes(phone):
    """As Flutter paints them."""
    scale = phone.session.text_scale
    return {text.value: text.size * scale for text in reversed(phone.every_text())}


def pinned(control):
    """The names of the buttons that no scrolling moves."""
    if is_button(control) and not control.disabled:
        yield control.content.label
    elif not getattr(control, "scroll", None):
        for child in children(control):
            yield from pinned(child)


@pytest.fixture
def summary(playing):
    playing.tap("Menu", "End play and score", "Cards", "red 1", "red 0", "Result", "Score anyway")
    return playing


def test_the_check_finds_a_broken_word_a_sliced_text_and_a_dock_over_the_body():
    word = ft.Text(remembering(Message("Rematch"), "en"), size=15, font_family=theme.STRONG)
    assert Layout(ft.Container(word, height=44), 140, LARGE).faults == []
    assert Layout(ft.Container(word, height=44), 100, LARGE).faults == ["Rematch"]
    [sliced] = Layout(ft.Container(word, height=30), 140, LARGE).faults
    assert "8 too low" in sliced
    page = ft.Column([ft.Column(scroll=ft.ScrollMode.HIDDEN, expand=1), *[word] * 5], spacing=0)
    assert Layout(page, 140, LARGE, 300, 60).faults == []
    assert Layout(page, 140, LARGE, 200, 60).faults == ["only 10 to scroll in: []"]


def test_the_check_fails_on_a_screen_that_makes_no_room(summary, monkeypatch):
    assert laid_out(summary.page, "en", 2).faults == []
    monkeypatch.setattr(Viewport, "reflows", False)
    monkeypatch.setattr(summary, "checked", set())
    assert {"Correct", "Rematch"} <= set(laid_out(summary.page, "en", 2).faults)
    with pytest.raises(AssertionError, match="en at 200%"):
        summary.check_screen()


@pytest.mark.parametrize("scale", [1.5, 2])
def test_text_really_grows_and_goes_back(summary, scale):
    usual = sizes(summary)
    summary.scale_text(scale)
    large = sizes(summary)
    for words in ("Correct", "Rematch", "Ann", "20", "Details"):
        assert large[words] >= 0.85 * grown(usual[words], scale) > usual[words], words
    assert large["Details"] == pytest.approx(usual["Details"] * scale, abs=0.1)
    summary.scale_text(1)
    assert sizes(summary) == usual


def test_the_shared_picture_is_the_same_for_every_text_size(summary):
    summary.tap("Share")
    usual = sizes(summary)
    summary.scale_text(2)
    large = sizes(summary)
    assert large["Copy text"] > 1.7 * usual["Copy text"]
    for words in ("Ann wins", "20", "Scored with Table Companion"):
        assert large[words] == pytest.approx(usual[words], abs=0.1)


def test_a_pad_that_cannot_stay_pinned_comes_first_and_undo_stays(playing):
    playing.tap("Menu", "End play and score", "Tally")
    assert "3 cards" in set(pinned(playing.page))
    playing.scale_text(2)
    names = playing.button_names()
    assert names.index("3 cards") < names.index("Tally")
    assert set(pinned(playing.page)) == {"Back", "Result", "Menu", "Undo: Play ends"}


def test_a_tap_draws_again_only_what_has_changed(playing):
    playing.tap("Menu", "End play and score", "Cards")
    playing.scale_text(2)
    playing.tap("red 1")
    before = playing.buttons
    playing.tap("red 2")
    assert playing.button("blue 7") is before["blue 7"] and "red 2, won" in playing.buttons


@pytest.mark.parametrize(
    ("size", "scale", "start"),
    [
        ((360, 640), 1.5, ["New game of Gargon", "Start game"]),
        ((390, 844), 1.15, ["Score a finished game of Gargon…", "Enter by hand"]),
        ((844, 390), 2, ["New game of Gargon", "Start game", "Referee round"]),
        ((390, 844), 1.5, ["New game of Gigamon", "Start game"]),
        ((1180, 820), 2, ["New game of Gigamon", "Start game"]),
    ],
)
def test_a_walk_in_large_text(store, join, size, scale, start):
    for example in sorted(EXAMPLES.glob("*.json")):
        store.restore(example.read_bytes())
    phone, dice, seen = join(size=size), random.Random(f"{size} {scale}"), set()
    phone.scale_text(scale)
    phone.tap(*start)
    for _ in range(25):
        names = [name for name, key in phone.buttons.items() if key.on_click and name not in RARELY]
        seen.add(name := dice.choice(names or list(phone.buttons)))
        phone.tap(name)
    assert len(seen) > 10


def test_the_letter_widths_are_those_of_the_fonts():
    assert letter_widths.TARGET.read_text(encoding="utf-8") == letter_widths.source()


@pytest.mark.parametrize(("width", "language"), [(360, "Deutsch"), (320, "Français")])
def test_no_icon_touches_the_edge_of_its_button(join, width, language):
    join().tap("Settings", language)
    routes = "/", "/history", "/records", "/past", "/rules/gargon"
    phones = [join(size=(width, 640), route=one) for one in routes]
    keys = [key for one in phones for key in one.buttons.values() if key.on_click]
    faces = [(key.content.content, key.padding) for key in keys]
    insets = [
        padding.left
        for face, padding in faces
        if isinstance(face, ft.Row) and face.tight and isinstance(face.controls[0], ft.Icon)
    ]
    assert len(insets) >= 6 and min(insets) >= 8
