"""The two keys that tell host and guests apart. They outlast a restart, so phones come back."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from companion.exchange.files import write_bytes
from companion.games.messages import Message
from companion.games.rules import Refused

PRIVATE = "private"
MOST_HOLDERS = 100


def private_folder(data: Path) -> Path:
    folder = data / PRIVATE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError:
        raise Refused(
            Message("{path} must be a folder, but is a file. Move it away.", path=str(folder))
        ) from None
    except OSError as error:
        raise Refused(
            Message(
                "The folder {path} cannot be made: {cause}.", path=str(folder), cause=error.strerror
            )
        ) from error
    return folder


def _new_key() -> str:
    return secrets.token_urlsafe(16)


class Keys:
    def __init__(self, data: Path) -> None:
        self._file = private_folder(data) / "keys.json"
        self.holders: list[str] = []  # the devices that have come in with the guests' key
        try:
            saved = json.loads(self._file.read_bytes())
            self.host, self.guest = str(saved["host"]), str(saved["guest"])
            self.holders = list(map(str, saved.get("holders", ())))
        except (OSError, ValueError, KeyError, TypeError):
            self.host = self.guest = ""
        if min(len(self.host), len(self.guest)) < len(_new_key()):
            self.host = _new_key()
            self.renew()

    def renew(self) -> None:
        guest = _new_key()
        self._write(guest, [])
        self.guest, self.holders = guest, []

    def add_holder(self, device: str) -> None:
        self.holders = [*self.holders, device][-MOST_HOLDERS:]
        with suppress(Refused):  # then it is added again when it next comes in
            self._write(self.guest, self.holders)

    def is_host(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.host.encode())

    def opens(self, key: str) -> bool:
        return self.is_host(key) or secrets.compare_digest(key.encode(), self.guest.encode())

    def _write(self, guest: str, holders: list[str]) -> None:
        saved = {"host": self.host, "guest": guest, "holders": holders}
        write_bytes(self._file, json.dumps(saved).encode())
