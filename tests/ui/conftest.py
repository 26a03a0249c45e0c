import asyncio

import pytest

from companion.ui import app, sitting
from companion.ui.lobby import Lobby, Visitor
from tests.ui.offstage import Offstage


@pytest.fixture
def lobby(store):
    return Lobby(store)


@pytest.fixture
def join(lobby, monkeypatch):
    """Opens the app on another device. Taps here are instant, so none counts as a double."""
    monkeypatch.setattr(sitting, "DOUBLE_TAP_SECONDS", 0)
    opened = []
    with asyncio.Runner() as runner:

        def open_app(device="host", **options):
            def main(page):
                app.start(page, lobby, Visitor(device))

            opened.append(Offstage(runner.get_loop(), main, **options))
            return opened[-1]

        yield open_app
        for screen in opened:
            screen.leave()


@pytest.fixture
def phone(join):
    return join()
