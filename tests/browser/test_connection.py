"""A phone whose Wi-Fi fails without a word, as it does when the player walks away."""

import contextlib
import socket
import socketserver
import sys
import threading

import pytest

from companion.games.gargon import RULES, Setup

LAN = ("--lan", "--host", "127.0.0.1")
TAP_LOST = "Your last tap may not have arrived"
# The app's server, with one button for screens, and with every translation marked.
ONE_BUTTON = """
import gettext, sys, flet as ft
from companion import cli, language
from companion.ui import app

class Marked(gettext.NullTranslations):
    def gettext(self, message):
        return f"[{self.code}] {message}"

def start(page, shared, client, platform):
    platform.show_language(language.best_of(platform.first_languages))
    french = ft.TextButton("French", on_click=lambda: platform.show_language("fr"))
    heading = ft.Semantics(content=ft.Text("Table"), header=True)
    page.render(ft.component(lambda: ft.Column([heading, french])))

language.catalogue = lambda code: type("Marked", (Marked,), {"code": code})()
app.start = start
sys.exit(cli.main())
"""


class WiFi(socketserver.ThreadingTCPServer):
    """Relays to a server on loopback. A connection that meets an outage stays open and silent."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self._port, self.works = port, True
        self.flowing = threading.Event()  # while it is clear, everything is held up
        self.flowing.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.shutdown()  # else its thread would spin on the closed socket
        super().server_close()

    def link(self, link):
        return link.replace(f":{self._port}", f":{self.server_address[1]}")

    def finish_request(self, phone, _address):
        if not self.works:
            return
        with socket.create_connection(("127.0.0.1", self._port)) as host:
            silent = threading.Event()
            threading.Thread(target=self._relay, args=(host, phone, silent), daemon=True).start()
            self._relay(phone, host, silent)

    def _relay(self, source, target, silent):
        with contextlib.suppress(OSError):
            while chunk := source.recv(1 << 16):
                self.flowing.wait()
                if not self.works:
                    silent.set()
                if not silent.is_set():
                    target.sendall(chunk)
            if not silent.is_set():
                target.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def lan(serve):
    host = serve(*LAN)
    with WiFi(host.port) as wifi:
        yield host, wifi


def touch(phone, name):
    """Unlike `phone.tap`, this expects no answer."""
    box = phone.button(name).first.bounding_box()
    phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_tap_that_gets_no_answer_is_reported_and_no_other(store, lan, join):
    host, wifi = lan
    match = store.matches.start(RULES, ("Ann", "Ben", "Cleo"), Setup())
    phone = join(wifi.link(host.link), size=(360, 640))
    phone.tap("Gargon:…", "Left pile…")
    address = phone.page.url
    assert match.id in address

    # A slow answer lifts the cover again, with no reload.
    phone.page.evaluate("window.sameLoad = true")
    wifi.flowing.clear()
    touch(phone, "Draw 1 left")
    phone.sees("Out of touch")
    wifi.flowing.set()
    phone.no_longer_sees("Out of touch")
    phone.button("Undo…").wait_for()
    assert phone.page.evaluate("window.sameLoad")

    host.kill()
    phone.sees("Out of touch")
    with phone.page.expect_navigation():
        host.start()
    phone.wake()
    assert phone.page.url == address and TAP_LOST not in phone.words()

    wifi.works = False
    touch(phone, "Draw 1 left")
    phone.sees("Out of touch")
    with phone.page.expect_navigation():
        wifi.works = True
    phone.wake()
    phone.sees(TAP_LOST)
    assert phone.page.url == address
    assert len(store.matches.get(match.id).entries) == 1
    notice = phone.page.locator("#tap-lost").bounding_box()
    for name in ("Back", "Menu"):
        button = phone.button(name).bounding_box()
        assert button["y"] + button["height"] <= notice["y"]
    phone.tap("Draw 1 left")
    phone.sees(TAP_LOST)
    phone.page.locator("#tap-lost").get_by_role("button", name="Dismiss").click()
    phone.reload()
    assert TAP_LOST not in phone.words()
    assert len(store.matches.get(match.id).entries) == 2


def test_the_page_follows_the_language_that_the_session_shows(serve, join):
    host = serve(*LAN, command=(sys.executable, "-c", ONE_BUTTON))
    phone = join(host.guest_link)
    assert phone.page.evaluate("document.documentElement.lang") == "en"
    touch(phone, "French")
    phone.page.wait_for_function("pageWords.language === 'fr'")
    assert phone.page.evaluate("document.documentElement.lang") == "fr"
    assert (
        "[fr] This table needs its key"
        in phone.page.request.get(
            host.link.partition("?")[0], headers={"cookie": phone.page.evaluate("document.cookie")}
        ).text()
    )
    host.kill()
    phone.sees("[fr] Out of touch")
