"""Finished games, and how much they were enjoyed."""

import flet as ft

from companion.games import GAMES
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim
from companion.language import formats
from companion.storage.history import PAGE
from companion.storage.played import Played
from companion.ui.game_screens import SCREENS
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    emblem,
    note,
    panel,
    row,
    spoken,
    strong,
)
from companion.ui.kit.buttons import button, choice, icon_button
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.pages import dates
from companion.ui.pages.results import duplicates, importing, series
from companion.ui.pages.results.played import played_row
from companion.ui.pages.results.tabs import TITLE, tabs
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import HistoryFilter, ImportView

RATED = 12


def enter(session: Session) -> None:
    session.leave_game("/history")
    session.view.importing = ImportView()


def show(session: Session, player: str | None = None) -> None:
    """Opens History afresh. Only coming back from one of its games keeps its filter."""
    session.view.history = HistoryFilter(player=player)
    session.go("/history")


def update(session: Session) -> None:
    chosen = session.view.history
    if chosen.player and all(player.id != chosen.player for player in session.store.players.all()):
        chosen.player = None
    while chosen.page and not _games(session):
        chosen.page -= 1


def _games(session: Session) -> list[Played]:
    chosen = session.view.history
    return session.store.history.games(
        game=chosen.game, player=chosen.player, period=session.view.period, page=chosen.page
    )


def page(session: Session) -> Frame:
    chosen, games = session.view.history, _games(session)
    name = next((p.name for p in session.store.players.all() if p.id == chosen.player), None)
    newer = Do(chosen.turn_to, chosen.page - 1) if chosen.page else None
    older = Do(chosen.turn_to, chosen.page + 1) if len(games) > PAGE else None
    kinds: list[tuple[str | None, Message]] = [(None, Message("All games"))]
    kinds += [(game_name, rules.title) for game_name, rules in GAMES.items()]
    whose = button(
        Verbatim(name) if name else Message("All players"),
        Do(session.open, Do(_players, session)),
        theme.SOFT if name else theme.PLAIN,
        label=Message("Player: {name}", name=name) if name else Message("Player: all"),
        icon=ft.Icons.FILTER_LIST,
        size=14,
        height=44,
    )
    wide = session.viewport.wide
    deleted = Do(session.go, "/history/deleted")
    last = icon_button(ft.Icons.UNDO, Message("The last import"), Do(session.go, importing.ADDRESS))
    return Frame(
        TITLE,
        [
            _bringing_in(session) if wide else None,
            column(
                choice(kinds, chosen.game, chosen.by_game),
                row(whose, dates.period_button(session), gap=6),
                gap=6,
            ),
            duplicates.offer(session),
            _ratings(games[:PAGE], name),
            *_grouped(session, games[:PAGE]),
            None if games else note(Message("No finished games here yet."), centred=True),
            row(button(Message("Newer"), newer), button(Message("Older"), older))
            if newer or older
            else None,
        ],
        dock=[None if wide else _bringing_in(session)],
        top=[tabs(session, "/history")],
        tools=[
            last if session.store.imports.last() else None,
            icon_button(ft.Icons.RESTORE_FROM_TRASH, Message("Recently deleted"), deleted),
        ],
        scene=f"history {chosen} {session.view.period}",
    )


def _bringing_in(session: Session) -> ft.Control:
    look = theme.LINK if session.viewport.wide else theme.PLAIN  # there, unlike the filters below
    return row(
        button(Message("Log a past game"), Do(session.go, "/past"), look, size=13.5),
        button(importing.IMPORT, importing.picker(session), look, size=13.5),
        button(Message("Scan a game"), Do(session.go, "/history/scan"), look, size=13.5),
        gap=6,
    )


def _grouped(session: Session, games: list[Played]) -> list[ft.Control]:
    """The games of a series stand together, where its newest would."""
    groups: dict[tuple[str, str], list[ft.Control]] = {}
    for game in games:
        line = played_row(game, Do(session.go, f"/game/{game.id}"))
        groups.setdefault((game.series, "" if game.series else game.id), []).append(line)
    shown: list[ft.Control] = []
    for (series_id, _), lines in groups.items():
        whole = session.store.series.get(series_id)
        if whole and len(whole.games) > 1:
            group = column(series.history_heading(session, whole), *lines, gap=3)
            shown.append(panel(group, theme.SOFT, padding=3, radius=17))
        else:
            shown += lines
    return shown


def _players(session: Session) -> Sheet:
    options = [
        (None, Message("All players")),
        *((p.id, Verbatim(p.name)) for p in session.store.players.all()),
    ]
    return Sheet(
        Message("Whose games?"),
        [row(button(name, Do(_by_player, session, player))) for player, name in options],
    )


def _by_player(session: Session, player: str | None) -> None:
    session.view.history.player, session.view.history.page = player, 0
    session.close()


def _ratings(games: list[Played], player: str | None) -> OptionalControl:
    """The table's average, or one player's own rating, oldest first."""
    rated = []
    for game in games:
        given = [s.rating for s in game.seats if s.rating and player in (None, s.name)]
        if given:
            rated.append((game, round(sum(given) / len(given), 1)))
    rated = rated[:RATED][::-1]
    if not rated:
        return None
    figures = [formats.figure(rating) for _, rating in rated]
    bars: list[ft.Control] = [
        column(
            strong(figure, 11.5),
            ft.Container(width=16, height=6 * rating, bgcolor=theme.ACCENT, border_radius=4),
            emblem(SCREENS[game.game].emblems[0], 18),
            gap=3,
            centred=True,
            grow=True,
        )
        for (game, rating), figure in zip(rated, figures, strict=True)
    ]
    chart = ft.Row(bars, spacing=0, vertical_alignment=ft.CrossAxisAlignment.END)
    said = Message("Ratings, oldest first: {ratings}", ratings=Joined(SEMICOLON, figures))
    return panel(column(strong(Message("Ratings, from play to play"), 14), spoken(said, chart)))
