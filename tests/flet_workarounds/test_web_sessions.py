"""Flet's own web app, called as a server would call it."""

import asyncio

import flet as ft
import flet_web.fastapi
import httpx
import msgpack
import pytest
from flet.messaging.protocol import MessageAction

from companion.flet_workarounds.web_sessions import MOST_WAITING
from tests.host.tabs import pages, until


async def turns():
    """Nothing here waits for a thread or a timer, so this is all that can happen."""
    for _ in range(100):
        await asyncio.sleep(0)


class Socket:
    def __init__(self, app, cookie=b""):
        self.arriving, self.sent, self.works = asyncio.Queue(), [], True
        self.arriving.put_nowait({"type": "websocket.connect"})
        scope = {"type": "websocket", "path": "/ws", "query_string": b""}
        scope["headers"] = [(b"host", b"127.0.0.1"), (b"cookie", cookie)]
        self.serving = asyncio.create_task(app(scope, self.arriving.get, self._take))

    async def _take(self, message):
        if not self.works:
            raise OSError
        if frame := message.get("bytes"):
            self.sent.append(msgpack.unpackb(frame[1:], strict_map_key=False)[1])

    async def send(self, action, **body):
        frame = b"\0" + msgpack.packb([action.value, body])
        self.arriving.put_nowait({"type": "websocket.receive", "bytes": frame})
        await turns()

    async def open(self, session_id=""):
        await self.send(MessageAction.REGISTER_CLIENT, session_id=session_id, page_name="", page={})
        await until(lambda: self.sent)
        return next(page for page in pages() if page.session.id == self.sent[0]["session_id"])

    async def drop(self):
        self.arriving.put_nowait({"type": "websocket.disconnect", "code": 1006})
        await turns()


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setattr(flet_web.fastapi.app_manager, "_FletAppManager__sessions", {})
    return flet_web.fastapi.app(lambda page: None)


def test_flet_keeps_a_page_for_ever_if_a_message_to_it_cannot_be_sent(app):
    async def fail():
        socket = Socket(app)
        page = await socket.open()
        socket.works = False
        page.add(ft.Text("lost"))
        await socket.drop()
        await asyncio.gather(socket.serving, return_exceptions=True)
        assert page.session.connection and not page.session.expires_at

    asyncio.run(fail())


def test_flet_keeps_a_task_for_ever_if_the_socket_drops_before_it_asks_for_a_page(app):
    async def drop():
        socket = Socket(app)
        await socket.drop()
        assert socket.arriving.empty() and not socket.serving.done()

    asyncio.run(drop())


def test_flet_keeps_any_number_of_waiting_pages(app):
    async def drop():
        for _ in range(4 * MOST_WAITING):
            socket = Socket(app)
            await socket.open()
            await socket.drop()
            await socket.serving
        assert len(pages()) == 4 * MOST_WAITING

    asyncio.run(drop())


def test_flet_resumes_a_page_for_another_device_with_the_same_browser(app):
    async def resume():
        first = Socket(app, b"device=guest")
        page = await first.open()
        await first.drop()
        await first.serving
        assert await Socket(app, b"device=host").open(page.session.id) is page

    asyncio.run(resume())


def test_flet_gives_a_reload_a_new_page_while_the_old_socket_is_not_closed(app):
    async def reload():
        page = await Socket(app).open()
        assert await Socket(app).open(page.session.id) is not page

    asyncio.run(reload())


def test_flet_gives_no_receipt_for_a_tap(app):
    async def tap():
        socket, tapped = Socket(app), []
        page = await socket.open()
        page.add(button := ft.TextButton("Add", on_click=lambda: tapped.append(True)))
        await turns()
        socket.sent.clear()
        await socket.send(MessageAction.CONTROL_EVENT, target=button._i, name="click", data=None)
        assert tapped and socket.sent == []

    asyncio.run(tap())


def test_flets_app_allows_every_origin_and_has_fastapis_pages(app):
    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as web:
            return await web.get("http://127.0.0.1/openapi.json")

    reply = asyncio.run(ask())
    assert reply.headers["access-control-allow-origin"] == "*" and "openapi" in reply.json()
