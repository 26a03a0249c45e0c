"""Deleted games, for as long as they can be brought back."""

import flet as ft

from companion.games.messages import Message
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import note
from companion.ui.kit.frame import Frame
from companion.ui.pages.results.history import played_row
from companion.ui.shell.session import Session


def page(session: Session) -> Frame:
    games = session.store.history.deleted()
    hint = (
        Message("Tap a game to bring it back. After 30 days it is erased.")
        if games
        else Message("No game was deleted in the last 30 days.")
    )
    rows = [
        played_row(game, Do(_bring_back, session, game.id), ft.Icons.RESTORE_FROM_TRASH)
        for game in games
    ]
    return Frame(Message("Recently deleted"), [note(hint), *rows], scene="deleted")


def _bring_back(session: Session, match_id: str) -> None:
    session.store.matches.restore(match_id)
    session.tell(
        Message("The game is back."), Message("Open it"), Do(session.go, f"/game/{match_id}")
    )
