"""What the owner has told the app: a JSON value under each name, read through dataclasses."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from companion.games import GAMES, codec
from companion.storage.database import Database

T = TypeVar("T")


class PreferenceStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self, kind: type[T]) -> T:
        """A value that is missing, or that `kind` cannot decode, reads as its default."""
        return _decoded(self.all(*_fields(kind)), kind)

    def write(self, value: object) -> None:
        """Only what differs is written, so a value that could not be decoded is not lost."""
        kind = type(value)
        with self._db.transaction():
            before, encoded = self.read(kind), codec.encode(value, kind, ())
            for name in _fields(kind):
                if getattr(value, name) != getattr(before, name):
                    self._db.run("DELETE FROM preferences WHERE name = ?", name)
                    if name in encoded:
                        self._add(name, encoded[name])

    def all(self, *only: str) -> dict[str, Any]:
        values = {}
        for name, text in self._db.run("SELECT name, value FROM preferences ORDER BY name"):
            if name in only or not only:
                with suppress(ValueError):
                    values[name] = json.loads(text)
        return values

    def merge(self, restored: Mapping[str, Any]) -> bool:
        """Take what is not set here; a game may have a rule of its own. True if any changed."""
        with self._db.transaction():
            before = self.all()
            for name, value in restored.items():
                self._add(name, value)
            for rules in GAMES.values():
                kind: Any = rules.preferences
                if hasattr(kind, "merged"):
                    self.write(self.read(kind).merged(_decoded(restored, kind)))
            return self.all() != before

    def _add(self, name: str, value: Any) -> None:
        self._db.run("INSERT OR IGNORE INTO preferences VALUES (?, ?)", name, json.dumps(value))


def _fields(kind: Any) -> dict[str, tuple[Any, Any]]:
    return codec.fields_of(kind)


def _decoded(values: Mapping[str, Any], kind: type[T]) -> T:
    fields = {}
    for name, (hint, _) in _fields(kind).items():
        if name in values:
            with suppress(ValueError):
                fields[name] = codec.decode(values[name], hint, (), name)
    return kind(**fields)
