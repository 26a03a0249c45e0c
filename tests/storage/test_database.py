import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.storage import StorageError, Store
from companion.storage.database import Database
from companion.storage.schema import MIGRATIONS
from companion.storage.store import FILE_NAME
from tests.storage.kills import is_whole, kill_once
from tests.storage.test_released_formats import FIXTURES


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as raw:
        return raw.execute(sql).fetchall()


@pytest.fixture
def file(data):
    with Store(data) as store:
        store.players.called("Ann")
    return data / "companion.sqlite"


def test_a_killed_process_resumes_with_every_confirmed_change(data, quick):
    dice = random.Random(1)
    for _ in range(1 if quick else 8):
        assert is_whole(*kill_once(data, dice))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: file.write_bytes(b"not a database " * 99), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:5000]), "is damaged"),
        (lambda file: run(file, "PRAGMA user_version = 99"), "newer Table Companion"),
        (lambda file: run(file, "PRAGMA application_id = 7"), "not a Table Companion database"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained_and_kept(data, file, harm, cause):
    harm(file)
    before = file.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Store(data)
    assert file.read_bytes() == before


def test_a_migration_first_copies_the_file_aside(data, file):
    Database(file, [*MIGRATIONS, "ALTER TABLE players ADD note TEXT"]).close()
    [aside] = data.glob("companion.v*.sqlite")
    assert run(aside, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert run(aside, "SELECT name FROM players") == [("Ann",)]
    assert run(file, "SELECT name, note FROM players") == [("Ann", None)]


def test_a_failed_migration_changes_nothing(file):
    with pytest.raises(StorageError):
        Database(file, [*MIGRATIONS, "DELETE FROM players; not SQL"])
    assert run(file, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert run(file, "SELECT name FROM players") == [("Ann",)]
    assert list(file.parent.glob("companion.*.sqlite")) == []


@pytest.mark.parametrize("room", [0, 10_000, 40_000, 90_000])
def test_an_upgrade_on_a_full_disk_says_so_and_leaves_no_broken_copy(data, room):
    resource = pytest.importorskip("resource")
    data.mkdir()
    before = Path(shutil.copy(FIXTURES / "v1/companion.sqlite", data)).read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(StorageError, match="could not be opened, because storage is full"):
            Store(data)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.name for path in data.iterdir() if ".sqlite-" not in path.name] == [FILE_NAME]
    assert (data / FILE_NAME).read_bytes() == before
    with Store(data) as store:
        assert len(list(store.matches.every())) == 6
