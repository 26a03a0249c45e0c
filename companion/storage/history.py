"""Lists of games and statistics, read from stored results. They leave out a running reveal."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

from companion.games.match import AnyMatch, Player, now
from companion.games.messages import Message
from companion.games.rules import Result, Seat
from companion.games.words import folded
from companion.storage import mergeable, rows
from companion.storage.database import Database, Unreplayable
from companion.storage.played import CANNOT_BE_OPENED, Played, Seated, as_played, stored_progress
from companion.storage.reveals import Reveals

PAGE = 20
_LISTED = (
    f"SELECT number, id, game, started, finished, progress, provisional, {rows.LOGGED},"
    " place, note, series FROM matches"
)
_PLACES_SEARCHED = 500


@dataclass(frozen=True)
class Period:
    """From one day to another, both included. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    @property
    def is_past(self) -> bool:
        return self.last is not None and self.last < now().astimezone().date()

    @property
    def bounds(self) -> tuple[str, str]:
        """The first day that is within it and the first after it, to compare stored dates with."""
        return str(self.first or ""), str(self.last + timedelta(days=1) if self.last else "~")


ALWAYS = Period()


@dataclass(frozen=True)
class Record:
    player: str
    name: str
    game: str
    plays: int
    wins: int  # a shared win counts for everyone who shares it
    best: int | None  # None if only winners were logged
    average: float | None
    avatar: str | None = None


@dataclass(frozen=True)
class Rivalry:
    name: str
    ahead: int
    level: int
    behind: int


class History:
    def __init__(self, db: Database, reveals: Reveals) -> None:
        self._db, self._reveals = db, reveals

    def visible_result(self, match: AnyMatch) -> Result | None:
        """None until the table has seen it."""
        return None if match.id in self._reveals.secrets() else match.result

    def _secret(self) -> str:
        """The numbers of the games whose result is not visible, as a list for SQL."""
        found = self._db.run(
            "SELECT number FROM matches WHERE id IN (SELECT value FROM json_each(?))",
            json.dumps(self._reveals.secrets()),
        )
        return ", ".join(str(number) for (number,) in found)

    def counting(self, period: Period = ALWAYS, seats: str = "seats") -> str:
        """The condition on seats that every statistic goes by."""
        visible = f"{seats}.rank IS NOT NULL AND {seats}.match NOT IN ({self._secret()})"
        if period == ALWAYS:  # spares them the look at their games
            return visible
        first, after = period.bounds
        return (
            f"{visible} AND +{seats}.match IN (SELECT number FROM matches WHERE finished = 1"
            f" AND deleted IS NULL AND started >= '{first}' AND started < '{after}')"
        )

    def games(
        self,
        *,
        finished: bool = True,
        game: str | None = None,
        player: str | None = None,
        period: Period = ALWAYS,
        page: int = 0,
    ) -> list[Played]:
        """Newest first. It holds one more than `PAGE` when another page follows."""
        which = "finished = ?"
        if secret := self._secret():
            which = f"(finished AND number NOT IN ({secret})) = ?"
        found = self._db.run(
            f"{_LISTED} WHERE deleted IS NULL AND {which} AND game = coalesce(?, game)"
            " AND (? IS NULL OR EXISTS (SELECT 1 FROM seats WHERE match = number AND +player = ?))"
            " AND started >= ? AND started < ? ORDER BY started DESC, number DESC LIMIT ? OFFSET ?",
            *(finished, game, player, player, *period.bounds, PAGE + 1, page * PAGE),
        )
        return [self._played(row) for row in found]

    def has_finished_games(self) -> bool:
        query = "SELECT 1 FROM matches WHERE finished = 1 AND deleted IS NULL LIMIT 1"
        return bool(self._db.run(query))

    def played(self, number: int) -> Played:
        return self._played(self._db.run(f"{_LISTED} WHERE number = ?", number)[0])

    def in_series(self, series_id: str) -> list[Played]:
        """Oldest first, unfinished ones too."""
        if not series_id:
            return []
        found = self._db.run(
            f"{_LISTED} WHERE series = ? AND series != '' AND +deleted IS NULL"
            " ORDER BY +started, number",
            series_id,
        )
        games = [self._played(row) for row in found]
        return [game for game in games if game.game == games[0].game]  # a file may say anything

    def around(self, match_ids: Sequence[str], others: int) -> list[Played]:
        """These games, oldest first, with finished plays of their kind before, among and after."""
        found = self._db.run(
            f"{_LISTED} WHERE id IN (SELECT value FROM json_each(?)) ORDER BY started, number",
            json.dumps(match_ids),
        )
        (first, _, game, since, *_), (last, _, _, until, *_) = found[0], found[-1]
        plays = (
            f"{_LISTED} WHERE deleted IS NULL AND finished = 1 AND game = ? AND (started, number)"
        )
        before = f"{plays} < (?, ?) ORDER BY started DESC, number DESC LIMIT ?"
        after = f"{plays} > (?, ?) ORDER BY started, number LIMIT ?"
        found += self._db.run(before, game, since, first, others)
        found += self._db.run(after, game, since, first, len(match_ids) + others)
        found += self._db.run(after, game, until, last, others)
        return [self._played(row) for row in sorted(set(found), key=lambda row: (row[3], row[0]))]

    def places(self) -> list[str]:
        """Where games were played, that of the last one to be entered first."""
        found = self._db.run(
            "SELECT place FROM matches WHERE place != '' AND +deleted IS NULL"
            " ORDER BY number DESC LIMIT ?",
            _PLACES_SEARCHED,
        )
        places: dict[str, str] = {}
        for (place,) in found:
            places.setdefault(folded(place), place)
        return list(places.values())

    def deleted(self) -> list[str]:
        """The ids of the games that can be brought back, the last deleted first."""
        found = self._db.run(
            "SELECT id FROM matches WHERE deleted IS NOT NULL ORDER BY deleted DESC, number DESC"
        )
        return [match_id for (match_id,) in found]

    def recalled(self, match_id: str) -> Played:
        """It may be deleted. Then it has no ranks stored, so this replays it."""
        game = mergeable.find(self._db, match_id)
        assert game
        players = rows.players_of(self._db, mergeable.number_of(self._db, match_id) or 0)
        return self._visible(as_played(mergeable.replayed(game), players))

    def bases(self, game: str) -> dict[str, list[str]]:
        """The ids of this game's matches, by the setting that their scores rest on."""
        undeleted = "FROM matches WHERE game = ? AND deleted IS NULL"
        # Database version 1 kept no basis. For a game that has none, it is ''.
        with self._db.transaction(writes=False):
            for (number,) in self._db.run(f"SELECT number {undeleted} AND basis IS NULL", game):
                with suppress(Unreplayable):
                    rows.summarise(self._db, number, rows.load(self._db, number).match)
        ids = defaultdict(list)
        for basis, match_id in self._db.run(f"SELECT basis, id {undeleted} AND basis != ''", game):
            ids[basis].append(match_id)
        return dict(ids)

    def latest(self, game: str) -> str | None:
        """The id of the match of this game that began last, leaving out logged ones."""
        found = self._db.run(
            f"SELECT id FROM matches WHERE game = ? AND deleted IS NULL AND NOT {rows.LOGGED}"
            " ORDER BY number DESC LIMIT 1",
            game,
        )
        return str(found[0][0]) if found else None

    def in_no_backup(self) -> int:
        """How many finished games were logged or played on since the last backup that had them."""
        [(count,)] = self._db.run(
            "SELECT count(*) FROM matches INDEXED BY matches_in_no_backup"
            " WHERE finished = 1 AND NOT in_backup AND deleted IS NULL"
        )
        return int(count)

    def records(self, player: str | None = None, period: Period = ALWAYS) -> list[Record]:
        """One for each player and game, the most wins first."""
        found = self._db.run(
            "SELECT player, (SELECT name FROM players WHERE id = player), game,"
            " count(*), sum(rank = 1), max(score), avg(score),"
            " (SELECT avatar FROM players WHERE id = player) FROM seats"
            f" WHERE {self.counting(period)} {'AND player = ?' if player else ''}"
            " GROUP BY player, game ORDER BY 5 DESC, 4, 2",
            *([player] if player else []),
        )
        return [Record(*row) for row in found]

    def best_before(self, match: AnyMatch) -> dict[Seat, int]:
        """Each seat's best score in earlier finished plays of this game, if they have one."""
        found = self._db.run(
            "SELECT own.seat, (SELECT score FROM seats CROSS JOIN matches other ON number = match"
            f"  WHERE player = own.player AND seats.game = own.game AND {self.counting()}"
            "  AND (other.started, other.number) < (this.started, this.number)"
            "  ORDER BY score DESC LIMIT 1)"
            " FROM matches this JOIN seats own ON own.match = this.number WHERE this.id = ?",
            match.id,
        )
        return {seat: best for seat, best in found if best is not None}

    def rivalries(self, player: str, period: Period = ALWAYS) -> list[Rivalry]:
        found = self._db.run(
            "SELECT (SELECT name FROM players WHERE id = b.player),"
            " sum(a.rank < b.rank), sum(a.rank = b.rank), sum(a.rank > b.rank)"
            " FROM seats a JOIN seats b ON b.match = a.match AND b.seat != a.seat"
            f" WHERE a.player = ? AND {self.counting(period, 'a')}"
            # Where only the winners were logged, the others have no order.
            " AND (a.score IS NOT NULL OR 1 IN (a.rank, b.rank))"
            " GROUP BY b.player ORDER BY count(*) DESC, 1",
            player,
        )
        return [Rivalry(*row) for row in found]

    def strengths(self, player: str, game: str, period: Period = ALWAYS) -> list[tuple[str, int]]:
        """Points by colour, or Gigamons by kind, the greatest first."""
        return self._db.run(
            "SELECT key, sum(value) FROM seats, json_each(strengths)"
            f" WHERE player = ? AND game = ? AND {self.counting(period)}"
            " GROUP BY key ORDER BY 2 DESC, 1",
            *(player, game),
        )

    def _played(self, row: tuple[Any, ...]) -> Played:
        number, match_id, game, started, finished, stored, provisional, logged, *diary = row
        seats, date = self._seats(number), datetime.fromisoformat(started)
        progress = None if finished else self._progress(number, game, stored, len(seats))
        played = Played(match_id, game, date, progress, bool(provisional), seats, logged, *diary)
        return self._visible(played)

    def _visible(self, game: Played) -> Played:
        if game.progress or game.id not in self._reveals.secrets():
            return game
        seats = tuple(replace(seat, rank=None, score=None) for seat in game.seats)
        return replace(game, seats=seats, progress=Message("The reveal is running"))

    def _progress(self, number: int, game: str, stored: str | None, players: int) -> Message:
        try:
            return stored_progress(game, stored or "", players)
        except ValueError:  # stored by another version of the app
            try:
                match = rows.load(self._db, number).match
            except Unreplayable:
                return CANNOT_BE_OPENED
        return match.rules.progress(match.state).message

    def _seats(self, number: int) -> tuple[Seated, ...]:
        found = self._db.run(
            "SELECT id, name, avatar, picked, rank, score, rating"
            " FROM seats JOIN players ON id = player WHERE match = ? ORDER BY seat",
            number,
        )
        return tuple(Seated(Player(*row[:4]), *row[4:]) for row in found)
