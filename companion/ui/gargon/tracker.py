"""The live table: both piles, the round and whose start it is."""

import flet as ft

from companion.games.gargon import Pile, events, play
from companion.games.gargon.cards import card_count
from companion.games.gargon.log import RoundReached
from companion.games.gargon.table import MOST_DRAWN
from companion.games.messages import Joined, Message, Verbatim
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import pile_name
from companion.ui.gargon.standings import cover_button, standings
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import bar, column, grid, heading, panel, row, spoken, strong, text
from companion.ui.kit.buttons import button, counter, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.kit.names import shortened

SCOREBOARD_WIDTH = 960
_AROUND_THE_BOARD = 318  # the height of all else on that screen


def page(game: OpenGargon) -> Frame:
    table = game.table
    full = play.undealt(len(table.names)) // 2
    advance = button(
        Message("Score the game") if table.last_round else Message("Next round"),
        Do(game.record, events.NextRound()),
        theme.PRIZE if table.last_round else theme.PRIMARY,
        height=52,
    )
    referee = button(
        Message("Referee round"), Do(game.record, events.Referee()), icon=ft.Icons.GAVEL, height=52
    )
    piles = [_pile(game, pile, table.piles[pile], full) for pile in Pile]
    title, tools, viewport = game.match.rules.title, [cover_button(game)], game.session.viewport
    if viewport.wide and viewport.tall and viewport.width >= SCOREBOARD_WIDTH:
        steps = column(round_strip(game), row(referee, advance, gap=6), gap=6)
        return Frame(
            title,
            standings(game, viewport.height - _AROUND_THE_BOARD),
            [row(*piles, ft.Container(steps, width=viewport.full_width * 0.42), gap=6)],
            tools=tools,
            scene="scoreboard",
            one_column=True,
        )
    return Frame(
        title,
        standings(game),
        [row(*piles, gap=6), row(referee, advance, gap=6)],
        status=round_strip(game),
        tools=tools,
        scene="tracker",
    )


def round_strip(game: OpenGargon) -> ft.Control:
    table = game.table
    piles = tuple(table.piles.items()) if table.refereed else ()
    correct = Do(game.session.open, Do(corrections, game))
    starter = table.names[table.start]
    return _round_strip(
        table.round, starter, table.last_round, table.may_end_this_round, piles, correct
    )


@widget
def _round_strip(
    number: int,
    starter: str,
    last: bool,
    low: bool,
    piles: tuple[tuple[Pile, int], ...],
    correct: Do,
) -> ft.Control:
    look, title = theme.PRIZE if last else theme.HERO, RoundReached(number, last).message
    line = (
        Message("{name} starts round {round}. A pile is empty.", name=starter, round=number)
        if last
        else Message("{name} starts", name=starter)
    )
    warning = Message("A pile is low: this round could be the last.") if low and not last else None
    words = column(
        strong(title, 21, look.ink),
        text(line, 14, look.ink),
        strong(warning, 13, theme.GOLD) if warning else None,
        gap=0,
        grow=True,
    )
    counts = [_pile_count(pile, count, look.ink) for pile, count in piles]
    left = (Message("{pile} pile {count}", pile=pile, count=count) for pile, count in piles)
    label = Message("{round}. Correct", round=Joined(", ", [title, line, warning, *left]))
    face = row(words, *counts, ft.Icon(ft.Icons.TUNE, color=look.ink), gap=12)
    return tappable(
        label, correct, face, look, padding=ft.Padding.symmetric(horizontal=14, vertical=8)
    )


@widget
def _pile_count(pile: Pile, count: int, ink: str) -> ft.Control:
    return column(strong(count, 22, ink), text(pile.message, 12, ink), gap=0, centred=True)


@widget
def _pile(game: OpenGargon, pile: Pile, left: int, full: int) -> ft.Control:
    level = bar([(left, theme.ACCENT), (full - left, theme.LINE)], max(full, left), 6)
    count = row(text(pile_name(pile), 14, theme.MUTED, grow=True), strong(left, 32))
    said = Message("{title}: {value}", title=pile_name(pile), value=card_count(left))
    return panel(
        column(spoken(said, column(count, level, gap=0)), _draws(game, pile, left)),
        padding=ft.Padding(8, 2, 8, 8),
        grow=True,
    )


def _draws(game: OpenGargon, pile: Pile, left: int) -> ft.Control:
    draws = [
        button(
            Verbatim(f"−{count}"),
            Do(game.record, events.Draw(pile, count)) if count <= left else None,
            theme.SOFT,
            label=Message("Draw {count} {pile}", count=count, pile=pile),
            size=18,
            height=52,
            about=left,
        )
        for count in range(1, MOST_DRAWN + 1)
    ]
    return row(*draws, gap=4)


def corrections(game: OpenGargon) -> Sheet:
    table = game.table

    def pile_counter(pile: Pile) -> ft.Control:
        return counter(
            pile_name(pile), table.piles[pile], lambda n: Do(game.record, events.SetPile(pile, n))
        )

    def hand_counter(seat: int, hand: int) -> ft.Control:
        title = Message("{name}'s hand", name=table.names[seat])
        return counter(title, hand, lambda n: Do(game.record, events.SetHand(seat, n)))

    starters = [
        button(
            short,
            Do(game.record, events.SetStart(seat)),
            theme.SOFT if seat == table.start else theme.PLAIN,
            label=Message("{name} starts", name=table.names[seat]),
            selected=seat == table.start,
        )
        for seat, short in enumerate(shortened(table.names, 84, 15))
    ]
    hands = [(seat, hand) for seat, hand in enumerate(table.hands) if hand is not None]
    return Sheet(
        Message("Correct the counts"),
        [
            *map(pile_counter, Pile),
            counter(
                Message("Round"),
                table.round,
                lambda n: Do(game.record, events.SetRound(n)),
                least=1,
            ),
            heading(Message("Who starts this round?")),
            grid(starters, 3),
            *(hand_counter(seat, hand) for seat, hand in hands if table.refereed),
        ],
    )
