"""Each player's cards, amulets, zeros and majorities while the game is on."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.games.gargon import Colour, Table, events
from companion.games.gargon.cards import Figures, card_count
from companion.games.gargon.majorities import is_one_card_short
from companion.games.gargon.scoring import MAJORITY, PlayerScore
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim
from companion.games.rules import point_count
from companion.ui.gargon.amulets import questions
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import amulet_dot, amulets_and_zeros, card_sign, times
from companion.ui.gargon.scoring import entry
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import OptionalControl, column, emblem, note, row, strong, text, wrap
from companion.ui.kit.buttons import button, icon_button, link, tappable
from companion.ui.kit.names import shortened

_SHORT = Message("one card from a majority")
_HIDDEN = Message("hidden")
_Total = int | Message  # the points, or what stands in their place
_FACE, _NAME = 52, 180  # widths on the scoreboard


@dataclass(frozen=True)
class _Held:
    colour: Colour
    tally: Figures
    bonus: int
    one_short: bool

    @property
    def message(self) -> Message:
        bonus = Verbatim(f"+{self.bonus}") if self.bonus else None
        details = Joined(", ", [self.tally, bonus, _SHORT if self.one_short else None])
        return Joined(" ", [self.colour, details])


def cover_button(game: OpenGargon) -> ft.Control:
    covered = game.table.covered
    return icon_button(
        ft.Icons.VISIBILITY_OFF if covered else ft.Icons.VISIBILITY_OUTLINED,
        Message("Show standings") if covered else Message("Hide standings"),
        Do(game.record, events.Cover(not covered)),
    )


def standings(game: OpenGargon, board_height: float | None = None) -> list[OptionalControl]:
    """With `board_height`, as a scoreboard: one large line for each player."""
    table, score = game.shown, game.shown.score
    short = shortened(table.names, _NAME - 26, 24)
    rows: list[OptionalControl] = [_board_head()] if board_height and not table.covered else []
    for seat, player in enumerate(score.players):
        roomy = board_height or game.session.viewport.tall or player.cards
        held = _holdings(table, seat, player) if roomy and not table.covered else ()
        total: _Total = player.total
        if table.covered or score.provisional:
            total = _HIDDEN if table.covered else card_count(player.cards)
        action = Do(entry.open_for, game, seat)
        about = (player.name, game.avatars[seat], seat == table.start, total, held, action)
        if board_height:
            rows.append(_board_line(*about, short[seat], board_height / len(table.names) - 8))
        else:
            rows.append(_standing(*about))
    if table.covered:
        rows.append(note(Message("Standings stay hidden until the end."), centred=True))
    elif any(player.cards for player in score.players):
        tell = _tell_amulets(game, short=bool(board_height)) if score.provisional else None
        if board_height:  # it has one line to spare
            rows.append(row(ft.Container(_legend(), expand=True), tell))
        else:
            rows = [_legend(), *rows, tell]
    else:
        rows.append(
            note(Message("Tap a player to enter won cards, or leave it to the end."), centred=True)
        )
    return rows


def _holdings(table: Table, seat: int, player: PlayerScore) -> tuple[_Held, ...]:
    return tuple(
        _Held(
            colour,
            table.won[seat][colour].figures(table.amulets),
            part.bonus_points,
            part.cards > 0 and is_one_card_short(table, seat, colour),
        )
        for colour, part in player.colours.items()
    )


@widget
def _legend() -> ft.Control:
    meanings: list[tuple[ft.Control, Message]] = [
        (card_sign(), Message("cards")),
        (amulet_dot(8), Message("amulets")),
        (strong(times(1), 12), Message("zeros")),
        (strong(Verbatim(f"+{MAJORITY}"), 12), Message("most cards")),
        (_one_short(13), _SHORT),
    ]
    parts = [row(sign, text(words, 12, theme.MUTED), gap=3) for sign, words in meanings]
    for part in parts:
        part.tight = True
    signs = wrap(parts, 10)
    signs.alignment, signs.run_spacing = ft.MainAxisAlignment.CENTER, 0
    return ft.Semantics(content=signs, exclude_semantics=True)


def _tell_amulets(game: OpenGargon, *, short: bool) -> ft.Control:
    title, ask = Message("Points need the amulets"), Do(_ask, game)
    if short:
        return button(title, ask, theme.SOFT, size=14, height=44, grow=0)
    detail = Message("Tell the app how many amulets these cards show, now or at the end.")
    return link(ft.Icons.TOLL, title, detail, ask)


def _ask(game: OpenGargon) -> None:
    unknown = game.shown.amulets.unchecked(game.table.values_won)
    questions.ask(game, [*map(questions.Question, unknown)], partial(questions.record, game), {})


def _one_short(size: float) -> ft.Control:
    return ft.Icon(ft.Icons.KEYBOARD_DOUBLE_ARROW_UP, size=size, color=theme.ACCENT)


def _label(name: str, total: _Total, held: tuple[_Held, ...]) -> Message:
    points = point_count(total) if isinstance(total, int) else total
    score = Joined(SEMICOLON, [points, *(one for one in held if one.tally.cards)])
    return Message("{name}'s cards: {score}", name=name, score=score)


def _total(total: _Total, size: float) -> ft.Control:
    if total == _HIDDEN:
        return ft.Icon(ft.Icons.LOCK_OUTLINE, color=theme.MUTED, size=size)
    return strong(total, size) if isinstance(total, int) else text(total, 14, theme.MUTED)


@widget
def _standing(
    name: str, face: str, starts: bool, total: _Total, held: tuple[_Held, ...], action: Do
) -> ft.Control:
    head = row(
        avatar(face, 26),
        strong(Verbatim(name), grow=True),
        ft.Icon(ft.Icons.FLAG, size=18, color=theme.ACCENT) if starts else None,
        _total(total, 20),
        ft.Icon(ft.Icons.ADD_CIRCLE_OUTLINE, color=theme.ACCENT, size=22),
    )
    height = 52 if any(one.tally.cards for one in held) else 30
    chips = row(*(_chip(one, height) for one in held), gap=3) if held else None
    padding = ft.Padding.symmetric(horizontal=8, vertical=6 if held else 10)
    return tappable(_label(name, total, held), action, column(head, chips, gap=3), padding=padding)


@widget
def _board_head() -> ft.Control:
    signs = (ft.Container(emblem(colour, 26), expand=1, height=26) for colour in Colour)
    return row(ft.Container(width=_FACE + _NAME + 16), *signs, ft.Container(width=104), gap=4)


@widget
def _board_line(
    name: str,
    face: str,
    starts: bool,
    total: _Total,
    held: tuple[_Held, ...],
    action: Do,
    short: Message,
    height: float,
) -> ft.Control:
    flag = ft.Icon(ft.Icons.FLAG, size=24, color=theme.ACCENT) if starts else None
    line = row(
        ft.Container(avatar(face, min(_FACE, height - 6)), width=_FACE),
        ft.Container(row(strong(short, 24, lines=1), flag, gap=2), width=_NAME),
        *(_large_chip(one, height - 10) for one in held),
        None if held else ft.Container(expand=1),
        ft.Container(_total(total, min(46, height * 0.7)), width=92, alignment=ft.Alignment(1, 0)),
        gap=4,
    )
    padding = ft.Padding.symmetric(horizontal=12)
    return tappable(_label(name, total, held), action, line, padding=padding, height=height)


def _chip_box(held: _Held, face: ft.Control, height: float) -> ft.Control:
    return ft.Container(
        face,
        bgcolor=theme.tinted(held.colour).fill if held.tally.cards else None,
        border=ft.Border.all(2 if held.bonus >= MAJORITY else 1, theme.GOLD)
        if held.bonus
        else None,
        border_radius=9,
        height=height,
        alignment=ft.Alignment.CENTER,
        expand=1,
    )


def _figures(held: _Held, size: float) -> list[OptionalControl]:
    """The amulets with their zeros, and the majority."""
    amulets = amulets_and_zeros(held.tally)
    bonus = strong(Verbatim(f"+{held.bonus}"), size, lines=1) if held.bonus else None
    return [
        row(amulet_dot(size * 0.55), text(amulets, size, lines=1), gap=2, centred=True),
        row(bonus, _one_short(size + 2) if held.one_short else None, gap=0, centred=True),
    ]


@widget
def _chip(held: _Held, height: float) -> ft.Control:
    if not held.tally.cards:
        return _chip_box(held, emblem(held.colour, 18, faint=True), height)
    sign, size = (16, 14) if held.tally.cards < 10 else (11, 12)
    count = strong(held.tally.cards, size)
    cards = row(emblem(held.colour, sign), card_sign(size - 2), count, gap=1, centred=True)
    face = column(cards, *_figures(held, 11), gap=0)
    return _chip_box(held, ft.Container(face, height=height - 5), height)


@widget
def _large_chip(held: _Held, height: float) -> ft.Control:
    if not held.tally.cards:
        return _chip_box(held, emblem(held.colour, 26, faint=True), height)
    cards = row(card_sign(16), strong(held.tally.cards, 26), gap=1, centred=True)
    face = row(cards, column(*_figures(held, 14), gap=0, centred=True), gap=6, centred=True)
    return _chip_box(held, face, height)
