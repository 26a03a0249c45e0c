"""The player aid: the whole game on one screen, with the table's house rules."""

import flet as ft

from companion.games.gargon import Amulets, Colour, HouseRules, TieBreak
from companion.games.gargon.cards import ZEROS_PER_COLOUR
from companion.games.gargon.refereeing.laying import PATTERN_WORDS, pattern_of
from companion.games.gargon.scoring import MAJORITY
from companion.games.gargon.table import MOST_DRAWN
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim
from companion.ui.gargon.learning import cards as c
from companion.ui.gargon.learning.questions import is_allowed
from companion.ui.gargon.learning.steps import BATTLE, majority_words
from companion.ui.gargon.pieces import times
from companion.ui.kit import theme
from companion.ui.kit.blocks import column, panel, row, strong, text

TITLE = Message("Player aid")
_TIES = {
    TieBreak.SHARED: None,
    TieBreak.AMULETS: Message("Equal totals: most amulets wins."),
    TieBreak.CARDS: Message("Equal totals: most cards wins."),
}


def content(rules: HouseRules, width: float, *, roomy: bool) -> ft.Control:
    size = 15 if roomy else 13
    inside = width - 18
    card = min(inside / 14.5, 34)

    def part(title: Message, picture: ft.Control | None, *words: Message | None) -> ft.Control:
        head = ft.Semantics(content=strong(title, size + 2, theme.ACCENT), header=True, expand=True)
        lines = (text(line, size) for line in words if line)
        return panel(column(row(head, picture), *lines, gap=2), padding=ft.Padding(8, 5, 8, 5))

    laying = part(
        Message("Laying"),
        _patterns(min((inside - 90) / 15, card)),
        Message(
            "Follow the start player's pattern in any colours, or pass and draw 1 to {most}. "
            "Last seat: only colours that are on the table.",
            most=MOST_DRAWN,
        ),
    )
    battles = part(
        Message("Battles"),
        _clash(card * 1.2),
        Message(
            "By colour, the start player's first. Highest cards fight, then second cards. The "
            "winner, or a card with no rival, is kept. Losers discard and draw 1."
        ),
    )
    end = part(
        Message("The end"), None, Message("When a pile runs out, finish the round and score.")
    )
    scoring = part(
        Message("Points"),
        _zeros_and_bonus(card * 1.2),
        Message(
            "1 for each amulet won. A {low} has {most}, a {high} has {fewest}. Each zero doubles "
            "its colour's amulets.",
            low=1,
            most=Amulets().on(1),
            high=12,
            fewest=Amulets().on(12),
        ),
        Joined(" ", [majority_words(rules), _TIES[rules.tie_break]]),
    )
    return column(laying, battles, end, scoring, gap=4)


def _patterns(width: float) -> ft.Control:
    lays = sorted(filter(is_allowed, c.PATTERNS), key=len)
    groups = [c.backs(lay, width) for lay in lays]
    for group in groups:
        group.spacing = 0
    said = Joined(SEMICOLON, (PATTERN_WORDS[pattern_of(lay)] for lay in lays))
    return c.picture(said, c.side_by_side(*groups, gap=width * 0.7))


def _clash(width: float) -> ft.Control:
    clash = BATTLE.clashes[0]
    faces = (c.marked(c.card(BATTLE.colour, one.value, width), one.kept, 14) for one in clash)
    return c.picture(Message("The highest card."), c.side_by_side(*faces, gap=8))


def _zeros_and_bonus(width: float) -> ft.Control:
    counts = range(1, ZEROS_PER_COLOUR + 1)
    groups = [
        c.side_by_side(*(c.card(Colour.BLUE, 0, width) for _ in range(n)), strong(times(n), 16))
        for n in counts
    ]
    bonus = Verbatim(f"+{MAJORITY}")
    prize = panel(strong(bonus, 15, theme.PRIZE.ink), theme.PRIZE, padding=4, radius=8)
    said = Joined(", ", [*map(times, counts), bonus])
    return c.picture(said, c.side_by_side(*groups, prize, gap=12))
