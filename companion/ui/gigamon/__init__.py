"""Gigamon's screens. Pictures lead, since the players may not read yet."""

import flet as ft

from companion.games.gigamon import Table, TileSet
from companion.games.gigamon.ending import is_over
from companion.ui.game_screens import GameScreens
from companion.ui.gigamon import corrections, final_boards, live, setup, summary
from companion.ui.gigamon.rules_text import RULES
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import Maybe
from companion.ui.kit.frame import Frame
from companion.ui.kit.keys import link
from companion.ui.sitting import Sitting


def _play(sitting: Sitting[Table], view: str) -> Frame | None:
    if view == "finish":
        return final_boards.page(sitting)
    final_boards.forget(sitting)
    if view == "correct":
        return corrections.page(sitting)
    return None if is_over(sitting.table) else live.page(sitting)


def _correct(sitting: Sitting[Table]) -> None:
    sitting.go("finish" if sitting.table.final_held else "correct")


def _menu(sitting: Sitting[Table]) -> list[Maybe]:
    finish = link(
        ft.Icons.SPORTS_SCORE, "Finish now", "Enter the final boards.", Do(sitting.go, "finish")
    )
    return [
        None if is_over(sitting.table) else finish,
        link(
            ft.Icons.TUNE, "Correct the counts", "Elemons, boards, the pile.", Do(_correct, sitting)
        ),
    ]


SCREENS = GameScreens(
    tagline="memory, from age 5",
    emblems=TileSet.LAVAMON.kinds,
    rules=RULES,
    strength="Favourite Gigamon",
    seat=setup.seat,
    setup=setup.chosen,
    options=setup.options,
    seat_mark=setup.colour_key,
    play=_play,
    menu=_menu,
    chart=summary.chart,
    correct=_correct,
)
