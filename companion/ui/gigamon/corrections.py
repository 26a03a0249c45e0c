"""Correcting any count."""

from dataclasses import dataclass

import flet as ft

from companion.games.gigamon import Elemon, Table, events
from companion.ui.gigamon.board_editor import board_editor
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import Maybe, heading, note, row
from companion.ui.kit.frame import Frame
from companion.ui.kit.keys import choice, counter, key
from companion.ui.sitting import Sitting


@dataclass
class _Tab:
    seat: int | None = 0  # None is the table itself

    def choose(self, seat: int | None) -> None:
        self.seat = seat


def page(sitting: Sitting[Table]) -> Frame:
    tab = sitting.draft(_Tab)
    tabs: list[tuple[int | None, str]] = [*enumerate(sitting.table.names), (None, "Table")]
    return Frame(
        "Correct",
        _table(sitting) if tab.seat is None else _player(sitting, tab.seat),
        top=[choice(tabs, tab.seat, tab.choose)],
        tools=[key("Done", Do(sitting.go), theme.PRIMARY, grow=0, height=44)],
        scene="correct",
    )


def _player(sitting: Sitting[Table], seat: int) -> list[Maybe]:
    table = sitting.table

    def held(kind: Elemon) -> ft.Control:
        count = table.held[seat].count(kind)
        return counter(
            kind.title(),
            count,
            lambda n: Do(sitting.record, events.SetElemons(seat, kind, n)),
            picture=kind,
        )

    board = board_editor(
        sitting.screen,
        table,
        seat,
        table.boards[seat],
        lambda new: sitting.record(events.SetBoard(seat, new)),
    )
    turn = None if seat == table.turn else Do(sitting.record, events.SetTurn(seat))
    return [board, *map(held, table.kinds), row(key(f"Give {table.names[seat]} the turn", turn))]


def _table(sitting: Sitting[Table]) -> list[Maybe]:
    table = sitting.table

    def out(kind: Elemon) -> ft.Control:
        count = table.out.count(kind)
        return counter(
            kind.title(), count, lambda n: Do(sitting.record, events.SetOut(kind, n)), picture=kind
        )

    return [
        counter("Tiles in the pile", table.pile, lambda n: Do(sitting.record, events.SetPile(n))),
        note("The pile follows by itself when you correct a player's Elemons."),
        heading("Traded or removed"),
        *map(out, table.kinds),
    ]
