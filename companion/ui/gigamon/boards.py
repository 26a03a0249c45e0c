"""Whose turn it is, and each player's board, as the live table shows them."""

import flet as ft

from companion.games.gigamon import Elemon
from companion.games.gigamon.elemons import elemon_count
from companion.games.gigamon.log import TilesLeft
from companion.games.gigamon.table import PlayerColour, Tiles
from companion.games.messages import Joined, Message, Plural
from companion.ui.gigamon import pieces
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import (
    column,
    drawing,
    emblem,
    one_line,
    panel,
    row,
    spoken,
    strong,
    wrap,
)
from companion.ui.kit.buttons import tappable

SMALLEST_PLACE = 40


@widget
def turn_banner(
    name: str,
    short: Message,
    face: str,
    colour: PlayerColour,
    pile: int,
    rocks: int,
    height: float,
    say_it: Do | None,
) -> ft.Control:
    look, whose = theme.PAINTS[colour], Message("{name}'s turn", name=name)
    line = one_line(
        avatar(face, height - 8),
        strong(Message("{name}'s turn", name=short), 21, look.ink, grow=True),
        drawing("signs/pile", 32),
        strong(pile, 24, look.ink),
        gap=6,
    )
    down = Plural("{n} rock down", "{n} rocks down", rocks) if rocks else None
    said = Joined(". ", [whose, Joined(", ", [TilesLeft(pile), down])])
    padding = ft.Padding(6, 4, 12, 4)
    if say_it:
        return tappable(said, say_it, line, look, padding=padding)
    return spoken(said, panel(line, look, padding=padding, radius=14))


@widget
def board(
    name: str,
    short: Message,
    face: str,
    colour: PlayerColour,
    gigamons: Tiles,
    held: tuple[tuple[Elemon, int], ...] | None,
    total: int,
    rocks: int,
    in_turn: bool,
    choose: Do,
    peek: Do | None,
    *,
    size: float,
    width: float,
) -> ft.Control:
    """`size` is that of a Gigamon's place. `held` is None while collections are covered."""
    collection = Joined(", ", (pieces.tile_words(kind, count) for kind, count in held or ()))
    label = Joined(
        ". ",
        [
            Message("{name}'s board", name=name),
            pieces.board_words(gigamons),
            collection or elemon_count(total),
        ],
    )
    look = theme.Look(theme.PANEL, theme.INK, theme.PAINTS[colour].fill if in_turn else theme.LINE)
    card = tappable(
        label,
        choose,
        _contents(short, face, colour, gigamons, held, rocks, size, width),
        look,
        padding=8,
        edge=3 if in_turn else 1,
        grow=1,
        selected=in_turn,
    )
    if peek is None:
        return row(card)
    whose = row(avatar(face, 22), strong(total, 16), gap=3, centred=True)
    eyes = column(drawing("signs/peek", 36, 28), whose, gap=0, centred=True)
    said = Message("Peek at {name}'s Elemons", name=name)
    return row(card, tappable(said, peek, eyes, padding=0, width=52, height=58), gap=4)


@widget
def _contents(
    short: Message,
    face: str,
    colour: PlayerColour,
    gigamons: Tiles,
    held: tuple[tuple[Elemon, int], ...] | None,
    rocks: int,
    size: float,
    width: float,
) -> ft.Control:
    """Apart from the board's edge, which changes with every turn."""
    head = _head(short, face, colour, gigamons, size)
    # A large collection shrinks before it takes a second line.
    count = rocks + sum(count for _, count in held or ())
    tile = max(26, min(size * 0.64, (width - 16 - 8 * (len(held or ()) + rocks)) / max(1, count)))
    owned = [
        *(pieces.stack_of(kind, count, tile) for kind, count in held or ()),
        *(emblem("rock", tile) for _ in range(rocks)),
    ]
    # Where there is room, a board is as tall without Elemons, so that the others stay in place.
    roomy = size > SMALLEST_PLACE and held is not None
    vacant = ft.Container(height=size * 0.64 + 4) if roomy else None
    return column(head, wrap(owned, 4) if owned else vacant, gap=4)


@widget
def _head(
    short: Message, face: str, colour: PlayerColour, gigamons: Tiles, size: float
) -> ft.Control:
    return row(
        pieces.badge(face, colour, size * 0.85),
        strong(short, 16, lines=1, grow=True),
        pieces.places(gigamons, size),
        gap=6,
    )
