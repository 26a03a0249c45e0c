"""A camera that takes its own photos, on screens that show nothing else."""

import asyncio
from base64 import b64encode

import flet as ft
import pytest

from companion import reader
from companion.games import Refused
from companion.games.messages import Message, Verbatim
from companion.ui import app
from companion.ui.camera import cameras, watching
from companion.ui.camera.capture import Capture, TryAgain
from companion.ui.camera.shutter import RETRY_PAUSES
from companion.ui.kit.frame import Frame
from companion.ui.shell.router import Route
from tests.platforms.test_cameras import lenses
from tests.ui.table import PILE

CLOSER = Message("Hold the phone closer")
NOT_USED = "The file was not used"


class Screens:
    """One `Capture` at /large, /small and /nested, and none at /none."""

    def __init__(self):
        self.capture = self.session = None
        self.watched, self.used = [], []
        self.answer = lambda: None
        self.gate = asyncio.Event()
        self.gate.set()

    def enter(self, session, _name):
        self.session = session
        self.capture = self.capture or Capture(session, self.use, self.watch)

    def draw(self, _session, name):
        title = Verbatim(name)
        if name == "large":
            return Frame(title, *self.capture.controls())
        if name == "nested":
            return Frame(title, [ft.Container(self.capture.small())])
        return Frame(title, [], top=[self.capture.small() if name == "small" else None])

    def go(self, phone, name):
        async def go():
            ft.controls.context._context_page.set(phone.page)
            self.session.go(f"/{name}")
            self.session.redraw()

        phone._run(go())

    async def use(self, photo):
        self.used.append(photo)

    async def watch(self, photo):
        self.watched.append(photo)
        await self.gate.wait()
        return self.answer()


@pytest.fixture
def screens(monkeypatch, table):
    screens = Screens()
    route = Route("/*", screens.draw, None, lambda *_: True, screens.enter)
    monkeypatch.setattr(app, "ROUTES", [route])
    table.typed += ["large", "small", "nested", "none"]
    monkeypatch.setattr("tests.ui.table.Phone.check_screen", lambda _: None)
    return screens


@pytest.fixture
def phone(live_camera, screens, join):
    return join(route="/large")


def raising(error):
    def answer():
        raise error

    return answer


def plain(level):
    return reader.Thumbnail(16, bytes([level]) * 16 * 12 * 3)


def test_each_steady_table_is_read_once_and_its_advice_stays(phone, screens, live_camera):
    assert "Watching the table" in phone.words()
    screens.answer = lambda: CLOSER
    live_camera.sees(phone, "first", looks=40)
    assert "Hold the phone closer" in phone.words()
    live_camera.sees(phone, "a hand", looks=1)
    assert "Hold still" in phone.words()
    live_camera.sees(phone, "first")
    assert "Hold the phone closer" in phone.words()
    screens.answer = lambda: None
    live_camera.sees(phone, "second")
    assert screens.watched == ["first", "second"] and not screens.used
    assert "Watching the table" in phone.words()


def test_the_dark_is_not_read(phone, live_camera):
    live_camera.shows(phone, *[plain(12)] * 10)
    assert "More light" in phone.words() and not live_camera.taken


def test_nothing_is_sent_while_nothing_changes(phone, live_camera, monkeypatch):
    live_camera.sees(phone, "first")
    sent = []
    monkeypatch.setattr(phone._client, "send_message", sent.append)
    live_camera.sees(phone, "first", looks=20)
    assert not sent


@pytest.mark.parametrize(
    ("error", "reads"), [(TryAgain(CLOSER), 1 + len(RETRY_PAUSES)), (Refused(CLOSER), 1)]
)
def test_a_refusal_is_advice_and_watching_goes_on(phone, screens, live_camera, error, reads):
    screens.answer = raising(error)
    live_camera.sees(phone, "first", looks=80)
    assert screens.watched == ["first"] * reads
    assert "Hold the phone closer" in phone.words() and not phone.session.notice
    live_camera.sees(phone, "second")
    assert screens.watched[-1] == "second"


def test_the_last_table_is_remembered_from_screen_to_screen(phone, screens, live_camera):
    screens.answer = lambda: screens.session.go("/small")
    live_camera.sees(phone, "first")
    assert "Take photo" not in phone.buttons
    for name in ("nested", "none", "large", "small"):
        screens.go(phone, name)
        assert live_camera.is_watched(phone) == (name != "none")
        live_camera.sees(phone, "first")
    assert screens.watched == ["first"]
    screens.capture.look_again()
    live_camera.sees(phone, "first")
    assert screens.watched == ["first", "first"]


def test_no_task_outlives_the_view_the_foreground_or_the_socket(phone, screens, live_camera):
    def watchers():
        tasks = asyncio.all_tasks(phone.loop)
        return sum(task.get_coro().__qualname__ == "Watcher.run" for task in tasks)

    def lifecycle(state):
        phone.send(phone.page, "app_lifecycle_state_change", {"state": state})

    for stop, start in (
        (lambda: lifecycle("hide"), lambda: lifecycle("show")),
        (phone.drop_socket, phone.reconnect),
        (lambda: (lifecycle("hide"), phone.drop_socket()), phone.reconnect),  # a reload
        (lambda: screens.go(phone, "none"), lambda: screens.go(phone, "small")),
    ):
        stop()
        live_camera.sees(phone, "unseen")
        assert watchers() == 0
        start()
        assert live_camera.is_watched(phone) and watchers() == 1
    assert not screens.watched


def start_a_read(phone, screens, live_camera):
    screens.gate.clear()
    live_camera.shows(phone, *[plain(120)] * 3, wait=False)
    assert "Reading the cards…" in phone.words()


def test_a_photo_taken_during_an_automatic_read_is_used_after_it(phone, screens, live_camera):
    start_a_read(phone, screens, live_camera)
    phone.start_tap("Take photo")
    assert len(live_camera.taken) == 2 and not screens.used
    screens.gate.set()
    phone.until_true(lambda: screens.used)


def test_a_picked_photo_counts_if_the_camera_changed_the_screen_but_not_if_the_player_did(
    phone, screens, live_camera
):
    screens.answer = lambda: screens.session.go("/small")
    live_camera.sees(phone, "first")
    phone.pick(PILE)
    assert len(screens.used) == 1
    screens.go(phone, "nested")
    phone.pick(PILE)
    assert len(screens.used) == 1 and NOT_USED in phone.words()
    screens.go(phone, "large")
    phone.pick(PILE)
    assert len(screens.used) == 2


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 0.001)
    monkeypatch.setattr(cameras, "FOCUS_SECONDS", 0)


@pytest.mark.parametrize("answer", [None, "thumbnail ", "thumbnail 7 AAAA", "thumbnail 0 AAAA"])
def test_a_browser_with_no_picture_says_so_and_recovers(screens, join, at_once, answer):
    camera = {"get_available_cameras": lenses("0"), "take_picture": PILE.read_bytes()}
    phone = join(route="/small", platform="web", set=answer and RuntimeError(answer), **camera)
    phone.until("The camera gave no picture")
    pixels = b64encode(plain(120).pixels).decode()
    phone._client.answers["set"] = RuntimeError(f"thumbnail 16 {pixels}")
    phone.until_true(lambda: screens.watched)
    phone.until("Watching the table")
    assert [name for name, _ in phone.calls].count("take_picture") == 1


def test_the_strip_offers_a_refused_camera_again(screens, join):
    refused = {"get_available_cameras": lenses("0"), "initialize": RuntimeError("AccessDenied")}
    phone = join(route="/small", platform="web", **refused)
    phone.until("The camera is not allowed")
    phone._client.answers["initialize"] = None
    phone.tap("Try again")
    phone.until("Watching the table")


def test_a_phone_build_watches_a_small_stream_and_takes_a_large_photo(screens, join, at_once):
    import flet_camera

    phone = join(route="/small", get_available_cameras=lenses("0"), take_picture=PILE.read_bytes())
    frame = {"width": 4, "height": 3, "format": "nv21", "encoded_format": "jpeg"}

    def stream():
        for camera in phone.find(flet_camera.Camera):
            phone.send(camera, "stream_image", frame | {"bytes": PILE.read_bytes()})
        return screens.watched

    phone.until_true(stream)
    sizes = [args["resolution_preset"].value for name, args in phone.calls if name == "initialize"]
    assert sizes == ["low", "ultraHigh", "low"]


def test_a_desktop_watches_its_webcam(screens, join, at_once, monkeypatch, tmp_path):
    (feed := tmp_path / "feed.mjpeg").write_bytes(PILE.read_bytes() * 40)
    webcam = reader.Webcam
    monkeypatch.setattr(reader, "Webcam", lambda _source: webcam(str(feed)))
    window = join(route="/small", platform="linux")
    window.until_true(lambda: screens.watched)
    assert screens.watched[0].width == reader.open_photo(PILE).width
