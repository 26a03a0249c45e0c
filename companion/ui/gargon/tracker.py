"""The live table: the round, the majorities, the points and both piles."""

import flet as ft

from companion import reader
from companion.games.gargon import Pile, events
from companion.games.gargon.log import RoundReached
from companion.games.gargon.table import MOST_DRAWN
from companion.games.messages import Joined, Message, Verbatim
from companion.ui.gargon import draw_piles, majorities, standings
from companion.ui.gargon.learning.doors import aid_button
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import pile_name
from companion.ui.gargon.rounds import camera, drafts
from companion.ui.gargon.scoring import cards_pad, entry, result_step
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import OptionalControl, column, grid, heading, note, row, strong, text
from companion.ui.kit.buttons import button, counter, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.kit.names import in_columns

_AROUND = 126  # the height of the title, the line that undoes and their margins
_STRIP, _KEY, _GAP = 48, 48, 6


def page(game: OpenGargon) -> Frame:
    table, viewport = game.table, game.session.viewport
    across = viewport.wide and viewport.tall  # a tablet on its side
    width = viewport.full_width if across else viewport.column
    watching, offer = camera.watching(game), standings.amulets_offer(game) or _teaching(game)
    strip, players, piles = (
        round_strip(game),
        standings.players(game, width),
        draw_piles.piles(game),
    )
    keys = draw_piles.keys(game) if game.choice.draws else None
    steps = [
        _advance(game, to_score=False) if keys and not table.last_round else None,
        _advance(game, to_score=True) if _may_be_over(game) else None,
    ]
    skip = row(*steps, gap=_GAP) if any(steps) else None
    tall_strip = _STRIP + 20 * (table.may_end_this_round and not across)
    heights = [(players, standings.HEIGHT), (watching, _KEY), (offer, 46)]
    dock: list[OptionalControl]
    if across:
        top = [watching, players]
        left, right = column(piles, keys, gap=_GAP), column(_ways(game), skip, gap=_GAP)
        dock = [row(ft.Container(left, expand=1), ft.Container(right, expand=1), gap=_GAP)]
        heights += [(strip, _STRIP), (piles, draw_piles.HEIGHT), (keys or skip, _KEY)]
    else:
        top, dock = [watching, players], [piles, keys, skip, _ways(game)]
        if not viewport.wide:
            heights += [
                (strip, tall_strip),
                (piles, draw_piles.HEIGHT),
                (keys, _KEY),
                (skip, _KEY),
                (dock[-1], 56),
            ]
    spare = viewport.height - _AROUND - sum(height + _GAP for there, height in heights if there)
    hidden = note(Message("Standings stay hidden until the end."), centred=True)
    board = hidden if table.covered else majorities.board(game, width, spare, 2 if across else 1)
    if viewport.wide and not across:
        dock.insert(0, strip)
    else:
        top.insert(1, strip)
    return Frame(
        game.match.rules.title,
        [board, offer],
        dock,
        top,
        [standings.cover_button(game), aid_button(game)],
        one_column=across,
        scene="tracker",
    )


def with_pad(game: OpenGargon) -> Frame:
    """The pad for won cards takes the place of the majorities, so that play goes on beside it."""
    table, player, viewport = game.table, game.player, game.session.viewport
    pad = column(*cards_pad.pad(game, player), gap=4)
    return Frame(
        RoundReached(table.round, table.last_round).message,
        [*entry.waiting_photos(game), pad, *cards_pad.tallies(table, player)],
        [row(*entry.other_ways(game), _advance(game, to_score=table.last_round, height=44), gap=4)],
        [standings.players(game, viewport.column, player)],
        [result_step.title_button(game)],
        scene="cards",
    )


def _teaching(game: OpenGargon) -> OptionalControl:
    if game.table.round > 1 or game.table.has_won_cards:
        return None
    words, start = Message("New to the game? Go step by step"), Do(game.record, events.Referee())
    return row(button(words, start, theme.QUIET, icon=ft.Icons.GAVEL, size=13.5, height=44))


def _may_be_over(game: OpenGargon) -> bool:
    table = game.table
    return table.may_be_empty and min(map(table.likely_left, Pile)) <= MOST_DRAWN


def _advance(game: OpenGargon, *, to_score: bool, height: int = _KEY) -> ft.Control:
    """Without this round's cards."""
    if to_score:
        end = Do(game.record, events.EndPlay(), Do(game.go))
        return button(Message("Score the game"), end, theme.PRIZE, size=14, height=height)
    skip = Do(game.record, events.NextRound())
    return button(Message("Next round"), skip, size=14, height=height)


def _ways(game: OpenGargon) -> ft.Control:
    """To follow this round."""
    if words := game.unconfirmed_round([game.view]):
        return row(button(words, Do(game.go, "round"), theme.PRIZE, size=17, height=56))
    can_read = reader.installed()
    tap = button(
        Message("Tap the cards"),
        Do(drafts.by_hand, game),
        theme.PLAIN if can_read else theme.PRIMARY,
        icon=ft.Icons.TOUCH_APP_OUTLINED,
        height=56,
    )
    photo = button(
        Message("Photo"),
        Do(camera.open_camera, game),
        theme.PRIMARY,
        icon=ft.Icons.PHOTO_CAMERA,
        size=17,
        height=56,
    )
    return row(tap, photo if can_read else None, gap=_GAP)


def round_strip(game: OpenGargon) -> ft.Control:
    table = game.table
    piles = tuple((p, table.likely_left(p), table.is_exact(p)) for p in Pile if table.refereed)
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
    piles: tuple[tuple[Pile, int, bool], ...],
    correct: Do,
) -> ft.Control:
    look, title = theme.PRIZE if last else theme.HERO, RoundReached(number, last).message
    line = (
        Message("{name} starts round {round}. A pile is empty.", name=starter, round=number)
        if last
        else Message("{name} starts", name=starter)
    )
    warning = Message("A pile is low: this round could be the last.") if low and not last else None
    details = column(
        text(line, 14, look.ink), strong(warning, 12, theme.GOLD) if warning else None, gap=0
    )
    words = (
        column(strong(title, 21, look.ink), details, gap=0, grow=True)
        if piles
        else row(strong(title, 21, look.ink), ft.Container(details, expand=True), gap=12, grow=True)
    )
    counts = [_pile_count(*pile, look.ink) for pile in piles]
    left = (
        Message(
            "{pile} pile {count}",
            pile=pile,
            count=Joined(" ", [None if exact else draw_piles.ABOUT, Verbatim(str(count))]),
        )
        for pile, count, exact in piles
    )
    label = Message("{round}. Correct", round=Joined(", ", [title, line, warning, *left]))
    face = row(words, *counts, ft.Icon(ft.Icons.TUNE, color=look.ink), gap=12)
    return tappable(
        label, correct, face, look, padding=ft.Padding.symmetric(horizontal=14, vertical=10)
    )


@widget
def _pile_count(pile: Pile, count: int, exact: bool, ink: str) -> ft.Control:
    figure = strong(Verbatim(f"{'' if exact else '~'}{count}"), 22, ink)
    return column(figure, text(pile.message, 12, ink), gap=0, centred=True)


def corrections(game: OpenGargon) -> Sheet:
    table = game.table

    def pile_counter(pile: Pile) -> ft.Control:
        return counter(
            pile_name(pile),
            table.likely_left(pile),
            lambda n: Do(game.record, events.SetPile(pile, n)),
        )

    def hand_counter(seat: int, hand: int) -> ft.Control:
        title = Message("{name}'s hand", name=table.names[seat])
        return counter(title, hand, lambda n: Do(game.record, events.SetHand(seat, n)))

    names, columns = in_columns(table.names, game.session.viewport.sheet, 15, 3)
    starters = [
        button(
            short,
            Do(game.record, events.SetStart(seat)),
            theme.SOFT if seat == table.start else theme.PLAIN,
            label=Message("{name} starts", name=table.names[seat]),
            selected=seat == table.start,
        )
        for seat, short in enumerate(names)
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
            grid(starters, columns),
            *(hand_counter(seat, hand) for seat, hand in hands if table.refereed),
        ],
    )
