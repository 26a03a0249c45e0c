"""The people who have played. No two have the same name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, replace

from companion.exchange import people
from companion.exchange.faces import FACES, face_from_name, share_out
from companion.exchange.game_file import label
from companion.exchange.people import KnownPlayer, People
from companion.exchange.stamps import REAL_STAMPS, next_stamp
from companion.games.match import Player, new_id
from companion.games.rules import require
from companion.games.words import clean_name, folded
from companion.storage.database import Database

_UNDELETED_SEATS = "seats JOIN matches ON number = match AND deleted IS NULL"


class Players:
    def __init__(self, db: Database, announce: Callable[[], None]) -> None:
        self._db = db
        self._announce = announce
        self._promised: dict[str, str] = {}  # the faces that set-up shows, by folded new name

    def all(self) -> list[Player]:
        """The most recent players first."""
        found = self._db.run(
            "SELECT id, name, avatar, pictured > 0 FROM players"
            " WHERE merged_into IS NULL AND NOT removed ORDER BY last_played DESC, rowid"
        )
        return [Player(*row) for row in found]

    def known(self, *only: str) -> People:
        """Everyone, merged and removed too. Or only these, and whom they were merged into."""
        chosen = (
            f"WHERE id IN (WITH RECURSIVE led(id) AS (SELECT id FROM players"
            f" WHERE id IN ({_marks(only)})"
            " UNION SELECT merged_into FROM players JOIN led USING (id)) SELECT id FROM led)"
        )
        found = self._db.run(
            "SELECT id, name, merged_into, removed, named, linked, avatar, pictured FROM players"
            f" {chosen if only else ''} ORDER BY rowid",
            *only,
        )
        return {
            player_id: KnownPlayer(player_id, name, into, bool(removed), *rest)
            for player_id, name, into, removed, *rest in found
        }

    def find(self, name: str) -> Player | None:
        return next((p for p in self.all() if folded(p.name) == folded(name)), None)

    def called(self, name: str) -> str:
        """The id of the player with this name, who is added if new."""
        [player] = self.at_table([name])
        return player.id or self.add(new_id(), name, player.avatar)

    def add(self, player_id: str, name: str, avatar: str | None = None) -> str:
        self._db.run(
            "INSERT INTO players (id, name, avatar) VALUES (?, ?, ?)", player_id, name, avatar
        )
        return player_id

    def promise_faces(self, names: Sequence[str]) -> None:
        """For a table that is being set up. Its new names are not stored yet, as they may be typos.

        Each keeps its face while others come, go and move, and `called` stores that face.
        """
        self._promised |= self._new_faces(names, self._by_name())

    def at_table(self, names: Sequence[str]) -> list[Player]:
        """A new name has no id yet, but the face that it will get."""
        known = self._by_name()
        faces = self._new_faces(names, known) | self._promised
        return [known.get(folded(name)) or Player("", name, faces[folded(name)]) for name in names]

    def give_faces(self) -> None:
        """To all who came without one, from an older database or from a file.

        They have been shown with their name's face. Of two with the same, it stays with who has
        played more, or else with who had it at their last game: the earlier seat.
        """
        if not self._db.run("SELECT 1 FROM players WHERE avatar IS NULL LIMIT 1"):
            return
        with self._db.transaction():
            own_seats = f"FROM {_UNDELETED_SEATS} WHERE player = p.id"
            found = self._db.run(
                "SELECT id, name, merged_into IS NULL AND NOT removed FROM players p"
                f" WHERE avatar IS NULL ORDER BY (SELECT count(*) {own_seats}) DESC,"
                f" (SELECT seat {own_seats} ORDER BY started DESC, matches.id LIMIT 1), id"
            )
            faces = {player_id: face_from_name(name) for player_id, name, _ in found}
            wishes = {player_id: faces[player_id] for player_id, _, listed in found if listed}
            faces |= share_out(wishes, (player.avatar for player in self.all()))
            self._db.run(
                "UPDATE matches SET revision = revision + 1 WHERE number IN"
                " (SELECT match FROM seats JOIN players ON id = player WHERE avatar IS NULL)"
            )
            self._db.run_many("UPDATE players SET avatar = ?2 WHERE id = ?1", list(faces.items()))

    def merged_into(self, player_id: str) -> list[Player]:
        """Those whom `unmerge` can part from this player, under their old names."""
        # Database version 1 moved the seats for good, which left nothing to give back.
        found = self._db.run(
            "SELECT id, name FROM players p WHERE merged_into = ? AND (linked > ?"
            " OR EXISTS (SELECT 1 FROM seats WHERE entered_as = p.id)) ORDER BY linked DESC",
            *(player_id, REAL_STAMPS),
        )
        return [Player(*row) for row in found]

    def has_games(self, player_id: str) -> bool:
        return bool(
            self._db.run(f"SELECT 1 FROM {_UNDELETED_SEATS} WHERE player = ? LIMIT 1", player_id)
        )

    def rename(self, player_id: str, typed: str) -> None:
        name = clean_name(typed)
        with self._changing(player_id) as (known, stamp):
            other = self.find(name)
            require(
                other is None or other.id == player_id,
                "There is already a player called {name}. Merge them if they are one person.",
                name=name,
            )
            known[player_id] = replace(known[player_id], name=name, named=stamp)

    def set_avatar(self, player_id: str, avatar: str) -> None:
        """A pick. `avatar` is up to 64 letters, digits, `-` and `_`."""
        checked = label({"avatar": avatar}, "avatar")
        with self._changing(player_id) as (known, stamp):
            known[player_id] = replace(known[player_id], avatar=checked, pictured=stamp)

    def merge(self, duplicate: str, kept: str) -> None:
        """Give all of `duplicate`'s games to `kept`. The old id still leads to them in imports."""
        with self._changing(duplicate, kept) as (known, stamp):
            together = self._db.run(
                f"SELECT 1 FROM {_UNDELETED_SEATS} WHERE player IN (?, ?)"
                " GROUP BY match HAVING count(*) > 1 LIMIT 1",
                *(duplicate, kept),
            )
            require(
                duplicate != kept and not together,
                "They sat in the same game, so they cannot be one person.",
            )
            known[duplicate] = replace(known[duplicate], merged_into=kept, linked=stamp)

    def unmerge(self, duplicate: str) -> None:
        """Give back the games that were entered for them. A name in use gets a number."""
        with self._changing() as (known, stamp):
            require(
                duplicate in known and known[duplicate].merged_into,
                "That merge has already been undone.",
            )
            known[duplicate] = self._returning(known[duplicate], stamp)

    def remove(self, player_id: str) -> None:
        with self._changing(player_id) as (known, stamp):
            require(
                not self.has_games(player_id),
                "{name} has games. Delete them first, or merge the player into another.",
                name=known[player_id].name,
            )
            known[player_id] = replace(known[player_id], removed=True, linked=stamp)

    def bring_back(self, player_id: str) -> None:
        """Undoes `remove`."""
        with self._changing() as (known, stamp):
            if player_id in known and known[player_id].removed:
                known[player_id] = self._returning(known[player_id], stamp)

    def settle(self, known: People | None = None) -> People:
        """Store the players, after mending whatever contradicts the stored games."""
        before = self.known()
        known = dict(before if known is None else known)
        people.break_circles(known)
        for seats in self._tables(known):
            people.part(known, seats)
        for player_id, group in people.groups(known).items():
            if (player := known[player_id]).removed and self._is_seated(group):
                known[player.id] = replace(player, removed=False, linked=player.linked + 1)
        people.number_namesakes(known)
        people.pass_on_avatars(known)
        self._write(before, known)
        return known

    def _by_name(self) -> dict[str, Player]:
        return {folded(player.name): player for player in reversed(self.all())}

    def _new_faces(self, names: Sequence[str], known: dict[str, Player]) -> dict[str, str]:
        seated = sorted(map(folded, names), key=lambda name: name not in self._promised)
        return share_out(
            {n: self._promised.get(n) or face_from_name(n) for n in seated if n not in known},
            held=(player.avatar for player in known.values()),
            beside=(known[name].avatar for name in seated if name in known),
        )

    def _returning(self, player: KnownPlayer, stamp: int) -> KnownPlayer:
        name = people.free_name(player.name, {p.name.casefold() for p in self.all()})
        named = player.named if name == player.name else stamp
        others = {other.avatar for other in self.all()}
        if player.avatar in others & set(FACES) and not player.pictured:  # given out again since
            faces = share_out({player.id: str(player.avatar)}, others)
            player = replace(player, avatar=faces[player.id], pictured=stamp)  # so that it travels
        return replace(
            player, name=name, merged_into=None, removed=False, named=named, linked=stamp
        )

    @contextmanager
    def _changing(self, *listed: str) -> Iterator[tuple[People, int]]:
        with self._db.transaction():
            known = self.known()
            require(
                all(one in known and known[one].listed for one in listed),
                "That player has been merged or removed meanwhile.",
            )
            newest = max((max(p.named, p.linked, p.pictured) for p in known.values()), default=0)
            yield known, next_stamp(newest)
            self.settle(known)
        self._announce()

    def _tables(self, known: People) -> Iterator[list[str]]:
        """The games in which two seats would be one player, as the ids that were entered."""
        for _, group in sorted(people.groups(known).items()):
            if len(group) == 1:
                continue
            found = self._db.run(
                f"SELECT DISTINCT group_concat(entered_as, ' ') FROM {_UNDELETED_SEATS}"
                f" WHERE entered_as IN ({_marks(group)}) GROUP BY match HAVING count(*) > 1",
                *group,
            )
            yield from sorted(sorted(seats.split()) for (seats,) in found)

    def _is_seated(self, ids: list[str]) -> bool:
        query = f"SELECT 1 FROM {_UNDELETED_SEATS} WHERE entered_as IN ({_marks(ids)}) LIMIT 1"
        return bool(self._db.run(query, *ids))

    def _write(self, before: People, after: People) -> None:
        self._db.run("PRAGMA defer_foreign_keys = ON")  # one may be merged into a later one
        self._db.run_many(
            "INSERT INTO players (id, name, merged_into, removed, named, linked, avatar, pictured)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET name = ?2,"
            " merged_into = ?3, removed = ?4, named = ?5, linked = ?6, avatar = ?7, pictured = ?8",
            [astuple(player) for player in after.values() if player != before.get(player.id)],
        )
        for player_id in after:
            now = after[people.root(after, player_id)]
            then = before.get(player_id) and before[people.root(before, player_id)]
            if not then or _shown(now) != _shown(then):
                self._reseat(player_id, now.id)

    def _reseat(self, entered_as: str, player_id: str) -> None:
        games = "number IN (SELECT match FROM seats WHERE entered_as = ?1)"
        self._db.run("UPDATE seats SET player = ?2 WHERE entered_as = ?1", entered_as, player_id)
        # A new revision makes open matches load the new name or avatar.
        self._db.run(f"UPDATE matches SET revision = revision + 1 WHERE {games}", entered_as)
        self._db.run(
            "UPDATE players SET last_played = max(last_played,"
            f" (SELECT coalesce(max(started), '') FROM matches WHERE {games})) WHERE id = ?2",
            *(entered_as, player_id),
        )


def _shown(player: KnownPlayer) -> Player:
    return Player(player.id, player.name, player.avatar, player.pictured > 0)


def _marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)
