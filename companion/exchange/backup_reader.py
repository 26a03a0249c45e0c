"""Checking a backup or a game file, and holding it ready to be merged."""

import pickle
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from companion.exchange import game_file
from companion.exchange.backup import FORMAT, VERSION, write_version
from companion.exchange.diary import (
    DATE,
    NOTE,
    PLACE,
    SERIES,
    Diary,
    Noted,
    clean_note,
    clean_place,
)
from companion.exchange.game_file import check_format, label, member
from companion.exchange.json_file import TOO_MANY_VALUES, parse, unpacked
from companion.exchange.people import KnownPlayer, People, merges_within
from companion.exchange.stamps import LATEST, guessed, stamp_of
from companion.exchange.versions import (
    EncodedStep,
    MatchVersion,
    MergeableMatch,
    Rating,
    checked,
    version_of,
)
from companion.games import codec
from companion.games.match import check_rating
from companion.games.messages import Message
from companion.games.rules import Refused, require
from companion.games.words import clean_name, quoted

MOST_PLAYERS = 100_000
_MOST_LEFT_OUT = 100_000  # or millions of stray values would take minutes to look at
_MOST_MERGE_STEPS = 500_000  # a long chain of merges takes quadratic time


@dataclass
class ImportedMatch:
    game: MergeableMatch
    stamped: bool  # otherwise it is from a game file or version 1, and its stamps are guesses
    by_name: dict[int, str] = field(default_factory=dict)  # the seats whose players have no id


@dataclass
class Backup:
    version: int = 0  # of the backup format
    single: bool = False  # a game file
    players: People = field(default_factory=dict)
    preferences: dict[str, Any] = field(default_factory=dict)
    deleted: dict[str, int] = field(default_factory=dict)  # each deletion's stamp, by game id
    erased: dict[str, int] = field(default_factory=dict)  # likewise, where the game is gone
    newest: int = 0  # the stamp of the last event
    seated: set[str] = field(default_factory=set)  # ids that `players` must have
    left_out: int = 0  # games that were set aside, and are too damaged to be stored
    packed: list[bytes] = field(default_factory=list)  # objects would not fit in memory

    @property
    def stamped(self) -> bool:
        return self.version > 1

    def checked(self, stored: MatchVersion) -> MatchVersion:
        return checked(stored, upgrade=self.version < 3)

    def games(self) -> Iterator[ImportedMatch]:
        for packed in self.packed:
            incoming: ImportedMatch = pickle.loads(zlib.decompress(packed))
            if not incoming.stamped:
                game, guess = incoming.game, max(1, guessed(self.newest))
                game.ratings = {seat: Rating(guess, r.value) for seat, r in game.ratings.items()}
                game.diary = {name: Noted(guess, n.value) for name, n in game.diary.items()}
            yield incoming


def count_games(raw: bytes) -> int:
    """How many undeleted games a backup or a game file holds, without checking them."""
    head, games, set_aside = _parts(raw)
    games = [*games, *(g for g in set_aside if not (isinstance(g, dict) and g.get("deleted")))]
    return {FORMAT: len(games), game_file.FORMAT: 1}.get(str(head.get("format")), 0)


def _parts(raw: bytes) -> tuple[dict[str, Any], list[Any], list[Any]]:
    """All but the games, the games, and those that are set aside."""
    data = parse(raw)
    if not isinstance(data, dict):
        return unpacked(data) if isinstance(data, bytes) else {}, [], []
    lists = {name: data[name] for name in ("games", "set_aside") if type(data.get(name)) is list}
    head = unpacked(data | {name: [] for name in lists})
    return head, lists.get("games", []), lists.get("set_aside", [])


def read_backup(raw: bytes, backup: Backup) -> Iterator[float]:
    """Fills `backup` from the file, and yields the share that is done after each game."""
    head, games, set_aside = _parts(raw)
    if head.get("format") == game_file.FORMAT:
        backup.single = True
        _add(backup, _game(backup, head | {"merging": None}))
        return
    check_format(head, FORMAT, VERSION)
    backup.version = head["version"]
    for number, data in enumerate(games, 1):
        try:
            _add(backup, _game(backup, unpacked(data)))
        except Refused as refusal:
            raise Refused(
                Message("game {number}: {cause}", number=number, cause=refusal.message)
            ) from None
        yield number / (len(games) + len(set_aside))
    for number, data in enumerate(set_aside, len(games) + 1):
        try:
            _add(backup, _set_aside(backup, unpacked(data)))
        except Refused:  # one damaged game must not cost the others
            backup.left_out += 1
        require(backup.left_out <= _MOST_LEFT_OUT, TOO_MANY_VALUES)
        yield number / (len(games) + len(set_aside))
    listed = [_player(data, backup) for data in member(head, "players", list)]
    backup.players = {player.id: player for player in listed} | {
        key: backup.players[key] for key in backup.players.keys() - {p.id for p in listed}
    }
    preferences = member(head, "preferences", dict)
    backup.preferences = {_storable(name): value for name, value in preferences.items()}
    for match_id, stamp in member(head, "erased", dict, {}).items():
        backup.erased[label({"erased": match_id}, "erased")] = _stamp(stamp)
    member(head, "games", list)
    require(backup.seated <= backup.players.keys(), "A game names a player whom the file lacks.")
    require(
        len(backup.players) <= MOST_PLAYERS,
        "The file has more than {limit} players.",
        limit=MOST_PLAYERS,
    )
    require(
        merges_within(backup.players, _MOST_MERGE_STEPS),
        "The file has too many players who are merged one into the next.",
    )


def check_readable(game: MergeableMatch) -> None:
    """Refuses a stored game for whose ids, dates, ratings or notes a backup would be refused."""
    label({"id": game.id}, "id")
    for version in game.versions:
        read_version(write_version(version))
    for rating in game.ratings.values():
        if rating.value:
            check_rating(rating.value)
    _diary({name: list(noted) for name, noted in game.diary.items()})


def read_version(data: Any) -> MatchVersion:
    steps = member(data, "steps", list)
    if not all(isinstance(row, list | tuple) and [*map(type, row)] == [str] * 4 for row in steps):
        raise codec.wrong_type("steps", Message("a list of steps"), steps)
    rows = [EncodedStep(*map(_storable, row)) for row in steps]
    for row in rows:
        label({"id": row.id}, "id")
        label({"device": row.device}, "device", "")
    game = game_file.rules_of(data)
    seats = [label({"seats": seat}, "seats") for seat in member(data, "seats", list)]
    require(
        len(set(seats)) == len(seats) and len(seats) in game.players,
        "The seats do not fit the game.",
    )
    started = game_file.time_of(data, "started").isoformat()
    setup = _storable(member(data, "setup", str))
    return MatchVersion(game.key, started, setup, seats, rows, *_bookkeeping(data))


def _add(backup: Backup, incoming: ImportedMatch) -> None:
    game = incoming.game
    if game.deleted:
        backup.deleted[game.id] = game.changed
    if incoming.stamped:
        backup.seated.update(seat for version in game.versions for seat in version.seats)
    backup.newest = max(backup.newest, game.changed)
    backup.packed.append(zlib.compress(pickle.dumps(incoming), 1))


def _game(backup: Backup, data: Any) -> ImportedMatch:
    match = game_file.read_game(data)
    version = version_of(match, match.entries, [player.id for player in match.players])
    if data.get("merging") is not None:
        merging = member(data, "merging", dict)
        head = {"game": version.game, "setup": version.setup}
        stored = read_version({"steps": [], "started": version.started} | merging | head)
        require(len(stored.seats) == len(version.seats), "The seats do not fit the game.")
        if "steps" in merging:
            stored = backup.checked(stored)
            require(stored.summary == version.summary, "The steps do not lead to the events.")
        else:
            stored = replace(stored, steps=version.steps, summary=version.summary)
        return ImportedMatch(_mergeable(backup, merging, match.id, [stored]), stamped=True)
    by_name = {}
    for seat, (player, written) in enumerate(zip(match.players, data["players"], strict=True)):
        if isinstance(written, dict) and "id" in written:
            backup.players.setdefault(player.id, KnownPlayer(player.id, player.name))
        else:
            by_name[seat] = player.name
    if "started" in data:  # else it is dated now, which says nothing of when it was changed
        version.played = stamp_of(max([match.started, *(entry.at for entry in match.entries)]))
    ratings = {seat: Rating(0, value) for seat, value in match.ratings.items()}
    diary = {
        name: Noted(0, text) for name, text in [(PLACE, match.place), (NOTE, match.note)] if text
    }
    game = MergeableMatch(match.id, [version], ratings, version.played, diary=diary)
    return ImportedMatch(game, False, by_name)


def _set_aside(backup: Backup, data: Any) -> ImportedMatch:
    game = _mergeable(backup, data, label(data, "id"), [])
    require(game.versions, '"{field}" is missing.', field="versions")
    game.deleted = member(data, "deleted", bool)
    return ImportedMatch(game, stamped=True)


def _mergeable(
    backup: Backup, data: Any, match_id: str, first: list[MatchVersion]
) -> MergeableMatch:
    others = member(data, "versions", list)
    rated = codec.decode(data.get("ratings"), list[tuple[int, int, int]], (), "ratings")
    ratings = {
        _stamp(seat): Rating(_stamp(stamp), value and check_rating(value))
        for seat, stamp, value in rated
    }
    versions = first + [backup.checked(read_version(other)) for other in others]
    diary = _diary(member(data, "diary", dict, {}))
    return MergeableMatch(match_id, versions, ratings, _stamp(data.get("changed")), diary=diary)


def _diary(data: dict[str, Any]) -> Diary:
    checks: dict[str, Callable[[str], str]] = {
        PLACE: clean_place,
        NOTE: clean_note,
        DATE: lambda text: game_file.time_of({DATE: text}, DATE).isoformat(),
        SERIES: lambda text: label({SERIES: text}, SERIES),
    }
    diary = {}
    for name in checks.keys() & data.keys():
        stamp, text = codec.decode(data[name], tuple[int, str], (), name)
        diary[name] = Noted(_stamp(stamp), text and checks[name](text))
    return diary


def _bookkeeping(data: Any) -> tuple[dict[str, int], int]:
    marks = {key: _stamp(stamp) for key, stamp in member(data, "marks", dict).items()}
    return marks, _stamp(data.get("played"), least=-1)


def _player(data: Any, backup: Backup) -> KnownPlayer:
    into = label(data, "merged_into", "") or None
    guess = 0 if backup.stamped else max(1, guessed(backup.newest))
    return KnownPlayer(
        label(data, "id"),
        clean_name(member(data, "name", str)),
        into,
        member(data, "removed", bool, False) and not into,
        _stamp(data.get("named", guess)),
        _stamp(data.get("linked", guess if into else 0)),
        label(data, "avatar", "") or None,
        _stamp(data.get("pictured", 0)),
    )


def _stamp(value: Any, least: int = 0) -> int:
    if type(value) is not int:
        raise Refused(Message("{value} is not a valid stamp.", value=quoted(value)))
    return min(max(value, least), LATEST)


def _storable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
