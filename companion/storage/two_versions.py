"""Games that two devices took different ways. One version counts until the owner chooses."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from companion.exchange import merging, people
from companion.exchange.diary import note_on, seated
from companion.exchange.ids import derived_id
from companion.exchange.stamps import moment_of
from companion.exchange.versions import MatchVersion, MergeableMatch, replay
from companion.games.match import AnyMatch, Player, local
from companion.games.messages import Message
from companion.games.rules import Refused
from companion.storage import mergeable
from companion.storage.database import Database
from companion.storage.players import Players


@dataclass(frozen=True)
class Offered:
    fingerprint: str  # changes whenever the version does, so that a stale screen chooses nothing
    match: AnyMatch | None  # None if it cannot be replayed
    played: datetime


class TwoVersions:
    def __init__(self, db: Database, players: Players, announce: Callable[[str], None]) -> None:
        self._db = db
        self._players = players
        self._announce = announce

    def games(self) -> list[str]:
        found = self._db.run(
            "SELECT id FROM matches WHERE number IN (SELECT match FROM other_versions)"
            " AND deleted IS NULL ORDER BY started DESC"
        )
        return [match_id for (match_id,) in found]

    def offered(self, match_id: str) -> list[Offered]:
        """The one that counts comes first."""
        game = self._game(match_id)
        return [self._offer(game, version) for version in game.versions] if game else []

    def choose(self, match_id: str, fingerprint: str) -> None:
        """The versions not chosen wait among the deleted games, each as a game of its own."""
        with self._db.transaction():
            game = self._game(match_id)
            versions = game.versions if game else []
            choice = next(
                (version for version in versions if _fingerprint(version) == fingerprint), None
            )
            if game is None or choice is None:
                raise Refused(Message("That game has changed meanwhile. Look at it again."))
            others = [version for version in versions if version is not choice]
            settled = replace(game, versions=[merging.chosen(choice, others)])
            mergeable.write(self._db, self._players, settled, game)
            for other in others:
                mergeable.add(self._db, self._players, merging.put_aside(game, other))
            self._players.settle()
        self._announce(match_id)

    def _game(self, match_id: str) -> MergeableMatch | None:
        game = mergeable.find(self._db, match_id)
        return game and mergeable.replayed(game)

    def _offer(self, game: MergeableMatch, version: MatchVersion) -> Offered:
        known = self._players.known()
        ids = [people.root(known, player_id) for player_id in seated(version.seats, game.fields)]
        names = people.distinct_names([known[player_id].name for player_id in ids])
        match = version.summary and replay(version, list(map(Player, ids, names)), game.id)[0]
        if match:
            note_on(match, version.seats, game.fields)
        return Offered(_fingerprint(version), match or None, local(moment_of(version.played)))


def _fingerprint(version: MatchVersion) -> str:
    return derived_id(ascii((version.setup, version.steps)))
