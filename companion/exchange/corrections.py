"""A game file that is imported again. It has no stamps, so it is compared with what it said before.

What the file has changed since is a change made now. What it has not, leaves the app's own alone.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from companion.exchange import merging
from companion.exchange.diary import DATE, FILE, NOTE, PLACE, SEATS, rating_of
from companion.exchange.fields import Field, Fields
from companion.exchange.game_file import derived_id
from companion.exchange.stamps import stamp_now
from companion.exchange.versions import MatchVersion, MergeableMatch
from companion.games.logged import is_logged_setup


@dataclass(frozen=True)
class Said:
    """What a file says. Texts are kept as digests, so that a deleted note leaves no trace."""

    date: str
    place: str
    note: str
    setup: str
    players: dict[str, str]  # each one's rating, by their id in the file, in the order of seats

    @classmethod
    def by(cls, file: MergeableMatch, date: str) -> "Said":
        """`date` is as it is written, and empty if it is left out."""
        [version], fields = file.versions, file.fields
        ratings = (str(fields[rating_of(seat)].value or "") for seat in range(len(version.seats)))
        place, note = (_digest(fields[name].value) for name in (PLACE, NOTE))
        players = dict(zip(version.seats, ratings, strict=True))
        return cls(_digest(date), place, note, version.setup_fingerprint, players)

    @classmethod
    def stored(cls, fields: Fields) -> "Said | None":
        if len(value := fields[FILE].value or []) < 4:
            return None
        date, place, note, setup, *players = value
        return cls(date, place, note, setup, dict(one.partition(" ")[::2] for one in players))

    @property
    def value(self) -> list[str]:
        players = (f"{player} {rating}" for player, rating in self.players.items())
        return [self.date, self.place, self.note, self.setup, *players]


def _digest(text: str | None) -> str:
    return derived_id(text)[:8] if text else ""


def presumed(ours: MergeableMatch, file: MergeableMatch, now: Said, seated: Sequence[str]) -> Said:
    """For a game that no file is known of: what was changed in the app counts as not news.

    `seated` has the id by which the file knows each of our seats.
    """
    fields, version = ours.fields, ours.versions[0]

    def said(name: str, in_file: str, here: str) -> str:
        return here if in_file and fields[name].is_guess else in_file

    return Said(
        now.date if fields[DATE].value or ours.date[:10] == file.date[:10] else "",
        said(PLACE, now.place, _digest(fields[PLACE].value)),
        said(NOTE, now.note, _digest(fields[NOTE].value)),
        version.setup_fingerprint,
        {
            player: said(name, now.players.get(player, ""), str(fields[name].value or ""))
            for player, name in zip(seated, map(rating_of, range(len(seated))), strict=True)
        },
    )


def corrected(
    ours: MergeableMatch,
    file: MergeableMatch,
    was: Said,
    now: Said,
    fill: Callable[[list[str | None]], list[str]],
) -> list[MergeableMatch]:
    """The game, and then what the correction has put aside. `fill` finds the seats' new players."""
    old, [new] = ours.versions[0], file.versions
    moved = dict(zip(was.players, range(len(old.seats)), strict=False))
    values: dict[str, object] = {}
    for name in (PLACE, NOTE):
        if getattr(now, name) != getattr(was, name):
            values[name] = file.fields[name].value
    if now.date not in ("", was.date):
        values[DATE] = file.date
    reseated = list(now.players) != list(was.players)
    seats = old.seats
    if reseated or len(new.seats) != len(seats):
        seats = fill([old.seats[moved[p]] if p in moved else None for p in now.players])
    for seat, (player, rating) in enumerate(now.players.items()):
        if seats[seat] in old.seats and rating == was.players.get(player, ""):
            values[rating_of(seat)] = ours.fields[rating_of(old.seats.index(seats[seat]))].value
        else:
            values[rating_of(seat)] = int(rating or 0) or None
    new = replace(new, seats=seats, started=old.started, played=max(stamp_now(), old.played + 1))
    versions, aside = ours.versions, []
    if seats != old.seats or (now.setup != was.setup and is_logged_setup(json.loads(new.setup))):
        values[SEATS] = [new.setup_fingerprint, *seats]
        if _only_names_differ(old, new, was, now):
            aside = [old]
        else:
            versions, aside = [merging.chosen(new, versions)], versions
    elif DATE in values:
        aside = [old]
    if not aside or versions is ours.versions:
        versions = merging.merged(versions, [new] if merging.is_news(new, versions) else [])
    fields = ours.fields.updated(values)
    known = fields[FILE].value is not None
    fields = fields.updated({FILE: now.value}) if known else with_file(fields, now)
    return [
        MergeableMatch(ours.id, versions, fields),
        *(merging.put_aside(ours, version) for version in aside),
    ]


def with_file(fields: Fields, said: Said) -> Fields:
    return fields.having({FILE: Field.guess(said.value)})


def _only_names_differ(old: MatchVersion, new: MatchVersion, was: Said, now: Said) -> bool:
    """Then what the app has added to the game still holds."""
    kept = zip(was.players, now.players, strict=False)
    in_place = all(before == after or after not in was.players for before, after in kept)
    return in_place and was.setup == now.setup and len(old.seats) == len(new.seats)
