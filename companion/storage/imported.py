"""One game from a file, merged with ours and seated with our players."""

from dataclasses import replace
from datetime import datetime
from functools import partial

from companion.exchange import corrections, merging, people
from companion.exchange.backup_reader import Backup, ImportedMatch
from companion.exchange.corrections import Said
from companion.exchange.diary import DELETED, SEATS
from companion.exchange.fields import Fields
from companion.exchange.people import NAME
from companion.exchange.versions import MatchVersion, MergeableMatch
from companion.games.words import folded
from companion.storage import mergeable
from companion.storage.players import Players


def merged(
    players: Players,
    backup: Backup,
    incoming: ImportedMatch,
    ours: MergeableMatch | None,
    own: Fields,
    *,
    wanted: bool,
) -> list[MergeableMatch]:
    """The game, and then any earlier version that a game file has replaced.

    `own` are our fields of it. A game that was erased here has those, but is not `ours`.
    """
    theirs, said = incoming.game, backup.said
    fill = partial(_filled, players, incoming)
    fields = backup.merged(own, theirs.fields)
    if ours is None:
        if incoming.by_name and (wanted or not fields[DELETED].value):
            theirs.versions[0].seats = fill([None] * len(incoming.names))
        fields = corrections.with_file(fields, said) if said else fields
        return [replace(theirs, fields=fields)]
    if said:
        was = Said.stored(own) or corrections.presumed(
            ours, theirs, said, _as_in_file(players, ours, incoming)
        )
        return corrections.corrected(mergeable.replayed(ours), theirs, was, said, fill)
    offered = theirs.versions
    if not backup.has_fields:
        offered = [_dated_as(version, ours.versions[0]) for version in offered]
    if ours.versions == bare(replace(theirs, versions=offered)).versions:
        return [replace(theirs, versions=offered, fields=fields)]
    ours = mergeable.replayed(ours)
    if not incoming.stamped:
        [new] = offered
        played = new.played - (new.played == ours.versions[0].played)
        news = merging.is_news(new, ours.versions)
        offered = [replace(new, played=played, seats=fill([None] * len(new.seats)))] if news else []
    return [replace(ours, versions=merging.merged(ours.versions, offered), fields=fields)]


def _dated_as(version: MatchVersion, ours: MatchVersion) -> MatchVersion:
    """An older backup does not say in which time zone a game was played."""
    try:
        same = datetime.fromisoformat(version.started) == datetime.fromisoformat(ours.started)
    except ValueError:
        return version
    return replace(version, started=ours.started) if same else version


def bare(game: MergeableMatch) -> MergeableMatch:
    return replace(game, versions=[replace(version, summary=None) for version in game.versions])


def _filled(players: Players, incoming: ImportedMatch, seats: list[str | None]) -> list[str]:
    """Gives each empty seat the file's player. One who has only a name there is added if new."""
    in_file = incoming.game.versions[0].seats
    if not (incoming.by_name or any(seats)):
        return in_file
    known, ids = players.known(), list[str]()
    empty = [seat for seat, key in enumerate(seats) if key is None]
    taken = {people.root(known, in_file[seat]) for seat in empty if seat not in incoming.by_name}
    named = {folded(incoming.names[seat]) for seat in empty if seat in incoming.by_name}
    for seat, key in enumerate(seats):
        if key and (player := known[people.root(known, key)]):
            if player.id in taken or folded(player.name) in named:
                seats[seat] = None  # the app had put them here, and the file now has them elsewhere
            else:
                taken.add(player.id)
    for seat, (key, name) in enumerate(zip(seats, incoming.names, strict=True)):
        if key is None and seat not in incoming.by_name:
            key = in_file[seat]
        key = key or people.by_name(known, name, in_file[seat], taken, incoming.names)
        if key is None:
            listed = [player.name for player in known.values() if player.listed]
            free = people.distinct_names([*listed, name])[-1]
            key = players.add(people.free_id(known, in_file[seat]), free)
            known = players.known()
        ids.append(key)
        taken.add(people.root(known, key))
    return ids


def _as_in_file(players: Players, ours: MergeableMatch, incoming: ImportedMatch) -> list[str]:
    """Our seats, each by the id that the file has for that player, if it has them.

    One who was renamed or replaced here is taken to be whom the file has in that seat.
    """
    known, everyone, in_file = players.known(), players.people(), incoming.game.versions[0].seats
    groups, seats, found = people.groups(known), ours.versions[0].seats, dict[int, str]()
    for seat, key in enumerate(seats):
        ids = groups[people.root(known, key)]
        names = {folded(known[one].name) for one in ids}
        for other, name in zip(in_file, incoming.names, strict=True):
            if (other in ids or folded(name) in names) and other not in found.values():
                found.setdefault(seat, other)
    for seat, (key, other) in enumerate(zip(seats, in_file, strict=False)):
        changed = ours.fields[SEATS].value or everyone[key][NAME].at
        if changed and other not in found.values():
            found.setdefault(seat, other)
    return [found.get(seat, f"seat-{seat}") for seat in range(len(seats))]
