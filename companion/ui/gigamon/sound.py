"""Chimes, speech and vibration. They come from the phone that was tapped, so only one speaks."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import flet as ft

from companion.games.messages import Message
from companion.language import translate
from companion.storage.view_state import Scope
from companion.ui.gigamon.speech import Line
from companion.ui.kit.actions import Do
from companion.ui.kit.buttons import icon_button
from companion.ui.shell.platform import Clip
from companion.ui.shell.session import Session

# art/sounds.py renders all of these.
CHIMES = ("pair", "miss", "trade", "win")
AFTER_REDRAW_SECONDS = 0.06  # the screen answers a tap first


@dataclass
class Mute:
    stored_as: ClassVar[str] = "mute"
    scope: ClassVar[Scope] = Scope.DEVICE
    on: bool = False


class Sound:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.muted = session.state.read(Mute).on
        self._loaded: object = None
        self._clips: list[Clip] = []  # as last asked for

    def prepare(self, lines: Callable[[], Sequence[Line]] = list) -> None:
        """Loads the clips that must not lag, and again after the page was reloaded."""
        session = self._session
        wanted = (session.appearances, session.language)
        if not self.muted and wanted != self._loaded:
            self._loaded = wanted
            spoken = (clip.name for clip in self._spoken(lines()))
            session.soon(session.platform.load_sounds([*CHIMES, *spoken]))

    def play(self, chime: str | None, *lines: Line) -> None:
        """Stops what is playing. Nothing waits for it."""
        if not self.muted:
            self._clips = [*([Clip(chime)] if chime else []), *self._spoken(lines)]
            self._session.soon(self._play(self._clips, chime))

    def say(self, *lines: Line) -> None:
        self.play(None, *lines)

    def stop(self) -> None:
        if self._clips:
            self._clips = []
            self._session.soon(self._session.platform.play([]))

    async def _play(self, clips: list[Clip], chime: str | None) -> None:
        session = self._session
        await asyncio.sleep(AFTER_REDRAW_SECONDS)
        if clips is not self._clips:
            return
        if chime not in (None, "miss"):
            session.soon(session.platform.vibrate(strong=chime != "pair"))
        await session.platform.play(clips)

    def _spoken(self, lines: Sequence[Line]) -> list[Clip]:
        language = self._session.language
        return [Clip(f"{language}/{name}", translate(words, language)) for name, words in lines]

    def mute_button(self) -> ft.Control:
        icon = ft.Icons.VOLUME_OFF if self.muted else ft.Icons.VOLUME_UP
        label = Message("Turn the sound on") if self.muted else Message("Turn the sound off")
        return icon_button(icon, label, Do(self._mute, not self.muted))

    def _mute(self, on: bool) -> None:
        self.stop()
        self.muted = on
        self._session.state.write(Mute(on))
        self.play("pair")
