"""The players' faces."""

from collections.abc import Sequence

import flet as ft

from companion.exchange.faces import face_from_name, share_out
from companion.games.match import Player
from companion.games.messages import Term
from companion.ui.kit.blocks import drawing

AVATARS = {
    "fox": Term("avatar", "Fox"),
    "panda": Term("avatar", "Panda"),
    "frog": Term("avatar", "Frog"),
    "owl": Term("avatar", "Owl"),
    "cat": Term("avatar", "Cat"),
    "rabbit": Term("avatar", "Rabbit"),
    "pig": Term("avatar", "Pig"),
    "dog": Term("avatar", "Dog"),
    "penguin": Term("avatar", "Penguin"),
    "elephant": Term("avatar", "Elephant"),
    "unicorn": Term("avatar", "Unicorn"),
    "robot": Term("avatar", "Robot"),
}


def avatar(key: str, size: float) -> ft.Image:
    return drawing(f"avatars/{key}", size)


def avatar_of(name: str, stored: str | None) -> str:
    """A player's face away from any table. A later release may have stored one that this lacks."""
    return stored if stored in AVATARS else face_from_name(name)


def avatars_of(players: Sequence[Player]) -> tuple[str, ...]:
    """By seat, and no two alike. Who gives way does not depend on the seats."""
    in_turn = sorted(enumerate(players), key=lambda seated: _precedence(seated[1]))
    faces = share_out({seat: avatar_of(player.name, player.avatar) for seat, player in in_turn})
    return tuple(faces[seat] for seat in range(len(players)))


def _precedence(player: Player) -> tuple[bool, bool, str]:
    return player.avatar not in AVATARS, not player.picked, player.id
