"""Results that are being revealed step by step, on all devices at once."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import ClassVar

from companion.storage.view_state import Scope, ViewState

LAPSES_AFTER = 30 * 60  # seconds, so that a reveal that was left does not hide its game for good


@dataclass(frozen=True)
class _Reveal:
    match: str
    secret: bool  # nobody has seen the result yet
    step: int = 0
    at: float = 0  # seconds since 1970


@dataclass
class _Running:
    stored_as: ClassVar[str] = "reveals"
    scope: ClassVar[Scope] = Scope.APP
    reveals: list[_Reveal] = field(default_factory=list)


class Reveals:
    def __init__(self, state: ViewState, announce: Callable[[str], None]) -> None:
        self._state, self._announce = state, announce

    def step(self, match_id: str) -> int | None:
        """None if no reveal is running."""
        return next((one.step for one in self._running() if one.match == match_id), None)

    def matches(self) -> list[str]:
        return [one.match for one in self._running()]

    def secrets(self) -> list[str]:
        """The ids of the matches whose result nobody may see yet."""
        return [one.match for one in self._running() if one.secret]

    def begin(self, match_id: str, *, secret: bool) -> None:
        self._put(match_id, [_Reveal(match_id, secret, 0, time.time())])

    def move_to(self, match_id: str, step: int) -> None:
        own = [one for one in self._running() if one.match == match_id]
        self._put(match_id, [replace(one, step=step, at=time.time()) for one in own])

    def end(self, match_id: str) -> None:
        self._put(match_id, [])

    def _running(self) -> list[_Reveal]:
        reveals = self._state.read(_Running).reveals
        return [one for one in reveals if abs(time.time() - one.at) <= LAPSES_AFTER]

    def _put(self, match_id: str, own: list[_Reveal]) -> None:
        others = [one for one in self._running() if one.match != match_id]
        self._state.write(_Running([*others, *own]))
        self._announce(match_id)
