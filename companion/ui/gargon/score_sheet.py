"""Where each player's points came from: a row for each player, a column for each colour."""

from dataclasses import replace
from typing import Protocol

import flet as ft

from companion.games.gargon import Colour, Table
from companion.games.gargon.cards import COLOURS, amulet_count, zero_count
from companion.games.gargon.scoring import ColourScore, PlayerScore
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim, listed
from companion.games.rules import point_count
from companion.ui.gargon.pieces import colour_heads, colour_name, colour_table_line, times
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import column, emblem, note, one_line, panel, row, spoken, strong, text
from companion.ui.kit.buttons import SMALLEST, tappable
from companion.ui.kit.frame import Sheet
from companion.ui.kit.names import score_line, shortened
from companion.ui.shell.session import Session

GAP = 2


class Scored(Protocol):
    """A finished game on the screen, stored or not."""

    session: Session

    @property
    def table(self) -> Table: ...

    @property
    def avatars(self) -> tuple[str, ...]: ...


def score_sheet(
    table: Table, faces: tuple[str, ...], width: float, game: Scored | None = None
) -> ft.Control:
    """Without a `game`, as in the shared picture, there is nothing to tap."""
    players = table.score.players
    least = SMALLEST if game else 36
    first = min(150, max(60, width - len(COLOURS) * (least + GAP)))
    room = 7 if width - first >= len(COLOURS) * 42 else 5  # characters, in a cell's small print
    above = bool(game and game.session.viewport.large_text)  # each name has a line of its own
    short = shortened(table.names, *((width - 120, 17) if above else (first - 6, 12.5)))
    lines = [] if above else [colour_heads(first, GAP)]
    for seat in sorted(range(len(players)), key=lambda seat: players[seat].rank):
        player = players[seat]
        whole = Do(game.session.open, Do(_player_sheet, game, seat)) if game else None
        cells = [
            _cell(
                player.name,
                colour,
                part,
                None if above else room,
                Do(game.session.open, Do(_colour_sheet, game, seat, colour)) if game else None,
            )
            for colour, part in player.colours.items()
        ]
        total = _total(player, short[seat], faces[seat], None if above else first, whole)
        lines.append(colour_table_line(total, cells, GAP, head_above=above))
    return column(*lines, gap=GAP)


def _box(
    label: Message,
    action: Do | None,
    face: ft.Control,
    look: theme.Look,
    width: float | None = None,
) -> ft.Control:
    grow = None if width else 1
    if action:
        return tappable(
            label, action, face, look, padding=0, width=width, height=46, grow=grow, radius=9
        )
    box = panel(face, look, padding=0, radius=9)
    box.width, box.height, box.alignment = width, 46, ft.Alignment.CENTER
    return spoken(label, box, grow=not width)


@widget
def _total(
    player: PlayerScore, short: Message, face: str, width: float | None, action: Do | None
) -> ft.Control:
    look = theme.PRIZE if player.rank == 1 else theme.PLAIN
    said = score_line(player.name, player.rank, point_count(player.total))
    if width is None:
        name, total = strong(short, 17, look.ink, grow=True), strong(player.total, 22, look.ink)
        line = ft.Container(one_line(avatar(face, 32), name, total), padding=ft.Padding(6, 0, 8, 0))
        return _box(said, action, line, look)
    size = 19 if player.total < 100 else 16
    points = one_line(avatar(face, 22), strong(player.total, size, look.ink), gap=3, centred=True)
    words = column(strong(short, 12.5, look.ink, lines=1), points, gap=0, centred=True)
    return _box(said, action, words, look, width)


@widget
def _cell(
    name: str, colour: Colour, part: ColourScore, room: int | None, action: Do | None
) -> ft.Control:
    """A majority has the card's full colour. Without `room`, the small print takes two lines."""
    look = theme.tinted(colour, 0.16 if part.cards else 0.05)
    if part.bonus:
        look = replace(theme.lit(colour), edge=None)
    bonus = f"+{part.bonus_points}" if part.bonus else None
    amulets = Joined("", [part.amulets, times(part.zeros) if part.zeros else None])
    figures = Joined("" if room else "\n", [amulets, bonus])
    spare = room - len(figures) if room else 1
    size = 10.5 if spare > 0 else 9 if spare > -2 else 8
    small = text(figures, size, look.ink, lines=1 if room else 2, centred=True)
    face = column(
        strong(part.points, 17, look.ink) if part.cards else text(Verbatim("–"), 15, theme.MUTED),
        small if part.zeros or part.bonus else None,
        gap=0,
        centred=True,
    )
    said = Message("{name}, {colour}: {tally}", name=name, colour=colour, tally=working(part))
    return _box(said, action, face, look)


def formula(part: ColourScore) -> Message:
    amulets, zeros = amulet_count(part.amulets), zero_count(part.zeros)
    doubled = Message("× {multiplier} ({zeros})", multiplier=part.multiplier, zeros=zeros)
    bonus = Message("+ {bonus} bonus", bonus=part.bonus)
    if part.bonus_multiplied and part.bonus and part.zeros:
        return Joined("", ["(", amulets, " ", bonus, ") ", doubled])
    return Joined(" ", [amulets, doubled if part.zeros else None, bonus if part.bonus else None])


def working(part: ColourScore) -> Message:
    if not part.cards:
        return Message("no cards")
    return Joined(SEMICOLON, [Joined(" = ", [formula(part), part.points]), part.reason])


def _line(sign: ft.Control, who: Message, part: ColourScore) -> ft.Control:
    words = column(
        strong(who, 15),
        text(formula(part), 14.5) if part.cards else None,
        text(part.reason, 13),
        gap=0,
        grow=True,
    )
    said = Message("{title}: {value}", title=who, value=working(part))
    return spoken(said, row(sign, words, strong(part.points, 20), gap=10))


def _colour_sheet(game: Scored, seat: int, colour: Colour) -> Sheet:
    """The tapped cell, and those that it competed with."""
    players = game.table.score.players
    chosen = players[seat]
    rivals = [p for p in players if p != chosen and p.colours[colour].cards]
    lines = [
        _line(emblem(colour, 32), Verbatim(p.name), p.colours[colour]) for p in (chosen, *rivals)
    ]
    others = column(*lines[1:], gap=10)
    return Sheet(
        colour_name(colour),
        [panel(lines[0], theme.tinted(colour)), panel(others) if rivals else None],
    )


def _player_sheet(game: Scored, seat: int) -> Sheet:
    player = game.table.score.players[seat]
    won = {colour: part for colour, part in player.colours.items() if part.cards}
    empty = [colour for colour in COLOURS if colour not in won]
    rest = Message("No cards in {colours}.", colours=listed(empty)) if won else Message("No cards.")
    lines = [_line(emblem(colour, 32), colour_name(colour), part) for colour, part in won.items()]
    title = Message("{title}: {value}", title=player.name, value=point_count(player.total))
    return Sheet(title, [panel(column(*lines, note(rest) if empty else None, gap=10))])
