"""Everything a user has, in one JSON file. docs/formats.md describes the format."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from companion.exchange import game_file
from companion.exchange.people import KnownPlayer
from companion.exchange.steps import Edit, UndoStep
from companion.exchange.versions import MatchVersion, MergeableMatch
from companion.games import codec
from companion.games.match import AnyMatch

FORMAT = "table-companion-backup"
VERSION = 3


def game_line(game: MergeableMatch, match: AnyMatch, taken: Sequence[UndoStep]) -> bytes:
    """A game file, with what a merge needs under "merging"."""
    version = write_version(game.versions[0])
    edited = any(isinstance(step.event, Edit) for step in taken)
    needed = ["seats", "marks", "played"]
    needed += ["steps"] * edited + ["started"] * (match.started != match.clock_start)
    merging = _write_mergeable(game, game.versions[1:]) | {name: version[name] for name in needed}
    return _line(game_file.write_game(match) | {"merging": merging})


def set_aside_line(game: MergeableMatch) -> bytes:
    """A game that is deleted or cannot be replayed, as it is stored."""
    return _line({"id": game.id, "deleted": game.deleted} | _write_mergeable(game, game.versions))


def head(
    players: Iterable[KnownPlayer], preferences: Mapping[str, Any], erased: Mapping[str, int]
) -> bytes:
    """All but the games."""
    members = {
        "format": FORMAT,
        "version": VERSION,
        "preferences": preferences,
        "players": [codec.encode(player, KnownPlayer, ()) for player in players],
        "erased": erased,
    }
    return _line(members, indent=1)


def write_backup(head: bytes, games: Sequence[bytes], set_aside: Sequence[bytes]) -> bytes:
    # One game to a line: compact, yet easy to search and compare.
    parts = [head.removesuffix(b"\n}")]
    for name, lines in ((b"games", games), (b"set_aside", set_aside)):
        parts.append(b',\n "%s": [' % name)
        for number, line in enumerate(lines):
            parts += [b",\n" if number else b"\n", line]
        parts.append(b"\n ]")
    return b"".join([*parts, b"\n}\n"])


def write_version(version: MatchVersion) -> dict[str, Any]:
    written = {name: value for name, value in vars(version).items() if name != "summary"}
    return written | {"marks": dict(sorted(version.marks.items()))}


def _write_mergeable(game: MergeableMatch, versions: Sequence[MatchVersion]) -> dict[str, Any]:
    return {
        "changed": game.changed,
        "ratings": [[seat, *rating] for seat, rating in sorted(game.ratings.items())],
        "versions": [write_version(version) for version in versions],
    } | ({"diary": dict(sorted(game.diary.items()))} if game.diary else {})


def _line(data: Any, indent: int | None = None) -> bytes:
    # Half a surrogate pair can only stand in a string, where its escape is right.
    return json.dumps(data, ensure_ascii=False, indent=indent).encode(errors="backslashreplace")
