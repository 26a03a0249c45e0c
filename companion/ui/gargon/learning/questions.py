"""What the lesson asks. It gives the cards, and the engine marks each choice and says why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product

from companion.games.gargon import RULES, Colour, HouseRules, Setup, Table, events, score
from companion.games.gargon.refereeing import laying
from companion.games.gargon.refereeing.battles import Battle, Fighter
from companion.games.gargon.scoring import ColourScore
from companion.games.gargon.table import Laid
from companion.games.messages import Capitalised, Joined, Message, listed
from companion.games.rules import AgainstRules, point_count
from companion.ui.gargon import score_sheet
from companion.ui.gargon.pieces import fate
from companion.ui.kit.avatars import AVATARS

FACES = ("fox", "panda", "frog", "owl")
NAMES = tuple(AVATARS[face] for face in FACES)
Lay = tuple[Colour, ...]
Won = Mapping[int, tuple[int, ...]]  # the values in one colour, by seat


@dataclass(frozen=True)
class Choice:
    label: Message
    is_right: bool
    reason: Message
    cards: tuple[Laid, ...] = ()  # shown in place of the label
    points: int = 0  # likewise


@dataclass(frozen=True)
class Question:
    words: Message
    choices: tuple[Choice, ...]

    @property
    def answer(self) -> Choice:
        return next(choice for choice in self.choices if choice.is_right)


def after(*turns: events.Event) -> Table:
    """The first round of a game, so far."""
    return reduce(RULES.apply, (events.Referee(), *turns), RULES.begin(NAMES, Setup()))


def is_allowed(lay: Lay) -> bool:
    """As the start player's."""
    return _refusal(after(), 0, lay) is None


def _refusal(table: Table, seat: int, lay: Lay) -> Message | None:
    try:
        RULES.apply(table, events.Lay(seat, lay))
    except AgainstRules as refusal:
        return refusal.message
    return None


def which_lay(table: Table, lays: Sequence[Lay]) -> Question:
    round = table.refereed
    assert round
    seat = round.turns
    fits = Message(
        "It follows {name}'s pattern: {pattern}.",
        name=NAMES[round.laid[0].player],
        pattern=laying.PATTERN_WORDS[laying.pattern_to_follow(round)],
    )
    if seat == len(NAMES) - 1:
        fits = Message("The pattern fits, and every colour was already on the table.")

    def choice(lay: Lay) -> Choice:
        refusal = _refusal(table, seat, lay)
        cards = tuple(Laid(seat, colour) for colour in lay)
        return Choice(listed(lay), refusal is None, refusal or fits, cards)

    words = Message("What may {name} lay?", name=NAMES[seat])
    return Question(words, tuple(map(choice, lays)))


def who_keeps(battle: Battle, place: int) -> Question:
    """Of the highest cards, or of the second ones. Newcomers expect the winner to take them all."""
    clash = battle.clashes[place]
    kept = [fighter for fighter in clash if fighter.kept]

    def choice(seat: int, taken: Sequence[Fighter]) -> Choice:
        told = [*kept, *[fighter for fighter in taken if not fighter.kept][:1]]
        fates = (fate(NAMES[one.player], one, clash, place) for one in told)
        values = listed(fighter.value for fighter in taken)
        return Choice(
            Message("{title}: {value}", title=NAMES[seat], value=values),
            list(taken) == kept,
            Joined(" ", (Joined(". ", what_and_why) for what_and_why in fates)),
            tuple(Laid(seat, battle.colour, fighter.value) for fighter in taken),
        )

    own = (choice(fighter.player, [fighter]) for fighter in clash)
    words = Message("Who keeps their second card?") if place else Message("Who keeps which card?")
    return Question(words, (*own, choice(kept[0].player, clash)))


def scored(colour: Colour, won: Won, rules: HouseRules) -> list[ColourScore]:
    """`score` refuses an example whose amulets would be a guess."""
    players = score({NAMES[seat]: {colour: won[seat]} for seat in won}, None, rules).players
    return [player.colours[colour] for player in players]


def _how_many(words: Message, part: ColourScore, reason: Message, slips: set[int]) -> Question:
    figures = sorted({part.points, *slips})
    choices = (Choice(point_count(n), n == part.points, reason, points=n) for n in figures)
    return Question(words, tuple(choices))


def amulets_worth(colour: Colour, won: Won, rules: HouseRules) -> Question:
    """The first player's, before any bonus."""
    part = replace(scored(colour, won, rules)[0], bonus=0)
    miscounted = {replace(part, zeros=zeros).points for zeros in range(3)}
    reason = Joined(" = ", [score_sheet.formula(part), point_count(part.points)])
    return _how_many(Message("How many points do these amulets give?"), part, reason, miscounted)


def points(colour: Colour, won: Won, rules: HouseRules) -> Question:
    """The first player's. The wrong choices are what other house rules give, and no bonus."""
    part = scored(colour, won, rules)[0]
    others = (HouseRules(doubled, count) for doubled, count in product((False, True), repeat=2))
    slips = {replace(part, bonus=0).points, *(scored(colour, won, one)[0].points for one in others)}
    name = NAMES[next(iter(won))]
    words = Message("How many points does {name} get in all?", name=name)
    return _how_many(words, part, Capitalised(score_sheet.working(part)), slips)
