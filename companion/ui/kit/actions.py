"""What a control does, as a value that can be compared, so unchanged controls are not redrawn."""

from collections.abc import Awaitable, Callable
from typing import Any, ParamSpec, Protocol, cast

import flet as ft

P = ParamSpec("P")


class Do:
    def __init__(self, function: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._call: tuple[Callable[..., object], Any, Any] = (function, args, kwargs)

    def __call__(self) -> object:
        function, args, kwargs = self._call
        return function(*args, **kwargs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Do) and self._call == other._call


class Performer(Protocol):
    async def perform(self, action: Do) -> None: ...


def performer() -> Performer:
    return cast(Performer, ft.context.page.data)


def handler(action: Do | None) -> Callable[[], Awaitable[None]] | None:
    if action is None:
        return None

    async def handle() -> None:
        await performer().perform(action)

    return handle


def widget(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """A control that is drawn again only when its arguments change. They must be plain values."""
    return cast(Callable[P, ft.Control], ft.memo(ft.component(draw)))
