"""Elemons, Gigamons and boards as they appear on screen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import flet as ft

from companion.games.gigamon import Elemon
from companion.games.gigamon.elemons import BOARD
from companion.games.gigamon.table import PlayerColour, Tiles
from companion.games.messages import Message, Term, listed
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import column, drawing, emblem, panel, row, strong, text, wrap
from companion.ui.kit.buttons import tappable


def badge(face: str, colour: PlayerColour, size: float) -> ft.Control:
    """A player's avatar, in a ring of their colour."""
    ring = size / 12
    picture = avatar(face, size - 2 * ring)
    fill = theme.PAINTS[colour].fill
    return ft.Container(picture, bgcolor=fill, padding=ring, border_radius=size)


def owned(colour: PlayerColour) -> theme.Look:
    """For the keys that stand for one player's tiles."""
    return replace(theme.tinted(colour), edge=theme.PAINTS[colour].fill)


def tile(kind: Elemon, size: float) -> ft.Control:
    face = emblem(kind, size * 0.8)
    return ft.Container(face, bgcolor=theme.CREAM, padding=size / 10, border_radius=size / 6)


def gigamon(kind: Elemon | None, size: float) -> ft.Control:
    """A place on a board, with its Gigamon or empty."""
    return ft.Container(
        drawing(f"gigamons/{kind}", size) if kind else emblem("crown", size * 0.45, faint=True),
        width=size,
        height=size,
        bgcolor=theme.NIGHT if kind else theme.WELL,
        border_radius=size / 4,
        padding=size / 24,
        alignment=ft.Alignment.CENTER,
    )


def _filled(board: Sequence[Elemon | None], size: float) -> list[ft.Control]:
    return [gigamon(kind, size) for kind in [*board, *[None] * BOARD][:BOARD]]


@widget
def places(board: Tiles, size: float) -> ft.Control:
    return row(*_filled(board, size), gap=6, centred=True)


def overview_board(
    face: str, colour: PlayerColour, board: Sequence[Elemon | None], size: float
) -> ft.Control:
    line = ft.Row([avatar(face, size), *_filled(board, size)], spacing=6, tight=True)
    return row(panel(line, theme.PAINTS[colour], padding=8, radius=size / 3), centred=True)


def board_words(board: Tiles) -> Message:
    return Message("Gigamons: {kinds}", kinds=listed(board)) if board else Message("Gigamons: none")


def tile_words(kind: Elemon, count: int) -> Message:
    return Term("tiles of one kind", "{count} {kind}", count=count, kind=kind)


def counts(held: Tiles, kinds: Iterable[Elemon]) -> tuple[tuple[Elemon, int], ...]:
    return tuple((kind, held.count(kind)) for kind in kinds if kind in held)


@widget
def stack_of(kind: Elemon, count: int, size: float) -> ft.Control:
    """One picture for each tile, to be counted by a child who reads no numbers."""
    pile = row(*(emblem(kind, size) for _ in range(count)), gap=0)
    pile.tight, pile.spacing = True, 0
    return ft.Container(pile, bgcolor=theme.WELL, border_radius=9, padding=2)


@widget
def _face(picture: Elemon | str, size: float, words: Message, ink: str, faint: bool) -> ft.Control:
    """Apart from its key, whose action changes with every turn."""
    draw = emblem if isinstance(picture, Elemon) else drawing
    image = draw(picture, size, faint=faint)
    return column(image, text(words, 11, ink, lines=1), gap=1, centred=True)


def _key(
    picture: Elemon | str,
    words: Message,
    label: Message,
    action: Do | None,
    height: float,
    look: theme.Look,
) -> ft.Control:
    look = look if action else theme.DIM
    face = _face(picture, min(68, height - 24), words, look.ink, not action)
    answers = picture not in ("signs/next", "signs/back")
    return tappable(label, action, face, look, padding=0, height=height, grow=1, answers=answers)


@widget
def elemon_button(
    kind: Elemon,
    label: Message,
    action: Do | None,
    height: float = 76,
    look: theme.Look = theme.PLAIN,
) -> ft.Control:
    return _key(kind, kind.message, label, action, height, look)


def gigamon_button(kind: Elemon, action: Do, height: float) -> ft.Control:
    label = Message("{kind} Gigamon", kind=kind)
    return _key(f"gigamons/{kind}", kind.message, label, action, height, theme.PLAIN)


@widget
def sign_button(
    sign: str,
    words: Message,
    action: Do | None,
    height: float,
    look: theme.Look = theme.PLAIN,
    label: Message | None = None,
) -> ft.Control:
    """`sign` is a drawing in art/signs."""
    return _key(f"signs/{sign}", words, label or words, action, height, look)


@widget
def player_button(
    name: Message,
    face: str,
    colour: PlayerColour,
    kinds: Tiles,
    label: Message,
    action: Do,
    height: float,
) -> ft.Control:
    held = wrap((emblem(kind, 17) for kind in kinds), 0)
    held.alignment = ft.MainAxisAlignment.CENTER
    picture = badge(face, colour, 58 if kinds else 68)
    words = column(picture, strong(name, 13.5, lines=1), held, gap=0, centred=True)
    look = owned(colour)
    return tappable(label, action, words, look, padding=0, height=height, grow=1, answers=True)
