"""When components are redrawn, and when their work ends."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import copy_context
from typing import Any

import flet as ft


def in_own_context(callback: Callable[[], object]) -> Callable[[], None]:
    """Schedules `callback` as the page that is current now.

    Flet redraws the page whose context is current, which may be another phone's by then.
    """
    context, loop = copy_context(), asyncio.get_running_loop()

    def schedule() -> None:
        loop.call_soon(callback, context=context)

    return schedule


def use_task(work: Callable[[], Coroutine[Any, Any, None]], dependencies: list[Any]) -> None:
    """Runs `work`, an `async def`, until the dependencies change or the component leaves.

    Flet stops an effect on leaving only if it was given a cleanup: it forgets one that the effect
    returns as soon as the component is drawn again.
    """
    ft.use_effect(work, dependencies, lambda: None)
