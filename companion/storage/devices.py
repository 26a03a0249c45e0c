"""What each device should still know after a restart. None of it goes into a backup."""

import json
from typing import ClassVar, Protocol, TypeVar

from companion.games import codec
from companion.storage.database import Database

_ANY_SEAT = range(100)
# A match that is not there must not be mistaken for "no match", which is NULL.
_WHERE = (
    "device = ?1 AND kind = ?2 AND match IS"
    " iif(?3 IS NULL, NULL, coalesce((SELECT number FROM matches WHERE id = ?3), -1))"
)


class DeviceState(Protocol):
    """A dataclass whose fields all have defaults."""

    stored_as: ClassVar[str]


T = TypeVar("T", bound=DeviceState)


class Devices:
    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self, device: str, kind: type[T], match_id: str | None = None) -> T:
        """What is missing or unreadable gives the defaults."""
        text = self._text(device, kind.stored_as, match_id)
        try:
            state: T = codec.decode(json.loads(text or "{}"), kind, _ANY_SEAT, kind.stored_as)
        except ValueError:
            return kind()
        return state

    def write(self, device: str, value: DeviceState, match_id: str | None = None) -> None:
        """An unchanged value costs no write. One for a match is erased with that match."""
        text = json.dumps(codec.encode(value, type(value), _ANY_SEAT))
        key = (device, value.stored_as, match_id)
        if text == (self._text(*key) or "{}"):
            return
        with self._db.transaction():
            self._db.run(f"DELETE FROM device_state WHERE {_WHERE}", *key)
            self._db.run(
                "INSERT INTO device_state SELECT ?1, ?2, number, ?4 FROM matches WHERE id = ?3"
                " UNION ALL SELECT ?1, ?2, NULL, ?4 WHERE ?3 IS NULL",
                *(*key, text),
            )

    def forget_after_play(self, kind: type[DeviceState], but: str) -> None:
        """In all matches that are finished or deleted, `but` this one."""
        with self._db.transaction():
            self._db.run(
                "DELETE FROM device_state WHERE kind = ? AND EXISTS (SELECT 1 FROM matches"
                " WHERE number = match AND id != ? AND (finished OR deleted IS NOT NULL))",
                *(kind.stored_as, but),
            )

    def _text(self, device: str, kind: str, match_id: str | None) -> str | None:
        found = self._db.run(
            f"SELECT value FROM device_state WHERE {_WHERE}", device, kind, match_id
        )
        return str(found[0][0]) if found else None
