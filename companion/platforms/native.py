"""The platforms on which Python and the screen are on one device."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import flet as ft

from companion.exchange.files import read_bytes
from companion.flet_workarounds.services import device_languages, share_from
from companion.flet_workarounds.window import has_player
from companion.games.messages import Message
from companion.games.rules import Refused
from companion.launch import settings
from companion.platforms.common import FletServices
from companion.platforms.native_sound import NativePlayer
from companion.ui.camera.cameras import FletCamera
from companion.ui.camera.webcam import DesktopWebcam
from companion.ui.kit.actions import Do
from companion.ui.shell.platform import Camera, Clip, OnPick, OnProgress

_PHOTOS = ["jpg", "jpeg", "png", "webp", "heic", "heif"]


class _Native(FletServices):
    def __init__(self, page: ft.Page) -> None:
        super().__init__(page)
        self._player = NativePlayer() if has_player(page) else None

    async def load_sounds(self, names: Sequence[str]) -> None:
        if self._player:
            self._player.load(names)

    async def play(self, clips: Sequence[Clip]) -> None:
        if self._player:
            await self._player.play([clip.name for clip in clips])

    async def languages(self) -> list[str]:
        return await device_languages(self._page)

    async def fetch(self, file: ft.FilePickerFile, limit: int, progress: OnProgress) -> bytes:
        if not file.path:
            raise Refused(Message("The file is not on this device. Download it first."))
        return await self.run_blocking(read_bytes, Path(file.path), limit)

    def camera_app(self, then: OnPick) -> None:
        return None

    def share_action(self, name: str, content: bytes, mime: str) -> Do:
        return Do(self.share, name, content, mime)


class PhoneBuild(_Native):
    def pick(self, then: OnPick, photo: bool = False) -> ft.PickFiles:
        action = super().pick(then, photo)
        # iOS then gives a JPEG in place of a HEIC. Android would drop the photo's rotation.
        convert = photo and self._page.platform is ft.PagePlatform.IOS
        return replace(action, compression_quality=95) if convert else action

    async def share(self, name: str, content: bytes, mime: str) -> None:
        await self._share_sheet(ft.ShareFile.from_bytes(content, mime_type=mime, name=name))

    def share_text_action(self, name: str, words: str) -> Do:
        return Do(self._share_sheet, words)

    def share_link_action(self, link: str) -> Do:
        return Do(self._share_sheet, link)

    async def _share_sheet(self, what: str | ft.ShareFile) -> None:
        middle = ft.Offset((self._page.width or 2) / 2, (self._page.height or 2) / 2)
        await share_from(self._share, middle, what)

    def camera(self, redraw: Callable[[], None], webcam: int | str) -> Camera:
        return FletCamera(self, redraw)


class DesktopWindow(_Native):
    def prepare_window(self) -> None:
        for name, value in settings().window.items():
            setattr(self._page.window, name, value)

    def pick(self, then: OnPick, photo: bool = False) -> ft.PickFiles:
        action = super().pick(then, photo)
        # The picker's own list of images has no HEIC, and on Linux it minds the case.
        endings = [*_PHOTOS, *map(str.upper, _PHOTOS)]
        custom = ft.FilePickerFileType.CUSTOM
        return replace(action, file_type=custom, allowed_extensions=endings) if photo else action

    async def share(self, name: str, content: bytes, mime: str) -> None:
        await self.save(name, content)

    def camera(self, redraw: Callable[[], None], webcam: int | str) -> Camera:
        return DesktopWebcam(self, redraw, webcam, asks_permission=sys.platform == "darwin")
