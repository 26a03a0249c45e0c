"""The app in a real Flet session with no client, as any platform: quick, but nothing is painted."""

import asyncio
import contextvars
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import flet as ft
import msgpack
from flet.controls.context import _context_page
from flet.controls.services.semantics_service import AccessibilityFeatures
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

PATIENCE_SECONDS = 10
_SHARED = {"status": "success", "raw": ""}
MOTION = dict.fromkeys(AccessibilityFeatures.__annotations__, False)
REDUCED_MOTION = MOTION | {"disable_animations": True}
_USUAL_ANSWERS = {
    "get_accessibility_features": REDUCED_MOTION,
    "share_files": _SHARED,
    "share_text": _SHARED,
    "capture": b"picture",
    "get_available_cameras": [],
}


class _Client(Connection):
    def __init__(self, loop):
        super().__init__()
        self.loop, self.executor = loop, ThreadPoolExecutor(1)
        self.pubsubhub = PubSubHub(loop, self.executor)
        self.page_url, self.session = "http://127.0.0.1", Session(self)
        self.calls, self.crashes, self.answers, self.delay = [], [], {}, 0

    def send_message(self, message):
        msgpack.packb(message.body, default=configure_encode_object_for_msgpack(ft.BaseControl))
        body = message.body
        if message.action is MessageAction.SESSION_CRASHED:
            self.crashes.append(body.message)
        elif message.action is MessageAction.INVOKE_METHOD:
            self.calls.append((body.name, body.args))
            self.loop.call_later(self.delay, self._answer, body)

    def _answer(self, call):
        answer = self.answers.get(call.name)
        outcome = (None, str(answer)) if isinstance(answer, Exception) else (answer, None)
        self.session.handle_invoke_method_results(call.control_id, call.call_id, *outcome)


def rendered(control):
    """What a component drew."""
    while isinstance(control, ft.Component):
        control = control._b
    return control


@cache
def _holders(kind):
    """The fields in which a kind of control has others."""
    names = ("views",) if issubclass(kind, ft.Page) else ("_b", "controls", "content")
    known = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
    return [name for name in names if name in known]


def children(control):
    found = []
    for name in _holders(type(control)):
        inside = getattr(control, name)
        for child in inside if isinstance(inside, list) else [inside]:
            if isinstance(child, ft.BaseControl) and getattr(child, "visible", True):
                found.append(child)
    return found


def is_button(control):
    return isinstance(control, ft.TextButton) or (
        isinstance(control, ft.Container) and bool(control.on_click)
    )


def _walk(control):
    waiting = [control]
    while waiting:
        yield (control := waiting.pop())
        if not (isinstance(control, ft.Semantics) and control.exclude_semantics):
            waiting += reversed(children(control))


class HeadlessPage(logging.Handler):
    def __init__(self, loop, main, platform="android", size=(390, 844), route="/", **answers):
        super().__init__(logging.ERROR)
        self.loop, self._client = loop, _Client(loop)
        self._client.answers = _USUAL_ANSWERS | answers
        self.calls, self.page = self._client.calls, self._client.session.page
        logging.getLogger().addHandler(self)

        async def connect():
            session = self._client.session
            _context_page.set(self.page)
            about = {"web": platform == "web", "width": size[0], "height": size[1], "route": route}
            session.apply_page_patch(about | {"platform": platform.replace("web", "linux")})
            encode = configure_encode_object_for_msgpack(ft.BaseControl)
            msgpack.packb(session.get_page_patch(), default=encode)
            main(self.page)
            self.page.update()

        self._run(connect())

    def answer_after(self, seconds):
        self._client.delay = seconds

    def drop_socket(self):
        self._run(self._client.session.disconnect(600))

    def reconnect(self):
        self._run(self._client.session.connect(self._client))

    def emit(self, record):
        self._client.crashes.append(self.format(record))

    def leave(self):
        async def close():
            self._client.session.close()

        self._run(close())
        logging.getLogger().removeHandler(self)

    def _run(self, work):
        task = self.loop.create_task(work, context=contextvars.Context())
        self.loop.run_until_complete(asyncio.wait_for(task, PATIENCE_SECONDS))
        self.settle()

    def settle(self, *, turns=5):
        for _ in range(turns):
            self.loop.run_until_complete(asyncio.sleep(0))
        assert not self._client.crashes, self._client.crashes[0]

    def send(self, control, event, data=None):
        self._run(self._client.session.dispatch_event(control._i, event, data))

    def find(self, kind):
        return [control for control in _walk(self.page) if isinstance(control, kind)]

    def every_control(self):
        """Also those inside buttons, which a screen reader knows by another name."""
        controls = [self.page]
        for control in controls:
            controls += children(control)
        return controls

    def every_text(self):
        return [control for control in self.every_control() if isinstance(control, ft.Text)]

    @property
    def buttons(self):
        """What can be tapped now, by name."""
        buttons = filter(is_button, self.find(ft.Control)[::-1])
        return {button.content.label: button for button in buttons if not button.disabled}

    def button_names(self):
        """In the order of the screen, and a name that is there twice, twice."""
        return [one.content.label for one in self.find(ft.Control) if is_button(one)]

    def button(self, name):
        """By its whole name, or by its beginning if `name` ends in "…"."""
        buttons = self.buttons
        begins = [button for label, button in buttons.items() if label.startswith(name.rstrip("…"))]
        button = begins[-1] if name.endswith("…") and begins else buttons.get(name)
        assert button, f"No {name!r} among {list(buttons)}"
        return button

    def tap(self, *names, at=(100, 500)):
        """Nothing is laid out here, so the finger comes down `at` the same place unless told."""
        for name in names:
            button = self.button(name)
            if at and getattr(button, "on_tap_down", None):
                place = dict(zip("xy", at, strict=True))
                self.send(button, "tap_down", {"k": "touch", "g": place, "l": {"x": 9, "y": 9}})
            self.send(button, "click")

    def start_tap(self, name):
        """Does not wait for the work that it begins."""
        tap = self._client.session.dispatch_event(self.button(name)._i, "click", None)
        self._working = self.loop.create_task(tap, context=contextvars.Context())
        self.settle()

    def type(self, words):
        [field] = self.find(ft.TextField)
        self._client.session.apply_patch(field._i, {"value": words})
        self.send(field, "change", words)
        self.send(field, "submit", words)

    def start(self, game, *names):
        self._seat(f"New game of {game}", names)
        self.tap("Start game")

    def score(self, game, *names):
        self._seat(f"Score a finished game of {game}…", names)
        self.tap("Enter by hand" if "Enter by hand" in self.buttons else "Score the game")

    def _seat(self, door, names):
        self.tap(door)
        for name in names:
            self.type(name)

    def pick(self, path):
        [picker] = [s for s in self.page._services._services if isinstance(s, ft.FilePicker)]
        file = {"id": 0, "name": path.name, "size": path.stat().st_size, "path": str(path)}
        self.send(picker, "result", {"files": [file]})

    def words(self):
        labels = [control.label for control in self.find(ft.Semantics) if control.label]
        return "\n".join([*labels, *(control.value for control in self.find(ft.Text))])

    def until(self, phrase):
        self.until_true(lambda: phrase in self.words(), phrase)

    def until_enabled(self, name):
        self.until_true(lambda: name in self.buttons, name)

    def until_true(self, found, wanted="change"):
        for _ in range(1200):
            if found():
                return
            self.loop.run_until_complete(asyncio.sleep(0.05))
            self.settle()
        raise AssertionError(f"No {wanted!r} in:\n{self.words()}")
