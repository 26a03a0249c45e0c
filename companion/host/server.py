"""Listening, on loopback alone or for the phones on the network."""

import asyncio
import contextlib
import socket
from collections.abc import Iterator

import uvicorn

from companion.flet_workarounds.web_sessions import WebSessions
from companion.games.messages import Message
from companion.games.rules import Refused
from companion.host.addresses import network_addresses
from companion.host.gate import Gate
from companion.host.keys import Keys
from companion.host.site import site
from companion.host.uploads import Uploads
from companion.ui.shell.shared_app import SharedApp

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


class CannotListen(Refused):
    """The address is not this computer's, or the port is taken."""


class _Uvicorn(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # whoever owns the process decides when it stops


class Server:
    def __init__(
        self, shared: SharedApp, host: str, port: int, *, keyed: bool, https: bool
    ) -> None:
        assert keyed or host == LOOPBACK, "without keys, every visitor is the host"
        self.keys = Keys(shared.store.folder) if keyed else None
        self._sessions = WebSessions()
        app = site(shared, Uploads(), self._sessions)
        self.gate = Gate(app, self.keys, shared.store.matches.announce)
        self._host, self._scheme = host, "https" if https else "http"
        self.chosen: str | None = None  # among `addresses`
        pem = None
        if https:
            from companion.host.certificate import certificate

            pem = str(certificate(shared.store.folder, self.address or LOOPBACK))
        self._socket = _listen(host, port)
        self.port: int = self._socket.getsockname()[1]
        config = uvicorn.Config(
            self.gate,
            lifespan="off",
            ssl_certfile=pem,
            log_level="warning",
            access_log=False,  # it would show the keys
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = _Uvicorn(config)
        self._serving: asyncio.Task[None] | None = None

    @property
    def host_link(self) -> str:
        here = LOOPBACK if self._host == EVERYWHERE else "::1" if self._host == "::" else self._host
        return self._link(here, self.keys.host if self.keys else None)

    def addresses(self) -> list[str]:
        """Asked afresh each time, since a laptop changes networks while it runs."""
        return network_addresses() if self._host in (EVERYWHERE, "::") else [self._host]

    @property
    def address(self) -> str | None:
        found = self.addresses()
        return self.chosen if self.chosen in found else next(iter(found), None)

    @property
    def guest_link(self) -> str | None:
        address = self.address
        return self._link(address, self.keys.guest) if self.keys and address else None

    def _link(self, host: str, key: str | None) -> str:
        address = f"{self._scheme}://{f'[{host}]' if ':' in host else host}:{self.port}"
        return f"{address}/?key={key}" if key else address

    async def start(self) -> None:
        self._serving = asyncio.create_task(self._uvicorn.serve([self._socket]))
        while not self._uvicorn.started:
            if self._serving.done():
                raise Refused(Message("The server could not start.")) from self._serving.exception()
            await asyncio.sleep(0.01)

    async def stop(self) -> None:
        self._uvicorn.should_exit = True
        if self._serving:
            await self._serving
        await self._sessions.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise CannotListen(
            Message(
                "Cannot listen on {host}, port {port}: {cause}. Try another --port.",
                host=host,
                port=port,
                cause=str(error),
            )
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
