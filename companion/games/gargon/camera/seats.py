"""Whose cards lie where. A bearing is in turns, clockwise from the bottom of a photo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import permutations

from companion.games.gargon.table import Pile
from companion.games.rules import Seat

CLEARLY_BETTER = 3  # how much worse the next way to share out the cards must fit
FURTHEST = 0.6  # from a player's usual place, in shares of the way to the next
SAME_WAY = 0.07  # turns by which two fans may disagree on how far the camera has turned

Bearings = tuple[float, ...]  # by seat


class Aim(StrEnum):
    """What is known of the way that the camera faced."""

    UNKNOWN = "unknown"  # the seats give only the players' order
    ASSUMED = "assumed"  # as in the phone's last photo
    KNOWN = "known"


Expected = tuple[Bearings, Aim]


@dataclass(frozen=True)
class Viewpoint:
    """The table as one phone last saw it."""

    device: str
    seats: Bearings
    fans: dict[Pile, float] = field(default_factory=dict)  # the way that each was spread


def between(first: float, second: float) -> float:
    """The shorter turn from one bearing to another."""
    return (second - first + 0.5) % 1 - 0.5


def turned(seats: Bearings, turn: float) -> Bearings:
    return tuple((bearing + turn) % 1 for bearing in seats)


def expected(known: Sequence[Viewpoint], device: str, fans: Mapping[Pile, float]) -> Expected:
    """Where the seats should be in a new photo. The fans tell how the camera has turned."""
    own = [view for view in known if view.device == device]
    for view in [*own, *reversed(known)]:
        turns = [between(view.fans[pile], fans[pile]) for pile in fans if pile in view.fans]
        if view in own and all(abs(turn) < SAME_WAY for turn in turns):
            return view.seats, Aim.KNOWN if turns else Aim.ASSUMED
        if len(turns) == len(Pile) and abs(apart := between(*turns)) < SAME_WAY:
            return turned(view.seats, turns[0] + apart / 2), Aim.KNOWN
    return known[-1].seats if known else (), Aim.UNKNOWN


def around(seats: Bearings, players: int, seat: Seat, bearing: float) -> Bearings:
    """The seats, or else even ones, turned so that `seat` is at `bearing`."""
    seats = seats or tuple(n / players for n in range(players))
    return turned(seats, between(seats[seat], bearing))


def _ways(lays: Sequence[float], seats: Bearings) -> list[tuple[float, tuple[Seat, ...]]]:
    """Each way to give the lays to different seats, the best first, with how badly it fits."""
    return sorted(
        (sum(between(lay, seats[seat]) ** 2 for lay, seat in zip(lays, way, strict=True)), way)
        for way in permutations(range(len(seats)), len(lays))
    )


def owners(
    lays: Sequence[float], seats: Bearings, told: Mapping[int, Seat]
) -> tuple[Seat, ...] | None:
    """The seat of each lay, or None in doubt. `told` are answers, by the place in `lays`."""
    ways = [way for way in _ways(lays, seats) if all(way[1][n] == told[n] for n in told)]
    if not ways:
        return None
    misfit, best = ways[0]
    off = (abs(between(lay, seats[best[n]])) for n, lay in enumerate(lays) if n not in told)
    is_near = max(off, default=0) < FURTHEST / len(seats)
    return best if is_near and (len(ways) == 1 or ways[1][0] > CLEARLY_BETTER * misfit) else None


def learnt(seats: Bearings, lays: Mapping[Seat, float], *, in_order: bool) -> Bearings:
    """After a confirmed round.

    Unless the players sit `in_order`, whoever's place another turns out to have gets a free one.
    """
    taken = dict(zip(lays, lays if in_order else _ways([*lays.values()], seats)[0][1], strict=True))
    free = [place for place in lays if place not in taken.values()]
    new = []
    for seat, bearing in enumerate(seats):
        if seat in lays:
            # Halfway, since no two lays are in quite the same place. Far off, it was a guess.
            off = between(lays[seat], seats[taken[seat]])
            new.append(lays[seat] + off / 2 * (abs(off) < FURTHEST / 2 / len(seats)))
        else:
            new.append(seats[free.pop()] if seat in taken.values() else bearing)
    return tuple(new)
