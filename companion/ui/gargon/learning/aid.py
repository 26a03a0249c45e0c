"""The player aid: the whole game on one screen, with the table's house rules."""

import flet as ft

from companion.games.gargon import Amulets, Colour, HouseRules, TieBreak
from companion.games.gargon.cards import ZEROS_PER_COLOUR
from companion.games.gargon.refereeing.laying import PATTERN_WORDS, pattern_of
from companion.games.gargon.scoring import MAJORITY
from companion.games.gargon.table import MOST_DRAWN
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim
from companion.ui.gargon.learning import cards as c
from companion.ui.gargon.learning.questions import NAMES, is_allowed
from companion.ui.gargon.learning.steps import BATTLE, majority_words
from companion.ui.gargon.pieces import fate, times
from companion.ui.kit import theme
from companion.ui.kit.blocks import column, panel, row, strong, text

TITLE = Message("Player aid")
_TIES = {
    TieBreak.SHARED: None,
    TieBreak.AMULETS: Message("Equal totals: most amulets wins."),
    TieBreak.CARDS: Message("Equal totals: most cards wins."),
}


def content(rules: HouseRules, width: float, height: float) -> ft.Control:
    """In two columns where there is `width` for them, and larger where there is `height`."""
    two = width >= 600
    inside = ((width - 6) / 2 if two else width) - 18
    size = 13 if height < (600 if two else 720) else 15 if inside < 400 else 20 if two else 17
    card = 28 if size == 13 else size * 2.4

    def part(title: Message, sign: ft.Control | None, *lines: ft.Control) -> ft.Control:
        head = ft.Semantics(content=strong(title, size + 2, theme.ACCENT), header=True, expand=True)
        edge = 5 if size == 13 else 8
        return panel(column(row(head, sign), *lines, gap=3), padding=ft.Padding(8, edge, 8, edge))

    def words(*sentences: Message | None) -> ft.Control:
        return text(Joined(" ", sentences), size)

    lay = Message(
        "Follow the start player's pattern in any colours, or pass and draw 1 to {most}. "
        "Last seat: only colours that are on the table.",
        most=MOST_DRAWN,
    )
    fight = Message(
        "By colour, the start player's first. Highest cards fight, then second cards. Keep "
        "your card if it wins or has no rival. Losers discard and draw 1."
    )
    end = Message(
        "The start moves clockwise each round. When a pile runs out, finish the round and score."
    )
    amulets = Message(
        "Each amulet is a point: {most} on a {low}, {fewest} on a {high}. Each zero doubles "
        "its colour's amulets.",
        low=1,
        most=Amulets().on(1),
        high=12,
        fewest=Amulets().on(12),
    )
    bonus = words(majority_words(rules), _TIES[rules.tie_break])
    parts = [
        part(Message("Laying"), None, _patterns(min(inside / 14, card)), words(lay)),
        part(Message("Battles"), _clash(card), words(fight)),
        part(Message("Rounds and the end"), None, words(end)),
        part(Message("Points"), _zeros_and_bonus(min(card, inside / 10)), words(amulets), bonus),
    ]
    if not two:
        return column(*parts, gap=4)
    both = row(column(*parts[:2], grow=True), column(*parts[2:], grow=True), gap=6)
    both.vertical_alignment = ft.CrossAxisAlignment.START
    return both


def _patterns(width: float) -> ft.Control:
    lays = sorted(filter(is_allowed, c.PATTERNS), key=len)
    groups = [c.backs(lay, width) for lay in lays]
    for group in groups:
        group.spacing = 0
    said = Joined(SEMICOLON, (PATTERN_WORDS[pattern_of(lay)] for lay in lays))
    return c.picture(said, c.side_by_side(*groups, gap=width * 0.7))


def _clash(width: float) -> ft.Control:
    clash = BATTLE.clashes[0]
    faces = (
        c.marked(c.card(BATTLE.colour, one.value, width), one.kept, width * 0.4) for one in clash
    )
    fates = (fate(NAMES[one.player], one, clash, 0)[0] for one in clash)
    return c.picture(Joined(SEMICOLON, fates), c.side_by_side(*faces, gap=8))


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
