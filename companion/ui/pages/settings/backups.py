"""The part of Settings that saves and restores backups."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

import flet as ft

from companion.games.messages import Message, Plural
from companion.storage import StorageError
from companion.storage.jobs import Job
from companion.storage.store import Exported
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, heading, note, row, text
from companion.ui.kit.buttons import button, link
from companion.ui.kit.frame import Sheet
from companion.ui.pages.settings import restoring, two_versions
from companion.ui.pages.settings.progress import show, showing
from companion.ui.shell.session import Session

_WARNINGS_SHOWN = 12


def section(session: Session) -> list[OptionalControl]:
    store = session.store
    return [
        heading(Message("Your games")),
        two_versions.offer(session),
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
            session.platform.pick(partial(restoring.restore, session)),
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


async def save_backup(session: Session) -> None:
    if await _export(session, "json", session.store.backing_up):
        with suppress(StorageError):  # with storage full, the backup matters all the more
            session.store.matches.note_backup()


async def _export(session: Session, ending: str, begin: Callable[[], Job[Exported]]) -> bool:
    """False if the file was not saved."""
    name = f"table-companion-{date.today()}.{ending}"
    with showing(session, Message("Saving…")) as progress:
        exported = await progress.run(begin())
    session.redraw()
    if not await session.platform.save(name, exported.content):
        return False
    saved = Plural(
        "Saved {name}, with {n} game.", "Saved {name}, with {n} games.", exported.games, name=name
    )
    if exported.warnings:
        show(session, Do(_warnings, session, [saved, *exported.warnings]), exported.warnings[0])
    else:
        session.tell(saved)
    return True


def _warnings(session: Session, lines: list[Message]) -> Sheet:
    more = len(lines) - _WARNINGS_SHOWN
    return Sheet(
        Message("Saved"),
        [
            *map(text, lines[:_WARNINGS_SHOWN]),
            note(Plural("And {n} more.", "And {n} more.", more)) if more > 0 else None,
        ],
        [row(button(Message("Done"), Do(session.close), theme.PRIMARY))],
    )
