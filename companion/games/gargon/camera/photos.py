"""Which cards a photo can hold, and whose they are."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from companion.games.gargon.cards import Card
from companion.games.gargon.events import Remove, Shown
from companion.games.gargon.table import Laid, Round, Table
from companion.games.rules import Seat

Piles = Sequence[Sequence[Card]]  # as they lie in a photo, clockwise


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


def spare_in_round(table: Table, card: Card) -> int:
    laid = table.refereed.laid if table.refereed else ()
    if all(other.colour != card.colour for other in laid):
        return 0
    return spare(table, (), card) - table.discards.count(card)


def unplaced(round: Round, photographed: Iterable[Card]) -> list[Card]:
    """The cards in a photo of the round whose owner is not known yet."""
    return list((Counter(photographed) - Counter(round.face_up)).elements())


def turned_up(round: Round, piles: Piles, told: Shown | None = None) -> tuple[Shown, ...]:
    """`told`, and then each photographed card that can belong to only one player."""
    hidden, cards = round.hidden, unplaced(round, (card for pile in piles for card in pile))
    if told and (told.card not in cards or Laid(told.player, told.card.colour) not in hidden):
        return (told,)
    shown = [told] if told else []
    shown += _by_place(round, piles, shown)
    for one in shown:
        hidden.remove(Laid(one.player, one.card.colour))
        cards.remove(one.card)
    for colour in dict.fromkeys(card.colour for card in hidden):
        owners = [card.player for card in hidden if card.colour == colour]
        seen = [card for card in cards if card.colour == colour]
        alike = seen == seen[:1] * len(owners)
        if len(seen) <= len(owners) and (len(set(owners)) == 1 or alike):
            shown += [Shown(owner, card) for owner, card in zip(owners, seen, strict=False)]
    return tuple(shown)


def _by_place(round: Round, piles: Piles, told: Sequence[Shown]) -> list[Shown]:
    """The further cards that are known if the piles match the lays, in seat order, in one way."""
    seats = sorted({card.player for card in round.laid})
    if len(piles) != len(seats):
        return []
    laid = Counter((card.player, card.colour) for card in round.laid)
    known = Counter(
        Shown(card.player, Card(card.colour, card.value))
        for card in round.laid
        if card.value is not None
    ) + Counter(told)
    ways = []
    for turn in range(len(seats)):
        owners = seats[turn:] + seats[:turn]
        way = Counter(
            Shown(seat, card) for seat, pile in zip(owners, piles, strict=True) for card in pile
        )
        if Counter((s.player, s.card.colour) for s in way.elements()) == laid and known <= way:
            ways.append(way - known)
    return list(ways[0].elements()) if len(ways) == 1 else []
