"""Chromium, made to behave as Android's Chrome and iOS's Safari do."""

import cv2
import numpy as np

from companion.games.gargon import RULES, Card, Colour, Setup, events
from tests.browser.test_camera import PILE, scoring
from tests.browser.test_connection import LAN, TAP_LOST, WiFi

ANDROID = """
window.sameLoad = false;
window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(...args) { super(...args); sockets.push(this); }
};
window.decoded = [];
const decode = HTMLImageElement.prototype.decode;
HTMLImageElement.prototype.decode = function () {
    const done = decode.call(this), made = this.src.startsWith("blob:");
    done.then(() => made && decoded.push(this.naturalWidth), () => decoded.push("failed"));
    return done;
};
window.hide = (hidden) => {
    const visibilityState = hidden ? "hidden" : "visible";
    for (const [name, value] of Object.entries({ hidden, visibilityState }))
        Object.defineProperty(document, name, { value, configurable: true });
    if (hidden) window.locks?.forEach((lock) => lock.release());
    document.dispatchEvent(new Event("visibilitychange"));
};
"""
SAFARI = """
delete AbortSignal.timeout;
window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
    const lock = Object.assign(new EventTarget(), { released: false });
    lock.release = async () => { lock.released = true; lock.dispatchEvent(new Event("release")); };
    locks.push(lock);
    return lock;
} } });
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ text, files }) => { shared.push(text ?? files[0].size); };
"""
# A phone held upright, whose camera sees something red along its top and bottom.
UPRIGHT = """
navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 360, height: 640 });
    const pen = canvas.getContext("2d");
    setInterval(() => {
        pen.fillStyle = "#f00"; pen.fillRect(0, 0, 360, 640);
        pen.fillStyle = "#0f0"; pen.fillRect(0, 40, 360, 560);
    }, 100);
    return canvas.captureStream();
};
"""


def open_camera_app(phone):
    with phone.page.expect_file_chooser() as chooser:
        phone.touch(phone.place_of("Take photo"))
    return chooser.value


def finds_the_host_again(page):
    """Of three pings, one at most is a heartbeat, so the page has had its chance to reload."""
    for _ in range(3):
        page.wait_for_event("response", lambda reply: reply.url.endswith("/ping"))


def test_a_photo_taken_while_the_socket_is_down_arrives_over_plain_http(serve, join, store):
    store.matches.put_on_table(scoring(store).removeprefix("/game/"))
    host = serve(*LAN)
    with WiFi(host.port) as wifi:
        guest = join()
        page = guest.page
        page.add_init_script(ANDROID)
        guest.open(wifi.link(host.guest_link).replace("127.0.0.1", "table.test"))
        guest.tap("I am Ann", "Photo")
        guest.sees("allows the live camera only over HTTPS")

        chooser = open_camera_app(guest)
        about = "input => [input.isConnected, input.accept, input.getAttribute('capture')]"
        assert chooser.element.evaluate(about) == [True, "image/*", "environment"]
        page.evaluate("sameLoad = true; hide(true); sockets[0].close()")
        finds_the_host_again(page)
        page.evaluate("hide(false)")  # Android shows the page before it delivers the photo
        finds_the_host_again(page)
        assert page.evaluate("sameLoad")
        with page.expect_navigation():
            chooser.set_files(PILE)
        guest.wake()
        # Plain HTTP has no ImageDecoder, so the review's photo goes through an <img>.
        page.wait_for_function("decoded.some((width) => width === 'failed' || width > 400)")
        assert "failed" not in page.evaluate("decoded")
        guest.tap("Wrong photo?", "Discard the photo")
        assert TAP_LOST not in guest.words()

        # The socket dies without a word, so the host starts a new page for the reload.
        chooser = open_camera_app(guest)
        wifi.works = False
        chooser.set_files(PILE)
        guest.sees("Out of touch")
        with page.expect_navigation():
            wifi.works = True
        guest.wake()
        guest.tap("Confirm 8 cards")
        guest.sees("Player Ann, counted")
        assert TAP_LOST not in guest.words()

        # Plain HTTP has no navigator.clipboard of its own.
        page.evaluate("addEventListener('copy', (event) => { window.copied = event.target.value })")
        page.evaluate("navigator.clipboard.writeText('Ann wins')")
        assert page.evaluate("copied") == "Ann wins"


def red_and_green_rows(phone):
    screen = phone.screen()
    return [
        np.flatnonzero(cv2.inRange(screen, colour - 30, colour + 30).any(axis=1))
        for colour in np.array([[0, 0, 255], [0, 255, 0]])
    ]


def test_keep_awake_the_preview_and_sharing(serve, join, store):
    over = store.matches.start(RULES, ["Ann", "Ben", "Cleo"], Setup())
    store.matches.record(over.id, events.Win(1, Card(Colour.BLUE, 1)))
    store.matches.record(over.id, events.Finish())
    address, host = scoring(store), serve()
    with WiFi(host.port) as wifi:
        phone = join(permissions=["camera", "clipboard-read", "clipboard-write"])
        page = phone.page
        page.add_init_script(ANDROID + SAFARI + UPRIGHT)
        phone.open(wifi.link(host.link) + address)
        held = "locks.some((lock) => !lock.released)"
        page.wait_for_function(held)
        assert not page.evaluate(f"hide(true); {held}")
        page.evaluate("hide(false)")
        page.wait_for_function(held)

        phone.tap("Photo")
        phone.place_of("Take photo")
        phone.until(lambda: all(map(len, red_and_green_rows(phone))), "preview")
        phone.until_still()
        red, green = red_and_green_rows(phone)
        assert red.min() < green.min() and green.max() < red.max(), "the preview is cropped"
        assert len(green) > 300, "the preview is small"

        phone.tap("Back", "Back", "History", "Ben wins…", "Share", "Copy text")
        phone.sees("Copied.")
        assert "1. Ben" in page.evaluate("navigator.clipboard.readText()")
        page.evaluate("hide(true); hide(false)")
        phone.tap("Back", "Share")  # by now the host has answered the return too
        assert not page.evaluate(held), "a finished game keeps the screen on"
        # What is shared within the tap needs no word from the host.
        places = [phone.place_of(name) for name in ("Share text", "Share picture")]
        wifi.works = False
        for count, place in enumerate(places, 1):
            phone.touch(place)
            page.wait_for_function(f"shared.length === {count}")
        words, picture_size = page.evaluate("shared")
        assert "1. Ben" in words and picture_size > 10_000
        with page.expect_navigation():  # the cover lifts without AbortSignal.timeout too
            phone.sees("Out of touch")
            wifi.works = True
