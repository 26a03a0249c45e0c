"""Deleted games. They can be brought back until the owner erases them."""

from collections.abc import Sequence

import flet as ft

from companion.games.messages import Joined, Message, Plural
from companion.storage.history import PAGE
from companion.storage.played import Played
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import note, row
from companion.ui.kit.buttons import button, icon_button
from companion.ui.kit.frame import Frame
from companion.ui.pages.match import game
from companion.ui.pages.results.played import played_row
from companion.ui.shell.session import Session


def enter(session: Session) -> None:
    game.close(session)
    session.view.deleted_page = 0


def page(session: Session) -> Frame:
    ids, title = session.store.history.deleted(), Message("Recently deleted")
    if not ids:
        return Frame(title, [note(Message("There are no deleted games."))], scene="deleted")
    number = min(session.view.deleted_page, (len(ids) - 1) // PAGE)
    shown = map(session.store.history.recalled, ids[number * PAGE :][:PAGE])
    newer = Do(_turn_to, session, number - 1) if number else None
    older = Do(_turn_to, session, number + 1) if ids[(number + 1) * PAGE :] else None
    every = Plural("{n} game", "{n} games", len(ids))
    erase = Do(_ask_to_erase, session, every, tuple(ids))
    return Frame(
        title,
        [
            note(Message("Tap a game to bring it back. It stays here until you erase it.")),
            *(_line(session, played) for played in shown),
            row(button(Message("Newer"), newer), button(Message("Older"), older))
            if newer or older
            else None,
            row(button(Message("Erase all"), erase, size=14)) if ids[1:] else None,
        ],
        scene=f"deleted {number}",
    )


def _line(session: Session, played: Played) -> ft.Control:
    back = played_row(played, Do(_bring_back, session, played.id), ft.Icons.RESTORE)
    erase = icon_button(
        ft.Icons.DELETE_FOREVER_OUTLINED,
        Message("Erase: {game}", game=played),
        Do(_ask_to_erase, session, played.message, (played.id,)),
    )
    return row(ft.Container(back, expand=True), erase, gap=0)


def _turn_to(session: Session, number: int) -> None:
    session.view.deleted_page = number


def _bring_back(session: Session, match_id: str) -> None:
    session.store.matches.restore(match_id)
    back = Plural("The game is back.", "{n} games are back.", 1)
    session.tell(back, Message("Open it"), Do(session.go, f"/game/{match_id}"))


def _ask_to_erase(session: Session, what: Message, ids: Sequence[str]) -> None:
    session.ask(
        Message("Erase for good?"),
        Joined("\n", [what, Message("Only a backup can bring back what is erased.")]),
        (Message("Erase"), Do(session.store.matches.erase, ids)),
    )
