"""The part of Settings that saves and restores backups."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from time import monotonic
from typing import TypeVar

import flet as ft

from companion.exchange import game_file
from companion.games.messages import Joined, Message, Plural
from companion.storage import StorageError
from companion.storage.jobs import Job
from companion.storage.store import Exported
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, heading, note, row, text
from companion.ui.kit.buttons import button, link
from companion.ui.kit.frame import Notice, Sheet
from companion.ui.pages.settings import backup_reminder
from companion.ui.shell.session import Session

T = TypeVar("T")
REDRAW_SECONDS = 0.3
_PAUSE_SECONDS = 0.01  # a tap needs several turns of the event loop
_REPORT_LINES = 12


@dataclass
class _ProgressNotice:
    session: Session
    title: Message
    notice: Notice | None = None
    shown: float = 0

    def advance(self, share: float) -> None:
        """Any other notice comes first."""
        session = self.session
        if monotonic() > self.shown + REDRAW_SECONDS and session.notice in (None, self.notice):
            done = Message("Play can go on meanwhile ({percent}%).", percent=int(share * 100))
            self.notice = session.notice = Notice(Joined(" ", [self.title, done]))
            self.shown = monotonic()
            session.redraw()

    async def run(self, job: Job[T]) -> T:
        for progress in job:
            self.advance(progress.share)
            await asyncio.sleep(_PAUSE_SECONDS)
        return job.result


def section(session: Session) -> list[OptionalControl]:
    store = session.store
    return [
        heading(Message("Your games")),
        _choice_link(session),
        link(
            ft.Icons.SAVE_ALT,
            Message("Save a backup"),
            Message("Every game, player and setting in one file."),
            Do(save_backup, session),
        ),
        link(
            ft.Icons.RESTORE,
            Message("Restore from a file"),
            Message("Merges a backup or a game file into your games."),
            session.platform.pick(partial(_restore, session)),
        ),
        link(
            ft.Icons.TABLE_CHART_OUTLINED,
            Message("Save results as a spreadsheet"),
            Message("One row for each player and game."),
            Do(_export, session, "csv", store.listing_results),
        ),
        None
        if session.platform.installation
        else note(Message("Games are kept in {folder}", folder=str(store.folder))),
    ]


def _choice_link(session: Session) -> OptionalControl:
    waiting = len(session.store.two_versions.games())
    if not waiting:
        return None
    return link(
        ft.Icons.CALL_SPLIT,
        Message("Choose between versions"),
        Plural("{n} game went two ways.", "{n} games went two ways.", waiting),
        Do(session.go, "/settings/versions"),
    )


@contextmanager
def _showing(session: Session, title: Message) -> Iterator[_ProgressNotice]:
    """A sheet would take the taps that are meant for the page, as it comes and goes."""
    progress = _ProgressNotice(session, title)
    progress.advance(0)
    try:
        yield progress
    finally:
        if session.notice is progress.notice:
            session.dismiss()


async def _restore(session: Session, file: ft.FilePickerFile) -> None:
    with _showing(session, Message("Reading the file…")) as progress:
        content = await session.platform.fetch(file, game_file.MAX_BYTES, progress.advance)
        progress.title = Message("Restoring…")
        restored = await progress.run(session.store.restoring(content))
    session.apply_preferences()
    _report(session, Message("Restored"), restored.lines)


async def save_backup(session: Session) -> None:
    await _export(session, "json", session.store.backing_up)
    if session.platform.installation:
        with suppress(StorageError):  # with storage full, the backup matters all the more
            backup_reminder.reset(session.store)


async def _export(session: Session, ending: str, begin: Callable[[], Job[Exported]]) -> None:
    name = f"table-companion-{date.today()}.{ending}"
    with _showing(session, Message("Saving…")) as progress:
        exported = await progress.run(begin())
    session.redraw()
    if await session.platform.save(name, exported.content):
        saved = Plural(
            "Saved {name}, with {n} game.",
            "Saved {name}, with {n} games.",
            exported.games,
            name=name,
        )
        if exported.warnings:
            _report(session, Message("Saved"), [saved, *exported.warnings])
        else:
            session.tell(saved)


def _report(session: Session, title: Message, lines: list[Message]) -> None:
    if session.address == "/settings":
        session.open(Do(_report_sheet, session, title, lines))
    else:  # a sheet would get in the way of a game
        session.tell(Joined(" ", lines[:2]))


def _report_sheet(session: Session, title: Message, lines: list[Message]) -> Sheet:
    more = len(lines) - _REPORT_LINES
    return Sheet(
        title,
        [
            *(text(line) for line in lines[:_REPORT_LINES]),
            note(Plural("And {n} more.", "And {n} more.", more)) if more > 0 else None,
            _choice_link(session),
        ],
        [row(button(Message("Done"), Do(session.close), theme.PRIMARY))],
    )
