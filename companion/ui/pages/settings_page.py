"""Appearance, each game's own settings, and backups."""

import asyncio
from collections.abc import Callable
from datetime import date
from typing import TypeVar

import flet as ft

from companion.exchange import game_file
from companion.exchange.preferences import Theme
from companion.games import GAMES
from companion.storage import Store
from companion.ui.game_screens import screens_of
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import heading, note
from companion.ui.kit.frame import Frame
from companion.ui.kit.keys import choice, link
from companion.ui.screen import Screen

T = TypeVar("T")


def page(screen: Screen) -> Frame:
    def choose_theme(chosen: Theme) -> None:
        screen.store.prefer(theme=chosen)
        screen.apply_theme()

    async def restore(file: ft.FilePickerFile) -> None:
        screen.tell("Restoring…")
        screen.redraw()
        content = await screen.device.fetch(file, game_file.MAX_BYTES, lambda _share: None)
        screen.tell(str(await _off_screen(screen, lambda store: store.restore(content))))
        screen.apply_theme()

    return Frame(
        "Settings",
        [
            heading("Appearance"),
            choice([(theme, theme.title()) for theme in Theme], screen.theme, choose_theme),
            *(control for game in GAMES for control in screens_of(game).settings(screen)),
            heading("Your games"),
            link(
                ft.Icons.SAVE_ALT,
                "Save a backup",
                "Every game, player and setting in one file.",
                Do(_export, screen, "json", Store.backup),
            ),
            link(
                ft.Icons.RESTORE,
                "Restore from a file",
                "Adds a backup or a game file. Nothing here is overwritten.",
                screen.device.pick(restore),
            ),
            link(
                ft.Icons.TABLE_CHART_OUTLINED,
                "Save results as a spreadsheet",
                "One row for each player and game.",
                Do(_export, screen, "csv", Store.results_csv),
            ),
            note(f"Games are kept in {screen.store.folder}"),
        ],
        scene="settings",
    )


async def _off_screen(screen: Screen, work: Callable[[Store], T]) -> T:
    """Long work gets a thread and a connection of its own, so that no screen freezes."""

    def run() -> T:
        with Store(screen.store.folder) as store:
            return work(store)

    return await asyncio.to_thread(run)


async def _export(screen: Screen, ending: str, write: Callable[[Store], bytes]) -> None:
    name = f"table-companion-{date.today()}.{ending}"
    if await screen.device.save(name, await _off_screen(screen, write)):
        screen.tell(f"Saved {name}.")
