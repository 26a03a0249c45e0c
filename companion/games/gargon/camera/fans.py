"""Which fan in a photo is which draw pile. From photo to photo a pile only loses its top cards."""

from collections.abc import Sequence
from itertools import accumulate, permutations
from typing import Protocol

from companion.games.gargon.cards import Colour
from companion.games.gargon.events import Fan
from companion.games.gargon.table import MOST_DRAWN, Pile, Table, undealt

Strip = tuple[Colour, ...]  # from the top card down
MISREAD = 0.25  # the share of a fan's cards that may differ from the last photo's
TWIN = 0.5  # of an error: a card that is missed beside one of its colour
UNEVEN = 8  # cards by which a pile may differ from its count before any photo has shown it
FEWEST = 3  # two cards could be a stack that has slipped


class SeenFan(Protocol):
    @property
    def colours(self) -> Strip: ...

    @property
    def sure(self) -> bool: ...

    @property
    def top_in_view(self) -> bool: ...


def identify(table: Table, fans: Sequence[SeenFan]) -> dict[int, Fan]:
    """By their place in `fans`, which has the left or nearer first. A guess is left out."""
    fits = {(n, pile): _fit(table, pile, fan) for n, fan in enumerate(fans) for pile in Pile}
    ways = []
    for order in permutations([*range(len(fans)), None, None], len(Pile)):
        pairs = [(n, pile) for n, pile in zip(order, Pile, strict=True) if n is not None]
        found = [(n, pile, fit) for n, pile in pairs if (fit := fits[n, pile])]
        misfit = sum(misfit for _, _, (misfit, _) in found)
        swapped = [n for n, _, _ in found] != sorted(n for n, _, _ in found)
        named = {n: Fan(pile, strip) for n, pile, (_, strip) in found}
        ways.append(((-len(found), round(misfit, 6), swapped), named))
    return min(ways, key=lambda way: way[0])[1]


def _fit(table: Table, pile: Pile, fan: SeenFan) -> tuple[float, Strip] | None:
    """How badly the fan fits that pile, and the pile's colours if it is that one."""
    earlier, count = table.strips.get(pile, ()), len(fan.colours)
    if not earlier:
        most = min(table.piles[pile] + UNEVEN, undealt(len(table.names)))
        # A hand of cards that was put down is much shorter than a pile early in the game.
        drawn = table.unrecorded[pile].most + MOST_DRAWN * len(table.names) * (
            1 + len(table.skipped)
        )
        is_pile = fan.sure and max(FEWEST, table.piles[pile] - drawn - UNEVEN) <= count <= most
        return (
            (MISREAD + abs(count - table.likely_left(pile)) / 1000, fan.colours)
            if is_pile
            else None
        )
    # It may be longer only by a card that the earlier photo missed, which is not the top one.
    if count > len(earlier) + (fan.colours[:2] == earlier[:2]):
        return None
    errors = _differences(fan.colours, earlier)
    fewest = min(errors)
    if count < FEWEST - 1 or fewest > int(MISREAD * count) or not (fan.sure or fan.top_in_view):
        return None
    lengths = [length for length, error in enumerate(errors) if error == fewest]
    if fan.sure:
        length = count if count in lengths else None
    else:
        # Two top cards of one colour look like one.
        length, above = lengths[0], earlier[: len(earlier) - lengths[0]]
        if len(lengths) > 1 or above[-1:] == earlier[-length:][:1]:
            return None
    return fewest / count, earlier[-length:] if length else fan.colours


def _differences(seen: Strip, earlier: Strip) -> list[float]:
    """The edit distance from `seen` to the bottom 0, 1, 2 … cards of `earlier`."""
    upward = earlier[::-1]
    missed = [TWIN if n and colour == upward[n - 1] else 1 for n, colour in enumerate(upward)]
    row: list[float] = [0, *accumulate(missed)]
    for count, colour in enumerate(reversed(seen), 1):
        above, row = row, [count]
        for n, other in enumerate(upward):
            row.append(min(above[n] + (colour != other), above[n + 1] + 1, row[n] + missed[n]))
    return row
