"""Flet's web server, taken apart."""

import asyncio
import atexit
import contextlib
from collections.abc import Callable
from contextvars import Context
from pathlib import Path
from typing import TYPE_CHECKING, Any

import flet as ft

if TYPE_CHECKING:  # phone builds have no server
    from starlette.types import ASGIApp
    from starlette.websockets import WebSocket

# A page whose socket dropped waits for its reload, with its half-typed input.
WAITING_SECONDS = 600
MOST_WAITING = 8


def client_files(assets: Path, title: str, renderer: ft.WebRenderer) -> "ASGIApp":
    """Flet's web client, without the rest of `flet.fastapi.app`.

    That adds FastAPI's own pages and allows every origin. When it stops, it also deletes the
    files of every other server in the process.
    """
    from flet_web.fastapi import FletStaticFiles, app_manager

    atexit.register(app_manager.delete_temp_dirs)
    files: ASGIApp = FletStaticFiles(
        assets_dir=str(assets), app_name=title, web_renderer=renderer, no_cdn=True
    )
    return files


class WebSessions:
    """Runs a page for each socket, and lets go of it however the socket ends.

    Flet keeps a page for ever if a message to it cannot be sent, and a task for ever if the socket
    drops before it asks for a page. It also keeps any number of pages that wait for a reload, and
    gives a reload a new page while the old socket is dead but not closed.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, asyncio.TimerHandle] = {}  # by Flet's name for it, oldest first
        self._tabs: dict[tuple[str, str], asyncio.Task[None]] = {}  # by device and tab

    async def serve(
        self, websocket: "WebSocket", main: Callable[[ft.Page], None], device: str
    ) -> None:
        """A reload resumes its page only if `device` is the same. connection.js names its tab."""
        tab = (device, websocket.query_params.get("tab") or str(id(websocket)))
        while earlier := self._tabs.get(tab):
            earlier.cancel()
            await asyncio.wait([earlier])
        serving = self._tabs[tab] = asyncio.create_task(self._serve(websocket, main, device))
        serving.add_done_callback(lambda _: self._tabs.pop(tab))
        with contextlib.suppress(asyncio.CancelledError):
            await serving

    async def _serve(
        self, websocket: "WebSocket", main: Callable[[ft.Page], None], device: str
    ) -> None:
        from flet_web.fastapi import FletApp, app_manager

        def name_of(session_id: str) -> str:
            # Flet's own name has the address and the browser, which a host and a guest can share.
            return f"{id(self)} {device} {session_id}"

        loop = asyncio.get_running_loop()
        connection: Any = FletApp(loop, app_manager.executor, main, None)
        connection._FletApp__get_unique_session_id = name_of
        # From here on, `FletApp.handle` with an end that always runs.
        connection._FletApp__websocket = websocket
        connection._FletApp__send_queue = asyncio.Queue()
        connection._FletApp__client_ip = websocket.client.host if websocket.client else ""
        connection._FletApp__client_user_agent = websocket.headers.get("user-agent", "")
        connection._FletApp__oauth_state_id = None
        connection.pubsubhub = app_manager.get_pubsubhub(WebSessions, loop)
        connection.page_url, connection.page_name = str(websocket.url).rsplit("/", 1)[0], ""
        await websocket.accept()
        sending = asyncio.create_task(self._send(connection._FletApp__send_queue, websocket))
        try:
            await connection._FletApp__receive_loop()
        finally:
            sending.cancel()
            await asyncio.sleep(0)  # a page that was only just asked for starts in a task
            if session := connection._FletApp__session:
                await session.disconnect(WAITING_SECONDS)
                await self._keep(name_of(session.id))

    async def close(self) -> None:
        for name in list(self._waiting):
            await self._forget(name)

    @staticmethod
    async def _send(queue: "asyncio.Queue[bytes | None]", websocket: "WebSocket") -> None:
        from starlette.websockets import WebSocketDisconnect

        # The receiving side reports the drop.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while message := await queue.get():
                await websocket.send_bytes(message)

    async def _keep(self, name: str) -> None:
        if earlier := self._waiting.pop(name, None):
            earlier.cancel()
        self._waiting[name] = asyncio.get_running_loop().call_later(
            WAITING_SECONDS, lambda: asyncio.ensure_future(self._forget(name)), context=Context()
        )
        if len(self._waiting) > MOST_WAITING:
            await self._forget(next(iter(self._waiting)))

    async def _forget(self, name: str) -> None:
        from flet_web.fastapi import app_manager

        if timer := self._waiting.pop(name, None):
            timer.cancel()
        session = await app_manager.get_session(name)
        if session and not session.connection:  # else its reload has come
            await app_manager.delete_session(name)
