"""Who plays, where they sit, and who starts."""

from dataclasses import replace
from typing import Any

import flet as ft

from companion.games import GAMES
from companion.games.match import AnyMatch
from companion.games.rules import require
from companion.games.words import clean_names
from companion.ui.game_screens import Seating, screens_of
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import heading, note, panel, row, strong, wrap
from companion.ui.kit.frame import Frame
from companion.ui.kit.keys import icon_key, key
from companion.ui.kit.name_field import name_field
from companion.ui.screen import Screen

OFFERED = 16


def page(screen: Screen, game: str) -> Frame:
    rules, screens = GAMES[game], screens_of(game)
    seating = screen.draft(lambda: _like_last_time(screen, game), (Seating, game))
    seated = {name.casefold() for name in seating.names}
    earlier = [p.name for p in screen.store.players.all() if p.name.casefold() not in seated]
    starts = [
        key(label, Do(_start, screen, game, seating, changes), height=54)
        for label, changes in screens.other_starts.items()
    ]
    enough = f"{rules.title} is for {rules.players[0]} to {rules.players[-1]} players."
    return Frame(
        f"New {rules.title} game",
        [
            name_field(seating.typing, "Player name", "Add", Do(_add_typed, screen, game, seating)),
            wrap(
                key(
                    _short(name),
                    Do(_add, game, seating, name),
                    label=f"Add {name}",
                    grow=0,
                    height=44,
                )
                for name in earlier[:OFFERED]
            ),
            heading("Seats, clockwise"),
            *(_seat(game, seating, name) for name in seating.names),
            note(
                enough if len(seating.names) not in rules.players else "The flag marks who starts."
            ),
            *screens.options(screen, seating),
        ],
        dock=[
            row(
                *starts,
                key("Start game", Do(_start, screen, game, seating, {}), theme.PRIMARY, height=54),
            )
        ],
        scene="setup",
    )


def rematch(screen: Screen, match: AnyMatch) -> None:
    """The same table again; the next player starts."""
    seating = screens_of(match.rules.key).seat(screen, match)
    seating.first = match.names[(match.first + 1) % len(match.names)]
    same = {name: getattr(match.setup, name) for name in _start_options(match.rules.key)}
    _start(screen, match.rules.key, seating, same)


def _start_options(game: str) -> list[str]:
    return [name for changes in screens_of(game).other_starts.values() for name in changes]


def _like_last_time(screen: Screen, game: str) -> Seating:
    last = screen.store.history.latest(game)
    return screens_of(game).seat(screen, screen.store.matches.get(last) if last else None)


def _short(name: str) -> str:
    return name if len(name) <= 18 else f"{name[:17]}…"


def _first(seating: Seating) -> int:
    return seating.names.index(seating.first) if seating.first in seating.names else 0


def _seat(game: str, seating: Seating, name: str) -> ft.Control:
    seat = seating.names.index(name)
    starts = seat == _first(seating)
    flag = ft.Icons.FLAG if starts else ft.Icons.OUTLINED_FLAG
    return panel(
        row(
            screens_of(game).seat_mark(seating, name) or ft.Container(width=8),
            strong(name, grow=True),
            icon_key(
                flag,
                f"{name} starts" if starts else f"Let {name} start",
                Do(setattr, seating, "first", name),
                theme.PRIZE if starts else theme.QUIET,
            ),
            icon_key(ft.Icons.ARROW_UPWARD, f"Move {name} up", Do(_move_up, seating, name)),
            icon_key(ft.Icons.CLOSE, f"Remove {name}", Do(_remove, seating, name)),
            gap=4,
        ),
        padding=4,
    )


def _move_up(seating: Seating, name: str) -> None:
    names, seat = seating.names, seating.names.index(name)
    names[seat - 1], names[seat] = name, names[seat - 1]


def _remove(seating: Seating, name: str) -> None:
    seating.names = [other for other in seating.names if other != name]


def _add(game: str, seating: Seating, name: str) -> None:
    most = GAMES[game].players[-1]
    require(len(seating.names) < most, f"{GAMES[game].title} seats at most {most} players.")
    seating.names = list(clean_names([*seating.names, name]))


def _add_typed(screen: Screen, game: str, seating: Seating) -> None:
    known = screen.store.players.find(seating.typing.text)
    _add(game, seating, known.name if known else seating.typing.text)
    seating.typing.text = ""


def _start(screen: Screen, game: str, seating: Seating, changes: dict[str, Any]) -> None:
    if seating.typing.text.strip():
        _add_typed(screen, game, seating)
    setup = replace(screens_of(game).setup(screen, seating), start=_first(seating), **changes)
    match = screen.store.matches.start(GAMES[game], seating.names, setup)
    screen.discard((Seating, game))
    screen.go(f"/game/{match.id}")
