"""Starting a screen, and choosing what it shows."""

import asyncio
import logging
from contextvars import copy_context
from typing import Any
from urllib.parse import urlsplit

import flet as ft

from companion.games import GAMES
from companion.launch import settings
from companion.storage import StorageError
from companion.storage.matches import Missing
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import banner
from companion.ui.kit.frame import Frame, lay_out, notice_over, sheet_over, zoomed
from companion.ui.lobby import Lobby, Visitor
from companion.ui.pages import game, history, home, invite, players, rules, settings_page, setup
from companion.ui.screen import Pulse, Screen


def start(page: ft.Page, lobby: Lobby, visitor: Visitor) -> None:
    screen = page.data = Screen(page, lobby, visitor)
    _prepare(page)
    _forgive_late_answers(page)
    screen.apply_theme()

    own_context = copy_context()

    def changed(_match_id: str) -> None:
        # Flet redraws the session whose context is current, which may be another phone's.
        if not screen.tapping:
            asyncio.get_running_loop().call_soon(screen.redraw, context=own_context)

    async def reconnected() -> None:
        screen.redraw()
        await screen.device.keep_awake(screen.draft(game.Visit).live)

    async def back_pressed(event: ft.Event[ft.View]) -> None:
        await event.control.confirm_pop(not step_back(screen))

    def key_pressed(event: ft.KeyboardEvent) -> None:
        if event.key == "Escape" and (screen.sheet or screen.notice):
            screen.notice = screen.sheet = None
            screen.redraw()

    def route_changed(event: ft.RouteChangeEvent) -> None:
        screen.follow(event.route)

    page.on_close = lobby.watch(changed)
    page.on_connect = reconnected
    page.on_resize = screen.redraw
    page.on_route_change = route_changed
    page.on_keyboard_event = key_pressed
    page.views[0].can_pop, page.views[0].on_confirm_pop = False, back_pressed
    page.render(_root, screen, screen.pulse)


def _forgive_late_answers(page: ft.Page) -> None:
    """Flet drops the socket if a control answers a call after it has left the screen.

    A camera does that when the player moves on while it starts.
    """
    session, deliver = page.session, page.session.handle_invoke_method_results

    def deliver_if_wanted(control_id: int, call_id: str, result: Any, error: str | None) -> None:
        if control_id in session.index:
            deliver(control_id, call_id, result, error)
        else:
            deliver(page._i, call_id, None, "The control has left the screen.")

    session.handle_invoke_method_results = deliver_if_wanted  # type: ignore[method-assign]


def _prepare(page: ft.Page) -> None:
    page.title, page.padding, page.bgcolor = settings().title, 0, theme.PAPER
    page.fonts = dict(theme.FONTS)
    page.theme, page.dark_theme = theme.theme(theme.LIGHT), theme.theme(theme.DARK)
    if not page.web:
        for name, value in settings().window.items():
            setattr(page.window, name, value)


def step_back(screen: Screen) -> bool:
    """Close the sheet or go up one screen. False if there is nowhere further back."""
    if screen.sheet:
        screen.close()
        screen.redraw()
    elif above := _above(screen):
        screen.go(above)
    else:
        return False
    return True


def _path(screen: Screen) -> list[str]:
    path = [part for part in urlsplit(screen.route).path.split("/") if part]
    if screen.visitor.is_host:
        return path
    playing = screen.lobby.playing()
    if playing is None:
        return ["waiting"]
    return path if path[:2] == ["game", playing] else ["game", playing]


def _above(screen: Screen) -> str | None:
    match _path(screen):
        case ["game", match_id, _, *_]:
            return f"/game/{match_id}"
        case _ if not screen.visitor.is_host:
            return None
        case ["game", _]:
            return screen.draft(game.Visit).origin
        case ["players", _]:
            return "/players"
        case [_, *_]:
            return "/"
    return None


def _frame(screen: Screen) -> Frame:
    path = _path(screen)
    if path[:1] != ["game"]:
        game.leave(screen, "/history" if path == ["history"] else "/")
    match path:
        case ["game", match_id, *view]:
            return game.page(screen, match_id, "/".join(view))
        case ["waiting"]:
            return home.waiting()
        case ["new", key] if key in GAMES:
            return setup.page(screen, key)
        case ["rules", key] if key in GAMES:
            return rules.page(key)
        case ["history"]:
            return history.page(screen)
        case ["players"]:
            return players.everyone(screen)
        case ["players", player_id]:
            return players.one(screen, player_id)
        case ["settings"]:
            return settings_page.page(screen)
        case ["invite"]:
            return Frame("Invite phones", invite.body(screen))
    return home.page(screen)


@ft.component
def _root(screen: Screen, _pulse: Pulse) -> ft.Control:
    room = screen.room
    back = Do(step_back, screen)
    try:
        frame, sheet, can_go_back = _frame(screen), screen.drawn_sheet(), _above(screen)
    except Exception as cause:  # an error here would stop this screen from ever redrawing
        if not isinstance(cause, Missing | StorageError):
            logging.getLogger(__name__).exception("A screen failed")
        frame = Frame(settings().title, [banner(str(cause), theme.TROUBLE, ft.Icons.ERROR)])
        sheet, can_go_back, back = None, "/", Do(screen.go, "/")
    body = lay_out(frame, back if can_go_back else None, room, covered=bool(sheet))
    layers = [body]
    if sheet:
        layers.append(sheet_over(sheet, Do(screen.close), room))
    if screen.notice:
        layers.append(notice_over(screen.notice, Do(screen.dismiss), room))
    return ft.SafeArea(zoomed(layers, room), expand=True)
