"""The photos under review. They are stored until that ends, and are in no backup."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from companion.games.match import new_id
from companion.reader import Scan
from companion.storage import StorageError
from companion.storage.view_state import Scope
from companion.ui.gargon.amulets.sightings import CloseUps
from companion.ui.shell.open_match import AnyOpenMatch


@dataclass
class _Stored:
    stored_as: ClassVar[str] = "gargon photos"
    scope: ClassVar[Scope] = Scope.WINDOW
    scans: dict[str, Scan] = field(default_factory=dict)


class Scans:
    """One window's, in one match. They are kept apart from its view, which every tap stores."""

    def __init__(self, game: AnyOpenMatch, ids: Set[str]) -> None:
        self._game, self._saved = game, (game.state, ids)

    @cached_property
    def _scans(self) -> dict[str, Scan]:
        return self._game.state.read(_Stored).scans

    def get(self, scan_id: str) -> Scan | None:
        return self._scans.get(scan_id)

    def add(self, scan: Scan) -> str:
        self._scans[scan_id := new_id()] = scan
        return scan_id

    def store(self, ids: Set[str]) -> None:
        """These, and no others."""
        if (saving := (self._game.state, ids)) != self._saved:
            self._scans = {key: scan for key, scan in self._scans.items() if key in ids}
            self._saved = saving
            with suppress(StorageError):  # with storage full, the review goes on from memory
                self._game.state.write(_Stored(self._scans))
                self._game.state.forget_after_play(CloseUps)
