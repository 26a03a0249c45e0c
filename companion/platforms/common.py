"""Flet's services as a browser needs them. The native platforms change what differs."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import quote

import flet as ft

from companion.flet_workarounds.disconnects import Disconnected
from companion.flet_workarounds.services import (
    call_script,
    share_within_tap,
    tell_script,
    with_camera_app,
)
from companion.games.rules import Refused
from companion.ui.camera.cameras import is_insecure
from companion.ui.camera.capture import NOT_USED
from companion.ui.kit.actions import Do, performer
from companion.ui.shell.platform import Args, Clip, Installation, OnPick, T


class FletServices:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self.first_languages: list[str] = []
        self.installation: Installation | None = None
        # Flet drops a service that nothing refers to.
        self._wakelock = ft.Wakelock()
        self._semantics = ft.SemanticsService()
        self._preferences = ft.SharedPreferences()
        self._haptics = ft.HapticFeedback()
        self._share = ft.Share()
        self._picker = ft.FilePicker(on_result=self._picked)
        self._on_pick: OnPick | None = None

    def show_language(self, code: str) -> None:
        # For Flutter's own words, such as "Paste". In a browser it also sets <html lang>, which
        # connection.js follows.
        self._page.locale_configuration = ft.LocaleConfiguration([ft.Locale(code)], ft.Locale(code))

    def prepare_window(self) -> None:
        """Only a desktop has a window to size."""

    async def run_blocking(self, function: Callable[[*Args], T], /, *args: *Args) -> T:
        return await asyncio.to_thread(function, *args)

    def describe(self) -> str:
        page = self._page
        system = page.platform.value if page.platform else "?"
        screen = f"{page.width or 0:.0f}x{page.height or 0:.0f}"
        scheme = (page.url or "").partition("://")[0] if page.web else None  # never the address
        facts = type(self).__name__, system, screen, scheme, self._user_agent
        return ", ".join(filter(None, facts))

    @property
    def _user_agent(self) -> str | None:
        return self._page.client_user_agent

    def connected(self) -> None:
        """Only a served page is ever reloaded."""

    async def keep_copies(self) -> bool:
        return True

    async def lost_photo(self) -> bool:
        try:
            return self._page.web and bool(await call_script(self._preferences, "lostPhoto"))
        except Disconnected:
            return False

    async def catch_back(self, caught: bool) -> None:
        if self._page.web:  # elsewhere the app is asked at each press
            await tell_script(self._preferences, "back", *["caught"] * caught)

    async def announce(self, words: str) -> None:
        with suppress(RuntimeError, TimeoutError):
            await self._semantics.announce_message(words)

    async def keep_awake(self, awake: bool) -> bool:
        if self._page.web:
            await tell_script(self._preferences, "keepCamera", awake)
        try:
            await (self._wakelock.enable() if awake else self._wakelock.disable())
            return await self._wakelock.is_enabled() == awake
        except (RuntimeError, TimeoutError):  # browsers allow it only on a secure address
            return False

    async def reduces_motion(self) -> bool | None:
        try:
            features = await self._semantics.get_accessibility_features()
        except (RuntimeError, TimeoutError):
            return None
        return features.reduce_motion or features.disable_animations  # iOS, and all others

    async def load_sounds(self, names: Sequence[str]) -> None:
        await tell_script(self._preferences, "load", *names)

    async def play(self, clips: Sequence[Clip]) -> None:
        sounds = (f"{name}?{quote(words)}" if words else name for name, words in clips)
        await tell_script(self._preferences, "play", *sounds)

    async def vibrate(self, *, strong: bool) -> None:
        with suppress(RuntimeError, TimeoutError):
            await (self._haptics.vibrate() if strong else self._haptics.medium_impact())

    def pick(self, then: OnPick, photo: bool = False) -> ft.PickFiles:
        self._on_pick = then
        kind = ft.FilePickerFileType.IMAGE if photo else ft.FilePickerFileType.ANY
        return ft.PickFiles(self._picker, file_type=kind, cancel_upload_on_window_blur=False)

    def camera_app(self, then: OnPick) -> ft.ClientAction | None:
        # A computer would show its file picker. Whoever joins over plain HTTP counts as a phone.
        on_phone = self._page.platform in (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS)
        if not (on_phone or is_insecure(self._page.url or "")):
            return None
        return with_camera_app(self.pick(then))

    async def save(self, name: str, content: bytes) -> bool | None:
        path = await self._picker.save_file(file_name=name, src_bytes=content)
        return None if self._page.web else bool(path)

    def save_action(self, name: str, content: bytes, mime: str) -> ft.ClientAction | None:
        # In an app on an iPhone's home screen, a download does nothing or covers it for good.
        on_iphone = self._page.web and self._page.platform is ft.PagePlatform.IOS
        return share_within_tap(self._share, name, content, mime) if on_iphone else None

    async def share(self, name: str, content: bytes, mime: str) -> None:
        file = ft.ShareFile.from_bytes(content, mime_type=mime, name=name)
        await self._share.share_files([file], mail_to_fallback_enabled=False)

    def share_action(self, name: str, content: bytes, mime: str) -> Do | ft.ClientAction:
        return share_within_tap(self._share, name, content, mime)

    def share_text_action(self, name: str, words: str) -> Do | ft.ClientAction:
        # As a file, so that a device without a share sheet can save it.
        return self.share_action(name, words.encode(), "text/plain")

    def share_link_action(self, link: str) -> Do | ft.ClientAction | None:
        on_phone = self._page.platform in (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS)
        return ft.ShareText(link) if on_phone and not is_insecure(self._page.url or "") else None

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files:
            await self._use(event.files[0])

    async def _use(self, file: ft.FilePickerFile) -> None:
        if self._on_pick:
            await performer().perform(Do(self._on_pick, file))
        else:
            await self._refuse(Refused(NOT_USED))

    async def _refuse(self, refusal: Refused) -> None:
        def refuse() -> None:
            raise refusal

        await performer().perform(Do(refuse))
