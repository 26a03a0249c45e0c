"""Which piles are counted. Only a player can say so: cards known from play are a head start."""

from dataclasses import replace

from companion.games.gargon import events as e
from companion.games.gargon.cards import COLOURS, Colour
from companion.games.gargon.table import Stage, Table
from companion.games.messages import Message
from companion.games.rules import Seat


def follow(table: Table, event: e.WonEvent | e.Counted) -> Table:
    """A tally states one colour, a whole count states all, and a single card reopens its colour."""
    if table.stage is Stage.PLAYING:
        return table
    counted = table.counted
    match event:
        case e.Counted(players):
            counted |= {(player, colour) for player in players for colour in COLOURS}
        case e.SetTally(player, colour):
            counted |= {(player, colour)}
        case e.Count(player, colour=None, partial=False):
            counted |= {(player, colour) for colour in COLOURS}
        case e.Count(player, colour=only):
            counted -= {(player, colour) for colour in ([only] if only else COLOURS)}
        case e.Win(player, card) | e.Remove(player, card):
            counted -= {(player, card.colour)}
    return replace(table, counted=counted)


def to_count(table: Table, player: Seat) -> list[Colour]:
    return [colour for colour in COLOURS if (player, colour) not in table.counted]


def uncounted(table: Table) -> list[Seat]:
    return [seat for seat in range(len(table.names)) if to_count(table, seat)]


def is_followed_throughout(table: Table) -> bool:
    return table.followed > 0 and not table.skipped


def hint(table: Table, player: Seat, colour: Colour) -> Message | None:
    """Why a tally that was just entered is unlikely, alone or with the other players'."""
    totals = [pile[colour].total(table.amulets) for pile in table.won]
    together, in_deck = sum(total.amulets for total in totals), sum(table.amulets.table)
    if table.amulets.confirmed and together > in_deck and totals[player].amulets:
        return Message(
            "That makes {together} {colour} amulets in all, and the colour should hold {most}.",
            together=together,
            colour=colour,
            most=in_deck,
        )
    return totals[player].hint(table.amulets)
