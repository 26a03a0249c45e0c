"""Asking whether two games with the same day, players and result are one."""

import flet as ft

from companion.games.messages import Message, Plural
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, note, row
from companion.ui.kit.buttons import button, link
from companion.ui.kit.frame import Frame
from companion.ui.pages.results.played import played_panel
from companion.ui.shell.session import Session

_ADDRESS = "/history/duplicates"
_QUESTION = Message("Is this the same game?")


def offer(session: Session) -> OptionalControl:
    if not (waiting := len(session.store.duplicates.waiting())):
        return None
    detail = Plural("{n} game may count twice.", "{n} games may count twice.", waiting)
    return link(ft.Icons.CONTENT_COPY, _QUESTION, detail, Do(session.go, _ADDRESS), theme.HINT)


def mention(session: Session) -> None:
    words = Message("Another game has the same day, players and result.")
    session.tell(words, Message("Compare"), Do(session.go, _ADDRESS))


def page(session: Session) -> Frame:
    if not (waiting := session.store.duplicates.waiting()):
        return Frame(_QUESTION, [note(Message("No game counts twice."), centred=True)])
    (copy, kept), more = waiting[0], len(waiting) - 1
    answers = [
        button(words, Do(_answer, session, copy, kept, same=same), height=54, answers=True)
        for words, same in ((Message("Two games"), False), (Message("The same game"), True))
    ]
    return Frame(
        _QUESTION,
        [
            *(played_panel(session.store.history.recalled(one)) for one in (kept, copy)),
            note(Message("If so, the upper one is kept, with the notes and ratings of both.")),
            note(Plural("{n} more game is waiting.", "{n} more games are waiting.", more))
            if more
            else None,
        ],
        [row(*answers)],
        scene=f"{copy} {kept}",
    )


def _answer(session: Session, copy: str, kept: str, *, same: bool) -> None:
    store = session.store
    store.duplicates.answer(copy, kept, same=same)
    if not store.duplicates.waiting():
        session.go("/history")
    if same:
        words = Message("It now counts once. The copy is under Recently deleted.")
        session.tell(words, Message("Undo"), Do(store.matches.restore, copy))
    else:
        session.tell(Message("Both games count."))
