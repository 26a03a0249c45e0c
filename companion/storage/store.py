"""All of a user's data, and where it lives."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from companion.exchange.backup import Backup, read_backup, write_backup
from companion.exchange.preferences import Preferences
from companion.exchange.results import as_csv
from companion.games import codec
from companion.storage.database import Database
from companion.storage.history import History
from companion.storage.matches import Matches
from companion.storage.players import Players
from companion.storage.restore import Restored, merge

FILE_NAME = "companion.sqlite"


def data_folder() -> Path:
    chosen = os.environ.get("COMPANION_DATA") or os.environ.get("FLET_APP_STORAGE_DATA")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("table-companion", appauthor=False)


class Store:
    """Belongs to the thread that opened it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._db = Database(folder / FILE_NAME)
        self.players = Players(self._db)
        self.matches = Matches(self._db, self.players)
        self.history = History(self._db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    @property
    def preferences(self) -> Preferences:
        found = self._db.run("SELECT name, value FROM preferences")
        try:
            saved = {name: json.loads(value) for name, value in found}
            preferences: Preferences = codec.decode(saved, Preferences, (), "preferences")
        except ValueError as error:
            raise self._db.damaged(error) from error
        return preferences

    def prefer(self, **changes: Any) -> None:
        with self._db.transaction():
            saved = codec.encode(replace(self.preferences, **changes), Preferences, ())
            self._db.run("DELETE FROM preferences")
            self._db.run_many(
                "INSERT INTO preferences VALUES (?, ?)",
                [(name, json.dumps(value)) for name, value in saved.items()],
            )

    def backup(self) -> bytes:
        with self._db.transaction(writes=False):
            everything = Backup(self.players.with_merged(), self.preferences, self.matches.every())
            return write_backup(everything)

    def results_csv(self) -> bytes:
        with self._db.transaction(writes=False):
            return as_csv(self.matches.every())

    def restore(self, file: bytes) -> Restored:
        """Merge a backup or a game file: all of it or, on any refusal, none."""
        backup = read_backup(file)
        with self._db.transaction():
            ours, theirs = self.preferences, backup.preferences
            checked = ours.amulets and ours.amulets.confirmed
            merged = Preferences(
                ours.theme or theirs.theme,
                ours.amulets if checked else theirs.amulets or ours.amulets,
                ours.lessons or theirs.lessons,
            )
            if merged != ours:
                self.prefer(**vars(merged))
            return merge(self._db, self.players, backup)
