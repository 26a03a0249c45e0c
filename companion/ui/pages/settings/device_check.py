"""Tries what the app needs of a device, and gives a report that holds no names, paths or keys."""

import asyncio
import json
import secrets
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.resources import files
from time import monotonic
from typing import ClassVar

import flet as ft

from companion import __version__, reader
from companion.games.gargon import Card
from companion.games.messages import Joined, Message, Verbatim
from companion.games.rules import Refused
from companion.launch import settings
from companion.storage.view_state import Scope
from companion.ui.camera.capture import preview
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import banner, column, heading, note, row, say, text
from companion.ui.kit.buttons import button
from companion.ui.kit.copying import copy_button
from companion.ui.kit.frame import Frame
from companion.ui.pages.settings import installation, saving
from companion.ui.shell.platform import Clip
from companion.ui.shell.session import Session

PATIENCE_SECONDS = 90  # for a permission prompt, or for a browser to fetch the reader
# In sample.jpg, which vision.training drew.
SAMPLE = ("red 7", "red 0", "blue 12", "green 3", "yellow 15", "violet 9", "white 4", "blue 2")
_WORKS = Message("It works.")
_SHARING, _SAVING, _SOUND = Message("Sharing"), Message("Saving"), Message("Sound")
_FILE = "device-check"
_ANSWERS = [(True, Message("It worked")), (False, Message("Nothing happened"))]


@dataclass
class _Probe:
    stored_as: ClassVar[str] = "check"
    scope: ClassVar[Scope] = Scope.DEVICE
    token: str = ""


class DeviceCheck:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.camera = session.platform.camera(session.redraw, session.shared.webcam)
        self.found: dict[Message, tuple[bool, Message]] = {}
        self.running: Message | None = None
        self.filming = False
        self._trying: asyncio.Task[None] | None = None

    async def run(self) -> None:
        self.stop()
        self._trying = asyncio.create_task(self._try_each())
        await asyncio.wait([self._trying])

    def stop(self) -> None:
        if self._trying:
            self._trying.cancel()

    async def _try_each(self) -> None:
        trials: dict[Message, Callable[[], Awaitable[Message]]] = {
            Message("Storage"): self._storage,
            Message("Card reader"): self._reader,
            Message("Live camera"): self._camera,
            Message("Screen stays on"): self._keep_awake,
        }
        self.found.clear()
        for name, trial in trials.items():
            self.running = name
            self._session.redraw()
            try:
                self.found[name] = True, await asyncio.wait_for(trial(), PATIENCE_SECONDS)
            except Refused as refusal:
                self.found[name] = False, refusal.message
            except Exception as error:  # only its kind, since its words may hold the user's folder
                kind = type(error.__cause__ or error).__name__
                self.found[name] = False, Message("That did not work: {error}", error=kind)
        self.running = None

    def note(self, part: Message, worked: bool) -> None:
        """No platform tells reliably what was shared, saved or heard, so the user does."""
        self.found[part] = worked, _WORKS if worked else Message("Nothing happened")

    def lines(self) -> list[tuple[bool, Message]]:
        return [
            (good, Message("{part}: {finding}", part=name, finding=finding))
            for name, (good, finding) in self.found.items()
        ]

    def report(self) -> Message:
        system = f"Python {sys.version.split()[0]} ({sys.platform}), Flet {ft.__version__}"
        platform = self._session.platform
        about = [f"{settings().title} {__version__}, {system}", platform.describe()]
        if state := platform.installation:
            about.append(
                f"offline={state.offline}, storage={state.storage}, "
                f"home_screen={state.home_screen}, update_waiting={state.update_waiting}"
            )
        return Joined("\n", [*map(Verbatim, about), *(line for _, line in self.lines())])

    async def _storage(self) -> Message:
        session, probe = self._session, _Probe(secrets.token_hex(4))
        if (state := session.platform.installation) and state.storage == "none":
            raise Refused(installation.STORAGE["none"])
        session.state.write(probe)
        if session.state.read(_Probe) != probe:
            raise Refused(Message("What was saved did not come back."))
        return _WORKS

    async def _reader(self) -> Message:
        run = self._session.platform.run_blocking
        await run(reader.load)
        sample, began = files("companion.ui.camera").joinpath("sample.jpg"), monotonic()
        scan = await run(reader.scan, await run(reader.open_photo, sample.read_bytes()), ())
        read, wanted = Counter(seen.card for seen in scan.cards), Counter(map(Card.parse, SAMPLE))
        finding = Message(
            "{right} of {all} cards read right, in {milliseconds} ms.",
            right=(read & wanted).total(),
            all=max(read.total(), len(SAMPLE)),
            milliseconds=round((monotonic() - began) * 1000),
        )
        if read != wanted:
            raise Refused(finding)
        return finding

    async def _camera(self) -> Message:
        session = self._session
        self.camera = camera = session.platform.camera(session.redraw, session.shared.webcam)
        self.filming = True
        session.redraw()
        try:
            while not (camera.ready or camera.trouble):
                await asyncio.sleep(0.1)
            if camera.trouble:
                raise Refused(camera.trouble)
            photo = await camera.take()
        finally:
            self.filming = False
        return Message(
            "It took a photo of {width} × {height} pixels.", width=photo.width, height=photo.height
        )

    async def _keep_awake(self) -> Message:
        try:
            allowed = await self._session.platform.keep_awake(True)
        finally:
            self._session.keep_awake(False, again=True)
        if not allowed:
            raise Refused(
                Message(
                    "The device refused. Battery saving can cause that, and a browser needs HTTPS."
                )
            )
        return _WORKS


def page(session: Session) -> Frame:
    return Frame(Message("Device check"), [_body(session)], scene="device check")


@ft.component
def _body(session: Session) -> ft.Control:
    check: DeviceCheck = ft.use_memo(lambda: DeviceCheck(session), [session])
    ft.on_unmounted(check.stop)
    about = Message(
        "Tries what the app needs of this device. The report holds no names, photos or keys."
    )
    lines = [
        banner(line, *((theme.PLAIN, ft.Icons.CHECK) if good else (theme.TROUBLE, ft.Icons.ERROR)))
        for good, line in check.lines()
    ]
    if check.running:
        doing = banner(Message("Checking: {part}", part=check.running), icon=ft.Icons.HOURGLASS_TOP)
        view = preview(session, check.camera, 200) if check.filming else None
        return column(note(about), *lines, doing, view)
    if not lines:
        start = button(Message("Start the check"), Do(check.run), theme.PRIMARY)
        return column(text(about), row(start))
    report = say(check.report())
    share = session.platform.share_text_action(f"{_FILE}.txt", report)
    # Not as .txt, which a share sheet would get as words and not as a file.
    save = Do(
        saving.save, session, f"{_FILE}.json", json.dumps(report).encode(), "application/json"
    )
    return column(
        note(about),
        *lines,
        _asked(
            check,
            _SOUND,
            button(
                Message("Play a chime"),
                Do(session.platform.play, (Clip("win"),)),
                icon=ft.Icons.VOLUME_UP,
            ),
            Message("Did you hear it?"),
        ),
        _asked(
            check,
            _SAVING,
            button(Message("Save a test file"), save, icon=ft.Icons.SAVE_ALT),
            Message("Is the file on this device now?"),
        ),
        _asked(
            check,
            _SHARING,
            button(Message("Share the report"), share, icon=ft.Icons.SHARE),
            Message("Did that offer to share or save the report?"),
        ),
        heading(Message("For a bug report")),
        row(
            copy_button(Message("Copy report"), report, Do(session.tell, Message("Copied."))),
            button(Message("Check again"), Do(check.run), icon=ft.Icons.REFRESH),
        ),
    )


def _asked(check: DeviceCheck, part: Message, trial: ft.Control, question: Message) -> ft.Control:
    answer = check.found[part][0] if part in check.found else None
    answers = [
        button(
            words,
            Do(check.note, part, worked),
            theme.SOFT if worked == answer else theme.PLAIN,
            label=Message("{part}: {finding}", part=part, finding=words),
            size=14,
            selected=worked == answer,
        )
        for worked, words in _ANSWERS
    ]
    return column(heading(part), row(trial), note(question), row(*answers))
