"""The live camera, with a client that answers as phones do."""

import threading
from types import SimpleNamespace

import flet as ft
import pytest

from companion import reader
from companion.games import Refused
from companion.games.messages import Message
from tests.ui.table import PILE


def lenses(*names, kinds=()):
    return [
        {"name": name, "lens_direction": "back", "sensor_orientation": 0, "lens_type": kind}
        for name, kind in zip(names, kinds or ["unknown"] * len(names), strict=True)
    ]


@pytest.fixture
def at_the_camera(join):
    def open_camera(platform="web", **answers):
        phone = join(platform=platform, **{"get_available_cameras": lenses("0")} | answers)
        phone.score("Gargon", "Ann", "Ben", "Cleo")
        phone.tap("Photo")
        return phone

    return open_camera


def started(phone):
    phone.until_enabled("Take photo")
    return [args["description"].name for name, args in phone.calls if name == "initialize"]


@pytest.mark.parametrize(
    "found",
    [
        lenses("2", "10", "0"),
        lenses("video:0", "video:2", "video:5", kinds=["ultraWide", "telephoto", "wide"]),
    ],
)
def test_the_main_lens_is_chosen_though_it_comes_last(at_the_camera, found):
    assert started(at_the_camera("ios", get_available_cameras=found)) == [found[-1]["name"]]


def test_the_flash_is_turned_off_and_a_tablet_without_one_works(at_the_camera):
    tablet = at_the_camera("ios", set_flash_mode=RuntimeError("Device does not have flash"))
    assert started(tablet)
    assert dict(tablet.calls)["set_flash_mode"]["mode"].value == "off"


def test_the_camera_starts_again_after_another_app_but_not_after_a_dialog(at_the_camera):
    phone = at_the_camera("android")
    for states, starts in ((["inactive", "resume"], 1), (["hide", "show", "resume"], 2)):
        for state in states:
            phone.send(phone.page, "app_lifecycle_state_change", {"state": state})
        phone.settle(turns=50)
        assert len(started(phone)) == starts


def test_a_refused_camera_can_be_tried_again(at_the_camera):
    phone = at_the_camera("android", initialize=RuntimeError("CameraAccessDenied"))
    phone.until("The camera is not allowed")
    phone._client.answers["initialize"] = None
    phone.tap("Try again")
    assert len(started(phone)) == 2


def test_a_socket_that_drops_during_a_photo_leaves_the_camera_usable(at_the_camera):
    phone = at_the_camera(take_picture=PILE.read_bytes())
    started(phone)
    phone.answer_after(3600)
    click = phone.page.session.dispatch_event(phone.button("Take photo")._i, "click", None)
    phone.table.clock.now += 1
    taking = phone.loop.create_task(click)
    phone.until("Reading the cards…")
    phone.drop_socket()
    phone.answer_after(0)
    phone.reconnect()
    phone.until("The camera gave no picture")
    assert taking.done() and "Reading the cards…" not in phone.words()
    assert len(started(phone)) == 2
    phone.tap("Take photo")
    assert "Confirm 8 cards" in phone.buttons


def test_a_socket_that_drops_while_the_camera_starts_is_not_taken_for_no_camera(at_the_camera):
    phone = at_the_camera()
    phone.tap("Enter by hand")
    phone.answer_after(3600)
    phone.tap("Photo")
    phone.drop_socket()
    phone.answer_after(0)
    phone.reconnect()
    assert started(phone)


def test_macos_asks_on_the_main_thread_and_the_answer_is_waited_for(at_the_camera, monkeypatch):
    prompts, main = [], threading.current_thread()

    def webcam(_source):
        if threading.current_thread() is main or prompts:
            prompts.append("shown")
        if len(prompts) < 3:  # the user is still reading it
            raise Refused(Message("No camera was found. Pick a photo instead."))
        return SimpleNamespace(preview=bytes, close=list)

    monkeypatch.setattr("companion.platforms.native.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("companion.ui.camera.webcam.PERMISSION_PAUSE_SECONDS", 0)
    monkeypatch.setattr(reader, "Webcam", webcam)
    at_the_camera("macos").until_enabled("Take photo")
    assert len(prompts) == 3


def test_a_photo_picked_while_the_camera_starts_leaves_the_camera_usable(at_the_camera):
    phone = at_the_camera("android")
    phone.tap("Enter by hand")
    late, answer = [], phone._client._answer
    phone._client._answer = late.append
    phone.tap("Photo")
    phone.pick(PILE)
    phone._client._answer = answer
    assert "get_available_cameras" in [call.name for call in late]
    for call in late:
        answer(call)
    phone.settle(turns=50)
    phone.tap("Add a photo")
    assert "No camera was found" not in phone.words()
    assert started(phone)


def test_the_webcam_is_switched_off_on_leaving(at_the_camera, monkeypatch):
    closed = []
    webcam = SimpleNamespace(preview=lambda: b"picture", close=lambda: closed.append(True))
    monkeypatch.setattr(reader, "Webcam", lambda _source: webcam)
    window = at_the_camera("linux")
    window.until_enabled("Take photo")
    window.until_true(lambda: b"picture" in [image.src for image in window.find(ft.Image)])
    assert not closed
    window.tap("Enter by hand")
    window.until_true(lambda: closed)


def test_a_cancelled_picker_changes_nothing_and_a_double_tap_takes_one_photo(at_the_camera):
    phone = at_the_camera("android", take_picture=PILE.read_bytes())
    started(phone)
    before = phone.words()
    phone.send(phone.session.platform._picker, "result", {"files": []})
    assert phone.words() == before
    phone.table.clock.now += 1
    for _ in range(2):
        click = phone.page.session.dispatch_event(phone.button("Take photo")._i, "click", None)
        phone.loop.create_task(click)
    phone.until("Confirm 8 cards")
    assert [name for name, _ in phone.calls].count("take_picture") == 1
