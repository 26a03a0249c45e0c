"""Tap at random through the whole app. No screen may fail, or show text that is hard to read."""

import os
import random
from pathlib import Path

import flet as ft
import pytest

from companion.ui.kit import theme
from tests.ui.headless import children

TAPS = int(os.environ.get("RANDOM_TAPS", "250"))
EXAMPLES = Path(__file__).parents[2] / "examples"
RARELY = ("Back", "Delete this game", "Menu", "Settings", "End play and score", "Finish now")


def rgba(colour, palette):
    name, _, opacity = str(getattr(colour, "value", colour)).partition(",")
    if name == "transparent":
        return (0, 0, 0), 0
    code = {key.replace("_", ""): code for key, code in palette.items()}.get(name, name)
    alpha = int(code[1:3], 16) / 255 if len(code) == 9 else 1
    return tuple(bytes.fromhex(code[-6:])), float(opacity or alpha)


def over(colour, below, palette):
    channels, alpha = rgba(colour, palette)
    return tuple(alpha * a + (1 - alpha) * b for a, b in zip(channels, below, strict=True))


def contrast(*colours):
    def luminance(colour):
        linear = [c / 3294.6 if c <= 10.31 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def faint_text(control, below, palette):
    is_button = isinstance(control, ft.TextButton)
    if fill := control.style.bgcolor if is_button else getattr(control, "bgcolor", None):
        below = over(fill, below, palette)
    is_words = isinstance(control, ft.Text) and control.value.strip()
    if is_words and contrast(over(control.color, below, palette), below) < 4.5:
        yield control.value
    for child in children(control):
        yield from faint_text(child, below, palette)


def test_the_contrast_check_can_fail():
    assert round(contrast((0, 0, 0), (255, 255, 255))) == 21
    assert list(faint_text(ft.Text("pale", color="#999999"), (255,) * 3, theme.LIGHT)) == ["pale"]


@pytest.mark.parametrize(
    ("size", "start"),
    [
        ((320, 568), ["New game of Gargon", "Start game"]),
        ((390, 844), ["New game of Gargon", "Start game", "Referee round"]),
        ((844, 390), ["Score a finished game of Gargon…", "Enter by hand"]),
        ((390, 844), ["New game of Gigamon", "Lavamon set", "Covered collections…", "Start game"]),
        ((1280, 800), ["New game of Gigamon", "Polymon set", "Start game"]),
        ((320, 568), ["History"]),
        ((1280, 800), ["History", "Players"]),
    ],
)
def test_random_taps(store, join, size, start, quick):
    for example in sorted(EXAMPLES.glob("*.json")):
        store.restore(example.read_bytes())
    phone, dice, seen = join(size=size), random.Random(f"{size} {start} {TAPS}"), set()
    phone.tap(*start)
    for tap in range(TAPS // 8 if quick else TAPS):
        buttons = {name: b for name, b in phone.buttons.items() if b.on_click}
        assert all(buttons), "a button has no name"
        exhausted = len(buttons) < 8 and buttons.keys() <= {*seen, *RARELY}
        rarely = 1 if exhausted else 0.05  # or the walk could spend all its taps on one small page
        weights = [rarely if name in RARELY else 1 if name in seen else 4 for name in buttons]
        [name] = dice.choices(list(buttons), weights)
        phone.tap(name)
        if name not in seen or tap % 20 == 0:
            for palette in (theme.LIGHT, theme.DARK):
                assert list(faint_text(phone.page, (0, 0, 0), palette)) == []
        seen.add(name)
    assert len(seen) > (10 if quick else 30)
