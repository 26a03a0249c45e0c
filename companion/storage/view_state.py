"""What the screens should still know after a restart. None of it goes into a backup."""

import json
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ClassVar, Protocol, Self, TypeVar

from companion.games import codec
from companion.storage.database import Database

_ANY_SEAT = range(100)
# A match that is not there must not be mistaken for "no match", which is NULL.
_WHERE = (
    "(?1 = '' OR device = ?1) AND kind = ?2 AND match IS"
    " iif(?3 IS NULL, NULL, coalesce((SELECT number FROM matches WHERE id = ?3), -1))"
)


class Scope(Enum):
    """Who shares a piece of state. That of a window or a match is erased with the match."""

    WINDOW = auto()  # one window, at one match
    DEVICE = auto()  # all its windows, from game to game
    MATCH = auto()  # everyone at one match
    APP = auto()  # everyone, from game to game


class Piece(Protocol):
    """A dataclass whose fields all have defaults."""

    stored_as: ClassVar[str]
    scope: ClassVar[Scope]


PieceT = TypeVar("PieceT", bound=Piece)


def as_text(piece: Piece) -> str:
    return json.dumps(codec.encode(piece, type(piece), _ANY_SEAT))


@dataclass(frozen=True)
class ViewState:
    """As one window sees it. Each piece is filed by its scope."""

    _db: Database
    device: str = ""
    window: int = 1
    match_id: str = ""

    def of(self, device: str, window: int = 1) -> Self:
        return replace(self, device=device, window=window)

    def at(self, match_id: str) -> Self:
        return replace(self, match_id=match_id)

    def read(self, kind: type[PieceT]) -> PieceT:
        """What is missing or unreadable gives the defaults."""
        try:
            written = json.loads(self._text(kind))
            piece: PieceT = codec.decode(written, kind, _ANY_SEAT, kind.stored_as)
        except ValueError:
            return kind()
        return piece

    def write(self, piece: Piece) -> None:
        """An unchanged one costs no write."""
        text, key = as_text(piece), self._key(type(piece))
        if text == self._text(type(piece)):
            return
        with self._db.transaction():
            self._db.run(f"DELETE FROM device_state WHERE {_WHERE}", *key)
            self._db.run(
                "INSERT INTO device_state SELECT ?1, ?2, number, ?4 FROM matches WHERE id = ?3"
                " UNION ALL SELECT ?1, ?2, NULL, ?4 WHERE ?3 IS NULL",
                *(*key, text),
            )

    def forget_after_play(self, kind: type[Piece]) -> None:
        """In all other matches that are finished or deleted."""
        with self._db.transaction():
            self._db.run(
                "DELETE FROM device_state WHERE kind = ? AND EXISTS (SELECT 1 FROM matches"
                " WHERE number = match AND id != ? AND (finished OR deleted IS NOT NULL))",
                *(kind.stored_as, self.match_id),
            )

    def _key(self, kind: type[Piece]) -> tuple[str, str, str | None]:
        window = self.device if self.window == 1 else f"{self.device} {self.window}"
        owner = {Scope.WINDOW: window, Scope.DEVICE: self.device}.get(kind.scope, "")
        in_match = kind.scope in (Scope.WINDOW, Scope.MATCH)
        return owner, kind.stored_as, self.match_id if in_match else None

    def _text(self, kind: type[Piece]) -> str:
        found = self._db.run(f"SELECT value FROM device_state WHERE {_WHERE}", *self._key(kind))
        return str(found[0][0]) if found else "{}"
