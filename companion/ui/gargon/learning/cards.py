"""Cards of any size, to look at and not to tap."""

from collections.abc import Sequence

import flet as ft

from companion.games.gargon import Amulets, Colour
from companion.games.gargon.refereeing.laying import PATTERN_WORDS
from companion.games.gargon.table import Laid
from companion.games.messages import Message
from companion.ui.gargon.learning.questions import Lay
from companion.ui.gargon.pieces import amulet_dot
from companion.ui.kit import theme
from companion.ui.kit.blocks import column, emblem, row, spoken, strong
from companion.ui.kit.needs import Role

TALL = 1.4  # a card's height, in widths
GAP = 3
# Each pattern in colours of its own, so that nobody takes the colours for the rule.
_COLOURS = (
    (Colour.YELLOW,),
    (Colour.GREEN,),
    (Colour.BLUE,),
    (Colour.WHITE, Colour.VIOLET),
    (Colour.RED, Colour.BLUE),
    (Colour.VIOLET, Colour.YELLOW, Colour.GREEN),
)
PATTERNS: list[Lay] = [
    tuple(colour for colour, count in zip(colours, pattern, strict=True) for _ in range(count))
    for pattern, colours in zip(PATTERN_WORDS, _COLOURS, strict=True)
]


def card(colour: Colour, value: int | None, width: float) -> ft.Container:
    """Its back while `value` is None. It shows amulets only where their number is known."""
    paint = theme.PAINTS[colour]
    face: ft.Control = emblem(colour, width * 0.74)
    if value is not None:
        dots = [amulet_dot(width * 0.14) for _ in range(Amulets().sure_of(value) or 0)]
        face = column(
            strong(value, width * 0.44, paint.ink, lines=1),
            ft.Container(row(*dots, gap=width * 0.02, centred=True), height=width * 0.16),
            emblem(colour, width * 0.48),
            gap=0,
            centred=True,
        )
    return ft.Container(
        face,
        width=width,
        height=width * TALL,
        bgcolor=paint.fill,
        border=ft.Border.all(1, paint.edge or theme.CREAM),
        border_radius=width * 0.12,
        alignment=ft.Alignment.CENTER,
    )


def width_in(across: float, down: float, count: int) -> float:
    """Of each of `count` cards side by side."""
    return min((across - GAP * (count - 1)) / count, down / TALL, 150)


def side_by_side(*parts: ft.Control | None, gap: float = GAP) -> ft.Row:
    line = row(*parts, gap=gap, centred=True)
    line.tight, line.data = True, Role.PICTURE
    return line


def cards(laid: Sequence[Laid], width: float) -> ft.Row:
    return side_by_side(*(card(one.colour, one.value, width) for one in laid))


def backs(lay: Sequence[Colour], width: float) -> ft.Row:
    return side_by_side(*(card(colour, None, width) for colour in lay))


def with_badge(control: ft.Control, badge: ft.Control, size: float) -> ft.Control:
    corner = ft.Container(badge, width=size, height=size, right=-size / 4, top=-size / 4)
    return ft.Stack([control, corner], clip_behavior=ft.ClipBehavior.NONE)


def marked(control: ft.Control, is_good: bool, size: float) -> ft.Control:
    """With a tick, or faint and with a cross."""
    look = theme.PRIZE if is_good else theme.Look(theme.CREAM, theme.PAINTS[Colour.RED].fill)
    sign = ft.Icon(ft.Icons.CHECK if is_good else ft.Icons.CLOSE, color=look.ink, size=size * 0.8)
    control.opacity = 1 if is_good else 0.55
    return with_badge(control, ft.Container(sign, bgcolor=look.fill, border_radius=size / 2), size)


def picture(label: Message, content: ft.Control) -> ft.Control:
    """Large text leaves it as it is, since the words beside it say the same."""
    return spoken(label, ft.Container(content, alignment=ft.Alignment.CENTER, data=Role.PICTURE))
