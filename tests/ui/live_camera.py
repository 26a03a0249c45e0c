"""A live camera for the headless tests, which sees what a test says and only when it says so.

    def test_a_round(live_camera, playing):       # `live_camera` comes before the phones
        live_camera.sees(playing, photo)          # steadily; `watch` has run when this returns
        live_camera.sees(playing, photo)          # an equal photo is an unchanged table
        live_camera.sees(playing, other, looks=40)    # long enough for every `TryAgain`

`photo` is any value. It reaches `watch`, or `use` after "Take photo", as it is: so it can be the
result itself, with the reader's function replaced by `lambda photo, *_: photo`.
"""

import asyncio
import random

import flet as ft

from companion import reader
from companion.platforms.native import DesktopWindow, PhoneBuild
from companion.platforms.served import ServedPage
from companion.ui.camera import watching

STEADY = 5  # looks


class LiveCameras:
    """Stands in for the camera of every phone."""

    def __init__(self, monkeypatch):
        self.taken = []  # photos, in order
        self._scenes, self._shown, self._waiting = [], {}, {}
        monkeypatch.setattr(watching, "LOOK_SECONDS", 0)
        for kind in (DesktopWindow, PhoneBuild, ServedPage):
            monkeypatch.setattr(kind, "camera", lambda platform, *_: _Camera(self, platform))

    def is_watched(self, phone):
        phone.settle(turns=10)
        waiting = self._waiting.get(phone.session.platform)
        return bool(waiting and not waiting.done())

    def sees(self, phone, photo, looks=STEADY):
        """A screen that does not watch takes no notice."""
        if photo not in self._scenes:
            self._scenes.append(photo)
        self._shown[phone.session.platform] = photo
        pixels = random.Random(self._scenes.index(photo)).randbytes(16 * 12 * 3)
        self.shows(phone, *[reader.Thumbnail(16, pixels)] * looks)
        phone.check_screen()

    def shows(self, phone, *thumbnails, wait=True):
        """One look at each. Without `wait`, a read that one of them starts may still be running."""
        for thumbnail in thumbnails:
            if self.is_watched(phone):
                self._waiting[phone.session.platform].set_result(thumbnail)
                phone.settle(turns=10)
            if wait:
                phone.until_true(lambda: not phone.session._tasks, "end of the read")
        phone.settle(turns=10)


class _Camera:
    ready, trouble, can_retry, watched = True, None, True, False

    def __init__(self, cameras, platform):
        self._cameras, self._platform = cameras, platform

    def view(self, _appearances, *, small=False):
        return ft.Container()

    async def take(self):
        self._cameras.taken.append(self._cameras._shown.get(self._platform))
        return self._cameras.taken[-1]

    async def thumbnail(self):
        waiting = asyncio.get_running_loop().create_future()
        self._cameras._waiting[self._platform] = waiting
        return await waiting
