"""Starting a session, and drawing it."""

import flet as ft

from companion.flet_workarounds.components import in_own_context
from companion.flet_workarounds.controls import speed_up_controls
from companion.flet_workarounds.disconnects import adapt
from companion.launch import settings
from companion.storage import Damaged
from companion.ui.game_screens import SCREENS
from companion.ui.gargon.screens import GargonScreens
from companion.ui.gigamon.screens import GigamonScreens
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.frame import cover_over, lay_out, notice_box, sheet_over, zoomed
from companion.ui.pages.match.logged_game import LoggedScreens
from companion.ui.shell.platform import Platform
from companion.ui.shell.router import Router
from companion.ui.shell.routes import ROUTES, fallback
from companion.ui.shell.session import RedrawSignal, Session
from companion.ui.shell.shared_app import Client, SharedApp

SCREENS.update(gargon=GargonScreens, gigamon=GigamonScreens, logged=LoggedScreens)
speed_up_controls()


def start(page: ft.Page, shared: SharedApp, client: Client, platform: Platform) -> None:
    session = page.data = _session(page, shared, client, platform)
    router = Router(session, ROUTES, fallback)
    session.before_draw = router.settle
    _prepare(page)
    platform.prepare_window()
    catch_up = in_own_context(session.catch_up)

    def changed(_match_id: str) -> None:
        if not session.tapping:
            session.behind = True
            catch_up()

    unwatch = shared.watch(changed)

    def gone() -> None:
        unwatch()
        session.close_window()

    def reconnected() -> None:
        shared.watch(changed)
        session.reconnected()

    async def follow_device() -> None:
        session.device_languages = await platform.languages() or session.device_languages
        language = session.language
        session.apply_preferences()
        if session.language != language:
            session.redraw()

    def back() -> bool:
        session.dismiss()  # as any tap does
        handled = router.back()
        session.redraw()
        return handled

    async def back_pressed(event: ft.Event[ft.View]) -> None:
        await event.control.confirm_pop(not back())

    def keyboard_pressed(event: ft.KeyboardEvent) -> None:
        if event.key == "Tab" and not session.tabbed:
            session.tabbed = True
            session.redraw()
        elif event.key == "F24":  # a browser's Back, from history.js
            session.catches_back = None  # it waits for an answer
            back()
        elif event.key == "Escape" and (session.sheet or session.notice):
            session.close()
            session.dismiss()
            session.redraw()

    def route_changed(event: ft.RouteChangeEvent) -> None:
        session.follow(event.route)

    def state_changed(event: ft.AppLifecycleStateChangeEvent) -> None:
        if event.state is ft.AppLifecycleState.SHOW:  # RESUME also follows a permission dialog
            session.appear()
        elif event.state in (ft.AppLifecycleState.HIDE, ft.AppLifecycleState.PAUSE):
            session.hidden = True

    session.open_window()
    adapt(page, gone, reconnected)
    page.on_resize = session.redraw
    page.on_route_change = route_changed
    page.on_keyboard_event = keyboard_pressed
    page.on_app_lifecycle_state_change = state_changed
    page.on_locale_change = follow_device
    page.views[0].can_pop, page.views[0].on_confirm_pop = False, back_pressed
    session.redraw()
    page.render(_root, session, router, session.signal)
    session.connected()
    session.soon(session.follow_motion_setting())
    if not platform.first_languages:
        session.soon(follow_device())


def _session(page: ft.Page, shared: SharedApp, client: Client, platform: Platform) -> Session:
    try:
        session = Session(page, shared, client, platform)
        session.apply_preferences()
    except Damaged:
        if not client.is_host:
            raise
        shared.store.leave_file()
        return _session(page, shared, client, platform)
    return session


def _prepare(page: ft.Page) -> None:
    page.title, page.padding, page.bgcolor = settings().title, 0, theme.PAPER
    page.fonts = dict(theme.FONTS)
    page.theme, page.dark_theme = theme.theme(theme.LIGHT), theme.theme(theme.DARK)


@ft.component
def _root(session: Session, router: Router, _signal: RedrawSignal) -> ft.Control:
    viewport = session.viewport
    ft.use_effect(session.stale_taps.drawn)
    try:
        frame, sheet = router.draw(), session.drawn_sheet()
    except Exception as cause:  # an error here would stop this session from ever redrawing
        frame, sheet = router.failure(cause), None
    back = Do(router.back) if router.parent() else None
    notice = notice_box(session.notice, Do(session.dismiss)) if session.notice else None
    layers = [lay_out(frame, back, None if sheet else notice, viewport, covered=bool(sheet))]
    if sheet:
        layers.append(sheet_over(sheet, Do(session.close), notice, viewport))
    elif frame.cover:
        layers.append(cover_over(frame.cover))
    for layer in layers:
        # Widgets with unchanged arguments are not drawn again, unless their layer is a new one.
        layer.key = f"{layer.key} {session.language} {session.touch_only} {session.text_scale}"
    return ft.SafeArea(zoomed(layers, viewport), expand=True)
