"""Whose turn it is to lay, and which colours they may."""

from collections import Counter
from collections.abc import Iterable

from companion.games.gargon.cards import CARDS_PER_COLOUR, Colour
from companion.games.gargon.table import Round, Table
from companion.games.messages import Message, Plural, listed
from companion.games.rules import Seat

MOST_LAID = 3
Pattern = tuple[int, ...]
PATTERN_WORDS: dict[Pattern, Message] = {
    (1,): Message("one card"),
    (2,): Message("two of one colour"),
    (3,): Message("three of one colour"),
    (1, 1): Message("two different colours"),
    (2, 1): Message("two of one colour and one of another"),
    (1, 1, 1): Message("three different colours"),
}


def pattern_of(colours: Iterable[Colour]) -> Pattern:
    return tuple(sorted(Counter(colours).values(), reverse=True))


def pattern_to_follow(round: Round) -> Pattern:
    """Set by the first player who lays; empty until then."""
    return pattern_of(card.colour for card in round.laid if card.player == round.laid[0].player)


def to_lay(table: Table, round: Round) -> Seat | None:
    players = len(table.names)
    return (table.start + round.turns) % players if round.turns < players else None


def unseen(table: Table, round: Round, colour: Colour) -> int:
    """How many cards of a colour could still be in a hand."""
    seen = [card.colour for card in table.discards] + [card.colour for card in round.laid]
    return CARDS_PER_COLOUR - seen.count(colour) - sum(pile[colour].cards for pile in table.won)


def objection(
    table: Table, round: Round, colours: tuple[Colour, ...], *, whole: bool
) -> Message | None:
    """The rule that these colours break, as a `whole` lay or as the beginning of one."""
    laid, wanted = pattern_of(colours), pattern_to_follow(round)
    if laid[0] == MOST_LAID and laid != wanted:
        return Message("Three cards of one colour are not allowed.")
    fits = len(laid) <= len(wanted) and all(a <= b for a, b in zip(laid, wanted, strict=False))
    if wanted and not (laid == wanted if whole else fits):
        leader = table.names[round.laid[0].player]
        return Message(
            "That is the wrong pattern: {name} laid {pattern}.",
            name=leader,
            pattern=PATTERN_WORDS[wanted],
        )
    if round.turns == len(table.names) - 1:
        new = dict.fromkeys(c for c in colours if all(card.colour != c for card in round.laid))
        if new:
            return Message(
                "The last seat may lay only colours already on the table, not {colours}.",
                colours=listed(new),
            )
    player = (table.start + round.turns) % len(table.names)
    hand = table.hands[player]
    if hand is not None and max(len(colours), sum(wanted)) > hand:
        return Plural(
            "{name} has only {n} card in hand.",
            "{name} has only {n} cards in hand.",
            hand,
            name=table.names[player],
        )
    return None


def is_whole(round: Round, colours: tuple[Colour, ...], *, any_pattern: bool) -> bool:
    """Whether no further card can belong to this lay."""
    wanted = MOST_LAID if any_pattern else sum(pattern_to_follow(round))
    return len(colours) in (MOST_LAID, wanted)
