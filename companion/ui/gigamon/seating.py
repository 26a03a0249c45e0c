"""Gigamon's choices before a game."""

from dataclasses import replace
from typing import Any

import flet as ft

from companion.games.gigamon import Setup, TileSet
from companion.games.gigamon.table import PlayerColour
from companion.games.match import AnyMatch
from companion.games.messages import Message, Verbatim
from companion.ui.gigamon import pieces
from companion.ui.gigamon.sound import Sound
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    drawing,
    emblem,
    heading,
    one_line,
    row,
    strong,
    text,
)
from companion.ui.kit.buttons import SMALLEST, switch, tappable
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Seating


def enter(session: Session) -> None:
    """An iPhone can say whose turn it is only if the tap that starts the game finds it ready."""
    Sound(session).prepare()


def seat(last: AnyMatch | None) -> Seating:
    if last is None:
        return Seating([], Setup())
    colours = {name: last.state.colour(seat) for seat, name in enumerate(last.names)}
    return Seating(list(last.names), replace(last.setup, score_only=False), marks=colours)


def _colours(seating: Seating) -> dict[str, PlayerColour]:
    """Everyone seated has a colour of their own; a newcomer gets the first free one."""
    seating.marks = marks = {n: c for n, c in seating.marks.items() if n in seating.names}
    for name in seating.names:
        if name not in marks:
            marks[name] = next(colour for colour in PlayerColour if colour not in marks.values())
    return marks


def chosen(_session: Session, seating: Seating) -> Setup:
    setup: Setup = seating.setup
    return replace(setup, colours=tuple(_colours(seating)[name] for name in seating.names))


def seat_look(seating: Seating, name: str) -> theme.Look:
    return theme.PAINTS[_colours(seating)[name]]


def colour_button(seating: Seating, name: str) -> ft.Control:
    colour = _colours(seating)[name]
    label = Message("{name} is {colour}. Change colour", name=name, colour=colour)
    look, change = theme.PAINTS[colour], Do(_next_colour, seating, name)
    brush = ft.Icon(ft.Icons.BRUSH, color=look.ink, size=18)
    face = column(brush, strong(colour.message, 11, look.ink, lines=1), gap=0, centred=True)
    mark = tappable(label, change, face, look, padding=0, width=SMALLEST, height=SMALLEST)
    return ft.Container(mark, padding=ft.Padding(2, 0, 4, 0))


def _next_colour(seating: Seating, name: str) -> None:
    marks, order = _colours(seating), list(PlayerColour)
    old, new = marks[name], order[(order.index(marks[name]) + 1) % len(order)]
    marks.update({other: old for other, colour in marks.items() if colour == new} | {name: new})


def _change(seating: Seating, **changes: Any) -> None:
    seating.setup = replace(seating.setup, **changes)


def effects_choice(seating: Seating) -> ft.Control:
    return one_line(*(_effects(seating, on) for on in (True, False)), gap=5)


def _effects(seating: Seating, on: bool) -> ft.Control:
    """A pair that works magic, or just a pair."""
    marked, kind = seating.setup.effects == on, seating.setup.tiles.kinds[1]
    words = Message("With effects") if on else Message("Without effects")
    look = theme.HERO if marked else theme.PLAIN
    sparkle = ft.Icon(ft.Icons.AUTO_AWESOME, color=theme.GOLD, size=44) if on else None
    picture = one_line(pieces.tile(kind, 40), pieces.tile(kind, 40), sparkle, gap=3, centred=True)
    tick = drawing("signs/yes", 24) if marked else ft.Container(height=24)
    caption = strong(words, 13, look.ink, centred=True)
    caption.expand, caption.expand_loose = True, True
    return tappable(
        words,
        Do(_change, seating, effects=on),
        column(picture, one_line(tick, caption, gap=4, centred=True), gap=2),
        replace(look, edge=theme.PAINTS[PlayerColour.GREEN].fill if marked else theme.LINE),
        padding=4,
        height=88,
        grow=1,
        selected=marked,
        edge=4 if marked else 1,
    )


def options(seating: Seating, played: bool) -> list[OptionalControl]:
    setup: Setup = seating.setup
    covered = switch(
        Message("Covered collections"),
        Message("Show only how many Elemons each player has."),
        setup.covered,
        Do(_change, seating, covered=not setup.covered),
    )
    return [
        heading(Message("Which names are on your tiles?")),
        row(*(_tile_set(seating, tiles) for tiles in TileSet)),
        effects_choice(seating) if played else None,
        switch(
            Message("Stealing"),
            Message("One figure of each Gigamon, taken from whoever has it."),
            setup.steals,
            Do(_change, seating, stealing=not setup.steals),
        ),
        None if played else covered,
    ]


def _tile_set(seating: Seating, tiles: TileSet) -> ft.Control:
    marked = seating.setup.tiles is tiles
    look = theme.Look(theme.SOFT.fill, theme.SOFT.ink, theme.ACCENT) if marked else theme.PLAIN
    first, second, third = tiles.kinds[:3]
    face = column(
        row(*(emblem(kind, 34) for kind in (first, second, third)), gap=4, centred=True),
        strong(first.message, 15, look.ink),
        text(Verbatim(f"{second.message}, {third.message}…"), 12, look.ink, centred=True),
        gap=2,
        centred=True,
    )
    choose = Do(_change, seating, tiles=tiles, stealing=None)
    return tappable(
        Message("{tiles} set", tiles=tiles),
        choose,
        face,
        look,
        grow=1,
        selected=marked,
        edge=2 if marked else 1,
    )
