"""What "Invite phones" remembers, and when that lapses."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path

from companion.exchange.files import write_bytes
from companion.games.match import now
from companion.games.rules import Refused
from companion.host.keys import PRIVATE

LASTS_SECONDS = 6 * 3600
_WORTH_WRITING_SECONDS = 60  # so that not every tap waits for a second file


def _clock() -> float:
    """The wall clock, since no other counts the time that a computer sleeps or is off."""
    return now().timestamp()


@dataclass(frozen=True)
class Invitation:
    """It belongs to this computer, so it is no preference and stays out of backups."""

    https: bool
    port: int
    host: str | None = None  # None is every interface
    since: float = field(default_factory=_clock)  # its opening, or the last entry after that

    @property
    def has_lapsed(self) -> bool:
        """One from the future has too, as there is no telling how old it is."""
        return not 0 <= _clock() - self.since < LASTS_SECONDS


class KeptInvitation:
    def __init__(self, data: Path) -> None:
        self._file = data / PRIVATE / "invitation.json"
        self._open: Invitation | None = None
        self._looked = _clock()

    def read(self) -> Invitation | None:
        """None if it is missing, damaged or has lapsed."""
        try:
            undated = {"since": int(self._file.stat().st_mtime)}
            saved = Invitation(**undated | json.loads(self._file.read_bytes()))
            lapsed = saved.has_lapsed
        except (OSError, ValueError, TypeError, OverflowError):
            return None
        sound = isinstance(saved.port, int) and 0 < saved.port < 65536
        return saved if sound and isinstance(saved.host, str | None) and not lapsed else None

    def keep(self, invitation: Invitation) -> None:
        self._open, self._looked = invitation, _clock()
        if invitation != self.read():
            write_bytes(self._file, json.dumps(asdict(invitation)).encode())

    def forget(self) -> None:
        self._open = None
        self._file.unlink(missing_ok=True)

    def is_open(self) -> bool:
        """Ask often: that is how a clock that was set back is noticed, and gains it no time."""
        before, self._looked = self._looked, _clock()
        if self._looked < before:
            self._shift(self._looked - before)
        return self._open is not None and not self._open.has_lapsed

    def note_entry(self, at: datetime) -> None:
        if self.is_open() and self._open and at <= now():
            later = at.timestamp() - self._open.since
            if later >= _WORTH_WRITING_SECONDS:
                self._shift(later)

    def _shift(self, seconds: float) -> None:
        if self._open:
            with suppress(Refused):  # the new time still holds for this run
                self.keep(replace(self._open, since=self._open.since + seconds))
