"""Watches a live camera, and hands over a photo whenever it steadily shows something new."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import flet as ft

from companion import reader
from companion.flet_workarounds.disconnects import Disconnected
from companion.games.messages import Message
from companion.games.rules import Refused
from companion.storage import StorageError
from companion.ui.camera.shutter import LOOK_SECONDS, Shutter, Sight
from companion.ui.shell.platform import Camera
from companion.ui.shell.session import Session

Watch = Callable[["reader.Photo"], Awaitable[Message | None]]

READING = Message("Reading the cards…")
WATCHING = Message("Watching the table")
_WORDS = {Sight.MOVING: Message("Hold still"), Sight.DARK: Message("More light")}
_MISSES_FORGIVEN = 4  # a camera that has just started has no picture yet


class TryAgain(Refused):
    """This photo is of no use, but another of the same table may be."""


@ft.observable
@dataclass(eq=False)
class Status:
    """A change draws only the line that shows it."""

    words: Message = WATCHING
    moving: bool = False


def _logged(error: Exception) -> Message:
    logging.getLogger(__name__).error("Watching the camera failed", exc_info=error)
    return Message("That did not work: {error}", error=str(error))


class Watcher:
    def __init__(
        self, session: Session, camera: Camera, watch: Watch, paused: Callable[[], bool]
    ) -> None:
        self._session, self._camera, self._watch, self._paused = session, camera, watch, paused
        self.status = Status()
        self.shutter = Shutter()
        self._hindrance: Message | None = None
        self._advice: Message | None = None
        self._views = 0
        self._idle = asyncio.Event()
        self._idle.set()

    async def run(self) -> None:
        """For as long as a view shows the camera. It ends in the background and with the socket."""
        self._views += 1
        self.shutter.restart()
        misses = 0
        try:
            while not self._session.hidden and self._session.page.session.connection:
                try:
                    self._see(await self._camera.thumbnail())
                    misses = 0
                except Refused as refusal:
                    misses += 1
                    self.shutter.restart()
                    self._hindrance = refusal.message if misses > _MISSES_FORGIVEN else None
                self._show()
                await asyncio.sleep(LOOK_SECONDS)
        except Disconnected:
            pass  # the reload starts it again
        except Exception as error:  # Flet would say nothing of it
            self.status.words = _logged(error)
        finally:
            self._views -= 1

    async def until_idle(self) -> None:
        await self._idle.wait()

    def _see(self, picture: reader.Thumbnail) -> None:
        sight = self.shutter.see(picture)
        self._hindrance = _WORDS.get(sight)
        if sight is Sight.NEW and self._idle.is_set() and not self._paused():
            self.shutter.taking()
            self._idle.clear()
            self._session.soon(self._read())  # it outlasts the view, which `watch` may replace

    async def _read(self) -> None:
        try:
            self._advice = await self._hand_over()
        except (Refused, StorageError) as cause:
            self._advice = cause.message
            if isinstance(cause, TryAgain):
                self.shutter.try_again()
        except Exception as error:
            self._advice = _logged(error)
        finally:
            self._idle.set()
        self._show()
        self._session.redraw()

    async def _hand_over(self) -> Message | None:
        try:
            photo = await self._camera.take()
        except Refused as refusal:
            raise TryAgain(refusal.message) from None
        if not self._views:
            self.shutter.forget()
            return None
        return await self._watch(photo)

    def _show(self) -> None:
        words = (self._hindrance or self._advice or WATCHING) if self._idle.is_set() else READING
        if words != self.status.words:
            self.status.words, self.status.moving = words, words is _WORDS[Sight.MOVING]
