"""What surrounds any match: undo and redo, the menu, the log and the rules."""

from dataclasses import dataclass, replace
from typing import Any

import flet as ft

from companion.games.match import AnyMatch
from companion.storage import StorageError
from companion.ui.game_screens import screens_of
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, note, panel, row, text
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.kit.keys import icon_key, key, link, tappable
from companion.ui.pages import invite, rules, share, summary
from companion.ui.screen import Screen
from companion.ui.sitting import Sitting

LOG_PAGE = 60


@dataclass
class Visit:
    """The match this screen has open, and where Back leads from it."""

    sitting: Sitting[Any] | None = None
    origin: str = "/"
    live: bool = False


@dataclass
class _Log:
    shown: int = LOG_PAGE


def page(screen: Screen, match_id: str, view: str) -> Frame:
    visit = screen.draft(Visit)
    if visit.sitting is None or visit.sitting.id != match_id:
        visit.sitting = Sitting(screen, match_id)
        screen.close()
        _offer_to_guests(screen, visit.sitting.match)
    sitting = visit.sitting
    sitting.refresh()
    match = sitting.match
    _stay_awake(screen, not match.rules.is_over(match.state))
    if view == "rules":
        return rules.page(match.rules.key)
    if view == "log":
        return _log(sitting)
    if view == "share" and (result := match.result):
        return share.page(sitting, result)
    frame = screens_of(match.rules.key).play(sitting, view) or summary.page(sitting)
    matches, device = screen.store.matches, screen.visitor.device
    redo = Do(sitting.redo) if matches.can_redo(match_id, device) else None
    return replace(
        frame,
        tools=[
            *frame.tools,
            icon_key(ft.Icons.MORE_VERT, "Menu", Do(screen.open, Do(_menu, sitting))),
        ],
        foot=row(
            _undo_key(matches.undo_label(match_id, device), Do(sitting.undo)),
            icon_key(ft.Icons.REDO, "Redo", redo),
            gap=2,
        ),
    )


def leave(screen: Screen, origin: str) -> None:
    visit = screen.draft(Visit)
    visit.sitting, visit.origin = None, origin
    _stay_awake(screen, False)


def _offer_to_guests(screen: Screen, match: AnyMatch) -> None:
    if screen.visitor.is_host and not match.rules.is_over(match.state):
        try:
            screen.store.matches.put_on_table(match.id)
        except StorageError as error:  # the game can still be looked at
            screen.refuse(str(error))


def _stay_awake(screen: Screen, live: bool) -> None:
    visit = screen.draft(Visit)
    if visit.live != live:
        visit.live = live
        screen.soon(screen.device.keep_awake(live))


@widget
def _undo_key(last: str | None, undo: Do) -> ft.Control:
    words = f"Undo: {last}" if last else "Nothing to undo"
    face = row(
        ft.Icon(ft.Icons.UNDO, color=theme.ACCENT if last else theme.MUTED, size=22),
        text(words, 13.5, theme.MUTED, lines=2, grow=True),
    )
    padding = ft.Padding.symmetric(horizontal=8)
    return tappable(
        words, undo if last else None, face, theme.QUIET, padding=padding, height=44, grow=1
    )


def _menu(sitting: Sitting[Any]) -> Sheet:
    screen, match = sitting.screen, sitting.match
    entries = [
        *screens_of(match.rules.key).menu(sitting),
        link(ft.Icons.RECEIPT_LONG, "Log", "", Do(sitting.go, "log")),
        link(ft.Icons.MENU_BOOK, "Rules", "", Do(sitting.go, "rules")),
    ]
    if screen.visitor.is_host:
        if screen.lobby.phones:
            entries.append(
                link(
                    ft.Icons.QR_CODE_2,
                    "Invite phones",
                    "",
                    Do(screen.open, Do(invite.sheet, screen)),
                )
            )
        entries.append(link(ft.Icons.DELETE_OUTLINE, "Delete this game", "", Do(_delete, sitting)))
    return Sheet(match.rules.title, entries)


def _delete(sitting: Sitting[Any]) -> None:
    screen = sitting.screen
    screen.store.matches.delete(sitting.id)
    screen.go(screen.draft(Visit).origin)
    screen.tell("The game is deleted.", "Undo", Do(screen.store.matches.restore, sitting.id))


def _log(sitting: Sitting[Any]) -> Frame:
    match, log = sitting.match, sitting.draft(_Log)
    newest_first = range(len(match.entries) - 1, -1, -1)
    lines = [
        row(
            ft.Container(note(f"{match.entries[index].at.astimezone():%H:%M}"), width=44),
            text(match.label(index), 14.5, grow=True),
        )
        for index in newest_first[: log.shown]
    ]
    earlier = row(key("Show earlier", Do(setattr, log, "shown", log.shown + LOG_PAGE)))
    return Frame(
        "Log",
        [
            panel(column(*lines, gap=10)) if lines else note("Nothing has happened yet."),
            earlier if len(newest_first) > log.shown else None,
        ],
        scene="log",
    )
