"""The server that guests join: started with --lan, or by "Invite phones", which is remembered."""

import asyncio
import logging
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.games.messages import Message
from companion.games.rules import Refused
from companion.host.invitation import Invitation, KeptInvitation
from companion.launch import settings
from companion.storage import StorageError
from companion.ui.shell.shared_app import SharedApp

if TYPE_CHECKING:
    from companion.host.server import Server

LAPSE_CHECK_SECONDS = 2


class PhoneServer:
    def __init__(self, shared: SharedApp, host: str | None = None) -> None:
        self._shared, self._host = shared, host
        self._invitation = KeptInvitation(shared.store.folder)
        self._lapsing: asyncio.Task[None] | None = None
        self.server: Server | None = None
        self.https = False
        self.can_close = True

    def link(self) -> str | None:
        return self.server.guest_link if self.server else None

    @property
    def is_open(self) -> bool:
        return self.server is not None

    def addresses(self) -> list[str]:
        return self.server.addresses() if self.server else []

    def choose(self, address: str) -> None:
        if self.server:
            self.server.chosen = address

    def is_invited(self, device: str) -> bool:
        return bool(self.server and self.server.keys and device in self.server.keys.holders)

    def remembered(self) -> Invitation | None:
        return self._invitation.read()

    async def open_for_this_run(self, *, https: bool, port: int) -> "Server":
        """With --lan the host uses this server too, so it neither lapses nor can be closed."""
        self.can_close = False
        return await self._start(self._host, https, [port])

    async def open(self, *, https: bool) -> None:
        await self._invite(Invitation(https, settings().port, self._host))

    async def reopen(self) -> None:
        """Let phones join again if they could when the app last stopped, unless that has lapsed."""
        try:
            if saved := self.remembered():
                await self._invite(replace(saved, host=self._host or saved.host))
            else:
                with suppress(OSError):
                    self._invitation.forget()  # else a clock that is set back would revive it
        except Refused as refusal:  # the host can still play, and sees this again on inviting
            logging.getLogger(__name__).warning("Phones cannot join: %s", refusal)

    async def close(self) -> None:
        try:
            self._invitation.forget()
        except OSError as error:
            raise Refused(
                Message(
                    "Phones will be invited again at the next start: {cause}.", cause=error.strerror
                )
            ) from error
        finally:
            if self.server:
                await self.server.gate.end_invitation()
            await self.stop()
            self._shared.store.matches.announce()

    async def stop(self) -> None:
        """The invitation stands, so phones wait for the next start."""
        server, self.server = self.server, None
        lapsing, self._lapsing = self._lapsing, None
        if lapsing and lapsing is not asyncio.current_task():
            lapsing.cancel()
        if server:
            await server.stop()

    async def renew(self) -> None:
        if self.server and self.server.keys:
            self.server.keys.renew()
            await self.server.gate.close_sockets_with_old_keys()
            self._shared.store.matches.announce()

    async def _invite(self, wanted: Invitation) -> None:
        if self.server:
            return
        # The same port each time if it is free, so that phones find their way back.
        ports = [wanted.port, settings().port + 1, 0]
        server = await self._start(wanted.host, wanted.https, ports)
        # In a context of its own, as it outlasts the page that asked.
        self._lapsing = asyncio.create_task(self._close_on_lapse(), context=Context())
        self._invitation.keep(replace(wanted, port=server.port))

    async def _close_on_lapse(self) -> None:
        unwatch = self._shared.watch(self._note_entry)
        try:
            while self._invitation.is_open():
                await asyncio.sleep(LAPSE_CHECK_SECONDS)  # one long wait would not count a sleep
        finally:
            unwatch()
        with suppress(Refused):  # a file that cannot be removed has lapsed all the same
            await self.close()

    def _note_entry(self, match_id: str) -> None:
        """Starting a game counts as its first entry. Looking at one, or joining, is none."""
        with suppress(Refused, StorageError):  # the news is of no one game, or of its deletion
            match = self._shared.store.matches.get(match_id)
            self._invitation.note_entry(match.entries[-1].at if match.entries else match.started)

    async def _start(self, host: str | None, https: bool, ports: list[int]) -> "Server":
        from companion.host.server import EVERYWHERE, CannotListen, Server  # slow to import

        try:
            server = Server(self._shared, host or EVERYWHERE, ports[0], keyed=True, https=https)
        except CannotListen:
            if len(ports) == 1:
                raise
            return await self._start(host, https, ports[1:])
        self.server, self.https = server, https
        await server.start()
        self._shared.store.matches.announce()
        return server
