"""Which of our players sit in a game that comes from a file without stamps."""

from companion.exchange import people
from companion.exchange.backup_reader import ImportedMatch
from companion.exchange.diary import SEATS
from companion.exchange.people import NAME
from companion.exchange.versions import MergeableMatch
from companion.games.words import folded
from companion.storage.players import Players


def filled(players: Players, incoming: ImportedMatch, seats: list[str | None]) -> list[str]:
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


def as_in_file(players: Players, ours: MergeableMatch, incoming: ImportedMatch) -> list[str]:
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
