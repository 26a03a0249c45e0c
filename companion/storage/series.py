"""Games that belong together, such as an evening's, and who leads over all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from companion.exchange.diary import PLACE, SERIES
from companion.exchange.ids import derived_id
from companion.games import GAMES
from companion.games.match import Player, local, now
from companion.games.rules import ranks, require
from companion.storage.database import Database
from companion.storage.history import History
from companion.storage.matches import Matches
from companion.storage.played import Played

ONE_EVENING = timedelta(hours=18)  # the most from one game's start to the next one's


def is_tonight(started: datetime) -> bool:
    return abs(now() - started) <= ONE_EVENING


@dataclass(frozen=True)
class Standing:
    player: Player
    plays: int
    wins: int  # a shared win counts for everyone who shares it
    total: int | None  # None if no game of theirs has scores
    rank: int


@dataclass(frozen=True)
class Series:
    id: str
    games: Sequence[Played]  # oldest first, unfinished ones too; at least one

    @property
    def game(self) -> str:
        return self.games[0].game

    @property
    def finished(self) -> list[Played]:
        return [game for game in self.games if game.winners]

    @property
    def is_tonight(self) -> bool:
        return any(is_tonight(game.started) for game in self.games)

    @property
    def is_one_evening(self) -> bool:
        return self.games[-1].started - self.games[0].started <= ONE_EVENING

    @property
    def is_all_tonight(self) -> bool:
        return self.is_tonight and self.is_one_evening

    @property
    def by_points(self) -> bool:
        """Whether totals decide before wins, which takes totals from every game."""
        scores = (seat.score for game in self.finished for seat in game.seats)
        return GAMES[self.game].has_points and None not in scores

    @cached_property
    def standings(self) -> list[Standing]:
        """Everyone who sat in one of the games, the best first."""
        players = {seat.player.id: seat.player for game in self.games for seat in game.seats}
        counted = [seat for game in self.finished for seat in game.seats]
        figures = []
        for player_id in players:
            own = [seat for seat in counted if seat.player.id == player_id]
            scores = [seat.score for seat in own if seat.score is not None]
            wins = sum(seat.rank == 1 for seat in own)
            figures.append((len(own), wins, sum(scores) if scores else None))
        order = -1 if self.by_points else 1
        places = ranks([(plays > 0, (wins, total or 0)[::order]) for plays, wins, total in figures])
        lines = zip(players.values(), figures, places, strict=True)
        return sorted((Standing(p, *own, rank) for p, own, rank in lines), key=lambda s: s.rank)

    @property
    def leaders(self) -> tuple[str, ...]:
        return tuple(s.player.name for s in self.standings if s.rank == 1 and s.plays)

    def number_of(self, match_id: str) -> int:
        return 1 + [game.id for game in self.games].index(match_id)


class AllSeries:
    """A series is the games that name its id. So it needs no merging or deleting of its own."""

    def __init__(self, db: Database, matches: Matches, history: History) -> None:
        self._db, self._matches, self._history = db, matches, history

    def get(self, series_id: str) -> Series | None:
        games = self._history.in_series(series_id)
        return Series(series_id, games) if games else None

    def around(self, match_id: str) -> Series | None:
        """The series that a game is in, unless it is alone in it."""
        series = self.get(self._matches.get(match_id).series)
        games = [game.id for game in series.games] if series else []
        return series if len(games) > 1 and match_id in games else None

    def ids(self) -> set[str]:
        """Of every series that has more than one game."""
        found = self._db.run(
            "SELECT series FROM matches WHERE series != '' AND deleted IS NULL"
            " GROUP BY series HAVING count(*) > 1"
        )
        return {series_id for (series_id,) in found}

    def tonight(self) -> Series | None:
        """The series that was last played in, if it is still the same evening."""
        found = self._db.run(
            "SELECT series FROM matches WHERE finished = 1 AND deleted IS NULL AND +series != ''"
            " AND started BETWEEN ? AND ? ORDER BY started DESC, number DESC LIMIT 1",
            *(local(now() + way * ONE_EVENING).isoformat() for way in (-1, 1)),
        )
        series = self.get(found[0][0]) if found else None
        return series if series and len(series.games) > 1 and series.is_tonight else None

    def join(self, match_id: str, other_id: str) -> None:
        """Put a game into the other's series, which begins now if there is none."""
        with self._db.transaction():
            self._join(match_id, other_id)
        self._matches.announce()

    def go_on(self, match_id: str, after: str) -> None:
        """A new game follows another: in its series, and at its place."""
        with self._db.transaction():
            self._matches.write_down(
                match_id, PLACE, self._matches.get(after).place, announce=False
            )
            self._join(match_id, after)
        self._matches.announce()

    def leave(self, match_id: str) -> None:
        self._matches.write_down(match_id, SERIES, "")

    def _join(self, match_id: str, other_id: str) -> None:
        match, other = self._matches.get(match_id), self._matches.get(other_id)
        require(match.rules.key == other.rules.key, "A series is of one game only.")
        series = other.series
        if not series:
            # Two devices that go on from one game begin the same series. A game that was
            # taken out has a new stamp, so it does not lead back into its old one.
            series = derived_id(SERIES, other_id, str(self._matches.fields(other_id)[SERIES].at))
            self._matches.write_down(other_id, SERIES, series, announce=False)
        self._matches.write_down(match_id, SERIES, series, announce=False)
