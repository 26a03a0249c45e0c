"""Whether enough games have been played since the last backup to mention it."""

import time
from dataclasses import dataclass
from typing import ClassVar

from companion.storage import Store
from companion.storage.view_state import Scope


@dataclass(frozen=True)
class _Reminder:
    stored_as: ClassVar[str] = "backup reminder"
    scope: ClassVar[Scope] = Scope.APP
    since: int = 0  # Unix time


def begin(store: Store) -> None:
    """Games older than the first start on this device came from a backup."""
    if not store.view_state.read(_Reminder).since:
        reset(store)


def reset(store: Store) -> None:
    store.view_state.write(_Reminder(int(time.time())))


def is_due(store: Store, games: int) -> bool:
    since = store.view_state.read(_Reminder).since
    return store.history.finished_since((since + 1) * 1_000_000) >= games
