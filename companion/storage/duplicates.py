"""One play that was entered twice. Two games are only ever joined when the owner says so.

Of two that are joined, one is deleted as a copy of the other. Bringing it back parts them again.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from companion.exchange.diary import (
    ASKED,
    DELETED,
    MAX_NOTE,
    NOTE,
    PLACE,
    SAME_AS,
    SERIES,
    rating_of,
)
from companion.exchange.fields import Field, Fields
from companion.games.rules import require
from companion.storage import field_rows, mergeable, rows
from companion.storage.database import Database
from companion.storage.players import Players

# The copy and the game that would be kept, for as long as they are alike.
_ASKED = (
    "SELECT copy.id, kept.id FROM fields INDEXED BY fields_asked"
    " CROSS JOIN matches copy ON copy.id = subject AND copy.deleted IS NULL"
    f" CROSS JOIN matches kept ON kept.id = substr(name, {len(SAME_AS) + 1})"
    f" AND kept.deleted IS NULL WHERE value = '\"{ASKED}\"' AND name >= 'same_as'"
    " AND substr(copy.started, 1, 10) = substr(kept.started, 1, 10) AND NOT EXISTS ("
    " SELECT 1 FROM seats a WHERE a.match = copy.number AND NOT EXISTS ("
    " SELECT 1 FROM seats b WHERE b.match = kept.number AND +b.player = a.player"
    " AND (b.rank = 1) = (a.rank = 1) AND coalesce(b.score = a.score, true)))"
)


def asked_about(db: Database, match_id: str) -> str | None:
    """A game that may be the same as this one."""
    found = db.run(f"{_ASKED} AND ?1 IN (copy.id, kept.id) LIMIT 1", match_id)
    return next((other for pair in found for other in pair if other != match_id), None)


class Duplicates:
    def __init__(self, db: Database, players: Players, announce: Callable[[], None]) -> None:
        self._db, self._players, self._announce = db, players, announce

    def waiting(self) -> list[tuple[str, str]]:
        """The pairs to ask about: the copy, and the game that would be kept."""
        return self._db.run(f"{_ASKED} ORDER BY kept.started DESC, kept.id, copy.id")

    def notice(self, new: Collection[str], others_too: Container[str] = ()) -> int:
        """Asks about `new` games that have the day, players and result of another, and counts them.

        Those in `others_too` came with them, and so are not the same.
        """
        with self._db.transaction():
            pairs = list(self._alike(set(new), others_too))
            return sum(self._ask(*pair) for pair in pairs)

    def notice_games_of(self, entered_as: str) -> None:
        """After that player was merged into another."""
        found = self._db.run(
            "SELECT id FROM seats JOIN matches ON number = match WHERE entered_as = ?", entered_as
        )
        self.notice([match_id for (match_id,) in found])

    def answer(self, copy: str, kept: str, *, same: bool) -> None:
        with self._db.transaction():
            waiting = self.waiting()
            require((copy, kept) in waiting, "That game has changed meanwhile. Look at it again.")
            fields = self._fields(copy).changed({SAME_AS + kept: same})
            self._write(copy, fields.changed({DELETED: kept}) if same else fields)
            if same:
                self._join(copy, kept)
                for other in {one for pair in waiting if copy in pair for one in pair} - {
                    copy,
                    kept,
                }:
                    self._ask(other, kept)
        self._announce()

    def joined_to(self, copy: str) -> str | None:
        """The game that counts in its place."""
        fields = self._fields(copy)
        kept = fields[DELETED].value
        joined = isinstance(kept, str) and fields[SAME_AS + kept].value is True
        return kept if joined and not self._fields(kept)[DELETED].value else None

    def settle(self) -> list[str]:
        """After a merge. Returns the games that came back as each device had deleted another copy.

        And what was noted on a joined copy, on a device that did not know, reaches its game.
        """
        found = self._db.run(
            "SELECT DISTINCT subject FROM fields WHERE kind = ? AND name = ? AND value LIKE '\"%'"
            " AND subject IN (SELECT id FROM matches) ORDER BY subject",
            *(field_rows.GAME, DELETED),
        )
        back = []
        for copy in self._fullest_first([match_id for (match_id,) in found]):
            chain = {copy: None}
            while isinstance(link := self._fields(next(reversed(chain)))[DELETED].value, str):
                if link in chain:
                    break
                chain[link] = None
            if link == copy and (game := mergeable.find(self._db, copy)):
                returned = replace(mergeable.replayed(game), fields=game.fields.withdrawn(DELETED))
                mergeable.write(self._db, self._players, returned, game)
                back.append(copy)
        for (copy,) in found:
            if kept := self.joined_to(copy):
                self._write(kept, self._fields(kept).merged(self._noted(copy, kept)))
        return back

    def _alike(self, new: set[str], others_too: Container[str]) -> Iterator[tuple[str, str]]:
        """Each game is in one pair at most. One without totals is like any with its winners."""
        found = self._db.run(
            "SELECT id, matches.game, substr(started, 1, 10), player, rank = 1, score"
            " FROM matches CROSS JOIN seats ON match = number"
            " WHERE finished = 1 AND deleted IS NULL AND substr(started, 1, 10) IN (SELECT"
            " substr(started, 1, 10) FROM matches WHERE id IN (SELECT value FROM json_each(?)))"
            " ORDER BY id, player",
            json.dumps(list(new)),
        )
        # By the game, day, players and winners, then by the totals: the new ones and the others.
        tables: dict[object, dict[object, tuple[list[str], list[str]]]] = defaultdict(dict)
        for (match_id, game, day), seats in groupby(found, itemgetter(0, 1, 2)):
            *_, players, winners, totals = zip(*seats, strict=True)
            if match_id in new or match_id not in others_too:
                by_totals = tables[game, day, players, winners]
                sides = by_totals.setdefault(None if None in totals else totals, ([], []))
                sides[match_id not in new].append(match_id)
        for by_totals in tables.values():
            for fresh, others in by_totals.values():
                yield from _paired(fresh, others)
            bare_fresh, bare_others = by_totals.get(None, ([], []))
            for fresh, others in by_totals.values():
                yield from _paired(fresh, bare_others)
                yield from _paired(bare_fresh, others)

    def _ask(self, one: str, other: str) -> bool:
        kept, copy = self._fullest_first([one, other])
        before = self._fields(copy)
        self._write(copy, before.merged(Fields({SAME_AS + kept: Field.guess(ASKED)})))
        return not before[SAME_AS + kept].rows

    def _fullest_first(self, match_ids: list[str]) -> list[str]:
        """By what never changes, so that every device keeps the same one."""
        found = self._db.run(
            "SELECT id FROM matches WHERE id IN (SELECT value FROM json_each(?)) ORDER BY"
            """ setup LIKE '{"result":%', setup LIKE '%"score_only": true%', id""",
            json.dumps(match_ids),
        )
        return [match_id for (match_id,) in found]

    def _join(self, copy: str, kept: str) -> None:
        own, noted = self._fields(kept), self._noted(copy, kept)
        values = {name: own[name].value or field.value for name, field in noted.items()}
        notes = "\n".join(dict.fromkeys(filter(None, (own[NOTE].value, noted[NOTE].value))))
        values |= {NOTE: notes} if len(notes) <= MAX_NOTE else {}
        series = self._fields(copy)[SERIES].value
        values[SERIES] = own[SERIES].value or series
        self._write(kept, own.merged(noted).updated(values))
        # Both phones may have the whole evening.
        for (other,) in self._db.run(
            "SELECT id FROM matches WHERE series = ? AND series != '' AND id != ?", series, copy
        ):
            self._write(other, self._fields(other).updated({SERIES: values[SERIES]}))

    def _noted(self, copy: str, kept: str) -> Fields:
        """The copy's place, note and ratings, with the seats of the game that is kept."""
        fields = self._fields(copy)
        seats = self._db.run(
            "SELECT a.seat, b.seat FROM seats a JOIN seats b USING (player)"
            " WHERE a.match = ? AND b.match = ?",
            *(mergeable.number_of(self._db, one) for one in (copy, kept)),
        )
        ratings = {rating_of(new): fields[rating_of(old)] for old, new in seats}
        return Fields().having({PLACE: fields[PLACE], NOTE: fields[NOTE]} | ratings)

    def _fields(self, match_id: str) -> Fields:
        return field_rows.read(self._db, field_rows.GAME, match_id)

    def _write(self, match_id: str, fields: Fields) -> None:
        number, before = mergeable.number_of(self._db, match_id), self._fields(match_id)
        if number is not None and fields != before:
            rows.write_fields(self._db, number, match_id, fields, before)


def _paired(these: list[str], those: list[str]) -> Iterator[tuple[str, str]]:
    """Takes them out of both lists."""
    while these and those:
        yield these.pop(), those.pop()
