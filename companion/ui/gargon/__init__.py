"""Gargon's screens."""

from collections.abc import Sequence

import flet as ft

from companion.games.gargon import Amulets, Colour, Setup, Stage, Table, events
from companion.ui.game_screens import GameScreens, Seating
from companion.ui.gargon import amulets, entry, photo, summary, tracker
from companion.ui.gargon.pieces import paint
from companion.ui.gargon.referee import round as refereed
from companion.ui.gargon.rules_text import RULES
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import Maybe, heading
from companion.ui.kit.frame import Frame
from companion.ui.kit.keys import link
from companion.ui.screen import Screen
from companion.ui.sitting import Sitting


def _setup(screen: Screen, _seating: Seating) -> Setup:
    return Setup(amulets=screen.store.preferences.amulets or Amulets())


def _play(sitting: Sitting[Table], view: str) -> Frame | None:
    table = sitting.table
    if view.startswith("photo"):
        return photo.page(sitting, view)
    photo.forget(sitting)
    if view == "cards" or table.stage is Stage.SCORING:
        return entry.page(sitting)
    if table.stage is Stage.OVER:
        return None
    return refereed.page(sitting, table.refereed) if table.refereed else tracker.page(sitting)


def _menu(sitting: Sitting[Table]) -> Sequence[Maybe]:
    screen, table = sitting.screen, sitting.table

    def record(event: events.Event) -> None:
        sitting.record(event)
        sitting.go()

    entries = []
    if table.stage is Stage.PLAYING:
        correct = Do(screen.open, Do(tracker.corrections, sitting))
        entries = [
            link(ft.Icons.SPORTS_SCORE, "End play and score", "", Do(record, events.EndPlay())),
            link(ft.Icons.TUNE, "Correct the counts", "Piles, round, start player.", correct),
        ]
    if table.refereed:
        leave = Do(record, events.Referee(False))
        entries.append(
            link(ft.Icons.LOGOUT, "Back to plain tracking", "Won cards are kept.", leave)
        )
    return [*entries, amulets.entry(screen, sitting)]


def _settings(screen: Screen) -> Sequence[Maybe]:
    return [heading("Gargon"), *amulets.settings(screen), photo.lessons_setting(screen)]


SCREENS = GameScreens(
    tagline="amulets and majorities",
    emblems=[Colour.VIOLET, *(colour for colour in Colour if colour is not Colour.VIOLET)],
    rules=RULES,
    strength="Strongest colour",
    setup=_setup,
    other_starts={"Score only": {"score_only": True}},
    play=_play,
    menu=_menu,
    chart=summary.chart,
    details=summary.details,
    correct=lambda sitting: sitting.go("cards"),
    settings=_settings,
    paint=paint,
)
