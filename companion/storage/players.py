"""The people who have played. No two have the same name."""

from companion.exchange.backup import KnownPlayer
from companion.games.match import Player, new_id
from companion.games.rules import require
from companion.games.words import clean_name, folded
from companion.storage.database import Database


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Player]:
        """The most recent players first."""
        found = self._db.run(
            "SELECT id, name FROM players WHERE merged_into IS NULL"
            " ORDER BY last_played DESC, rowid"
        )
        return [Player(*row) for row in found]

    def with_merged(self) -> list[KnownPlayer]:
        found = self._db.run("SELECT id, name, merged_into FROM players ORDER BY rowid")
        return [KnownPlayer(*row) for row in found]

    def find(self, name: str) -> Player | None:
        return next((p for p in self.all() if folded(p.name) == folded(name)), None)

    def called(self, name: str) -> str:
        """The id of the player with this name, who is added if new."""
        player = self.find(name)
        return player.id if player else self.add(KnownPlayer(new_id(), name))

    def add(self, player: KnownPlayer) -> str:
        self._db.run(
            "INSERT INTO players (id, name, merged_into) VALUES (?, ?, ?)",
            *(player.id, player.name, player.merged_into),
        )
        return player.id

    def rename(self, player_id: str, typed: str) -> None:
        name = clean_name(typed)
        with self._db.transaction():
            other = self.find(name)
            require(
                other is None or other.id == player_id,
                f"There is already a player called {name}. Merge them if they are one person.",
            )
            self._db.run("UPDATE players SET name = ? WHERE id = ?", name, player_id)
            self._touch(player_id)

    def merge(self, duplicate: str, kept: str) -> None:
        """Give all of `duplicate`'s games to `kept`. The old id still leads to them in imports."""
        with self._db.transaction():
            together = self._db.run(
                "SELECT 1 FROM seats a JOIN seats b USING (match)"
                " WHERE a.player = ? AND b.player = ? LIMIT 1",
                *(duplicate, kept),
            )
            require(
                duplicate != kept and not together,
                "They sat in the same game, so they cannot be one person.",
            )
            self._touch(duplicate)
            self._db.run("UPDATE seats SET player = ? WHERE player = ?", kept, duplicate)
            self._db.run(
                "UPDATE players SET merged_into = ? WHERE ? IN (id, merged_into)", kept, duplicate
            )

    def _touch(self, player_id: str) -> None:
        # A new revision makes open matches load the new name.
        self._db.run(
            "UPDATE matches SET revision = revision + 1"
            " WHERE number IN (SELECT match FROM seats WHERE player = ?)",
            player_id,
        )
