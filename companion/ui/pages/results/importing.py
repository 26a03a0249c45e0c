"""Bringing in a file: what its past plays would add, what they have added, and undoing that."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from companion.exchange import game_file
from companion.exchange.plays.play import Ambiguous, Answers
from companion.games.messages import Joined, Message, Plural
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import (
    OptionalControl,
    banner,
    column,
    heading,
    note,
    panel,
    prompt,
    row,
    strong,
    text,
)
from companion.ui.kit.buttons import button, link
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.pages import who_is_who
from companion.ui.pages.results import duplicates, import_changes
from companion.ui.pages.settings import restoring
from companion.ui.pages.settings.progress import is_free, showing
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import HistoryFilter, ImportView

if TYPE_CHECKING:
    from companion.storage.past_plays import PastPlays

ADDRESS = "/history/import"
IMPORT = Message("Import")
CAUSES_SHOWN = 8
AT_A_TIME = 30  # plays that are left out
_READING = Message("Reading the file…")


def picker(session: Session) -> ft.ClientAction:
    """For a file of any kind, as the platform holds just one thing to do with a picked file."""
    return session.platform.pick(partial(_picked, session))


def enter(session: Session) -> None:
    session.leave_game(session.view.match_parent)


def page(session: Session) -> Frame:
    view = session.view.importing
    if view.question:
        return _question(session, view.question, view.content)
    if view.plays and not view.report:
        return _preview(session, view, view.plays)
    return _afterwards(session, view)


async def _picked(session: Session, file: ft.FilePickerFile) -> None:
    from companion.exchange.file_kinds import FileKind, kind_of

    with showing(session, _READING) as progress:
        content = await session.platform.fetch(file, game_file.MAX_BYTES, progress.advance)
    if kind_of(content) is FileKind.BACKUP:
        await restoring.restore(session, content)
    else:
        await _read(session, content, Answers())


async def _read(session: Session, content: bytes, answers: Answers) -> None:
    from companion.storage.past_plays import reading

    try:
        with showing(session, _READING) as progress:
            plays = await progress.run(reading(session.store.imports, content, answers))
        view, words = ImportView(plays=plays), plays.holds
    except Ambiguous as open_question:
        view, words = ImportView(open_question, content), open_question.question
    _lead_to(session, view, words)


def _lead_to(session: Session, view: ImportView, words: Message) -> None:
    if is_free(session):
        _show(session, view)
        session.announce(words)
    else:
        session.tell(words, Message("Show"), Do(_show, session, view))


def _show(session: Session, view: ImportView) -> None:
    session.view.importing = view
    session.go(ADDRESS)


def _question(session: Session, asked: Ambiguous, content: bytes) -> Frame:
    answers = [
        row(button(words, Do(_read, session, content, answers), height=54, answers=True))
        for words, answers in asked.choices
    ]
    return Frame(IMPORT, [prompt(asked.question), *answers], scene=f"asks {asked.question}")


def _preview(session: Session, view: ImportView, plays: "PastPlays") -> Frame:
    facts = column(
        strong(Joined("\n", plays.contents), 19, theme.GOLD),
        text(plays.period, 13.5, theme.HAZE) if plays.period else None,
        text(plays.news, 15, theme.HERO.ink) if plays.read.plays else None,
        gap=4,
    )
    store = None if view.busy else Do(_store, session, view, plays)
    return Frame(
        IMPORT,
        [
            panel(facts, theme.HERO, padding=14),
            text(plays.new_players) if plays.new_players else None,
            *map(note, plays.remarks),
            None if view.busy else import_changes.offer(session, plays),
            _left_out(session, plays),
            *(() if view.busy else who_is_who.section(session, plays.newcomers)),
        ],
        [
            row(button(IMPORT, store, theme.PRIMARY, height=54))
            if plays.has_news
            else _done(session)
        ],
        scene="preview",
    )


def _left_out(session: Session, plays: "PastPlays") -> OptionalControl:
    if not plays.read.left_out:
        return None
    causes = Do(session.open, Do(_causes, session, plays, CAUSES_SHOWN))
    return link(ft.Icons.RULE, plays.not_taken, Message("See which, and why"), causes, theme.HINT)


def _causes(session: Session, plays: "PastPlays", shown: int) -> Sheet:
    causes = list(plays.left_out.items())
    back = Do(_causes, session, plays, shown)
    lines = [
        link(
            ft.Icons.LIST,
            cause,
            Plural("{n} play", "{n} plays", len(which)),
            Do(session.open, Do(_named, session, cause, which, AT_A_TIME, back)),
        )
        for cause, which in causes[:shown]
    ]
    more = Do(session.open, Do(_causes, session, plays, shown + AT_A_TIME))
    return Sheet(Message("Left out"), [*lines, _more(more) if causes[shown:] else None])


def _named(session: Session, cause: Message, which: list[Message], shown: int, back: Do) -> Sheet:
    more = Do(session.open, Do(_named, session, cause, which, shown + 3 * AT_A_TIME, back))
    return Sheet(
        Message("Left out"),
        [strong(cause, 15), text(Joined("\n", which[:shown]), 14)],
        [
            _more(more) if which[shown:] else None,
            row(button(Message("Back"), Do(session.open, back))),
        ],
    )


def _more(action: Do) -> ft.Control:
    return row(button(Message("Show more"), action))


def _done(session: Session) -> ft.Control:
    return row(button(Message("Done"), Do(session.go, "/history"), theme.PRIMARY, height=54))


async def _store(session: Session, view: ImportView, plays: "PastPlays") -> None:
    if view.busy or view.report:
        return
    view.busy = True
    try:
        with showing(session, Message("Importing…")) as progress:
            view.report = await progress.run(plays.storing())
    finally:
        view.busy = False
    session.view.history = HistoryFilter()
    if session.address == ADDRESS and session.view.importing is view:
        session.announce(view.report.lines[0])
    else:
        session.tell(view.report.lines[0], Message("Show"), Do(_show, session, view))


def _afterwards(session: Session, view: ImportView) -> Frame:
    last, body = session.store.imports.last(), list[OptionalControl]()
    if view.report and view.plays:
        first, *rest = view.report.lines
        body = [panel(strong(first, 19, theme.GOLD), theme.HERO, padding=14), *map(text, rest)]
        body += [duplicates.offer(session), _left_out(session, view.plays)]
    elif last:
        cut = Message("It has not finished. Import the file again to bring in the rest.")
        body = [heading(Message("The last import")), text(last.which), strong(last.message)]
        body += [text(last.period) if last.period else None]
        body += [note(Message("A restored backup or shared game is no import, and has no undo."))]
        body += [banner(cut) if last.unfinished else None]
    else:
        sources = Message("From BG Stats, BoardGameGeek, a spreadsheet or a backup.")
        body = [
            link(ft.Icons.FILE_OPEN_OUTLINED, Message("Choose a file"), sources, picker(session))
        ]
    if last and not view.busy:
        lasts = Message("Possible until the next import. What you change meanwhile is kept.")
        undo = Do(_undo, session, view)
        body.append(link(ft.Icons.UNDO, Message("Undo the import"), lasts, undo))
    return Frame(IMPORT, body, [_done(session)], scene="afterwards")


async def _undo(session: Session, view: ImportView) -> None:
    if view.busy:
        return
    view.busy = True
    try:
        with showing(session, Message("Undoing…")) as progress:
            undone = await progress.run(session.store.imports.undoing())
    finally:
        view.busy = False
    if session.address == ADDRESS:
        session.go("/history")
    session.tell(undone.message)
