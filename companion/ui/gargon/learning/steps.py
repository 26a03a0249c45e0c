"""The lesson: one round of four players, and then a colour's score."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import flet as ft

from companion.games.gargon import Card, Colour, HouseRules, events
from companion.games.gargon.refereeing.battles import fight
from companion.games.gargon.refereeing.laying import MOST_LAID
from companion.games.gargon.scoring import MAJORITY, SHARED_MAJORITY
from companion.games.gargon.table import HAND, MOST_DRAWN
from companion.games.messages import Joined, Message, Term
from companion.ui.gargon.learning import pictures, questions
from companion.ui.gargon.learning.questions import Question, after

_RED, _BLUE, _GREEN, _YELLOW = Colour.RED, Colour.BLUE, Colour.GREEN, Colour.YELLOW
# The values are those whose amulets every deck is known to have: 0, 1 and 12 to 15.
LED = (_RED, _RED, _BLUE)
TO_FOLLOW = ((_RED, _BLUE, _GREEN), (_YELLOW, _YELLOW, _YELLOW), (_GREEN, _GREEN, _RED))
FOR_LAST_SEAT = ((_YELLOW, _YELLOW, _RED), (_RED, _RED, _GREEN), (_BLUE, _GREEN))
BATTLE = fight(_RED, ((0, 15), (0, 1), (1, 13), (3, 14), (3, 12)))
WON = {0: (1, 12, 0), 1: (13, 15)}

GOAL = Message(
    "Win cards in battles. At the end you score their amulets, and a bonus for each "
    "colour in which you won the most cards. Most points wins."
)
Picture = Callable[[float, float], ft.Control]


@dataclass(frozen=True)
class Step:
    title: Message
    words: Message
    picture: Picture
    question: Question | None = None
    # The picture with the answer in it. Without one, the next step opens with the answer.
    answered: Picture | None = None


def majority_words(rules: HouseRules) -> Message:
    bonus = Message(
        "Most cards of a colour: {bonus} more points, or {shared} each if tied.",
        bonus=MAJORITY,
        shared=SHARED_MAJORITY,
    )
    counts, doubles = rules.zeros_count, rules.bonus_multiplied
    zeros = {
        (True, False): Message("Zeros count as cards, but do not double this bonus."),
        (True, True): Message("Zeros count as cards, and double this bonus too."),
        (False, False): Message("Zeros neither count as cards nor double this bonus."),
        (False, True): Message("Zeros do not count as cards, but double this bonus too."),
    }
    return Joined(" ", [bonus, zeros[counts, doubles]])


def _lay(question: Question) -> events.Lay:
    cards = question.answer.cards
    return events.Lay(cards[0].player, tuple(card.colour for card in cards))


def _opening() -> list[Step]:
    won = [Card(Colour.VIOLET, 1), Card(_BLUE, 12), Card(_GREEN, 1)]
    return [
        Step(
            Message("The goal"),
            GOAL,
            partial(pictures.goal, won),
        ),
        Step(
            Message("Coloured backs"),
            Message(
                "Everyone gets {hand} cards, and the rest are fanned into two piles. The backs "
                "show the colours to all. Only the values are secret: 0 to 15.",
                hand=HAND,
            ),
            pictures.colours,
        ),
    ]


def _laying() -> list[Step]:
    turns: list[events.Event] = [events.Lay(0, LED)]
    follow = questions.which_lay(after(*turns), TO_FOLLOW)
    turns += [_lay(follow), events.Pass(2, left=MOST_DRAWN)]
    last = questions.which_lay(after(*turns), FOR_LAST_SEAT)
    return [
        Step(
            Message("The patterns"),
            Message(
                "{name}, the youngest, starts and lays 1 to {most} cards face down in one of "
                "these patterns. The others follow that pattern, in any colours.",
                name=questions.NAMES[0],
                most=MOST_LAID,
            ),
            partial(pictures.patterns, LED),
            follow,
        ),
        Step(
            Term("a step of the lesson", "Passing"),
            Message(
                "If you cannot or will not follow, pass and draw. That is how your hand grows, "
                "and you see which colours you take."
            ),
            partial(pictures.passing, 2),
        ),
        Step(
            Message("The last seat"),
            Message(
                "The round's last player follows the pattern too, but may lay only colours that "
                "are already on the table."
            ),
            partial(pictures.seats, after(*turns)),
            last,
            partial(pictures.seats, after(*turns, _lay(last))),
        ),
    ]


def _battles() -> list[Step]:
    return [
        Step(
            Message("A battle"),
            Message(
                "Turn all cards up. The start player names a colour, and everyone's highest card "
                "in it fights. The winner keeps their own card. Losers discard and draw anew."
            ),
            partial(pictures.battle, BATTLE, 1, 0),
            questions.who_keeps(BATTLE, 0),
        ),
        Step(
            Message("Second cards"),
            Message(
                "Second cards then fight each other. A card with no rival is won. Then comes the "
                "next colour."
            ),
            partial(pictures.battle, BATTLE, 2, 1),
            questions.who_keeps(BATTLE, 1),
            partial(pictures.battle, BATTLE, 2, 2),
        ),
    ]


def _scoring(rules: HouseRules) -> list[Step]:
    won = partial(pictures.won_cards, _BLUE, WON)
    return [
        Step(
            Message("Amulets or strength"),
            Message(
                "Each amulet on a card that you won is a point. Strong cards have few or none, "
                "so try to slip weak ones through without a rival."
            ),
            partial(pictures.strength, [Card(_RED, value) for value in (1, 12, 15)]),
        ),
        Step(
            Message("A zero"),
            Message(
                "A zero beats no card. But win it without a rival, and it doubles your amulets "
                "in its colour. Both zeros quadruple them."
            ),
            partial(pictures.won_cards, _BLUE, {0: WON[0]}),
            questions.amulets_worth(_BLUE, WON, rules),
        ),
        Step(
            Message("A majority"),
            majority_words(rules),
            won,
            questions.points(_BLUE, WON, rules),
            won,
        ),
        Step(
            Message("The end"),
            Message(
                "Each round, the next player clockwise starts. When a pile runs out, finish the "
                "round and score. Cards in hand count for nothing."
            ),
            pictures.ending,
        ),
    ]


@lru_cache(1)
def steps(rules: HouseRules) -> list[Step]:
    return [*_opening(), *_laying(), *_battles(), *_scoring(rules)]
