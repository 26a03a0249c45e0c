"""One game, as lists show it."""

import flet as ft

from companion.games import GAMES
from companion.games.messages import Joined, Message, Verbatim, listed
from companion.games.words import who_wins
from companion.storage.played import Played
from companion.ui.game_screens import SCREENS
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar, avatars_of
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    emblem,
    panel,
    row,
    spoken,
    strong,
    text,
)
from companion.ui.kit.buttons import tappable

NOTE_SHOWN = 70  # characters


@widget
def played_row(game: Played, action: Do, icon: ft.IconData = ft.Icons.CHEVRON_RIGHT) -> ft.Control:
    label, face = _face(game, ft.Icon(icon, color=theme.MUTED))
    return tappable(label, action, face, padding=12)


def played_panel(game: Played) -> ft.Control:
    return panel(spoken(*_face(game, None)))


def played_line(game: Played) -> ft.Control:
    """Just enough to know it by."""
    small = Joined(" · ", [GAMES[game.game].title, game.when, game.place or None])
    return column(text(game.scores(), 13.5), text(small, 12, theme.MUTED), gap=0)


def _face(game: Played, icon: OptionalControl) -> tuple[Message, ft.Control]:
    title = GAMES[game.game].title
    if game.winners:
        headline = who_wins(game.winners)
        detail, said = game.scores(), game.scores(" ")
    else:
        headline = (
            Message("{title}: {value}", title=title, value=game.progress)
            if game.progress
            else title
        )
        detail = said = listed(seat.name for seat in game.seats)
    guess = Message("provisional") if game.provisional else None
    copy = Message("copy or earlier version") if game.is_copy else None
    small = Joined(" · ", [title, game.when, game.place or None, guess, copy])
    noted = Verbatim(_beginning(game.note)) if game.note else None
    face = row(
        _picture(game),
        column(
            strong(headline),
            text(detail, 13.5),
            text(small, 12, theme.MUTED),
            text(noted, 12.5, theme.ACCENT) if noted else None,
            gap=1,
            grow=True,
        ),
        icon,
        gap=12,
    )
    return Joined(". ", [headline, said, small, noted]), face


def _beginning(note: str) -> str:
    line = " ".join(note.split())
    return line if len(line) <= NOTE_SHOWN else f"{line[:NOTE_SHOWN].rstrip()}…"


def _picture(game: Played) -> ft.Control:
    """The game's emblem, which becomes a badge on the face of a sole winner."""
    sign = SCREENS[game.game].emblems[0]
    if len(game.winners) != 1:
        return emblem(sign, 46)
    faces = avatars_of([seat.player for seat in game.seats])
    winner = next(face for face, seat in zip(faces, game.seats, strict=True) if seat.rank == 1)
    badge = emblem(sign, 20)
    badge.right = badge.bottom = 0
    return ft.Stack([avatar(winner, 42), badge], width=46, height=46)
