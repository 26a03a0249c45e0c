"""The people who have played. No two have the same name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, replace
from datetime import date

from companion.exchange import people
from companion.exchange.faces import FACES, face_from_name, share_out
from companion.exchange.fields import Field, Fields
from companion.exchange.game_file import label
from companion.exchange.people import (
    APART_FROM,
    FACE,
    GIVEN_FACE,
    MERGED_INTO,
    NAME,
    REMOVED,
    Known,
    KnownPlayer,
    People,
)
from companion.games.match import Player, new_id
from companion.games.rules import require
from companion.games.words import clean_name, folded
from companion.storage import field_rows
from companion.storage.database import Database
from companion.storage.field_rows import PLAYER
from companion.storage.rows import LIKENESS

_UNDELETED_SEATS = "seats JOIN matches ON number = match AND deleted IS NULL"


class Players:
    def __init__(self, db: Database, announce: Callable[[], None]) -> None:
        self._db = db
        self._announce = announce
        self._promised: dict[str, str] = {}  # the faces that set-up shows, by folded new name
        self._picked: dict[str, str] = {}  # likewise, where the face came before the name

    def all(self) -> list[Player]:
        """The most recent players first."""
        found = self._db.run(
            "SELECT id, name, avatar, picked FROM players"
            " WHERE merged_into IS NULL AND NOT removed ORDER BY last_played DESC, rowid"
        )
        return [Player(*row) for row in found]

    def latest_at(self, game: str) -> list[tuple[Player, bool]]:
        """With whether they have played this game. Those come first, and then picked faces."""
        found = self._db.run(
            f"SELECT id, name, avatar, picked, (SELECT max(started) FROM {_UNDELETED_SEATS}"
            " WHERE player = p.id AND seats.game = ?) AS latest FROM players p"
            " WHERE merged_into IS NULL AND NOT removed"
            " ORDER BY latest IS NULL, picked DESC, latest DESC, last_played DESC, rowid",
            game,
        )
        return [(Player(*row), bool(latest)) for *row, latest in found]

    def known(self, *only: str) -> Known:
        """Everyone, merged and removed too. Or only these, and whom they were merged into."""
        chosen = (
            f"WHERE id IN (WITH RECURSIVE led(id) AS (SELECT id FROM players"
            f" WHERE id IN ({_marks(only)})"
            " UNION SELECT merged_into FROM players JOIN led USING (id)) SELECT id FROM led)"
        )
        found = self._db.run(
            "SELECT id, name, merged_into, removed, avatar, picked FROM players"
            f" {chosen if only else ''} ORDER BY rowid",
            *only,
        )
        return {
            player_id: KnownPlayer(player_id, name, into, bool(removed), avatar, bool(picked))
            for player_id, name, into, removed, avatar, picked in found
        }

    def people(self) -> People:
        with self._db.transaction(writes=False):
            stored = field_rows.read_all(self._db, PLAYER)
            # A name that is too damaged to read still has its copy.
            return {
                key: stored[key]
                if stored[key][NAME].value or people.KnownPlayer(key, name, None, gone).unnamed
                else stored[key].having(people.new_player(name))
                for key, name, gone in self._db.run(
                    "SELECT id, name, removed FROM players ORDER BY rowid"
                )
            }

    def find(self, name: str) -> Player | None:
        return next((p for p in self.all() if folded(p.name) == folded(name)), None)

    def called(self, name: str) -> str:
        """The id of the player with this name, who is added if new and brought back if removed."""
        [player] = self.at_table([name])
        if player.id:
            return player.id
        removed = self._removed().get(folded(name))
        player_id = removed.id if removed else self.add(new_id(), name, player.avatar)
        self._picked.pop(folded(name), None)
        if removed or player.picked:
            face = {FACE if player.picked else GIVEN_FACE: player.avatar}
            back = {REMOVED: False, NAME: name} if removed else {}
            with self._changing() as everyone:
                everyone[player_id] = everyone[player_id].updated(back | face)
        return player_id

    def add(self, player_id: str, name: str, avatar: str | None = None) -> str:
        with self._db.transaction():
            self._db.run(
                "INSERT INTO players (id, name, avatar) VALUES (?, ?, ?)", player_id, name, avatar
            )
            field_rows.write(self._db, PLAYER, player_id, people.new_player(name, avatar), Fields())
        return player_id

    def promise_faces(self, names: Sequence[str]) -> None:
        """For a table that is being set up. Its new names are not stored yet, as they may be typos.

        Each keeps its face while others come, go and move, and `called` stores that face.
        """
        self._promised |= self._new_faces(names, self._by_name())

    def promise_face(self, name: str, face: str) -> None:
        """To a new name that was chosen for this face."""
        self._promised[folded(name)] = self._picked[folded(name)] = face

    def at_table(self, names: Sequence[str]) -> list[Player]:
        """A new name has no id yet, but the face that it will get."""
        known = self._by_name()
        faces = self._new_faces(names, known) | self._promised
        known = {key: replace(p, id="") for key, p in self._removed().items() if p.picked} | known
        known = {
            folded(name): Player("", name, face, picked=True)
            for name in names
            if (face := self._picked.get(folded(name)))
        } | known
        return [known.get(folded(name)) or Player("", name, faces[folded(name)]) for name in names]

    def give_faces(self) -> None:
        """To all who came without one, from an older database or from a file.

        They have been shown with their name's face. Of two with the same, it stays with who has
        played more, or else with who had it at their last game: the earlier seat.
        """
        if not self._db.run("SELECT 1 FROM players WHERE avatar IS NULL LIMIT 1"):
            return
        with self._db.transaction():
            everyone = self.people()
            self.store(everyone)  # an upgrade leaves the columns to be filled in
            own_seats = f"FROM {_UNDELETED_SEATS} WHERE player = p.id"
            found = self._db.run(
                "SELECT id, name, merged_into IS NULL AND NOT removed FROM players p"
                f" WHERE avatar IS NULL ORDER BY (SELECT count(*) {own_seats}) DESC,"
                f" (SELECT seat {own_seats} ORDER BY started DESC, matches.id LIMIT 1), id"
            )
            found = [row for row in found if everyone[row[0]][NAME].value]
            faces = {player_id: face_from_name(name) for player_id, name, _ in found}
            wishes = {player_id: faces[player_id] for player_id, _, listed in found if listed}
            faces |= share_out(wishes, (player.avatar for player in self.all()))
            for key, face in faces.items():
                given = everyone[key][GIVEN_FACE]
                new = given.changed(face) if given.rows else Field.guess(face)
                everyone[key] = everyone[key].having({GIVEN_FACE: new})
            self.store(everyone)

    def merged_into(self, player_id: str) -> list[Player]:
        """Those whom `unmerge` can part from this player, under their old names."""
        found = self._db.run(
            "SELECT id, name, EXISTS (SELECT 1 FROM seats WHERE entered_as = p.id) FROM players p"
            " WHERE merged_into = ?",
            player_id,
        )
        # Database version 1 moved the seats for good, which left nothing to give back.
        return [
            Player(key, name)
            for key, name, seated in found
            if seated or not field_rows.read(self._db, PLAYER, key)[MERGED_INTO].is_guess
        ]

    def games_entered_for(self, player_id: str) -> tuple[int, date | None]:
        """How many, and the day of the last."""
        [(games, last)] = self._db.run(
            f"SELECT count(*), max(date(substr(started, 1, 10))) FROM {_UNDELETED_SEATS}"
            " WHERE entered_as = ?",
            player_id,
        )
        return games, last and date.fromisoformat(last)

    def was_renamed(self, player_id: str) -> bool:
        return not field_rows.read(self._db, PLAYER, player_id)[NAME].is_guess

    def has_games(self, player_id: str) -> bool:
        return bool(
            self._db.run(f"SELECT 1 FROM {_UNDELETED_SEATS} WHERE player = ? LIMIT 1", player_id)
        )

    def rename(self, player_id: str, typed: str) -> None:
        name = clean_name(typed)
        with self._changing(player_id) as everyone:
            other = self.find(name)
            require(
                other is None or other.id == player_id,
                "There is already a player called {name}. Merge them if they are one person.",
                name=name,
            )
            everyone[player_id] = everyone[player_id].changed({NAME: name})

    def set_avatar(self, player_id: str, avatar: str) -> None:
        """A pick. `avatar` is up to 64 letters, digits, `-` and `_`."""
        checked = label({"avatar": avatar}, "avatar")
        with self._changing(player_id) as everyone:
            everyone[player_id] = everyone[player_id].changed({FACE: checked})

    def merge(self, duplicate: str, kept: str) -> None:
        """Give all of `duplicate`'s games to `kept`. The old id still leads to them in imports."""
        with self._changing(duplicate, kept) as everyone:
            together = self._db.run(
                f"SELECT 1 FROM {_UNDELETED_SEATS} WHERE player IN (?, ?)"
                " GROUP BY match HAVING count(*) > 1 LIMIT 1",
                *(duplicate, kept),
            )
            require(
                duplicate != kept and not together,
                "They sat in the same game, so they cannot be one person.",
            )
            everyone[duplicate] = everyone[duplicate].changed({MERGED_INTO: kept})
            known = self.known()
            for one, other in list(people.said_apart(everyone)):
                if {people.root(known, one), people.root(known, other)} == {duplicate, kept}:
                    everyone[one] = everyone[one].withdrawn(APART_FROM + other)

    def unmerge(self, duplicate: str) -> None:
        """Give back the games that were entered for them. A name in use gets a number."""
        with self._changing() as everyone:
            player = self.known(duplicate).get(duplicate)
            require(player and player.merged_into, "That merge has already been undone.")
            everyone[duplicate] = self._returning(everyone[duplicate])

    def remove(self, player_id: str) -> None:
        with self._changing(player_id) as everyone:
            require(
                not self.has_games(player_id),
                "{name} has games. Delete them first, or merge the player into another.",
                name=everyone[player_id][NAME].value,
            )
            everyone[player_id] = everyone[player_id].changed({REMOVED: True})

    def bring_back(self, player_id: str) -> None:
        """Undoes `remove`."""
        with self._changing() as everyone:
            if (player := self.known(player_id).get(player_id)) and player.removed:
                everyone[player_id] = self._returning(everyone[player_id])

    def settle(self, everyone: People | None = None) -> None:
        """Store the players, less any merge or removal that a game or an answer contradicts."""
        everyone = dict(self.people() if everyone is None else everyone)
        people.break_circles(everyone)
        people.part(
            everyone, [*self._tables(people.shown(everyone)), *sorted(people.said_apart(everyone))]
        )
        known = people.shown(everyone)
        for player_id, group in people.groups(known).items():
            if known[player_id].removed and self._is_seated(group):
                everyone[player_id] = everyone[player_id].withdrawn(REMOVED)
        self.store(everyone)

    def store(self, everyone: People) -> None:
        """Their fields, and what those come to."""
        stored, before = field_rows.read_all(self._db, PLAYER), self.known()
        for key, fields in everyone.items():
            field_rows.write(self._db, PLAYER, key, fields, stored[key])
        after = people.shown(everyone)
        self._db.run("PRAGMA defer_foreign_keys = ON")  # one may be merged into a later one
        self._db.run_many(
            "INSERT INTO players (id, name, merged_into, removed, avatar, picked)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET name = ?2,"
            " merged_into = ?3, removed = ?4, avatar = ?5, picked = ?6",
            [astuple(player) for player in after.values() if player != before.get(player.id)],
        )
        for player_id in after:
            now = after[people.root(after, player_id)]
            if player_id not in before or now != before[people.root(before, player_id)]:
                self._reseat(player_id, now.id)

    def _removed(self) -> dict[str, Player]:
        found = self._db.run("SELECT id, name, avatar, picked FROM players WHERE removed")
        return {folded(row[1]): Player(*row) for row in found}

    def _by_name(self) -> dict[str, Player]:
        return {folded(player.name): player for player in reversed(self.all())}

    def _new_faces(self, names: Sequence[str], known: dict[str, Player]) -> dict[str, str]:
        seated = sorted(map(folded, names), key=lambda name: name not in self._promised)
        wishes = {n: p.avatar for n, p in self._removed().items() if p.avatar in FACES}
        wishes |= self._promised
        return share_out(
            {n: wishes.get(n) or face_from_name(n) for n in seated if n not in known},
            held=(player.avatar for player in known.values()),
            beside=(known[name].avatar for name in seated if name in known),
        )

    def _returning(self, player: Fields) -> Fields:
        others, face = {other.avatar for other in self.all()}, player[GIVEN_FACE].value
        if face in others & set(FACES) and not player[FACE].value:  # given out again since
            player = player.changed(share_out({GIVEN_FACE: face}, others))
        return player.updated({MERGED_INTO: None, REMOVED: False})

    @contextmanager
    def _changing(self, *listed: str) -> Iterator[People]:
        with self._db.transaction():
            known = self.known(*listed) if listed else {}
            require(
                all(one in known and known[one].listed for one in listed),
                "That player has been merged or removed meanwhile.",
            )
            yield (everyone := self.people())
            self.settle(everyone)
            self.give_faces()
        self._announce()

    def _tables(self, known: Known) -> Iterator[list[str]]:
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

    def _reseat(self, entered_as: str, player_id: str) -> None:
        games = "number IN (SELECT match FROM seats WHERE entered_as = ?1)"
        self._db.run("UPDATE seats SET player = ?2 WHERE entered_as = ?1", entered_as, player_id)
        # A new revision makes open matches load the new name or avatar.
        self._db.run(
            f"UPDATE matches SET revision = revision + 1, {LIKENESS} WHERE {games}", entered_as
        )
        self._db.run(
            "UPDATE players SET last_played = max(last_played,"
            f" (SELECT coalesce(max(started), '') FROM matches WHERE {games})) WHERE id = ?2",
            *(entered_as, player_id),
        )


def _marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)
