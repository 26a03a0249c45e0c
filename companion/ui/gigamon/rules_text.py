"""Gigamon's rules as the app tells them."""

from companion.games.gigamon import TileSet
from companion.ui.game_screens import Rule


def _effects(tiles: TileSet) -> list[Rule]:
    return [Rule(f"{kind.title()}: {kind.explanation}", picture=kind) for kind in tiles.kinds]


RULES = {
    "How to play": [
        Rule(
            "There are 42 Elemons, six of each kind. Nine lie face down in a square; the other "
            "33 are the pile."
        ),
        Rule(
            "Flip two. If they differ, turn them back. If they match, keep them, use their "
            "effect if you like, and fill the gaps from the pile. Then it is the next player's "
            "turn."
        ),
        Rule(
            "Trade three of a kind for that Gigamon. Your third Gigamon wins at once.",
            picture="crown",
        ),
        Rule("Young children play without effects."),
        Rule(
            "With the pile empty, play until no pair is left. Most Gigamons wins, then most "
            "Elemons; otherwise the win is shared.",
            open=True,
        ),
        Rule(
            "Trading is offered at once and never forced. A three completed by someone else's "
            "swap is traded on your own turn.",
            open=True,
        ),
        Rule(
            "With too few tiles, fill what you can. An effect that draws from an empty pile is "
            "skipped.",
            open=True,
        ),
    ],
    "The Lavamon set": [
        *_effects(TileSet.LAVAMON),
        Rule(
            "Lavamon's tile is kept. A pair found through Heliomon has no effect of its own.",
            open=True,
        ),
        Rule("Zapmon suggests that collections are secret, so the app can cover them.", open=True),
        Rule(
            "Every trade gives a Gigamon, even a second of one kind. Stealing is a set-up option.",
            open=True,
        ),
    ],
    "The Polymon set": [
        *_effects(TileSet.POLYMON),
        Rule("Polymon's partner has no effect, and Polymon is not wild in a three."),
        Rule(
            "There is one figure of each Gigamon. Trading for one that another player has takes "
            "it from them."
        ),
        Rule(
            "You cannot trade for a figure you already have. With all three rocks down, Geomon "
            "is skipped. Without effects, Polymon is an ordinary tile.",
            open=True,
        ),
    ],
}
