"""The ways into the lesson and the player aid, from the rules and from a game."""

import flet as ft

from companion.games.gargon import HouseRules
from companion.games.messages import Message
from companion.ui.gargon import house_rules
from companion.ui.gargon.learning import aid
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import row
from companion.ui.kit.buttons import button, icon_button
from companion.ui.kit.frame import Sheet
from companion.ui.shell.session import Session

_LEARN = Message("Learn Gargon")
_AID = ft.Icons.HELP_OUTLINE


def rules_in_use(session: Session) -> HouseRules:
    game = session.game
    return house_rules.in_use(session, game if isinstance(game, OpenGargon) else None)


def address(session: Session) -> str:
    return f"/game/{session.game.id}/learn" if session.game else "/learn/gargon"


def above_rules(session: Session) -> ft.Control:
    return row(
        button(_LEARN, Do(_learn, session), theme.PRIMARY, icon=ft.Icons.SCHOOL, height=56),
        button(aid.TITLE, Do(session.open, Do(_sheet, session)), icon=_AID, height=56),
    )


def aid_button(game: OpenGargon) -> ft.Control:
    """The aid is a sheet, so whatever is half entered beneath it stays."""
    return icon_button(_AID, aid.TITLE, Do(game.session.open, Do(_sheet, game.session)))


def _sheet(session: Session) -> Sheet:
    viewport = session.viewport
    learn = button(_LEARN, Do(_learn, session), theme.SOFT, icon=ft.Icons.SCHOOL, height=44)
    content = aid.content(rules_in_use(session), viewport.sheet, viewport.height - 60)
    return Sheet(aid.TITLE, [content], [row(learn)])


def _learn(session: Session) -> None:
    session.view.lesson_parent = session.address
    session.go(address(session))
