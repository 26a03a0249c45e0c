"""A page whose socket drops, and calls to its client that get no answer or a late one."""

import asyncio
from collections.abc import Callable
from typing import Any

import flet as ft


class Disconnected(RuntimeError):
    """The page's socket dropped before it answered a call."""


def adapt(page: ft.Page, on_gone: Callable[[], None], on_back: Callable[[], None]) -> None:
    """Call once for each page. `on_gone` and `on_back` then take turns, `on_gone` first."""
    _forgive_late_answers(page)
    end_calls = _end_calls_with_the_socket(page)
    present = True

    def gone() -> None:
        nonlocal present
        if present:
            present = False
            end_calls()
            on_gone()

    def back() -> None:
        nonlocal present
        if not present and page.session.connection:
            present = True
            on_back()

    def gone_already() -> None:
        if not page.session.connection:
            gone()

    page.on_disconnect = page.on_close = gone
    page.on_connect = back
    # The socket may have dropped before there was a handler to tell.
    asyncio.get_running_loop().call_soon(gone_already)


def _forgive_late_answers(page: ft.Page) -> None:
    """Flet drops the socket if a control answers a call after it has left the screen.

    A camera does that when the player moves on while it starts.
    """
    session, deliver = page.session, page.session.handle_invoke_method_results

    def deliver_if_wanted(control_id: int, call_id: str, result: Any, error: str | None) -> None:
        if control_id in session.index:
            deliver(control_id, call_id, result, error)
        else:
            deliver(page._i, call_id, None, "The control has left the screen.")

    session.handle_invoke_method_results = deliver_if_wanted  # type: ignore[method-assign]


def _end_calls_with_the_socket(page: ft.Page) -> Callable[[], None]:
    """Flet waits for ever for an answer from a page that has gone. Call the result on a drop."""
    session: Any = page.session
    invoke = session.invoke_method

    async def invoke_while_connected(control: int, method: str, *args: Any, **kwargs: Any) -> Any:
        if connection := session.connection:
            try:
                return await invoke(control, method, *args, **kwargs)
            except RuntimeError:
                if session.connection is connection:
                    raise
        if method not in ("push_route", "confirm_pop"):  # nothing waits for these
            raise Disconnected
        return None

    def end_calls() -> None:
        session._Session__cancel_method_calls()
        session._Session__method_calls.clear()

    session.invoke_method = invoke_while_connected
    return end_calls
