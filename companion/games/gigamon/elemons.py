"""The tiles of both sets, and what a pair of each does."""

from enum import StrEnum

TILES_PER_KIND = 6
GRID = 9
PILE = 33
ROCKS = 3
TRADE = 3  # Elemons for one Gigamon
BOARD = 3  # Gigamons to win


class Elemon(StrEnum):
    LAVAMON = "lavamon"
    AQUAMON = "aquamon"
    LEAFMON = "leafmon"
    STONEMON = "stonemon"
    HELIOMON = "heliomon"
    FURRYMON = "furrymon"
    ZAPMON = "zapmon"
    POLYMON = "polymon"
    FLORAMON = "floramon"
    AEROMON = "aeromon"
    PYROMON = "pyromon"
    HYDROMON = "hydromon"
    GEOMON = "geomon"
    ELECTROMON = "electromon"

    @property
    def effect(self) -> "Effect":
        return _EFFECTS[self][0]

    @property
    def explanation(self) -> str:
        return _EFFECTS[self][1]


class TileSet(StrEnum):
    LAVAMON = "lavamon"
    POLYMON = "polymon"

    @property
    def kinds(self) -> tuple[Elemon, ...]:
        return _ALL[:7] if self is TileSet.LAVAMON else _ALL[7:]


class Effect(StrEnum):
    DRAW = "draw"
    LOOK = "look"
    TAKE = "take"
    MOVE = "move"
    SECOND_PAIR = "second pair"
    SWAP = "swap"
    SPY = "spy"
    WILD = "wild"
    DESTROY = "destroy"
    ROCK = "rock"
    AGAIN = "again"


_ALL = tuple(Elemon)
_EFFECTS = {
    Elemon.LAVAMON: (Effect.DRAW, "Draw an extra tile, show it and keep it."),
    Elemon.AQUAMON: (Effect.LOOK, "Look at three face-down tiles and put them back."),
    Elemon.LEAFMON: (Effect.TAKE, "Take an Elemon from another player."),
    Elemon.STONEMON: (Effect.MOVE, "Move a face-down tile to another space."),
    Elemon.HELIOMON: (Effect.SECOND_PAIR, "Flip three more tiles. Keep a pair if you find one."),
    Elemon.FURRYMON: (Effect.SWAP, "Swap an Elemon with another player."),
    Elemon.ZAPMON: (Effect.SPY, "Look at another player's Elemons."),
    Elemon.POLYMON: (Effect.WILD, "Polymon pairs with any tile. Keep both."),
    Elemon.FLORAMON: (Effect.DRAW, "Take the top tile of the pile and keep it."),
    Elemon.AEROMON: (Effect.SWAP, "Swap an Elemon with another player. You choose both."),
    Elemon.PYROMON: (Effect.DESTROY, "Remove another player's Elemon from the game."),
    Elemon.HYDROMON: (Effect.LOOK, "Look secretly at four tiles and put them back."),
    Elemon.GEOMON: (Effect.ROCK, "Put a rock on a tile. Nobody else may flip it until your turn."),
    Elemon.ELECTROMON: (Effect.AGAIN, "Take another turn."),
}
