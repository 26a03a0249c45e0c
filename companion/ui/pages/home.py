"""The first screen: resume a game or start one."""

import flet as ft

from companion.games import GAMES
from companion.games.messages import Joined, Message, Verbatim
from companion.launch import settings
from companion.storage.history import ALWAYS, PAGE
from companion.ui.game_screens import SCREENS, Controls
from companion.ui.gargon import demo
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, emblem, heading, panel, row, strong, text
from companion.ui.kit.buttons import button, icon_button, link, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.pages import rules
from companion.ui.pages.match import game
from companion.ui.pages.results import history, series
from companion.ui.pages.results.played import played_row
from companion.ui.pages.settings import installation
from companion.ui.shell.session import Session

RESUMABLE = 3
_ON_CARD = theme.Look("#463a82", theme.CREAM)


def enter(session: Session) -> None:
    game.close(session)
    view = session.view
    view.unfinished_pages, view.period, view.records_of = 1, ALWAYS, ""
    view.seatings = {name: seating for name, seating in view.seatings.items() if not seating.after}


def page(session: Session) -> Frame:
    tonight = series.offer(session)
    resume = [*([tonight] if tonight else []), *_unfinished(session)]
    places = row(
        button(Message("History"), Do(history.show, session), icon=ft.Icons.HISTORY, grow=3),
        button(
            Message("Learn Gargon"), Do(session.go, "/learn/gargon"), icon=ft.Icons.SCHOOL, grow=4
        ),
    )
    invite = icon_button(ft.Icons.QR_CODE_2, Message("Invite phones"), Do(session.go, "/invite"))
    games = [
        None if session.store.history.has_finished_games() else _demo(session, theme.HINT),
        heading(Message("New game")),
        *(
            _game_card(
                game_name,
                Do(session.go, f"/new/{game_name}"),
                Do(session.go, f"/score/{game_name}"),
            )
            for game_name in GAMES
        ),
    ]
    recent = [heading(Message("Carry on")), *resume[:RESUMABLE]] if resume else []
    older = [heading(Message("Also unfinished")), *resume[RESUMABLE:]] if resume[RESUMABLE:] else []
    places.key = "places"  # it stays the same control when rows come and go above it
    body: Controls
    dock: Controls
    if not session.viewport.wide:
        body, dock = [*recent, *games, *older], [places]
    else:
        body, dock = [*games, places], [*recent, *resume[RESUMABLE:]]
    return Frame(
        Verbatim(settings().title),
        [*installation.warning(session), *body, *installation.footer(session)],
        dock,
        tools=[
            invite if session.shared.phones else None,
            icon_button(
                ft.Icons.SETTINGS_OUTLINED, Message("Settings"), Do(session.go, "/settings")
            ),
            icon_button(ft.Icons.MORE_VERT, Message("Menu"), Do(session.open, Do(_menu, session))),
        ],
        scene="home",
    )


def _demo(session: Session, look: theme.Look) -> ft.Control:
    about = Message("An example, with no cards or names needed.")
    return link(ft.Icons.AUTO_AWESOME, demo.TITLE, about, Do(session.go, "/demo"), look)


def _menu(session: Session) -> Sheet:
    books = (
        link(ft.Icons.MENU_BOOK, rules.title(name), None, Do(session.go, f"/rules/{name}"))
        for name in GAMES
    )
    return Sheet(Message("Menu"), [_demo(session, theme.PLAIN), *books])


def _unfinished(session: Session) -> list[ft.Control]:
    rows = []
    for number in range(session.view.unfinished_pages):
        games = session.store.history.games(finished=False, page=number)
        rows += [played_row(one, Do(session.go, f"/game/{one.id}")) for one in games[:PAGE]]
    if len(games) > PAGE:
        rows.append(row(button(Message("Show older"), Do(_show_older, session))))
    return rows


def _show_older(session: Session) -> None:
    session.view.unfinished_pages += 1


@widget
def _game_card(game_name: str, action: Do, score: Do) -> ft.Control:
    title, seats, screens = GAMES[game_name].title, GAMES[game_name].players, SCREENS[game_name]
    players = Message("{fewest}–{most} players", fewest=seats[0], most=seats[-1])
    play = ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.GOLD, size=44)
    words = column(
        row(text(title, 34, theme.CREAM, font=theme.TITLE, grow=True), play),
        text(Joined(" · ", [players, screens.tagline]), 14, theme.HAZE),
        gap=0,
    )
    face = column(
        words,
        row(*(emblem(name, 32) for name in screens.emblems), gap=5),
        gap=8,
    )
    padding = ft.Padding(12, 4, 12, 8)
    new = tappable(
        Message("New game of {game}", game=title), action, face, theme.HERO, padding=padding
    )
    scoring = _scoring(game_name, score) if screens.can_score_only else None
    return panel(column(new, scoring, gap=2), theme.HERO, padding=6, radius=22)


def _scoring(game_name: str, action: Do) -> ft.Control:
    camera = SCREENS[game_name].has_camera()
    hint = Message("The camera can read the cards.") if camera else None
    words = column(
        strong(Message("Score a finished game"), 15, theme.CREAM),
        text(hint, 12.5, theme.HAZE) if hint else None,
        gap=0,
        grow=True,
    )
    icon = ft.Icons.PHOTO_CAMERA if camera else ft.Icons.SPORTS_SCORE
    face = row(ft.Icon(icon, color=theme.GOLD, size=24), words, gap=12)
    label = Message("Score a finished game of {game}", game=GAMES[game_name].title)
    padding = ft.Padding.symmetric(horizontal=12, vertical=6 if hint else 10)
    return tappable(Joined(". ", [label, hint]), action, face, _ON_CARD, padding=padding, radius=16)
