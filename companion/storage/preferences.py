"""What the owner has told the app: a JSON value under each name, read through dataclasses.

Those that change scores are also stamped fields, so that a correction travels. A game's
preferences name them with `for_scoring`, and take them back with `with_scoring`.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from companion.exchange.fields import Field, Fields
from companion.games import GAMES, codec
from companion.games.messages import Message
from companion.storage import field_rows
from companion.storage.database import Database

T = TypeVar("T")


class PreferenceStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def read(self, kind: type[T]) -> T:
        """A value that is missing, or that `kind` cannot decode, reads as its default."""
        return _decoded(self.all(*_fields(kind)), kind)

    def write(self, value: Any) -> None:
        with self._db.transaction():
            if hasattr(value, "for_scoring"):
                before, now = self.read(type(value)).for_scoring(), value.for_scoring()
                changes = {n: now.get(n) for n in before | now if now.get(n) != before.get(n)}
                self._write_fields(self.fields().changed(changes))
            self._write(value)

    def fields(self) -> Fields:
        """What was set before there were stamps is a guess."""
        return _guesses(self.all()).having(field_rows.read(self._db, field_rows.SETTINGS))

    def all(self, *only: str) -> dict[str, Any]:
        values = {}
        for name, text in self._db.run("SELECT name, value FROM preferences ORDER BY name"):
            if name in only or not only:
                with suppress(ValueError):
                    values[name] = json.loads(text)
        return values

    def merge(self, restored: Mapping[str, Any], stamped: Fields) -> list[Message]:
        """Those that change no score are taken only if they are not set here. Says what changed."""
        with self._db.transaction():
            before, fields = self.all(), self.fields()
            undated = Fields() if stamped else _guesses(restored)
            fields = fields.merged(stamped).over(undated)
            for name, value in restored.items():
                self._add(name, value)
            self._write_fields(fields)
            notes: list[Message] = []
            for kind in _scoring_kinds():
                new = self.read(kind).with_scoring({n: field.value for n, field in fields.items()})
                self._write(new)
                notes += new.corrections_of(_decoded(before, kind))
            if self.all() != before:
                notes.insert(0, Message("Settings were taken from the backup."))
        if any(field.value != fields[name].value for name, field in undated.items()):
            notes.append(
                Message(
                    "The file scores with other settings, but does not say when they were made. "
                    "Those here were kept."
                )
            )
        return notes

    def _write(self, value: object) -> None:
        """Only what differs is written, so a value that could not be decoded is not lost."""
        kind = type(value)
        before, encoded = self.read(kind), codec.encode(value, kind, ())
        for name in _fields(kind):
            if getattr(value, name) != getattr(before, name):
                self._db.run("DELETE FROM preferences WHERE name = ?", name)
                if name in encoded:
                    self._add(name, encoded[name])

    def _write_fields(self, fields: Fields) -> None:
        stored = field_rows.read(self._db, field_rows.SETTINGS)
        field_rows.write(self._db, field_rows.SETTINGS, "", fields, stored)

    def _add(self, name: str, value: Any) -> None:
        self._db.run("INSERT OR IGNORE INTO preferences VALUES (?, ?)", name, json.dumps(value))


def _scoring_kinds() -> list[Any]:
    return [r.preferences for r in GAMES.values() if hasattr(r.preferences, "for_scoring")]


def _guesses(values: Mapping[str, Any]) -> Fields:
    settings = (_decoded(values, kind).for_scoring() for kind in _scoring_kinds())
    return Fields({name: Field.guess(value) for own in settings for name, value in own.items()})


def _fields(kind: Any) -> dict[str, tuple[Any, Any]]:
    return codec.fields_of(kind)


def _decoded(values: Mapping[str, Any], kind: type[T]) -> T:
    fields = {}
    for name, (hint, _) in _fields(kind).items():
        if name in values:
            with suppress(ValueError):
                fields[name] = codec.decode(values[name], hint, (), name)
    return kind(**fields)
