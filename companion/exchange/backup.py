"""Everything a user has, in one JSON file."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from companion.exchange import game_file
from companion.exchange.files import to_json
from companion.exchange.game_file import check_format, label, member
from companion.exchange.preferences import Preferences
from companion.games import codec
from companion.games.match import AnyMatch
from companion.games.rules import Refused
from companion.games.words import clean_name

FORMAT = "table-companion-backup"
VERSION = 1


@dataclass(frozen=True)
class KnownPlayer:
    id: str
    name: str
    merged_into: str | None = None


@dataclass(frozen=True)
class Backup:
    players: list[KnownPlayer]
    preferences: Preferences
    matches: Iterable[AnyMatch]  # made one at a time; a bad one raises Refused when reached


def write_backup(backup: Backup) -> bytes:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "preferences": codec.encode(backup.preferences, Preferences, ()),
        "players": [codec.encode(player, KnownPlayer, ()) for player in backup.players],
    }
    # One game to a line: compact, yet easy to search and compare.
    games = (json.dumps(game_file.write_game(m), ensure_ascii=False) for m in backup.matches)
    opening = json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}")
    return (opening + ',\n "games": [\n' + ",\n".join(games) + "\n ]\n}\n").encode()


def read_backup(raw: bytes) -> Backup:
    """A backup, or a single game file as a backup of one game."""
    data = to_json(raw)
    if isinstance(data, dict) and data.get("format") == game_file.FORMAT:
        return Backup([], Preferences(), [game_file.read_game(data)])
    check_format(data, FORMAT, VERSION)
    players = [
        KnownPlayer(
            label(player, "id"),
            clean_name(member(player, "name", str)),
            label(player, "merged_into", "") or None,
        )
        for player in member(data, "players", list)
    ]
    preferences = codec.decode(member(data, "preferences", dict), Preferences, (), "preferences")
    return Backup(players, preferences, _matches(member(data, "games", list)))


def _matches(games: list[Any]) -> Iterator[AnyMatch]:
    for number, game in enumerate(games, 1):
        try:
            yield game_file.read_game(game)
        except Refused as refusal:
            raise Refused(f"game {number}: {refusal}") from None
