import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import (
    NO_ADDRESS_BAR,
    NO_OPTIMISING,
    ROOT,
    Host,
    Phone,
    fake_camera,
    launch,
)


@pytest.fixture(scope="module")  # while Playwright runs, no other test can have an event loop
def browser(tmp_path_factory):
    pile = (ROOT / "tests/vision/scenes/pile.jpg").read_bytes()
    camera = fake_camera(tmp_path_factory.mktemp("camera"), pile)
    with sync_playwright() as playwright:
        yield launch(playwright, NO_ADDRESS_BAR, NO_OPTIMISING, *camera)


@pytest.fixture
def serve(data, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # else each compiles the app anew
    started = []

    def start(*flags, **options):
        started.append(Host(data, *flags, **options))
        return started[-1]

    yield start
    for host in started:
        host.kill()
        assert "Traceback" not in host.errors, host.errors


@pytest.fixture
def join(browser):
    phones = []

    def open_on_a_phone(link=None, **options):
        phones.append(Phone(browser, link, reduced_motion="reduce", **options))
        return phones[-1]

    yield open_on_a_phone
    for phone in phones:
        phone.close()
        assert phone.outside == []
