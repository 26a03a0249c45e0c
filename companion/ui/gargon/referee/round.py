"""The live table during a refereed round."""

import flet as ft

from companion.games.gargon.refereeing.laying import to_lay
from companion.games.gargon.table import Laid, Round
from companion.games.messages import Joined, Message, Verbatim
from companion.games.rules import clockwise
from companion.ui.gargon import majorities, standings
from companion.ui.gargon.learning.doors import aid_button
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import small_card, whose
from companion.ui.gargon.referee import battles, change_card, laying, turning_up
from companion.ui.gargon.tracker import round_strip
from companion.ui.gargon.view import Cell
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, heading, panel, row, strong, text
from companion.ui.kit.frame import Frame


def page(game: OpenGargon, round: Round) -> Frame:
    due = to_lay(game.table, round)
    if due is not None:
        dock = laying.dock(game, round, due)
    elif round.hidden:
        dock = turning_up.dock(game, round)
    else:
        dock = battles.dock(game, round)
    width = game.session.viewport.column
    all_fought = round.battles and not (round.unnamed or round.waiting)
    strip, large = round_strip(game), game.session.viewport.large_text
    return Frame(
        game.match.rules.title,
        [
            *battles.explained(game, round),
            None if all_fought else _on_the_table(game, round, due),
            strip if large else None,
            heading(Message("Standings")),
            standings.players(game, width),
            None if game.table.covered else majorities.board(game, width, 0),
        ],
        dock,
        tools=[standings.cover_button(game), aid_button(game)],
        status=None if large else strip,
        scene=f"round {game.table.round} {len(round.battles)}",
    )


def _on_the_table(game: OpenGargon, round: Round, due: int | None) -> ft.Control:
    table = game.table
    asked = turning_up.asked(game, round) if due is None and round.hidden else None
    seats = []
    for turn, seat in enumerate(clockwise(table.start, len(table.names))):
        hand = table.hands[seat]
        cards = tuple((card, card is asked) for card in round.laid if card.player == seat)
        notes = [
            None if hand is None else Message("{cards} in hand", cards=hand),
            Message("passed") if turn < round.turns and not cards else None,
            Message("last seat") if turn == len(table.names) - 1 and due is not None else None,
        ]
        seats.append(_seat(game, table.names[seat], Joined(" · ", notes), cards, seat == due))
    return panel(column(*seats, gap=0), padding=6)


def _tap(game: OpenGargon, card: Laid) -> None:
    """While values are asked for, a face-down card is chosen first. Else the card is changed."""
    round = game.table.refereed
    revealing = round and round.hidden and to_lay(game.table, round) is None
    if round and revealing and card.value is None and card != turning_up.asked(game, round):
        game.view.turn.asked = Cell(card.player, card.colour)
    else:
        change_card.open_for(game, card)


@widget
def _seat(
    game: OpenGargon, name: str, detail: Message, laid: tuple[tuple[Laid, bool], ...], in_turn: bool
) -> ft.Control:
    cards = [
        small_card(card.colour, card.value, whose(name, card), Do(_tap, game, card), marked)
        for card, marked in laid
    ]
    small = text(detail, 12.5, theme.MUTED) if detail else None
    face = row(
        column(strong(Verbatim(name), 15), small, gap=0, grow=True),
        *cards or [ft.Container(height=36)],
        gap=4,
    )
    look = theme.Look(theme.SOFT.fill if in_turn else ft.Colors.TRANSPARENT, theme.INK)
    return panel(face, look, padding=ft.Padding(8, 2, 2, 2), radius=10)
