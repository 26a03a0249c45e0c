"""An evening of games: its page, and the ways that lead there."""

from functools import partial

import flet as ft

from companion.games import GAMES
from companion.games.messages import Joined, Message
from companion.storage.matches import Missing
from companion.storage.played import Played
from companion.storage.series import Series
from companion.ui.game_screens import open_game
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import OptionalControl, column, panel, row, say, strong, text
from companion.ui.kit.buttons import SMALLEST, button, icon_button, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.pages.links import sending
from companion.ui.pages.match import picture
from companion.ui.pages.new_game import starting
from companion.ui.pages.results import series_games, series_table
from companion.ui.pages.results.series_table import faces_of, game_count, leading
from companion.ui.shell.open_match import AnyOpenMatch
from companion.ui.shell.session import Session


def series_link(game: AnyOpenMatch) -> OptionalControl:
    """One row that says where the game stands in its series, and opens that."""
    session = game.session
    series = session.store.series.around(game.id)
    if series is None:
        return None
    number, count = series.number_of(game.id), len(series.games)
    which = (
        Message("Game {number} tonight", number=number)
        if series.is_all_tonight
        else Message("Game {number} of {count}", number=number, count=count)
    )
    words = Joined(" · ", [which, leading(series, final=not series.is_tonight)])
    opens = Do(show, session, series.id) if session.client.is_host else Do(game.go, "series")
    return _link(words, opens)


def history_heading(session: Session, series: Series) -> ft.Control:
    words = Joined(
        " · ", [game_count(len(series.finished)), leading(series, final=not series.is_tonight)]
    )
    return _link(words, Do(show, session, series.id))


@widget
def _link(words: Message, action: Do) -> ft.Control:
    ink = theme.SOFT.ink
    face = row(
        ft.Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=22),
        strong(words, 14, ink, grow=True),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, color=ink, size=22),
    )
    short = len(say(words)) <= 60  # two lines at most
    padding = ft.Padding.symmetric(horizontal=12, vertical=0 if short else 6)
    return tappable(
        words, action, face, theme.SOFT, padding=padding, height=SMALLEST if short else None
    )


def offer(session: Session) -> OptionalControl:
    """For the home screen: tonight's series, and its next game unless one is under way."""
    series = session.store.series.tonight()
    if series is None:
        return None
    game = GAMES[series.game].title
    title = (
        Message("{game} tonight", game=game)
        if series.is_one_evening
        else Message("{game} series", game=game)
    )
    state = Joined(" · ", [game_count(len(series.finished)), leading(series, final=False)])
    face = row(
        avatar(faces_of(series)[series.standings[0].player.id], 44),
        column(
            strong(title, 16, theme.SOFT.ink), text(state, 13.5, theme.SOFT.ink), gap=0, grow=True
        ),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.SOFT.ink),
        gap=12,
    )
    opens = Do(show, session, series.id)
    standings = tappable(Joined(". ", [title, state]), opens, face, theme.SOFT, padding=6)
    again = row(_next_button(session, series)) if series.games[-1].winners else None
    return panel(column(standings, again, gap=2), theme.SOFT, padding=6, radius=20)


def show(session: Session, series_id: str) -> None:
    view = session.view
    if not view.match_parent.startswith("/series/"):  # else Back would go round in a circle
        view.series_parent, view.before_series = session.address, view.match_parent
    session.go(f"/series/{series_id}")


def enter(session: Session, _series_id: str) -> None:
    session.leave_game(session.view.before_series)


def parent(session: Session, _series_id: str) -> str:
    return session.view.series_parent


def page(session: Session, series_id: str) -> Frame:
    series = _series(session, series_id)
    last = series.games[-1]
    edit = Do(series_games.show, session, last.id)
    others = Do(starting.change_players, session, last.id)
    return _frame(
        session,
        series,
        row(
            _share_button(session, series),
            button(Message("Change players"), others if last.winners else None, size=14),
            _next_button(session, series),
            gap=6,
        ),
        icon_button(ft.Icons.PLAYLIST_ADD_CHECK, Message("Games in the series"), edit),
    )


def guests_page(session: Session, _match_id: str) -> Frame:
    series = _series(session, open_game(session).match.series)
    return _frame(session, series, row(_share_button(session, series)), None)


def _series(session: Session, series_id: str) -> Series:
    series = session.store.series.get(series_id)
    if series is None:
        raise Missing(Message("That series is no longer here."))
    return series


def _frame(session: Session, series: Series, actions: ft.Control, tool: OptionalControl) -> Frame:
    title = Message("Tonight") if series.is_all_tonight else Message("Series")
    opens = partial(_opening, session) if session.client.is_host else None
    tables = series_table.tables(
        series, session.viewport.column, opens, session.viewport.text_scale
    )
    champion = series_table.champion(series, session.viewport.column)
    finished = tuple(game.id for game in series.finished)
    to_a_friend = sending.opening(session, finished, _file_name(series))
    tools = [sending.tool(to_a_friend) if finished else None, tool]
    if session.viewport.wide:
        return Frame(title, tables, [champion, actions], tools=tools, scene="series")
    return Frame(title, [champion, *tables], [actions], tools=tools, scene="series")


def _file_name(series: Series) -> str:
    return f"{series.game}-{series.games[0].started:%Y-%m-%d}-series"


def _opening(session: Session, game: Played) -> Do:
    return Do(_open_game, session, game.id, game.series)


def _open_game(session: Session, match_id: str, series_id: str) -> None:
    session.view.match_parent = f"/series/{series_id}"
    session.go(f"/game/{match_id}")


def _next_button(session: Session, series: Series) -> ft.Control:
    last, count = series.games[-1], len(series.games)
    if not last.winners:
        words = Message("Back to game {number}", number=count)
        return button(words, _opening(session, last), theme.PRIMARY, size=14)
    words = Message("Play game {number}", number=count + 1)
    return button(words, Do(starting.next_game, session, last.id), theme.PRIMARY, size=14)


def _share_button(session: Session, series: Series) -> ft.Control:
    share = Do(session.open, Do(_share_sheet, session, series.id))
    icon = ft.Icons.IOS_SHARE if session.viewport.column >= 360 else None
    return button(Message("Share"), share if series.finished else None, icon=icon, size=14)


def _share_sheet(session: Session, series_id: str) -> Sheet:
    series = _series(session, series_id)
    width = session.viewport.sheet - 20
    card = picture.card(
        session, series_table.champion(series, width), *series_table.tables(series, width)
    )
    buttons = picture.share_buttons(session, _file_name(series), say(series_table.as_text(series)))
    return Sheet(Message("Share"), [buttons, card])
