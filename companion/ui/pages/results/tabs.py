"""The tabs that make games, players and records one place."""

import flet as ft

from companion.games.messages import Message
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import row
from companion.ui.kit.buttons import SMALLEST, button
from companion.ui.shell.session import Session

TITLE = Message("History")
_TABS = {
    "/history": Message("Games"),
    "/players": Message("Players"),
    "/records": Message("Records"),
}
_OTHER = theme.Look(theme.WELL, theme.INK)


@widget
def tabs(session: Session, shown: str) -> ft.Control:
    buttons = (
        button(
            words,
            Do(session.go, address),
            theme.PRIMARY if address == shown else _OTHER,
            height=SMALLEST,
            selected=address == shown,
        )
        for address, words in _TABS.items()
    )
    return ft.Container(row(*buttons, gap=0), bgcolor=theme.WELL, border_radius=14)
