"""The games that stand out, and how each player has fared over time."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

from companion.games.match import Player
from companion.storage.database import Database
from companion.storage.history import ALWAYS, History, Period
from companion.storage.played import Played

BEST_SCORES = 3
MOST_POINTS = 24  # in a trend


@dataclass(frozen=True)
class Feat:
    game: Played
    amount: float
    name: str = ""  # whose it is, if it is one player's


@dataclass
class Career:
    """One player's plays of one game, oldest first."""

    player: Player
    won: list[bool] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    ratings: list[int] = field(default_factory=list)

    @property
    def longest_streak(self) -> int:
        return max((len(list(run)) for won, run in groupby(self.won) if won), default=0)

    @property
    def streak(self) -> int:
        """Wins in a row, up to their last play."""
        return next((n for n, won in enumerate(reversed(self.won)) if not won), len(self.won))


@dataclass(frozen=True)
class Feats:
    """Of equal feats, the first to be achieved stands."""

    careers: list[Career]  # the most plays first
    best_scores: list[Feat]
    closest: Feat | None  # by the lead over the runner-up
    clearest: Feat | None
    best_rated: Feat | None  # by the table's average


def trend(values: Sequence[int]) -> list[float]:
    """The values, or if they are too many to draw, the averages of equally long runs of them."""
    points = min(len(values), MOST_POINTS)
    cuts = [len(values) * point // points for point in range(points + 1)] if values else []
    return [sum(values[start:end]) / (end - start) for start, end in pairwise(cuts)]


class Records:
    def __init__(self, db: Database, history: History) -> None:
        self._db, self._history = db, history

    def career(self, player: str, game: str, period: Period = ALWAYS) -> Career | None:
        return next(iter(self._careers(self._seats(game, period, player))), None)

    def feats(self, game: str, period: Period = ALWAYS) -> Feats:
        seats = self._seats(game, period)
        careers = self._careers(seats)
        names = {career.player.id: career.player.name for career in careers}
        scored = [seat for seat in seats if seat[3] is not None]
        leads, rated = {}, {}
        for number, table in groupby(scored, itemgetter(0)):
            first, second, *_ = sorted((rank, -score) for _, _, rank, score, _ in table)
            leads[number] = max(0, second[1] - first[1])
        for number, table in groupby((seat for seat in seats if seat[4]), itemgetter(0)):
            ratings = [seat[4] for seat in table]
            rated[number] = sum(ratings) / len(ratings)

        def feat(amounts: dict[int, Any], pick: Any) -> Feat | None:
            number = pick(amounts, key=amounts.get, default=None)
            return None if number is None else Feat(self._history.played(number), amounts[number])

        best = [
            Feat(self._history.played(number), score, names[player])
            for number, player, _, score, _ in heapq.nlargest(BEST_SCORES, scored, itemgetter(3))
        ]
        return Feats(careers, best, feat(leads, min), feat(leads, max), feat(rated, max))

    def _seats(self, game: str, period: Period, player: str | None = None) -> list[Any]:
        return self._db.run(
            "SELECT number, player, rank, score, rating FROM matches CROSS JOIN seats"
            " ON match = number WHERE finished = 1 AND deleted IS NULL AND matches.game = ?"
            " AND started >= ? AND started < ? AND player = coalesce(?, player)"
            f" AND {self._history.counting()} ORDER BY started, number",
            *(game, *period.bounds, player),
        )

    def _careers(self, seats: list[Any]) -> list[Career]:
        by_player = defaultdict(list)
        for seat in seats:
            by_player[seat[1]].append(seat)
        careers = [
            Career(
                Player(*self._db.run("SELECT id, name, avatar FROM players WHERE id = ?", key)[0]),
                [seat[2] == 1 for seat in own],
                [seat[3] for seat in own if seat[3] is not None],
                [seat[4] for seat in own if seat[4]],
            )
            for key, own in by_player.items()
        ]
        return sorted(careers, key=lambda career: (-len(career.won), career.player.name))
