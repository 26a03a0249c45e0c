"""The tests' host and phones, with the app's real clock and a player's pace to suit it."""

import time
from functools import partial

from companion.storage.matches import HOST
from companion.ui.gargon.view import EntryChoice
from companion.ui.shell import stale_taps
from tests.browser import alone, driver

Host = partial(driver.Host, command=driver.WITH_REAL_CLOCK)
# After this long, the app takes no tap for one that came too soon.
LOOKING_SECONDS = max(value for value in vars(stale_taps).values() if isinstance(value, float))


def unfold_draws(store):
    """On the host's tracker, so that a draw is one tap."""
    store.view_state.of(HOST).write(EntryChoice(draws=True))


class Phone(driver.Phone):
    _answered = 0.0

    def tap(self, *names):
        for name in names:
            super().tap(name)
            self._answered = time.monotonic()

    def place_of(self, name):
        left = self._answered + LOOKING_SECONDS - time.monotonic()
        self.page.wait_for_timeout(max(0, left) * 1000)
        return super().place_of(name)


class OwnPhone(Phone, alone.OwnPhone):
    pass
