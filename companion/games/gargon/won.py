"""Changes to the players' won cards."""

from dataclasses import replace

from companion.games.gargon.cards import COLOURS, Card, Colour, Holding, Tally, check_colour
from companion.games.gargon.events import Count, Remove, SetTally, Win, WonEvent
from companion.games.gargon.table import Table
from companion.games.rules import Refused, Seat, put, require, without


def apply(table: Table, event: WonEvent) -> Table:
    match event:
        case Win(player, card, giver):
            if giver is not None:
                table = _remove(table, giver, card)
            return add(table, player, card)
        case Remove(player, card):
            return _remove(table, player, card)
        case SetTally(player, colour, cards, amulets, zeros):
            return _hold(table, player, colour, Holding(Tally(cards, amulets, zeros)))
        case Count(player, cards, only, taken):
            require(only is None or all(c.colour == only for c in cards), f"Not all are {only}.")
            for removal in taken:
                table = _remove(table, removal.player, removal.card)
            for colour in [only] if only else COLOURS:
                values = tuple(sorted(card.value for card in cards if card.colour == colour))
                table = _hold(table, player, colour, Holding(None if values else Tally(), values))
            return table


def add(table: Table, player: Seat, card: Card) -> Table:
    held = table.won[player][card.colour]
    tally = held.tally if held.tally and held.tally.cards else None
    return _hold(
        table, player, card.colour, Holding(tally, tuple(sorted((*held.values, card.value))))
    )


def _remove(table: Table, player: Seat, card: Card) -> Table:
    held = table.won[player][card.colour]
    if card.value in held.values:
        rest = replace(held, values=without(held.values, card.value))
    elif card.value == 0 and held.tally and held.tally.zeros:
        tally = held.tally
        rest = replace(held, tally=Tally(tally.cards - 1, tally.amulets, tally.zeros - 1))
    else:
        raise Refused(f"{table.names[player]} does not have the {card}.")
    return _hold(table, player, card.colour, rest)


def _hold(table: Table, player: Seat, colour: Colour, holding: Holding) -> Table:
    won = put(table.won, player, {**table.won[player], colour: holding})
    check_colour(colour, zip(table.names, (pile[colour] for pile in won), strict=True))
    table = replace(table, won=won)
    face_up = table.refereed.face_up if table.refereed else []
    for card in {Card(colour, value) for value in (0, *holding.values)}:
        spare = card.copies - len(table.holders(card)) - face_up.count(card)
        if spare < 0:
            raise Refused(f"The {card} is on the table in this round.")
        # A card in a player's pile is better evidence than the record that it was discarded.
        while table.discards.count(card) > spare:
            table = replace(table, discards=without(table.discards, card))
    return table
