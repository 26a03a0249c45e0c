"""Which cards a photo can hold, and whose they are."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from companion.games.gargon.cards import Card
from companion.games.gargon.events import Remove
from companion.games.gargon.table import Table
from companion.games.rules import Seat


def other_holders(
    table: Table, players: Collection[Seat], card: Card, taken: Iterable[Remove]
) -> list[Seat]:
    """Who but `players` has `card`, once the cards in `taken` have been moved over from them."""
    others = Counter(seat for seat in table.holders(card) if seat not in players)
    return list((others - Counter(t.player for t in taken if t.card == card)).elements())


def spare(table: Table, players: Collection[Seat], card: Card, taken: Iterable[Remove] = ()) -> int:
    """How many copies of `card` can be in these players' piles."""
    return card.copies - len(other_holders(table, players, card, taken))


def to_move_over(
    table: Table, players: Collection[Seat], cards: Sequence[Card], asked: Iterable[Remove]
) -> list[Remove]:
    """Of the moves that were asked for, those that `cards` still need and the piles still allow."""
    taken: list[Remove] = []
    for one in asked:
        needed = cards.count(one.card) > spare(table, players, one.card, taken)
        if needed and one.player in other_holders(table, players, one.card, taken):
            taken.append(one)
    return taken
