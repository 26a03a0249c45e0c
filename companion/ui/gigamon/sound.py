"""Chimes, speech and vibration. They come from the phone that was tapped, so only one speaks."""

import asyncio
from dataclasses import dataclass
from typing import ClassVar

import flet as ft

from companion.games.gigamon.table import Tiles
from companion.games.messages import Message
from companion.storage.view_state import Scope
from companion.ui.kit.actions import Do
from companion.ui.kit.buttons import icon_button
from companion.ui.shell.session import Session

# art/sounds.py renders all of these.
CHIMES = ("pair", "miss", "trade", "win")
VOICES = ("en",)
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

    @property
    def speaks(self) -> bool:
        return not self.muted and self._session.language in VOICES

    def prepare(self, kinds: Tiles) -> None:
        """Loads the clips that must not lag, and again after the page was reloaded."""
        session = self._session
        wanted = (session.appearances, session.language)
        if not self.muted and wanted != self._loaded:
            self._loaded = wanted
            session.soon(session.platform.load_sounds([*CHIMES, *self._spoken(*kinds)]))

    def play(self, chime: str | None = None, speech: str | None = None) -> None:
        """Stops what is playing. Nothing waits for it."""
        clips = [*filter(None, [chime]), *self._spoken(speech)]
        if clips and not self.muted:
            self._session.soon(self._play(clips, chime))

    async def _play(self, clips: list[str], chime: str | None) -> None:
        session = self._session
        await asyncio.sleep(AFTER_REDRAW_SECONDS)
        if self.muted:
            return
        if chime not in (None, "miss"):
            session.soon(session.platform.vibrate(strong=chime != "pair"))
        await session.platform.play(clips)

    def _spoken(self, *names: str | None) -> list[str]:
        return [f"{self._session.language}/{name}" for name in names if name and self.speaks]

    def mute_button(self) -> ft.Control:
        icon = ft.Icons.VOLUME_OFF if self.muted else ft.Icons.VOLUME_UP
        label = Message("Turn the sound on") if self.muted else Message("Turn the sound off")
        return icon_button(icon, label, Do(self._mute, not self.muted))

    def _mute(self, on: bool) -> None:
        session = self._session
        if on:
            session.soon(session.platform.play([]))
        self.muted = on
        session.state.write(Mute(on))
        if not on:
            self.play("pair")
