"""Who may come in. Every page, file, socket and upload passes through here."""

import asyncio
import contextlib
import ipaddress
import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from companion.games.messages import Message
from companion.host.keys import Keys
from companion.host.words import HAS_ENDED, refusal_page
from companion.ui.shell.shared_app import Client

DEVICE_COOKIE = "companion-guest"
# Why a socket is closed. connection.js has words for each.
INVITATION_ENDED = 4000
KEY_RENEWED = 4001
_KEY_SECONDS = 30 * 24 * 3600
_DEVICE_SECONDS = 400 * 24 * 3600  # the most that Chrome allows
_NEEDS_KEY = Message("This table needs its key. Scan the QR code on the host's screen.")
_OTHER_SITE = Message("Pages from other sites may not use this table.")
_NOT_LOOPBACK = Message("Open this table as 127.0.0.1 or localhost.")
_HEADERS = {
    # Flet's client would otherwise ask a CDN for a script that this app never uses.
    "content-security-policy": (
        "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval' {socket}; frame-ancestors "
        "'none'"
    ),
    # Flutter's skwasm renderer can use threads only on a page that is isolated like this.
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


@dataclass(frozen=True)
class _Socket:
    key: str
    send: Send


class Gate:
    """With `keys`, a key is needed. Without, the server is on loopback and all are the host."""

    def __init__(self, app: ASGIApp, keys: Keys | None, on_new_guest: Callable[[], None]) -> None:
        self._app, self._keys, self._on_new_guest = app, keys, on_new_guest
        self._sockets: dict[int, _Socket] = {}
        self._ended = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        key = self._best_key(request)
        if refusal := self._refusal(request, key):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                status = 410 if refusal is HAS_ENDED else 403
                await refusal_page(request, refusal, status)(scope, receive, send)
            return
        device = request.cookies.get(DEVICE_COOKIE, "")
        if not re.fullmatch("[0-9a-f]{16}", device):
            device = secrets.token_hex(8)
        is_host = self._keys is None or self._keys.is_host(key)
        client = request.state.client = Client() if is_host else Client(f"guest-{device}")
        if scope["type"] == "http":
            # Each load of the page renews the cookies, so that those in use never expire.
            loading = "key" in request.query_params or "html" in request.headers.get("accept", "")
            cookies = _cookies(request, key, device) if self._keys and loading else []
            await self._app(scope, receive, _with_headers(send, request, cookies))
            return
        if self._keys and not is_host and client.device not in self._keys.holders:
            self._keys.add_holder(client.device)
            self._on_new_guest()
        self._sockets[id(scope)] = _Socket(key, send)
        try:
            await self._app(scope, self._while_valid(receive, key), send)
        finally:
            del self._sockets[id(scope)]

    async def close_sockets_with_old_keys(self) -> None:
        if keys := self._keys:
            await _close((s for s in self._sockets.values() if not keys.opens(s.key)), KEY_RENEWED)

    async def end_invitation(self) -> None:
        self._ended = True  # else a page would reload in the moment before the server has gone
        await _close(self._sockets.values(), INVITATION_ENDED)

    def _best_key(self, request: HTTPConnection) -> str:
        """Of the link's and the cookie's, the one that allows more: a host stays the host."""
        if not (keys := self._keys):
            return ""
        offered = request.query_params.get("key", ""), request.cookies.get(_key_cookie(request), "")
        return max(offered, key=lambda one: (keys.is_host(one), keys.opens(one)))

    def _while_valid(self, receive: Receive, key: str) -> Receive:
        async def checked() -> AsgiMessage:
            message = await receive()
            if self._keys and not self._keys.opens(key):
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        return checked

    def _refusal(self, request: HTTPConnection, key: str) -> Message | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        scheme = "https" if _is_secure(request) else "http"
        if origin is not None and origin.lower() != f"{scheme}://{host}".lower():
            return _OTHER_SITE
        if self._ended:
            return HAS_ENDED
        if self._keys:
            return None if self._keys.opens(key) else _NEEDS_KEY
        # A foreign name that resolves to this computer would count as the same origin.
        return None if _is_loopback(host) else _NOT_LOOPBACK


def client_of(request: HTTPConnection) -> Client:
    """Whom the gate let in."""
    client: Client = request.state.client
    return client


async def _close(sockets: Iterable[_Socket], code: int) -> None:
    async def close(socket: _Socket) -> None:
        with contextlib.suppress(RuntimeError, OSError):  # already gone
            await asyncio.wait_for(socket.send({"type": "websocket.close", "code": code}), 2)

    await asyncio.gather(*map(close, sockets))


def _is_secure(request: HTTPConnection) -> bool:
    return request.scope["scheme"] in ("https", "wss")


def _key_cookie(request: HTTPConnection) -> str:
    # Cookies ignore ports, and plain HTTP cannot overwrite a Secure one. Hence a name for each.
    port = (request.scope.get("server") or ("", 0))[1]
    return f"companion-{'https-' if _is_secure(request) else ''}key-{port}"


def _cookies(request: HTTPConnection, key: str, device: str) -> list[str]:
    terms = "Path=/; HttpOnly; SameSite=Lax"
    secure = "; Secure" if _is_secure(request) else ""
    return [
        f"{_key_cookie(request)}={key}; Max-Age={_KEY_SECONDS}; {terms}{secure}",
        # It opens nothing, and is not Secure so that a phone stays itself with or without HTTPS.
        f"{DEVICE_COOKIE}={device}; Max-Age={_DEVICE_SECONDS}; {terms}",
    ]


def _is_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def _with_headers(send: Send, request: HTTPConnection, cookies: list[str]) -> Send:
    # Older Safari does not count a socket as 'self'.
    socket = f"{'wss' if _is_secure(request) else 'ws'}://{request.headers.get('host', '')}"

    async def sending(message: AsgiMessage) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update({name: value.format(socket=socket) for name, value in _HEADERS.items()})
            for cookie in cookies:
                headers.append("set-cookie", cookie)
        await send(message)

    return sending
