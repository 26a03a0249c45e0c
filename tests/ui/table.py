"""A host and the phones around it, with the mishaps of a real evening."""

import re
from pathlib import Path
from typing import ClassVar

import flet as ft

from companion.language import LANGUAGES
from companion.platforms import for_page
from companion.storage import Store
from companion.ui import app
from companion.ui.shell.shared_app import Client, SharedApp
from tests.ui.headless import HeadlessPage
from tests.ui.screen_checks import cut_off, untranslated

PILE = Path(__file__).parents[1] / "vision/scenes/pile.jpg"
PIXELS = b"stands for a photo's pixels"


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        self.now += 1e-6
        return self.now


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
        screen = (self.page.width, *sorted({re.sub(r"\d", "0", text) for text in texts}))
        if screen in self.checked:
            return
        self.checked.add(screen)
        names = [player.name for player in self.table.shared.store.players.known().values()]
        labels = [control.label for control in self.find(ft.Semantics) if control.label]
        missed = list(untranslated([*texts, *labels], [*names, *self.table.typed]))
        assert not missed, missed
        if max(map(len, names), default=0) < 20:  # a longer name may break anywhere
            for language in LANGUAGES:
                cut = list(cut_off(self.page, self.page.width, language))
                assert not cut, (cut, self.words())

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
