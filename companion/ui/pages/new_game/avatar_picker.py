"""Picking a face."""

from collections.abc import Sequence

import flet as ft

from companion.games.messages import Message
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import AVATARS, avatar, avatar_of, avatars_of
from companion.ui.kit.blocks import column, drawing, grid, text
from companion.ui.kit.buttons import SMALLEST, tappable
from companion.ui.kit.frame import Sheet
from companion.ui.kit.names import shortened
from companion.ui.shell.session import Session


def avatar_button(
    session: Session, name: str, table: Sequence[str] = (), size: float = SMALLEST
) -> ft.Control:
    """`name`'s face, which opens the picker. `table` has all who sit with them, and them."""
    names = tuple(table) or (name,)
    key = avatars_of(session.store.players.at_table(names))[names.index(name)]
    return tappable(
        Message("{name}'s face: {face}", name=name, face=AVATARS[key]),
        Do(session.open, Do(_picker, session, name, names)),
        avatar(key, size),
        theme.QUIET,
        padding=0,
        width=size,
        height=size,
    )


def _picker(session: Session, name: str, names: tuple[str, ...]) -> Sheet:
    seated = avatars_of(session.store.players.at_table(names))
    own = seated[names.index(name)]
    taken = {*seated, *_in_play_with(session, name)} - {own}
    holders = {avatar_of(p.name, p.avatar): p.name for p in reversed(session.store.players.all())}
    names_under = shortened(list(holders.values()), session.viewport.sheet / 4 - 8, 11)
    under = dict(zip(holders, names_under, strict=True))
    faces = [
        tappable(
            words,
            None if key in taken else Do(_pick, session, name, key),
            column(
                drawing(f"avatars/{key}", 60, faint=key in taken),
                # Nobody should take another's face without knowing.
                text(under[key], 11, theme.MUTED, lines=1) if key in under and key != own else None,
                gap=0,
                centred=True,
            ),
            theme.PRIZE if key == own else theme.QUIET,
            padding=0,
            height=76,
            grow=1,
            selected=key == own,
        )
        for key, words in AVATARS.items()
    ]
    return Sheet(Message("{name}'s face", name=name), [grid(faces, 4, gap=4)])


def _in_play_with(session: Session, name: str) -> tuple[str, ...]:
    """The faces in the game on the table, if `name` sits in it."""
    playing = session.shared.playing()
    match = session.store.matches.get(playing) if playing else None
    return avatars_of(match.players) if match and name in match.names else ()


def _pick(session: Session, name: str, key: str) -> None:
    players = session.store.players
    players.set_avatar(players.called(name), key)
    session.close()
