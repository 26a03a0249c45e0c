"""One window or phone: where it is, what it is showing, and what happens on a tap."""

import asyncio
import inspect
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import flet as ft

from companion.exchange.preferences import AppPreferences, Theme
from companion.games.messages import Message
from companion.games.rules import Refused, Unanswered
from companion.language import best_of
from companion.launch import settings
from companion.storage import StorageError
from companion.ui.kit.actions import Do, Tap, Touch
from companion.ui.kit.frame import Notice, Sheet, question
from companion.ui.kit.viewport import Viewport
from companion.ui.shell.platform import Platform
from companion.ui.shell.shared_app import Client, SharedApp
from companion.ui.shell.stale_taps import Stale, StaleTaps
from companion.ui.shell.view_state import Guest, PageView

if TYPE_CHECKING:
    from companion.ui.shell.open_match import AnyOpenMatch

NOTICE_SECONDS = 8
CHECKPOINT_SECONDS = 0.1  # after a tap, by when its redraw has been sent


@ft.observable
@dataclass
class RedrawSignal:
    count: int = 0


class Session:
    def __init__(
        self, page: ft.Page, shared: SharedApp, client: Client, platform: Platform
    ) -> None:
        self.page, self.shared, self.client, self.platform = page, shared, client, platform
        self.store = shared.store
        self.address = page.route or "/"
        self.view = PageView()
        self.guest = self.store.devices.read(client.device, Guest)
        self.game: AnyOpenMatch | None = None
        self.sheet: Do | None = None
        self.sheet_is_answer = False  # it closes when the game moves on to another question
        self.notice: Notice | None = None
        self.device_languages = platform.first_languages
        self.language = ""
        self.tabbed = False
        self.reduced_motion = False  # the device asks that nothing moves
        self.signal = RedrawSignal()
        self.before_draw: Callable[[], None] = lambda: None  # the router's
        self.tapping = False  # a redraw is sure to follow
        self.appearances = 0  # reloads, and returns from another app
        self._awake = False
        self.behind = False  # another session has changed something that is not yet drawn
        self.stale_taps = StaleTaps()
        self._echoes: list[str] = []
        self._tasks: set[asyncio.Task[object]] = set()

    @property
    def viewport(self) -> Viewport:
        return Viewport.of(self.page.width or 390, self.page.height or 844)

    @property
    def touch_only(self) -> bool:
        """Buttons take the focus and show hovering on a wide screen, and after a first Tab."""
        return not (self.tabbed or self.viewport.wide)

    @property
    def open_game(self) -> "AnyOpenMatch":
        """For the routes under /game, which open their match before they draw."""
        assert self.game
        return self.game

    def redraw(self) -> None:
        by_others, self.behind = self.behind, False
        with self._reporting():
            self.before_draw()
            game = self.game
            question = self.sheet or (self.address, game and game.subject())
            self.stale_taps.asking(question, by_others=by_others)
        self.signal.count += 1

    def catch_up(self) -> None:
        if self.behind:
            self.redraw()

    def touch(self, touch: Touch | None) -> None:
        self.stale_taps.touch = touch

    async def tap(self, tap: Tap) -> None:
        self.catch_up()
        match self.stale_taps.objection(tap):
            case None:
                await self.perform(tap.action)
            case Stale.MOVED_ON:
                self.refuse(Message("Another phone has just moved on, so this tap did not count."))
                self.redraw()
            case Stale.DOUBLE if not self.notice:  # else it is the first tap's answer
                self.tell(Message("That looked like a double tap, so it counted once."), seconds=3)
                self.redraw()

    async def perform(self, action: Do) -> None:
        self.notice, self.tapping, outcome = None, True, None
        with self.store.checkpoint_put_off():
            with self._reporting():
                outcome = self._carry_out(action)
            self.redraw()
        asyncio.get_running_loop().call_later(CHECKPOINT_SECONDS, self.store.checkpoint)
        self.tapping = False
        if inspect.isawaitable(outcome):
            with self._reporting():
                await outcome
            self.behind = False  # what it has changed is this session's own doing
            self.redraw()

    def _carry_out(self, action: Do) -> object:
        try:
            return action()
        except Unanswered as missing:
            self.open_game.ask_first(missing, action)
            return None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Refused, StorageError) as cause:
            self.refuse(cause.message)
        except Exception as error:
            # Flet would replace the whole app with a traceback.
            logging.getLogger(__name__).exception("A tap failed")
            self.refuse(Message("That did not work: {error}", error=str(error)))

    def soon(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def go(self, address: str) -> None:
        """The route is entered at the next redraw, which follows every tap."""
        if address != self.address:
            self._echoes.append(address)
            self.page.navigate(address)
        self.address = address
        self.close()

    def follow(self, address: str) -> None:
        """The client reports its address: a late echo of `go`, or the browser's own buttons."""
        if address in self._echoes:
            del self._echoes[: self._echoes.index(address) + 1]
        elif address != self.address:
            self._echoes.clear()
            self.address = address
            self.close()
            self.redraw()

    def open(self, sheet: Do, *, is_answer: bool = False) -> None:
        """`sheet` is called at each redraw, and returns a `Sheet`."""
        self.sheet, self.sheet_is_answer = sheet, is_answer

    def close(self) -> None:
        self.sheet, self.sheet_is_answer = None, False

    def drawn_sheet(self) -> Sheet | None:
        sheet = self.sheet() if self.sheet else None
        return sheet if isinstance(sheet, Sheet) else None

    def ask(
        self, title: Message, words: Message, *answers: tuple[Message, Do], is_answer: bool = False
    ) -> None:
        """Nothing happens unless one of `answers` is chosen."""
        closing = [(label, Do(self._answer, action)) for label, action in answers]
        self.open(Do(question, title, words, closing, Do(self.close)), is_answer=is_answer)

    def _answer(self, action: Do) -> object:
        self.close()
        return action()

    def refuse(
        self, cause: Message, offer: Message | None = None, action: Do | None = None
    ) -> None:
        self.notice = Notice(cause, True, offer, action)

    def tell(
        self,
        words: Message,
        offer: Message | None = None,
        action: Do | None = None,
        *,
        seconds: float = NOTICE_SECONDS,
    ) -> None:
        self.notice = Notice(words, False, offer, action)
        if action is None:
            asyncio.get_running_loop().call_later(seconds, self._fade, self.notice)

    def dismiss(self) -> None:
        self.notice = None

    def _fade(self, notice: Notice) -> None:
        if self.notice is notice:
            self.dismiss()
            self.redraw()

    def keep_awake(self, awake: bool, *, again: bool = False) -> None:
        if again or awake != self._awake:
            self._awake = awake
            self.soon(self.platform.keep_awake(awake))

    def reconnected(self) -> None:
        self.keep_awake(self._awake, again=True)
        self.platform.show_language(self.language)
        self.appear()
        self.platform.connected()

    def appear(self) -> None:
        self.appearances += 1
        self.redraw()
        self.soon(self.follow_motion_setting())

    async def follow_motion_setting(self) -> None:
        reduced = await self.platform.reduces_motion()
        if reduced is not None and reduced != self.reduced_motion:
            self.reduced_motion = reduced
            self.redraw()

    @property
    def preferences(self) -> AppPreferences:
        if self.client.is_host:
            return self.store.preferences.read(AppPreferences)
        return AppPreferences(language=self.guest.language)

    @property
    def theme(self) -> Theme:
        return self.preferences.theme or Theme(settings().theme)

    def apply_preferences(self) -> None:
        self.page.theme_mode = ft.ThemeMode(self.theme)
        chosen = self.preferences.language
        language = best_of([chosen or "", *self.device_languages])
        if language != self.language:
            self.language = language
            self.platform.show_language(language)

    def choose_language(self, language: str | None) -> None:
        """None follows the device."""
        if self.client.is_host:
            self.store.preferences.write(replace(self.preferences, language=language))
        else:
            self.remember(replace(self.guest, language=language))
        self.apply_preferences()

    def remember(self, guest: Guest) -> None:
        self.store.devices.write(self.client.device, guest)
        self.guest = guest
