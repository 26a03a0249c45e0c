"""An effect's picture, with the faces of the players whom it concerns."""

from dataclasses import dataclass

import flet as ft

from companion.games.gigamon import Elemon
from companion.games.gigamon.elemons import Effect
from companion.ui.gigamon import pieces
from companion.ui.kit import theme
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import drawing

# The drawings in art/effects have this size, and leave room at these places: x, y and size.
WIDTH, HEIGHT = 320, 200
_PLAYER, _OTHER = (268, 100, 76), (48, 100, 76)
_TAKEN = (158, 46, 66)
_BESIDE = (384, 100, 140)  # the player's place where a drawing leaves none
_WITHOUT_PLAYER = {Effect.LOOK, Effect.MOVE, Effect.ROCK, Effect.SPY, Effect.DESTROY}
_WITH_OTHER = {Effect.TAKE, Effect.SWAP, Effect.SPY, Effect.DESTROY}


@dataclass(frozen=True)
class Pictogram:
    elemon: Elemon
    player: str  # an avatar, as is `other`
    other: str | None = None
    taken: Elemon | None = None  # in a swap
    step: str = ""  # which field of `Use` is being asked for

    @property
    def _player_place(self) -> tuple[int, int, int]:
        return _BESIDE if self.elemon.effect in _WITHOUT_PLAYER else _PLAYER

    @property
    def aspect(self) -> float:
        x, _, size = self._player_place
        return max(WIDTH, x + size / 2) / HEIGHT

    def draw(self, height: float) -> ft.Control:
        effect, scale = self.elemon.effect, height / HEIGHT

        def at(place: tuple[int, int, int], control: ft.Control) -> ft.Control:
            x, y, size = place
            return ft.Container(control, left=(x - size / 2) * scale, top=(y - size / 2) * scale)

        layers: list[ft.Control] = [drawing(f"effects/{self.elemon}", WIDTH * scale, height)]
        if effect is Effect.SWAP and self.step == "kind":  # one half of a swap at a time
            faded = ft.Colors.with_opacity(0.7, theme.NIGHT)
            layers.append(ft.Container(bgcolor=faded, left=0, right=0, bottom=0, top=height * 0.55))
        layers.append(at(self._player_place, avatar(self.player, self._player_place[2] * scale)))
        if effect in _WITH_OTHER:
            size = _OTHER[2] * scale
            face = avatar(self.other, size) if self.other else drawing("signs/who", size)
            layers.append(at(_OTHER, face))
        if effect is Effect.SWAP and self.taken:
            layers.append(at(_TAKEN, pieces.tile(self.taken, _TAKEN[2] * scale)))
        return ft.Stack(layers, width=self.aspect * height, height=height)
