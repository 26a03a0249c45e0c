"""A host and the phones around it, with the mishaps of a real evening."""

import asyncio
import os
import re
import selectors
import time
from hashlib import blake2b
from itertools import product
from pathlib import Path
from typing import ClassVar

import flet as ft

from companion.games.messages import Joined, Verbatim
from companion.language import LANGUAGES
from companion.platforms import for_page
from companion.storage import Store
from companion.ui import app
from companion.ui.kit import text_probe
from companion.ui.shell.shared_app import Client, SharedApp
from tests.ui.headless import HeadlessPage
from tests.ui.screen_checks import as_shown, cut_off, laid_out, untranslated

PILE = Path(__file__).parents[1] / "vision/scenes/pile.jpg"
PIXELS = b"stands for a photo's pixels"
TEXT_SCALES = [float(scale) for scale in os.environ.get("TEXT_SCALES", "2").split()]


def _source(text):
    """What a text says, apart from its values."""
    message = getattr(text, "message", None)
    return None if isinstance(message, Verbatim | Joined | None) else message.source


def _key(*values):
    """The same in every process."""
    return blake2b(repr(values).encode(), digest_size=12).hexdigest()


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        self.now += 1e-6
        return self.now


class _Selector(selectors.DefaultSelector):
    waited = 0.0

    def select(self, timeout=None):
        began = time.monotonic()
        ready = super().select(timeout)
        self.waited += 0 if timeout == 0 else time.monotonic() - began
        return ready


class PatientLoop(asyncio.SelectorEventLoop):
    """Its time passes only while it waits, so that no timer runs out because the machine is slow.

    A celebration that ended just as a tap came would take the tap for its own.
    """

    def __init__(self):
        super().__init__(_Selector())

    def time(self):
        return self._selector.waited if self._selector else 0.0


class Phone(HeadlessPage):
    """The smallest that the app is made for, unless a size is given."""

    checked: ClassVar[set] = set()

    def __init__(self, table, device, route="/", **options):
        self.table, self.device, self.options = table, device, {"size": (360, 640)} | options
        self.taps = 0
        self.open(route)

    def open(self, route):
        def main(page):
            app.start(page, self.table.shared, Client(self.device), for_page(page))

        super().__init__(self.table.loop, main, route=route, **self.options)

    @property
    def session(self):
        return self.page.data

    @property
    def address(self):
        """As the browser's address bar has it."""
        routes = [arguments["route"] for name, arguments in self.calls if name == "push_route"]
        shown = routes[-1] if routes else self.page.route
        return shown if shown.partition("?")[0] == self.session.address else self.session.address

    def tap(self, *names, after=1.0, **place):
        """Each tap comes `after` so many seconds."""
        for name in names:
            self.unfold(name)
            self.table.clock.now += after
            self.taps += 1
            super().tap(name, **place)
            self.check_screen()

    def unfold(self, name):
        """Draws and the referee lie a tap away from the tracker."""
        if name == "Referee round" and name not in self.buttons:
            self.tap("Menu", at=(340, 20))
        elif re.fullmatch(r"Draw \d \w+|Next round", name) and name not in self.buttons:
            self.tap("Left pile…", at=(90, 400))

    def start_tap(self, name):
        self.table.clock.now += 1
        super().start_tap(name)

    def type(self, words):
        self.table.typed.append(words)
        super().type(words)

    def check_screen(self):
        texts = [text.value for text in self.every_text()]
        # Screens that differ only in their figures lay out alike.
        screen = _key(self.session.viewport, *sorted({re.sub(r"\d", "0", text) for text in texts}))
        if screen in self.checked:
            return
        self.checked.add(screen)
        names = [player.name for player in self.table.shared.store.players.known().values()]
        labels = [control.label for control in self.find(ft.Semantics) if control.label]
        seated = [name for one in self.session.view.seatings.values() for name in one.names]
        missed = list(untranslated([*texts, *labels], [*names, *seated, *self.table.typed]))
        assert not missed, missed
        if max(map(len, names), default=0) < 20:  # a longer name may break anywhere
            self._check_layout(texts)

    def _check_layout(self, texts):
        viewport = self.session.viewport
        if viewport.reflows:  # it was laid out for its own language
            cut = as_shown(self.page).faults
        else:
            cut = [one for code in LANGUAGES for one in cut_off(self.page, self.page.width, code)]
        assert not cut, (cut, self.words())
        # Reflowing has to draw the screen again, which is slow. So new words are tried in every
        # language, and a new mixture of known words only in German, which is the longest.
        said = {_key("words", viewport, _source(text)) for text in texts}
        if (mixture := _key(*sorted(said))) in self.checked:
            return
        languages = ["de"] if said <= self.checked else LANGUAGES
        self.checked.update([mixture, *said])
        scales = [viewport.text_scale] * viewport.reflows + TEXT_SCALES * (viewport.text_scale == 1)
        for language, scale in product(languages, scales):
            cut = laid_out(self.page, language, scale).faults
            assert not cut, (f"{language} at {scale:.0%}", cut, self.words())

    def scale_text(self, scale):
        """As the client reports the device's text size."""
        [probe] = [one for one in self.every_control() if getattr(one, "on_size_change", None)]
        self.send(probe, "size_change", {"w": 2 * scale, "h": text_probe.HEIGHT * scale})

    def reload(self):
        """As a page whose session the host no longer has."""
        address = self.address
        self.leave()
        self.open(address)


class Table:
    def __init__(self, loop, store, clock):
        self.loop, self.clock, self.shared = loop, clock, SharedApp(store)
        self.phones, self.typed, self._reopened = [], [], []

    def join(self, device="host", **options):
        self.phones.append(Phone(self, device, **options))
        return self.phones[-1]

    def guest(self, name, **options):
        guest = self.join(f"guest-{name}", **options)
        guest.tap(f"I am {name}")
        return guest

    @property
    def match(self):
        matches = self.shared.store.matches
        return matches.get(matches.on_table())

    def restart_host(self):
        """Nothing outlasts this but what is on the disk, and each phone's address."""
        addresses = [phone.address for phone in self.phones]
        for phone in self.phones:
            phone.leave()
        self._reopened.append(Store(self.shared.store.folder))
        self.shared = SharedApp(self._reopened[-1])
        for phone, address in zip(self.phones, addresses, strict=True):
            phone.open(address)

    def close(self):
        for phone in self.phones:
            phone.leave()
        for store in self._reopened:
            store.__exit__()
