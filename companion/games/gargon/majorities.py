"""Who leads each colour, and which of its cards may still come."""

from dataclasses import dataclass

from companion.games.gargon.cards import CARDS_PER_COLOUR, VALUES, ZEROS_PER_COLOUR, Card, Colour
from companion.games.gargon.scoring import towards_majority
from companion.games.gargon.table import Table
from companion.games.rules import Seat

HIGH_CARDS = 3


@dataclass(frozen=True)
class Majority:
    colour: Colour
    cards: tuple[int, ...]  # that count towards it, by seat
    zeros: tuple[int, ...]

    @property
    def leaders(self) -> list[Seat]:
        return [seat for seat, cards in enumerate(self.cards) if cards == max(self.cards) > 0]

    @property
    def lead(self) -> int:
        most, second = sorted(self.cards, reverse=True)[:2]
        return most - second


def majority(table: Table, colour: Colour) -> Majority:
    held = [pile[colour] for pile in table.won]
    cards = tuple(towards_majority(one, table.house_rules) for one in held)
    return Majority(colour, cards, tuple(one.zeros for one in held))


def card_is_left(table: Table, colour: Colour) -> bool:
    """Some card of that colour, other than a zero, is in nobody's pile."""
    won = sum(pile[colour].cards - pile[colour].zeros for pile in table.won)
    return won < CARDS_PER_COLOUR - ZEROS_PER_COLOUR


def unseen(table: Table, colour: Colour) -> tuple[int, ...]:
    """The highest values, and the zeros, that are not known to be won or discarded."""
    left = [
        value for value in reversed(VALUES) for _ in range(table.copies_left(Card(colour, value)))
    ]
    return (*[value for value in left if value][:HIGH_CARDS], *[0] * left.count(0))
