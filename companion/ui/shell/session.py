"""One window or phone: where it is, what it is showing, and what happens on a tap."""

import asyncio
import inspect
import logging
import re
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Protocol

import flet as ft

from companion.exchange.preferences import AppPreferences, Theme
from companion.games.messages import Joined, Message
from companion.games.rules import Refused, Unanswered
from companion.language import best_of, translate
from companion.launch import settings
from companion.storage import Damaged, StorageError
from companion.ui.kit.actions import Do, Tap, Touch
from companion.ui.kit.frame import Notice, Sheet, question
from companion.ui.kit.viewport import Viewport
from companion.ui.shell.platform import Platform
from companion.ui.shell.shared_app import Client, SharedApp
from companion.ui.shell.stale_taps import Stale, StaleTaps
from companion.ui.shell.view_state import Guest, PageView

NOTICE_SECONDS = 8
CHECKPOINT_SECONDS = 0.1  # after a tap, by when its redraw has been sent
DAMAGED = Message("The file that holds your games is damaged. It has not been changed.")
WAY_OUT = Message("What now?")

# A further window of the host carries its number in its address, to find its work after a restart.
_WINDOW = re.compile(r"\?window=([1-9]\d?)$")


class OpenGame(Protocol):
    """The match on the screen, as far as the session needs it."""

    id: str

    def subject(self) -> object: ...

    def ask_first(self, missing: Unanswered, retry: Do) -> None: ...

    def step_back(self) -> bool: ...

    def leave(self) -> None: ...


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
        self.address = _WINDOW.sub("", page.route or "/")
        numbered = _WINDOW.search(page.route or "") if client.is_host else None
        self.state = self.store.view_state.of(client.device, int(numbered[1]) if numbered else 1)
        self.view = PageView()
        self.guest = self.state.read(Guest)
        self.game: OpenGame | None = None
        self.sheet: Do | None = None
        self.sheet_is_answer = False  # it closes when the game moves on to another question
        self.notice: Notice | None = None
        self.device_languages = platform.first_languages
        self.language = ""
        self.tabbed = False
        self.reduced_motion = False  # the device asks that nothing moves
        self.text_scale = 1.0  # the device's text size
        self.signal = RedrawSignal()
        self.before_draw: Callable[[], None] = lambda: None  # the router's
        self.tapping = False  # a redraw is sure to follow
        self.appearances = 0  # reloads, and returns from another app
        self.hidden = False  # Flet's `app_visible` stays false after a reload
        self._awake = False
        self.catches_back: bool | None = None  # as the device was last told
        self._news: list[Message] = []  # for a screen reader, after the next redraw
        self.behind = False  # another session has changed something that is not yet drawn
        self.stale_taps = StaleTaps()
        self._echoes: list[str] = []
        self._tasks: set[asyncio.Task[object]] = set()

    @property
    def viewport(self) -> Viewport:
        return Viewport.of(self.page.width or 390, self.page.height or 844, self.text_scale)

    def scale_text(self, scale: float) -> None:
        if scale != self.text_scale:
            self.text_scale = scale
            self.redraw()

    @property
    def touch_only(self) -> bool:
        """Buttons take the focus and show hovering on a wide screen, and after a first Tab."""
        return not (self.tabbed or self.viewport.wide)

    def redraw(self) -> None:
        by_others, self.behind = self.behind, False
        with self._reporting():
            self.before_draw()
            game = self.game
            question = self.sheet or (self.address, game and game.subject())
            self.stale_taps.asking(question, by_others=by_others)
        self.signal.count += 1
        if self._news:
            words, self._news = translate(Joined("\n", self._news), self.language), []
            self.soon(self.platform.announce(words))

    def announce(self, words: Message) -> None:
        if words not in self._news:
            self._news.append(words)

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
            assert self.game
            self.game.ask_first(missing, action)
            return None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Refused, StorageError) as cause:
            if isinstance(cause, Damaged) and self.client.is_host:
                self.refuse(DAMAGED, WAY_OUT, Do(self.go, "/damaged"))
            else:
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
            self._show_address(address)
        self.address = address
        self.close()

    def _show_address(self, address: str) -> None:
        self._echoes.append(address)
        window = self.state.window
        self.page.navigate(address if window == 1 else f"{address}?window={window}")

    def follow(self, reported: str) -> None:
        """The client reports its address: a late echo of `go`, or the browser's own buttons."""
        address = _WINDOW.sub("", reported)
        if address in self._echoes:
            del self._echoes[: self._echoes.index(address) + 1]
            return
        if address != self.address:
            self._echoes.clear()
            self.address = address
            self.close()
            self.redraw()
        if self.state.window > 1 and not _WINDOW.search(reported):  # Back, past its numbering
            self._show_address(self.address)

    def close_game(self) -> None:
        if self.game:
            self.game.leave()
        self.game = None

    def leave_game(self, parent: str) -> None:
        """For a page that is no match's. Back from the next match leads to `parent`."""
        self.close_game()
        self.view.match_parent = parent
        self.keep_awake(False)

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
        if self.notice is None or self.notice.words != cause:
            self.announce(cause)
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
        self.announce(words)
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

    def catch_back(self, caught: bool) -> None:
        if caught != self.catches_back:
            self.catches_back = caught
            self.soon(self.platform.catch_back(caught))

    def open_window(self) -> None:
        """A guest's phone is one window, so that a code scanned again finds the work begun."""
        had = self.state.window
        if self.client.is_host and (window := self.shared.open_window(had)) != had:
            self.state = self.state.of(self.client.device, window)
            self._show_address(self.address)

    def close_window(self) -> None:
        if self.client.is_host:
            self.shared.windows.discard(self.state.window)

    def reconnected(self) -> None:
        self.open_window()
        self.keep_awake(self._awake, again=True)
        self.catches_back = None
        self.platform.show_language(self.language)
        self.appear()
        self.connected()

    def connected(self) -> None:
        self.platform.connected()
        self.soon(self._explain_lost_photo())

    async def _explain_lost_photo(self) -> None:
        if await self.platform.lost_photo():
            self.refuse(
                Message(
                    "The phone closed the app while you were getting a photo, so the photo is "
                    "lost. Your game is saved. Close other apps, and try again."
                )
            )
            self.redraw()

    def appear(self) -> None:
        self.appearances, self.hidden = self.appearances + 1, False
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
        self.state.write(guest)
        self.guest = guest
