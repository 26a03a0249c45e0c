"""The deck, the amulet table, and what one player holds of one colour."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from companion.games.rules import Refused, require
from companion.games.words import counted, quoted

VALUES = range(16)
CARDS_PER_COLOUR = 17
ZEROS_PER_COLOUR = 2
MOST_AMULETS = 5
GUESSED_VALUES = range(2, 12)  # no source gives the amulets on these


class Colour(StrEnum):
    WHITE = "white"
    BLUE = "blue"
    VIOLET = "violet"
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"

    @property
    def creature(self) -> str:
        return _OTHER_NAMES[self][0]

    @classmethod
    def parse(cls, word: str) -> "Colour":
        """A colour by its name, its other names or its creature."""
        for colour, others in _OTHER_NAMES.items():
            if word.strip().casefold() in (colour, *others):
                return colour
        raise Refused(f"{quoted(word)} is not a colour; use {', '.join(cls)}.")


COLOURS = tuple(Colour)
_OTHER_NAMES = {
    Colour.WHITE: ("dragon", "dragons", "grey", "gray"),
    Colour.BLUE: ("pegasus", "pegasi", "pegasuses"),
    Colour.VIOLET: ("gargoyle", "gargoyles", "purple"),
    Colour.RED: ("phoenix", "phoenixes"),
    Colour.YELLOW: ("manticore", "manticores"),
    Colour.GREEN: ("fairy", "fairies"),
}


@dataclass(frozen=True, slots=True, order=True)
class Card:
    colour: Colour
    value: int

    def __post_init__(self) -> None:
        if self.value not in VALUES:
            raise Refused(f"Card values run from 0 to 15; there is no {quoted(self.value)}.")

    def __str__(self) -> str:
        return f"{self.colour} {self.value}"

    @classmethod
    def parse(cls, words: str) -> Self:
        colour, _, value = words.strip().rpartition(" ")
        if not (value.isdecimal() and len(value) < 10):
            raise Refused(f"{quoted(words)} is not a card; write it like 'red 7'.")
        return cls(Colour.parse(colour), int(value))

    @property
    def copies(self) -> int:
        return ZEROS_PER_COLOUR if self.value == 0 else 1


@dataclass(frozen=True, slots=True)
class Amulets:
    """The amulets on values 1 to 12, and whether an owner has checked them against a deck."""

    table: tuple[int, ...] = (5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1)
    confirmed: bool = False

    def __post_init__(self) -> None:
        given = len(self.table)
        require(given == 12, f"The amulet table needs 12 numbers, for values 1-12, not {given}.")
        for value, amulets in enumerate(self.table, 1):
            require(
                0 <= amulets <= MOST_AMULETS,
                f"A card shows 0 to {MOST_AMULETS} amulets, so the {value} cannot have {amulets}.",
            )

    def on(self, value: int) -> int:
        return self.table[value - 1] if 1 <= value <= 12 else 0

    def guesses(self, values: Iterable[int]) -> bool:
        return not self.confirmed and any(value in GUESSED_VALUES for value in values)


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's cards of one colour, counted off the cards. Zeros count as cards."""

    cards: int = 0
    amulets: int = 0
    zeros: int = 0

    def __post_init__(self) -> None:
        cards, amulets, zeros = self.cards, self.amulets, self.zeros
        if min(cards, amulets, zeros) < 0:
            raise Refused("Cards, amulets and zeros cannot be negative.")
        if cards > CARDS_PER_COLOUR:
            raise Refused(f"A colour has only {CARDS_PER_COLOUR} cards, not {cards}.")
        if zeros > ZEROS_PER_COLOUR:
            raise Refused(f"A colour has only two zeros, not {zeros}.")
        if zeros > cards:
            raise Refused(
                f"That is more zeros ({zeros}) than cards ({cards}). Zeros count as cards."
            )
        if amulets > MOST_AMULETS * (cards - zeros):
            raise Refused(
                f"{counted(cards - zeros, 'card')} other than zeros can show at most "
                f"{MOST_AMULETS * (cards - zeros)} amulets, not {amulets}."
            )

    def __str__(self) -> str:
        parts = [counted(self.cards, "card"), counted(self.amulets, "amulet")]
        if self.zeros:
            parts.append(counted(self.zeros, "zero"))
        return ", ".join(parts) if self.cards else "no cards"

    def hint(self, table: Amulets) -> str | None:
        """Why this tally is unlikely, if it is."""
        amulets = sorted(table.on(value) for value in VALUES[1:])
        cards = self.cards - self.zeros
        if cards > len(amulets):
            return f"{self.cards} cards of one colour must include a zero."
        fewest, most = sum(amulets[:cards]), sum(amulets[::-1][:cards])
        if fewest <= self.amulets <= most:
            return None
        return f"{self.amulets} amulets is unusual here; {fewest} to {most} is likely."


@dataclass(frozen=True, slots=True)
class Holding:
    """One player's won cards of one colour: a tally, known values, or values won after a tally."""

    tally: Tally | None = None
    values: tuple[int, ...] = ()

    @property
    def cards(self) -> int:
        return len(self.values) + (self.tally.cards if self.tally else 0)

    @property
    def zeros(self) -> int:
        return self.values.count(0) + (self.tally.zeros if self.tally else 0)

    @property
    def entered(self) -> bool:
        return bool(self.tally or self.values)

    def total(self, table: Amulets) -> Tally:
        amulets = sum(map(table.on, self.values)) + (self.tally.amulets if self.tally else 0)
        return Tally(self.cards, amulets, self.zeros)


def check_colour(colour: Colour, holdings: Iterable[tuple[str, Holding]]) -> None:
    """Refuse holdings of one colour, each with its player's name, that no deck could give."""
    holders: dict[int, str] = {}
    held = [(name, holding) for name, holding in holdings if holding.cards]
    for name, holding in held:
        for value in filter(None, holding.values):
            if value in holders:
                other = holders[value]
                who = (
                    f"{name} has it twice" if other == name else f"{other} and {name} both have it"
                )
                raise Refused(f"There is only one {colour} {value}, and {who}.")
            holders[value] = name
    if sum(holding.zeros for _, holding in held) > ZEROS_PER_COLOUR:
        shares = ", ".join(f"{name} {holding.zeros}" for name, holding in held if holding.zeros)
        raise Refused(f"There are only two {colour} zeros; that makes a third ({shares}).")
    if (cards := sum(holding.cards for _, holding in held)) > CARDS_PER_COLOUR:
        shares = ", ".join(f"{name} {holding.cards}" for name, holding in held)
        raise Refused(f"There are only 17 {colour} cards; that makes {cards} ({shares}).")
