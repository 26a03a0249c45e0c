"""What all screens of one running app share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain, count
from typing import Protocol

from companion.games.match import now
from companion.storage import Store
from companion.storage.matches import HOST

STAYS_ON_TABLE = timedelta(hours=6)


@dataclass(frozen=True)
class Client:
    device: str = HOST

    @property
    def is_host(self) -> bool:
        return self.device == HOST


class Phones(Protocol):
    """The server that guests join."""

    https: bool
    can_close: bool

    @property
    def is_open(self) -> bool: ...

    def link(self) -> str | None:
        """The guests' link, or None while it is closed or the computer is on no network."""

    def addresses(self) -> list[str]:
        """The computer's addresses, the likeliest first."""

    def choose(self, address: str) -> None:
        """The one to put in the link, for as long as the computer has it."""

    def is_invited(self, device: str) -> bool:
        """Whether it is open, and this guest has come in with the present key."""

    async def open(self, *, https: bool) -> None:
        """Phones can join from now on, after a restart too, until `close` or it lapses."""

    async def close(self) -> None: ...

    async def renew(self) -> None: ...


@dataclass
class SharedApp:
    store: Store
    phones: Phones | None = None
    webcam: int | str = 0
    windows: set[int] = field(default_factory=set)  # the numbers of the host's open ones

    def open_window(self, wanted: int) -> int:
        """Its number: the one that it had, or else the lowest that is free."""
        window = next(n for n in chain([wanted], count(1)) if n not in self.windows)
        self.windows.add(window)
        return window

    def playing(self) -> str | None:
        """The only match that guests can reach. A finished one stays for the evening."""
        match_id = self.store.matches.on_table()
        if match_id is None:
            return None
        ended = self.store.matches.get(match_id).ended
        return None if ended and now() - ended > STAYS_ON_TABLE else match_id

    def is_invited(self, device: str) -> bool:
        """Whether that device can still reach the game. Watchers are told when this changes."""
        return self.phones is None or device == HOST or self.phones.is_invited(device)

    def watch(self, watcher: Callable[[str], None]) -> Callable[[], None]:
        self.store.matches.watchers.add(watcher)
        return lambda: self.store.matches.watchers.discard(watcher)
