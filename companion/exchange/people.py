"""Players as they are kept, and how two devices' lists of them become one.

A repair adds just one to a stamp. So it travels like any change, but loses to a person's later act.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count, pairwise

from companion.exchange.stamps import REAL_STAMPS
from companion.games.match import new_id
from companion.games.words import MAX_NAME


@dataclass(frozen=True)
class KnownPlayer:
    id: str
    name: str
    merged_into: str | None = None
    removed: bool = False
    named: int = 0  # the stamp of the last renaming
    linked: int = 0  # the stamp of the last change to `merged_into` or `removed`
    avatar: str | None = None
    pictured: int = 0  # the stamp of the last pick of `avatar`; 0 if given, so any pick is later

    @property
    def listed(self) -> bool:
        return not (self.merged_into or self.removed)


People = dict[str, KnownPlayer]  # by id


def root(known: People, player_id: str) -> str:
    """Whom the id stands for, after all merges."""
    return _chain(known, player_id)[-1]


def groups(known: People) -> dict[str, list[str]]:
    """Every id that stands for a player, by that player's own."""
    ids = defaultdict(list)
    for player_id in known:
        ids[root(known, player_id)].append(player_id)
    return ids


def merges_within(known: People, limit: int) -> bool:
    """Whether following everyone's merges to their end takes at most so many steps in all."""
    for player in known.values():
        seen = {player.id}
        while player.merged_into in known and player.merged_into not in seen:
            player = known[player.merged_into]
            seen.add(player.id)
        if (limit := limit - len(seen) + 1) < 0:
            return False
    return True


def combined(ours: People, theirs: People, *, stamped: bool) -> People:
    """The later name and the later merge of each, with namesakes taken for one person."""
    known = dict(ours)
    for new in theirs.values():
        old = known.get(new.id, new)
        # A version 1 backup's time of naming is an estimate; on a tie, its name is taken.
        later_name = (new.named, new.name) > (old.named, old.name)
        if later_name if stamped else new.named >= max(old.named, 1):
            old = replace(old, name=new.name, named=new.named)
        linked = replace(max(old, new, key=_link), name=old.name, named=old.named)
        known[new.id] = _with_avatar(linked, max(old, new, key=_picture))
    for player in list(known.values()):
        if player.merged_into and player.merged_into not in known:
            known[player.id] = replace(player, merged_into=None)
    break_circles(known)
    _pass_on_new_names(known)
    # Two whom either side lists apart are two people, whatever they are called.
    here, there = ({root(known, p.id) for p in s.values() if p.listed} for s in (ours, theirs))
    only_here = {known[i].name.casefold(): i for i in sorted(here - there) if known[i].listed}
    for player in (known[i] for i in sorted(there - here)):
        if player.listed and (same := only_here.pop(player.name.casefold(), None)):
            known[player.id] = replace(player, merged_into=same, linked=player.linked + 1)
    _pass_on_new_names(known)
    return known


def break_circles(known: People) -> None:
    """Of "Ann into Anne" and "Anne into Ann", the later stands."""
    for player_id in sorted(known):
        ids = _chain(known, player_id)
        if again := known[ids[-1]].merged_into:
            _unlink(known, min(ids[ids.index(again) :], key=lambda i: (known[i].linked, i)))


def part(known: People, seats: Sequence[str]) -> None:
    """Undo the latest merges that made one player of two who sat in one game."""
    for one, other in combinations(seats, 2):
        if one != other and root(known, one) == root(known, other):
            between = set(_chain(known, one)) ^ set(_chain(known, other))
            _unlink(known, max(between, key=lambda i: (known[i].linked, i)))


def number_namesakes(known: People) -> None:
    """Whoever had a name first keeps it."""
    listed = sorted((p for p in known.values() if p.listed), key=lambda p: (p.named, p.id))
    taken, given = {player.name.casefold() for player in listed}, set()
    untried: dict[str, Iterator[str]] = {}
    for player in listed:
        if player.name.casefold() in given:
            names = untried.setdefault(player.name, _numbered(player.name))
            name = next(other for other in names if other.casefold() not in taken)
            known[player.id] = replace(player, name=name, named=player.named + 1)
            taken.add(name.casefold())
        given.add(player.name.casefold())


def pass_on_avatars(known: People) -> None:
    """A player who never chose an avatar takes the latest of those merged into them."""
    merged = (player for player in known.values() if player.merged_into and player.pictured)
    for player in sorted(merged, key=_picture, reverse=True):
        if not (kept := known[root(known, player.id)]).pictured:
            known[kept.id] = _with_avatar(kept, player)


def by_name(
    known: People, name: str, usual_id: str, taken: Container[str], table: Iterable[str]
) -> str | None:
    """Whom a file without ids means: who has the name, else who had it, if not at the table."""
    wanted, others = name.casefold(), {other.casefold() for other in table}
    namesakes = [p for p in known.values() if p.name.casefold() == wanted]
    former = [*namesakes, *([known[usual_id]] if usual_id in known else [])]
    for player in sorted(former, key=lambda p: not (p.listed and p.name.casefold() == wanted)):
        now = known[root(known, player.id)]
        if now.id not in taken and now.name.casefold() not in others - {wanted}:
            return player.id
    return None


def free_id(known: People, usual_id: str) -> str:
    return new_id() if usual_id in known else usual_id


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, numbered if need be. `taken` holds casefolded names."""
    if name.casefold() not in taken:
        return name
    return next(other for other in _numbered(name) if other.casefold() not in taken)


def distinct_names(names: Iterable[str]) -> list[str]:
    given: dict[str, str] = {}
    for name in names:
        free = free_name(name, given)
        given[free.casefold()] = free
    return list(given.values())


def _numbered(name: str) -> Iterator[str]:
    for number in count(2):
        room = MAX_NAME - 3 - max(5, len(str(number)))
        yield f"{name[:room].rstrip()} ({number})"


def _chain(known: People, player_id: str) -> list[str]:
    """The player, whom they were merged into, and so on. It stops short of going in a circle."""
    ids = {player_id: None}
    while (into := known[player_id].merged_into) and into not in ids:
        ids[player_id := into] = None
    return list(ids)


def _link(player: KnownPlayer) -> tuple[int, str, bool]:
    return player.linked, player.merged_into or "", player.removed


def _picture(player: KnownPlayer) -> tuple[int, str]:
    return player.pictured, player.avatar or ""


def _with_avatar(player: KnownPlayer, source: KnownPlayer) -> KnownPlayer:
    return replace(player, avatar=source.avatar, pictured=source.pictured)


def _unlink(known: People, player_id: str) -> None:
    player = known[player_id]
    known[player_id] = replace(player, merged_into=None, linked=player.linked + 1)


def _pass_on_new_names(known: People) -> None:
    """A device that did not know of a merge yet may have renamed the merged player since."""
    for player in sorted(known.values(), key=lambda p: (p.named, p.id)):
        for merged, kept in pairwise(_chain(known, player.id)):
            if player.named <= max(known[merged].linked, known[kept].named, REAL_STAMPS):
                break
            known[kept] = replace(known[kept], name=player.name, named=player.named)
