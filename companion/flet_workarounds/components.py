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
    """Runs `work` until the dependencies change or the component leaves the screen.

    Flet forgets a cleanup that an effect returns as soon as the component is drawn again.
    """
    running: list[asyncio.Task[None]] = ft.use_memo(list, [])

    def stop() -> None:
        while running:
            running.pop().cancel()

    def start() -> None:
        stop()
        running.append(asyncio.create_task(work()))

    ft.use_effect(start, dependencies, stop)
