"""The photos under review. They are stored until that ends, and are in no backup."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from companion.games.match import new_id
from companion.reader import Scan
from companion.storage import StorageError
from companion.storage.devices import Devices
from companion.ui.gargon.amulets.sightings import CloseUps


@dataclass
class _Stored:
    stored_as: ClassVar[str] = "gargon photos"
    scans: dict[str, Scan] = field(default_factory=dict)


class Scans:
    """One device's, in one match. They are kept apart from its view, which every tap stores."""

    def __init__(self, devices: Devices, device: str, match_id: str, ids: Set[str]) -> None:
        self._devices, self._device, self._match_id, self._ids = devices, device, match_id, ids

    @cached_property
    def _scans(self) -> dict[str, Scan]:
        return self._devices.read(self._device, _Stored, self._match_id).scans

    def get(self, scan_id: str) -> Scan | None:
        return self._scans.get(scan_id)

    def add(self, scan: Scan) -> str:
        self._scans[scan_id := new_id()] = scan
        return scan_id

    def store(self, ids: Set[str]) -> None:
        """These, and no others."""
        if ids != self._ids:
            self._scans = {key: scan for key, scan in self._scans.items() if key in ids}
            self._ids = ids
            with suppress(StorageError):  # with storage full, the review goes on from memory
                self._devices.write(self._device, _Stored(self._scans), self._match_id)
                self._devices.forget_after_play(CloseUps, but=self._match_id)
