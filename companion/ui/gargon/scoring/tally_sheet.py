"""Everyone's tallies at a glance: a row for each player, a column for each colour."""

import flet as ft

from companion.games.gargon import Colour, Stage, Table, counting
from companion.games.gargon.cards import COLOURS, Figures, card_count
from companion.games.messages import Joined, Message, Term, Verbatim
from companion.games.rules import point_count
from companion.ui.game_screens import Controls
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import (
    amulet_dot,
    amulets_and_zeros,
    colour_heads,
    colour_table_line,
)
from companion.ui.gargon.scoring import result_step
from companion.ui.gargon.view import Cell, TallyOrder
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, one_line, strong, text
from companion.ui.kit.buttons import SMALLEST, button, choice, tappable
from companion.ui.kit.names import shortened

GAP = 2
NAME_WIDTH = 60  # leaves 44 for each colour on a screen of 360
_ORDERS = [
    (TallyOrder.BY_COLOUR, Message("Colour by colour")),
    (TallyOrder.BY_PLAYER, Message("Player by player")),
]


def running_total(game: OpenGargon, seat: int) -> int | None:
    """Hidden unless the table wants it, so that the result is a surprise."""
    if game.table.stage is Stage.SCORING and game.preferences.running_totals:
        score = game.shown.score
        return None if score.provisional else score.players[seat].total
    return None


def pile_state(table: Table, seat: int) -> Message:
    if table.hides_standings:
        return Message("hidden")
    if table.stage is Stage.SCORING and not counting.to_count(table, seat):
        return Term("a pile of won cards", "counted")
    cards = sum(held.cards for held in table.won[seat].values())
    return card_count(cards) if cards else Message("none yet")


def player_label(table: Table, seat: int, total: int | None) -> Message:
    state = Joined(", ", [pile_state(table, seat), None if total is None else point_count(total)])
    return Message("Player {name}, {state}", name=table.names[seat], state=state)


def sheet(game: OpenGargon) -> Controls:
    table, viewport, asked = game.table, game.session.viewport, game.cell
    above = viewport.large_text  # each name has a line of its own
    width = (
        viewport.column
        if above
        else max(NAME_WIDTH, min(150, viewport.column - 6 * (SMALLEST + GAP)))
    )
    height = 52 if viewport.tall and len(table.names) < 5 else 44
    lines = [] if above else [colour_heads(width, GAP)]
    name_lines = 2 if running_total(game, 0) is None else 1
    for seat, short in enumerate(shortened(table.names, width - 6, 12.5, name_lines)):
        chosen = bool(asked and asked.player == seat)
        total = running_total(game, seat)
        name = button(
            short,
            Do(game.view.choose, seat),
            theme.PRIMARY if chosen else theme.QUIET,
            label=player_label(table, seat, total),
            under=None if total is None else Verbatim(total),
            size=12.5,
            width=width,
            height=height,
            selected=chosen,
        )
        cells = [_cell_of(game, Cell(seat, c), asked, height) for c in COLOURS]
        lines.append(colour_table_line(name, cells, GAP, head_above=above))
    grid = column(*lines, gap=GAP)
    grid.key = "cells"  # else all are drawn again whenever a line comes or goes beside them
    if not (asked and table.stage is Stage.SCORING):
        return [grid]
    # "Cards are in" accepts the untallied colours as they stand. When counting by colour, that
    # is offered only if they hold cards from play, since otherwise they are still to come.
    pile, left = table.won[asked.player], counting.to_count(table, asked.player)
    by_colour = len(game.own_seats) > 1 and game.choice.order is TallyOrder.BY_COLOUR
    rest = left and any(pile[colour].cards for colour in (left if by_colour else COLOURS))
    return [
        grid,
        choice(_ORDERS, game.choice.order, game.choose_order) if len(game.own_seats) > 1 else None,
        result_step.counted_buttons(game, asked.player, theme.PLAIN) if rest else None,
    ]


def _cell_of(game: OpenGargon, cell: Cell, asked: Cell | None, height: int) -> ft.Control:
    table, draft = game.shown, game.view.tally(cell)
    held = table.won[cell.player][cell.colour]
    counted = (cell.player, cell.colour) in table.counted or (
        table.stage is not Stage.SCORING and held.entered
    )
    hidden = table.hides_standings and cell.player != game.player
    return _cell(
        table.names[cell.player],
        cell.colour,
        None if hidden else held.figures(table.amulets),
        counted and not hidden,
        draft.cards if draft else None,
        cell == asked,
        Do(game.view.choose, cell.player, cell.colour),
        height,
    )


@widget
def _cell(
    name: str,
    colour: Colour,
    tally: Figures | None,
    counted: bool,
    typed: int | None,
    marked: bool,
    action: Do,
    height: int,
) -> ft.Control:
    """`typed` is the number of cards in a half-entered tally."""
    ink = theme.INK if counted or typed else theme.MUTED
    if typed is not None:
        state, face = Message("half entered"), _figures(typed, Verbatim("?"), ink)
    elif tally is None:
        state, face = Message("hidden"), ft.Icon(ft.Icons.LOCK_OUTLINE, color=theme.MUTED, size=16)
    elif tally.cards:
        state = tally.message if counted else Message("{tally} so far", tally=tally)
        face = _figures(tally.cards, amulets_and_zeros(tally), ink)
    else:
        state = tally.message if counted else Message("to count")
        face = strong(Verbatim("–" if counted else ""), 15, ink)
    fill = theme.tinted(colour, 0.3).fill if counted else theme.PANEL
    return tappable(
        Message("{name}, {colour}: {tally}", name=name, colour=colour, tally=state),
        action,
        face,
        theme.Look(fill, theme.INK, theme.ACCENT if marked else theme.LINE),
        padding=0,
        height=height,
        grow=1,
        radius=9,
        edge=3 if marked else 1,
        selected=marked,
    )


def _figures(cards: int, amulets: Message, ink: str) -> ft.Control:
    return column(
        strong(cards, 15, ink),
        one_line(amulet_dot(), text(amulets, 11, ink, lines=1), gap=2, centred=True),
        gap=0,
        centred=True,
    )
