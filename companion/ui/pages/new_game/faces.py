"""Seating players by their faces, for children who do not read."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import flet as ft

from companion.games import GAMES
from companion.games.messages import Message, Verbatim
from companion.games.words import folded
from companion.language import translate
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import AVATARS, avatar, avatar_of, avatars_of
from companion.ui.kit.blocks import column, drawing, keypad, one_line, strong
from companion.ui.kit.buttons import tappable
from companion.ui.kit.names import shortened
from companion.ui.pages.new_game import seats
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Seating

PLAY_HEIGHT = 76
_GAP = 5


@dataclass(frozen=True)
class Face:
    key: str
    name: str | None  # None while it is free


def offered(session: Session, game_name: str, seating: Seating) -> list[Face]:
    """Earlier players, and then the free faces. Seating someone moves none of them.

    A face that several have stays with the first in `latest_at`. The others follow at the end, if
    they are seated or sat in the last game. Where free faces run short, one that was merely given
    to someone who has never played this game is free too.
    """
    store = session.store
    last = store.history.latest(game_name)
    present = {*seating.names, *(store.matches.get(last).names if last else ())}
    newcomers = [player for player in store.players.at_table(seating.names) if not player.id]
    holders: dict[str, str | None] = {}
    others = []
    most_held = len(AVATARS) - GAMES[game_name].players[-1]
    for player, has_played in store.players.latest_at(game_name):
        key = avatar_of(player.name, player.avatar)
        if key not in holders and (has_played or player.picked or len(holders) < most_held):
            holders[key] = player.name
        elif player.name in present:
            others.append(Face(key, player.name))
    holders |= {key: None for key in AVATARS if key not in holders}
    for player in newcomers:
        key = avatar_of(player.name, player.avatar)
        if holders[key]:
            others.append(Face(key, player.name))
        else:
            holders[key] = player.name
    return [*(Face(key, name) for key, name in holders.items()), *others]


def pad(
    session: Session,
    game_name: str,
    seating: Seating,
    faces: list[Face],
    look_of: Callable[[Seating, str], theme.Look],
) -> ft.Control:
    viewport = session.viewport
    columns = 4 if viewport.tall or not viewport.wide else 6
    width = (viewport.column + _GAP) / columns - _GAP
    size = min(width - 12, 76 if viewport.tall else 58)
    names = [face.name for face in faces if face.name]
    short = dict(zip(names, shortened(names, width - 8, 13), strict=True))
    ticked = seating.names if _is_own_choice(seating) else []
    keys = [
        _key(
            face,
            short.get(face.name or ""),
            look_of(seating, face.name) if face.name and face.name in ticked else None,
            size,
            Do(_tap, session, game_name, seating, face),
        )
        for face in faces
    ]
    return keypad(keys, columns, gap=_GAP)


@widget
def _key(
    face: Face, name: Message | None, seated: theme.Look | None, size: float, tap: Do
) -> ft.Control:
    look = seated or (theme.PLAIN if name else theme.GONE)
    tick = ft.Container(drawing("signs/yes", 24), right=0, top=0, visible=bool(seated))
    picture = ft.Stack([avatar(face.key, size), tick], width=size, height=size)
    under = strong(name, 13, look.ink, lines=1) if name else None
    label = Message("New player: {face}", face=AVATARS[face.key])
    return tappable(
        Verbatim(face.name) if face.name else label,
        tap,
        column(picture, under, gap=0, centred=True),
        look,
        padding=0,
        height=size + 24,
        grow=1,
        selected=bool(seated),
    )


def _is_own_choice(seating: Seating) -> bool:
    """Else it is the last table, which shows only on the button that starts the game."""
    return bool(seating.changed or seating.after)


def _tap(session: Session, game_name: str, seating: Seating, face: Face) -> None:
    """The first tap begins a new table, so that two taps always seat just those two."""
    if not _is_own_choice(seating):
        seating.names, seating.first = [], None
    if face.name and face.name in seating.names:
        seats.remove(seating, face.name)
    else:
        seats.add(game_name, seating, face.name or _name_after(session, seating, face.key))


def _name_after(session: Session, seating: Seating, face: str) -> str:
    """As "Fox", or "Fox 2" if someone with another face is called that."""
    players, word = session.store.players, translate(AVATARS[face], session.language)
    # A removed player comes back under their name, and brings a picked face with them.
    everyone = players.known().values()
    known = (p.name for p in everyone if p.listed or (p.removed and p.picked and p.avatar != face))
    taken = set(map(folded, (*known, *seating.names)))
    names = (f"{word} {number}" if number > 1 else word for number in count(1))
    name = next(name for name in names if folded(name) not in taken)
    players.promise_face(name, face)
    return name


def play_button(session: Session, game_name: str, seating: Seating, start: Do) -> ft.Control:
    """It shows who plays, and a question mark for each who is missing."""
    seated = avatars_of(session.store.players.at_table(seating.names))
    missing = GAMES[game_name].players[0] - len(seated)
    look = theme.DIM if missing > 0 else theme.PRIMARY
    line = one_line(
        *(avatar(face, 48) for face in seated),
        *(drawing("signs/who", 48) for _ in range(missing)),
        ft.Icon(ft.Icons.PLAY_ARROW_ROUNDED, size=68, color=look.ink),
        gap=4,
        centred=True,
    )
    return tappable(Message("Start game"), start, line, look, padding=0, height=PLAY_HEIGHT, grow=1)
