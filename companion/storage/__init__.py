"""Matches, players and preferences, kept in one SQLite file."""

from companion.storage.database import StorageError
from companion.storage.store import Store, data_folder

__all__ = ["StorageError", "Store", "data_folder"]
