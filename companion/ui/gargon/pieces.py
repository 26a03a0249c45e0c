"""Cards and colours as they appear on screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import flet as ft

from companion.games.gargon import Card, Colour, Pile
from companion.games.gargon.cards import VALUES, Figures
from companion.games.gargon.refereeing.battles import Fighter
from companion.games.gargon.table import Laid
from companion.games.messages import Message, Term, Verbatim
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, performer, widget
from companion.ui.kit.blocks import (
    column,
    emblem,
    grid,
    keypad,
    one_line,
    prompt,
    row,
    strong,
    text,
)
from companion.ui.kit.buttons import button, tappable
from companion.ui.kit.names import shortened
from companion.ui.kit.theme import PAINTS, Look

# For a player's first, second and third card of one colour.
_UNOPPOSED = (
    Message("No other card opposes it."),
    Message("No other second card opposes it."),
    Message("No other third card opposes it."),
)
_HIGHEST = (
    Message("The highest card."),
    Message("The highest second card."),
    Message("The highest third card."),
)


def paint(colour: str) -> str:
    return PAINTS[colour].edge or PAINTS[colour].fill


def colour_name(colour: Colour) -> Message:
    return Term("colour on its own", "{colour:title}", colour=colour)


def pile_name(pile: Pile) -> Message:
    return Message("{pile:title} pile", pile=pile)


def times(zeros: int) -> Message:
    return Verbatim(f"×{1 << zeros}")


def amulets_and_zeros(figures: Figures) -> Message:
    amulets = "?" if figures.amulets is None else figures.amulets
    return Verbatim(f"{amulets}{times(figures.zeros) if figures.zeros else ''}")


def amulet_dot(size: float = 6) -> ft.Control:
    edge = ft.Border.all(0.5, theme.INK)
    return ft.Container(
        width=size, height=size, bgcolor=theme.GOLD, border=edge, border_radius=size / 2
    )


def cut_out(source: str, size: float) -> ft.Control:
    """A close-up from a photo."""
    return ft.Image(source, width=size, height=size, border_radius=10, fit=ft.BoxFit.COVER)


def whose(name: str, card: Card | Laid) -> Message:
    if card.value is None:
        return Message("{name}'s {colour} card", name=name, colour=card.colour)
    return Message("{name}'s {card}", name=name, card=Card(card.colour, card.value))


def fate(
    name: str, fighter: Fighter, clash: Sequence[Fighter], place: int
) -> tuple[Message, Message]:
    """What becomes of a card in a battle, and why."""
    highest = max(one.value for one in clash)
    if len(clash) == 1:
        why = _UNOPPOSED[place]
    elif highest == 0:
        why = Message("0 against 0: the table's ruling.")
    elif fighter.kept:
        why = _HIGHEST[place]
    else:
        why = Message("Beaten by the {value}.", value=highest)
    what = (
        Message("{name} keeps the {value}", name=name, value=fighter.value)
        if fighter.kept
        else Message("{name} discards the {value}, draws 1", name=name, value=fighter.value)
    )
    return what, why


def card_face(colour: Colour, value: int | None, ink: str | None = None) -> ft.Control:
    if value is None:
        return emblem(colour, 32)
    number = strong(value, 20, ink or PAINTS[colour].ink)
    return column(number, emblem(colour, 18), gap=0, centred=True)


@widget
def small_card(
    colour: Colour, value: int | None, label: Message, action: Do, marked: bool = False
) -> ft.Control:
    """Face down while `value` is None."""
    paint = PAINTS[colour]
    return tappable(
        label,
        action,
        card_face(colour, value),
        Look(paint.fill, paint.ink, theme.INK if marked else paint.edge),
        width=44,
        height=56,
        padding=0,
        radius=8,
        edge=3 if marked else 1,
        selected=marked,
    )


@widget
def colour_button(colour: Colour, label: Message, action: Do, lit: bool = True) -> ft.Control:
    look = PAINTS[colour] if lit else theme.DIM
    sign = emblem(colour, 32, faint=not lit)
    face = column(sign, text(colour.message, 11.5, look.ink, lines=1), gap=2, centred=True)
    return tappable(label, action, face, look, padding=0, height=62, grow=1)


def pad_face(colour: Colour, number: ft.Control, mark: ft.Control | None = None) -> ft.Control:
    """A key of a pad with the whole deck. Each has its emblem, since tints look alike to many."""
    sign = emblem(colour, 18)
    under = ft.Row([sign, mark], spacing=0, tight=True) if mark else sign
    return column(number, under, gap=0, centred=True)


@widget
def colour_heads(indent: float | None, gap: float) -> ft.Control:
    """Above a table with a column for each colour."""
    signs = (ft.Container(emblem(colour, 22), expand=1, height=22) for colour in Colour)
    return row(ft.Container(width=indent) if indent else None, *signs, gap=gap)


def colour_table_line(
    head: ft.Control, cells: Sequence[ft.Control], gap: float, *, head_above: bool
) -> ft.Control:
    """With its head above, the table is too long for one row of emblems to stay in sight."""
    if not head_above:
        return one_line(head, *cells, gap=gap)
    whole = column(row(head), colour_heads(None, gap), one_line(*cells, gap=gap), gap=gap)
    return ft.Container(whole, padding=ft.Padding.only(bottom=10))


def colour_row(chosen: Colour, choose: Callable[[Colour], Do]) -> ft.Control:
    return row(
        *(colour_button(c, colour_name(c), choose(c), lit=c == chosen) for c in Colour), gap=4
    )


def card_chooser(
    colour: Colour, choose_colour: Callable[[Colour], Do], choose: Callable[[Card], Do]
) -> ft.Control:
    cards = [Card(colour, value) for value in VALUES]
    values = [
        button(
            card.value,
            choose(card),
            theme.tinted(colour),
            label=Message("Choose {card}", card=card),
            size=19,
        )
        for card in cards
    ]
    return column(colour_row(colour, choose_colour), keypad(values, 6, gap=4))


def zero_rulings(
    names: Sequence[str],
    colour: Colour,
    tied: tuple[int, ...],
    rule: Callable[[tuple[int, ...]], Do],
) -> list[ft.Control]:
    """`rule` is given those who keep their zero."""
    viewport = performer().viewport
    short = shortened(names, min(viewport.column, viewport.sheet) / 2 - 12, 15)
    rulings = [
        button(Message("Discard both"), rule(()), theme.PRIMARY),
        button(Message("Both keep theirs"), rule(tied)),
        *(button(Message("{name} wins", name=short[seat]), rule((seat,))) for seat in tied),
    ]
    asking = prompt(
        Message("{colour:title}: 0 against 0", colour=colour),
        Message("The rules do not settle this. What does your table say?"),
    )
    return [asking, grid(rulings, 2)]


@dataclass(eq=False)
class ChosenColour:
    """The state of a sheet with a `card_chooser`."""

    colour: Colour

    def choose(self, colour: Colour) -> None:
        self.colour = colour
