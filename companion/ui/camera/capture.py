"""Getting one photo: from the live camera where there is one, or from the picker."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import flet as ft

from companion import reader
from companion.games.messages import Message
from companion.games.rules import Refused
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, banner, column, panel, row, say, strong, text
from companion.ui.kit.buttons import button
from companion.ui.shell.platform import Camera
from companion.ui.shell.session import Session

_HINT = Message(
    "Lay the cards face up. They may overlap, as long as one number on each shows. Shoot from "
    "above."
)
NOT_USED = Message("The file was not used, because the screen changed while you were picking it.")
_SENDING = Message("Sending the photo…")
_READING = Message("Reading the cards…")


def preview(session: Session, camera: Camera, height: float) -> ft.Control:
    """What the camera sees, or why it cannot."""
    if camera.trouble:
        again = button(Message("Try again"), Do(camera.retry), icon=ft.Icons.REFRESH)
        return column(banner(camera.trouble), row(again) if camera.can_retry else None)
    frame = ft.Container(
        camera.view(session.appearances),
        height=height,
        bgcolor=theme.NIGHT,
        border_radius=16,
        alignment=ft.Alignment.CENTER,
    )
    label = say(Message("Camera preview"))
    return ft.Semantics(content=frame, label=label, container=True, image=True)


class Capture:
    def __init__(self, session: Session, use: Callable[["reader.Photo"], Awaitable[None]]) -> None:
        self._session, self._use = session, use
        self._screen = session.address, session.game
        self._doing: Message | None = None
        self._progress: float | None = None
        self._camera = session.platform.camera(session.redraw, session.shared.webcam)
        # A photo that was taken before a reload can arrive before any button is drawn.
        session.platform.pick(self._picked, photo=True)

    def controls(
        self,
        hint: Message | None = None,
        layout: OptionalControl = None,
        offer: OptionalControl = None,
    ) -> tuple[list[OptionalControl], list[OptionalControl]]:
        """For the body, and for the dock."""
        if not reader.installed():
            return [banner(reader.NOT_INSTALLED)], []
        viewport = self._session.viewport
        spare = viewport.height - (70 if viewport.wide else 430 if offer else 340)
        view = preview(self._session, self._camera, max(150, min(spare, viewport.column * 4 / 3)))
        layout = layout or ft.Image(
            "emblems/layout.svg", width=120, semantics_label=say(Message("Cards in columns"))
        )
        how = panel(row(layout, text(hint or _HINT, 13.5, grow=True), gap=12), padding=8)
        dock = [self._progress_bar(), self._buttons()]
        return ([view], [offer, how, *dock]) if viewport.wide else ([offer, view, how], dock)

    def _progress_bar(self) -> OptionalControl:
        if not self._doing:
            return None
        bar = ft.ProgressBar(self._progress, semantics_label=say(self._doing), border_radius=4)
        return column(strong(self._doing, 14), bar)

    def _buttons(self) -> ft.Control:
        camera, idle = self._camera, not self._doing
        shoot: Do | ft.ClientAction | None = Do(self._take) if camera.ready else None
        if camera.trouble:
            shoot = self._session.platform.camera_app(self._picked)
        only_pick = camera.trouble and not shoot
        pick = button(
            Message("Pick a photo"),
            self._session.platform.pick(self._picked, photo=True) if idle else None,
            theme.PRIMARY if only_pick else theme.PLAIN,
            icon=ft.Icons.PHOTO_LIBRARY_OUTLINED,
            height=56,
        )
        take = button(
            Message("Take photo"),
            shoot if idle else None,
            theme.PRIMARY,
            icon=ft.Icons.PHOTO_CAMERA,
            height=56,
        )
        return row(pick, None if only_pick else take)

    def _show(self, doing: Message | None, progress: float | None = None) -> None:
        self._doing, self._progress = doing, progress
        self._session.redraw()

    @contextmanager
    def _busy(self, doing: Message) -> Iterator[None]:
        self._show(doing)
        try:
            yield
        finally:
            self._show(None)

    async def _take(self) -> None:
        if not self._doing:
            with self._busy(_READING):
                await self._use(await self._camera.take())

    async def _picked(self, file: ft.FilePickerFile) -> None:
        session, platform = self._session, self._session.platform
        if self._screen != (session.address, session.game):  # nobody would see what was read
            raise Refused(NOT_USED)
        with self._busy(_SENDING):
            content = await platform.fetch(
                file, reader.MAX_BYTES, lambda share: self._show(_SENDING, share)
            )
            self._show(_READING)
            await self._use(await platform.run_blocking(reader.open_photo, content))
