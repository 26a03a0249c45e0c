"""What a control does, as a value that can be compared, so unchanged controls are not redrawn."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any, ParamSpec, Protocol, cast

import flet as ft

from companion.ui.kit.viewport import Viewport

P = ParamSpec("P")


class Do:
    def __init__(self, function: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._call: tuple[Callable[..., object], Any, Any] = (function, args, kwargs)

    def __call__(self) -> object:
        function, args, kwargs = self._call
        return function(*args, **kwargs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Do) and self._call == other._call


@dataclass(frozen=True)
class Tap:
    action: Do
    control: ft.BaseControl
    drawn: float  # when the control took its present form, by `monotonic`
    repeats: bool  # it is meant to be tapped several times in a row, as a plus or minus is
    answers: bool = False  # it is one of a pad's keys, which look alike whatever is asked


class Performer(Protocol):
    """The session, as far as the kit needs it."""

    language: str

    @property
    def viewport(self) -> Viewport: ...

    @property
    def touch_only(self) -> bool: ...

    async def tap(self, tap: Tap) -> None: ...

    async def perform(self, action: Do) -> None: ...


def performer() -> Performer:
    return cast(Performer, ft.context.page.data)


def handler(
    action: Do, *, repeats: bool = False, answers: bool = False
) -> Callable[[ft.Event[Any]], Awaitable[None]]:
    drawn = monotonic()

    async def handle(event: ft.Event[Any]) -> None:
        await performer().tap(Tap(action, event.control, drawn, repeats, answers))

    return handle


def widget(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """A control that is drawn again only when its arguments change. They must be plain values."""
    return cast(Callable[P, ft.Control], ft.memo(ft.component(draw)))
