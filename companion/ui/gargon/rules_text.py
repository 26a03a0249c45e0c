"""Gargon's rules as the app tells them."""

from functools import partial

import flet as ft

from companion.games.gargon import Colour
from companion.games.messages import Message
from companion.ui.game_screens import Rule
from companion.ui.gargon.learning import pictures
from companion.ui.gargon.learning.steps import BATTLE, GOAL, Picture
from companion.ui.kit.actions import performer


def _example(draw: Picture) -> ft.Control:
    width = min(performer().viewport.full_width - 54, 420)  # within the panel and the table
    return pictures.on_table(draw(width, 260))


RULES = {
    Message("The goal"): [
        Rule(GOAL, picture="crown"),
    ],
    Message("The cards"): [
        Rule(
            Message(
                "102 cards in six colours. Each colour has 1 to 15 once and two zeros. The backs "
                "show the colour, so only the values are secret."
            )
        ),
        Rule(Message("White: dragon"), picture=Colour.WHITE),
        Rule(Message("Blue: pegasus"), picture=Colour.BLUE),
        Rule(Message("Violet: gargoyle"), picture=Colour.VIOLET),
        Rule(Message("Red: phoenix"), picture=Colour.RED),
        Rule(Message("Yellow: manticore"), picture=Colour.YELLOW),
        Rule(Message("Green: fairy"), picture=Colour.GREEN),
        Rule(
            Message(
                "Low cards carry more amulets: five on a 1, one on a 12, none on 0 or 13 to 15."
            )
        ),
        Rule(
            Message("The app learns the amulets on 2 to 11 from your deck."),
            open=True,
        ),
    ],
    Message("Set-up"): [
        Rule(
            Message(
                "Deal ten cards each and fan the rest into two piles of about equal size. The "
                "youngest starts. Each round, the start moves one seat clockwise."
            )
        )
    ],
    Message("Laying"): [
        Rule(
            Message(
                "The start player lays one to three cards face down, but never three of one "
                "colour. That sets the pattern."
            ),
            example=partial(_example, partial(pictures.patterns, ())),
        ),
        Rule(
            Message(
                "In turn, the others lay the same pattern in any colours, or pass and draw one to "
                "three cards. The last seat may use only colours already on the table."
            )
        ),
        Rule(
            Message(
                "A start player who does not lay passes, and the first to lay sets the pattern."
            ),
            open=True,
        ),
        Rule(Message("Three cards of three colours are allowed."), open=True),
        Rule(Message("A player who passes may draw from both piles."), open=True),
        Rule(Message("The last seat stays the last seat, whoever has passed."), open=True),
    ],
    Message("Battles"): [
        Rule(
            Message(
                "Turn all cards up. The start player names their colours one by one; then the rest "
                "are fought."
            )
        ),
        Rule(
            Message(
                "In a colour, everyone's highest card competes. The highest is won by its own "
                "owner, face down. The others are discarded and their owners draw replacements."
            )
        ),
        Rule(
            Message("Second cards then compete in the same way. A card with no rival is won."),
            example=partial(_example, partial(pictures.battle, BATTLE, 2, 2)),
        ),
        Rule(
            Message(
                "One replacement for each lost card, from the pile the loser chooses, clockwise "
                "from the start player."
            ),
            open=True,
        ),
        Rule(
            Message(
                "After the start player, the next player clockwise with cards left names colours."
            ),
            open=True,
        ),
        Rule(
            Message("0 against 0: the table decides. The app suggests discarding both."), open=True
        ),
        Rule(
            Message("If one pile is empty, draw from the other; if both are, draw nothing."),
            open=True,
        ),
    ],
    Message("The end and the score"): [
        Rule(
            Message(
                "When a pile runs out, finish the round and score. Cards in hand count for nothing."
            )
        ),
        Rule(
            Message(
                "In each colour, count your amulets. One zero doubles them; two zeros quadruple "
                "them."
            )
        ),
        Rule(
            Message(
                "Most cards in a colour earns 10 points, or 5 each if tied. The highest total wins."
            )
        ),
        Rule(
            Message(
                "Zeros count as cards, the bonus is not doubled, and a colour that nobody won "
                "gives no bonus."
            ),
            open=True,
        ),
        Rule(Message("Equal totals share the place."), open=True),
    ],
}
