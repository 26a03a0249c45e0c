"""One game from a file, merged with ours and seated with our players."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from companion.exchange import corrections, merging, people
from companion.exchange.backup_reader import Backup, ImportedMatch
from companion.exchange.corrections import Said
from companion.exchange.diary import INSTEAD_OF, RATING
from companion.exchange.fields import Fields
from companion.exchange.ids import is_from_a_name, new_id_for
from companion.exchange.people import NAME
from companion.exchange.stamps import stamp_now
from companion.exchange.versions import MatchVersion, MergeableMatch
from companion.games.words import folded
from companion.storage import mergeable
from companion.storage.players import Players


def added(players: Players, backup: Backup, incoming: ImportedMatch, own: Fields) -> MergeableMatch:
    """A game that is not here. It has `own` fields if it was erased."""
    game = incoming.game
    if incoming.by_name:
        game = _seated_with(game, _filled(players, incoming, incoming.ids))
    fields = backup.merged(own, game.fields.merged(backup.origin))
    if backup.said:
        [version] = game.versions
        fields = backup.said.meaning(version.seats).noted_in(fields)
        if not version.steps:  # a logged game's date does not say when the file was written
            game = replace(game, versions=[replace(version, played=stamp_now())])
    return replace(game, fields=fields)


def merged(
    players: Players, backup: Backup, incoming: ImportedMatch, ours: MergeableMatch
) -> list[MergeableMatch]:
    """The game, and then any earlier version that a game file has replaced."""
    theirs = incoming.game
    if backup.said:
        said = backup.said.meaning(_meant(players, incoming, backup.said, ours))
        return corrections.corrected(mergeable.replayed(ours), theirs, said)
    # An older backup does not say where a game was played, and an upgrade takes it to be here. Of
    # two such guesses the western one is right more often, as games are played in the evening.
    if backup.has_fields:
        ours = _dated(ours, min(ours.versions[0].started, theirs.versions[0].started))
    theirs = _dated(theirs, ours.versions[0].started)
    if ours.versions == bare(theirs).versions:
        return [_joined(players, backup, ours, theirs, theirs.versions)]
    ours, offered = mergeable.replayed(ours), theirs.versions
    if not incoming.stamped:
        [new], old = offered, ours.versions[0]
        news = merging.is_news(new, ours.versions)
        if incoming.by_name:
            theirs = _seated_with(
                theirs, _filled(players, incoming, incoming.ids) if news else old.seats
            )
        played = new.played - (new.played == old.played)
        offered = [replace(theirs.versions[0], played=played)] if news else []
    return [_joined(players, backup, ours, theirs, merging.merged(ours.versions, offered))]


def bare(game: MergeableMatch) -> MergeableMatch:
    return replace(game, versions=[replace(version, summary=None) for version in game.versions])


def _dated(game: MergeableMatch, started: str) -> MergeableMatch:
    """Only where that is the same moment in another time zone."""

    def dated(version: MatchVersion) -> MatchVersion:
        try:
            same = datetime.fromisoformat(version.started) == datetime.fromisoformat(started)
        except ValueError:
            return version
        return replace(version, started=started) if same else version

    return replace(game, versions=list(map(dated, game.versions)))


def _seated_with(game: MergeableMatch, seats: list[str]) -> MergeableMatch:
    [version] = game.versions
    fields = _moved(game.fields, dict(zip(version.seats, seats, strict=False)))
    return MergeableMatch(game.id, [replace(version, seats=seats)], fields)


def _joined(
    players: Players,
    backup: Backup,
    ours: MergeableMatch,
    theirs: MergeableMatch,
    versions: list[MatchVersion],
) -> MergeableMatch:
    """Each device may have entered one person under an id of its own, or put them in a seat."""
    own, other = (
        _with_ids(players, side.fields, side.versions[0].seats, versions[0].seats)
        for side in (ours, theirs)
    )
    fields = backup.merged(own, other)
    for key in versions[0].seats:
        if instead := fields[INSTEAD_OF + key].value:
            rivals = [change.value for change in fields[INSTEAD_OF + key].changes if change.value]
            fields = _with_ids(players, fields, rivals, [*versions[0].seats, instead])
    return MergeableMatch(ours.id, versions, fields)


def _with_ids(players: Players, fields: Fields, old: Sequence[str], new: Sequence[str]) -> Fields:
    if not (others := set(old).difference(new)):
        return fields
    known = players.known(*others, *new)
    seat_of = {people.root(known, key): key for key in new if key in known}
    roots = {key: people.root(known, key) for key in others if key in known}
    return _moved(fields, {key: seat_of.get(root, key) for key, root in roots.items()})


def _moved(fields: Fields, ids: Mapping[str, str]) -> Fields:
    names = {kind + old: kind + new for kind in (RATING, INSTEAD_OF) for old, new in ids.items()}
    moved = Fields()
    for name, field in fields.items():
        moved = moved.merged(Fields({names.get(name, name): field}))
    return moved


def _meant(players: Players, incoming: ImportedMatch, now: Said, ours: MergeableMatch) -> list[str]:
    """Whom a game file means in each seat. Those who sit in ours keep their ids there."""
    known, everyone, was = players.known(), players.people(), Said.stored(ours.fields)
    groups, entered, sure = people.groups(known), ours.versions[0].seats, dict[int, str]()

    def is_called(key: str, name: str) -> bool:
        return any(
            folded(known[one].name) == folded(name) for one in groups[people.root(known, key)]
        )

    def may_have_been(key: str, name: str) -> bool:
        """Former names are not kept, but an id that was made from one tells it."""
        is_free = people.by_name(known, name, (), ()) is None
        return bool(everyone[key][NAME].at) and is_free and not is_from_a_name(key)

    for seat, (key, named) in enumerate(now.players.items()):
        before, name = was.players.get(key) if was else None, incoming.names[seat]
        if before and before.name == named.name and before.player in known:
            sure[seat] = before.player
        elif seat not in incoming.by_name:
            # Another name beside the same id is another person, unless they were renamed here.
            if is_called(key, name) or (not before and everyone[key][NAME].at):
                sure[seat] = key
        elif here := [one for one in entered if is_called(one, name)]:
            sure[seat] = here[0]
        elif not was and seat < len(entered) and may_have_been(entered[seat], name):
            sure[seat] = entered[seat]
    unique = {people.root(known, key): (seat, key) for seat, key in reversed(sure.items())}
    meant = _filled(players, incoming, dict(unique.values()))
    known = players.known()
    ids = {people.root(known, key): key for key in (*ours.seats, *entered)}
    return [ids.get(people.root(known, key), key) for key in meant]


def _filled(players: Players, incoming: ImportedMatch, sure: Mapping[int, str]) -> list[str]:
    """The file's seats. Those that are not `sure` go by name, and a new name is a new player."""
    known, seats = players.known(), list[str]()
    taken = {people.root(known, key) for key in sure.values()}
    for seat, name in enumerate(incoming.names):
        key = sure.get(seat) or people.by_name(known, name, taken, incoming.names)
        if key is None:
            listed = [player.name for player in known.values() if player.listed]
            key = players.add(new_id_for(name), people.distinct_names([*listed, name])[-1])
            known = players.known()
        seats.append(key)
        taken.add(people.root(known, key))
    return seats
