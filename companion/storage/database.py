"""Opening, upgrading and writing to the SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from companion.games.match import now
from companion.storage.schema import APPLICATION_ID, MIGRATIONS


class StorageError(Exception):
    """The data cannot be read or written. The message says why; the file is left as it is."""


class Database:
    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path = path
        with self._explained("opened"):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, isolation_level=None)
            try:
                self._prepare(migrations)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *values: Any) -> list[Any]:
        with self._explained("saved" if self._connection.in_transaction else "read"):
            return self._connection.execute(sql, values).fetchall()

    def run_many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[None]:
        """All of it is on disk when the block ends, or none of it."""
        if self._connection.in_transaction:
            yield
            return
        with self._explained("saved"):
            self._connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            try:
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def _prepare(self, migrations: Sequence[str]) -> None:
        # Nothing is written until the file is known to be ours and not newer.
        version = self._version(len(migrations))
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA foreign_keys = ON")
        if version == len(migrations):
            return
        if version:
            aside = self.path.with_suffix(f".v{version}-{now():%Y%m%d-%H%M%S}.sqlite")
            with closing(sqlite3.connect(aside)) as copy:
                self._connection.backup(copy)
        with self.transaction():
            # Asked again, since another process may have upgraded it meanwhile.
            for script in migrations[self._version(len(migrations)) :]:
                for statement in script.split(";"):
                    self.run(statement)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, newest: int) -> int:
        [(version, owner, tables)] = self.run(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if version > newest:
            raise StorageError(
                f"{self.path} is from a newer Table Companion (version {version}; this one reads "
                f"up to {newest}). Update the app. The file was not changed."
            )
        if (tables or version) and (owner != APPLICATION_ID or version < 1):
            raise StorageError(
                f"{self.path} is not a Table Companion database. It was not changed."
            )
        return int(version)

    def damaged(self, cause: object) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({cause}). It was not changed. "
            "Move it aside to start afresh, then import a backup."
        )

    @contextmanager
    def _explained(self, action: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise StorageError(
                f"Your games could not be {action}: {error} ({self.path})."
            ) from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self.damaged(error) from error
