"""The one function that scores Gargon."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.gargon.amulet_table import Amulets
from companion.games.gargon.cards import COLOURS, Card, Colour, Holding, Tally, check_colour
from companion.games.gargon.house_rules import HouseRules, TieBreak
from companion.games.messages import Message
from companion.games.rules import ranks

MAJORITY = 10
SHARED_MAJORITY = 5

# What a player won of a colour: a tally, or the cards' values.
Won = Holding | Tally | tuple[int, ...] | list[int]


@dataclass(frozen=True, slots=True)
class ColourScore:
    cards: int
    amulets: int
    zeros: int
    bonus: int
    reason: Message  # why the bonus was or was not earned
    bonus_multiplied: bool = False

    @property
    def multiplier(self) -> int:
        return 1 << self.zeros

    @property
    def points(self) -> int:
        return self.amulets * self.multiplier + self.bonus_points

    @property
    def bonus_points(self) -> int:
        return self.bonus * (self.multiplier if self.bonus_multiplied else 1)


@dataclass(frozen=True, slots=True)
class PlayerScore:
    name: str
    total: int
    rank: int
    colours: Mapping[Colour, ColourScore]

    @property
    def cards(self) -> int:
        return sum(part.cards for part in self.colours.values())

    @property
    def amulets(self) -> int:
        return sum(part.amulets for part in self.colours.values())


@dataclass(frozen=True, slots=True)
class Score:
    players: tuple[PlayerScore, ...]
    provisional: bool  # it rests on guessed entries of the amulet table

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if player.rank == 1)


def score(
    won: Mapping[str, Mapping[Colour, Won]],
    amulets: Amulets | None = None,
    house_rules: HouseRules | None = None,
) -> Score:
    """Score each named player's won cards.

    Raises `Refused` for cards that cannot exist, and for values whose amulets would be our guess.
    """
    table = amulets or Amulets()
    scored = score_with(won, table, house_rules or HouseRules())
    is_callers = table.table != Amulets().table and not table.checked
    if not is_callers:
        held = (_holding(colour, one) for pile in won.values() for colour, one in pile.items())
        table.require_checked(value for holding in held for value in holding.values)
    return scored


def score_with(won: Mapping[str, Mapping[Colour, Won]], table: Amulets, rules: HouseRules) -> Score:
    """As `score`, but a guess only makes it provisional, as some stored games are."""
    lines: list[dict[Colour, ColourScore]] = [{} for _ in won]
    provisional = False
    for colour in COLOURS:
        holdings = [_holding(colour, pile.get(colour, ())) for pile in won.values()]
        check_colour(colour, zip(won, holdings, strict=True))
        provisional |= any(table.guesses(holding.values) for holding in holdings)
        counts = sorted((towards_majority(held, rules) for held in holdings), reverse=True)
        for line, holding in zip(lines, holdings, strict=True):
            tally, cards = holding.total(table), towards_majority(holding, rules)
            bonus, reason = _bonus(colour, cards, counts)
            if tally.cards and not rules.zeros_count and any(held.zeros for held in holdings):
                reason = Message("{reason}, not counting zeros", reason=reason)
            line[colour] = ColourScore(
                tally.cards, tally.amulets, tally.zeros, bonus, reason, rules.bonus_multiplied
            )
    totals = [sum(part.points for part in line.values()) for line in lines]
    merits = [(total, _tie_break(line, rules)) for total, line in zip(totals, lines, strict=True)]
    players = zip(won, totals, ranks(merits), lines, strict=True)
    return Score(tuple(PlayerScore(*player) for player in players), provisional)


def towards_majority(holding: Holding, rules: HouseRules) -> int:
    return holding.cards if rules.zeros_count else holding.cards - holding.zeros


def _tie_break(line: Mapping[Colour, ColourScore], rules: HouseRules) -> int:
    match rules.tie_break:
        case TieBreak.AMULETS:
            return sum(part.amulets for part in line.values())
        case TieBreak.CARDS:
            return sum(part.cards for part in line.values())
    return 0


def _holding(colour: Colour, won: Won) -> Holding:
    if isinstance(won, Holding):
        return won
    if isinstance(won, Tally):
        return Holding(won)
    return Holding(values=tuple(Card(colour, value).value for value in won))


def _bonus(colour: Colour, cards: int, counts: list[int]) -> tuple[int, Message]:
    most, second = [*counts, 0][:2]
    if cards == 0:
        return 0, Message("no {colour} cards", colour=colour)
    if cards < most:
        return 0, Message(
            "fewer {colour} cards: {cards} against {most}", colour=colour, cards=cards, most=most
        )
    if cards == second:
        return SHARED_MAJORITY, Message(
            "tied for most {colour} cards: {cards} each", colour=colour, cards=cards
        )
    return MAJORITY, Message(
        "most {colour} cards: {cards} against {second}", colour=colour, cards=cards, second=second
    )
