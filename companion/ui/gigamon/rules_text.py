"""Gigamon's rules as the app tells them."""

from companion.games.gigamon import TileSet
from companion.games.messages import Message
from companion.ui.game_screens import Rule


def _effects(tiles: TileSet) -> list[Rule]:
    return [
        Rule(Message("{title}: {value}", title=kind, value=kind.explanation), picture=kind)
        for kind in tiles.kinds
    ]


RULES = {
    Message("The goal"): [
        Rule(
            Message("Find pairs of Elemons, and be the first to have three Gigamons."),
            picture="crown",
        )
    ],
    Message("How to play"): [
        Rule(
            Message(
                "There are 42 Elemons, six of each kind. Nine lie face down in a square; the other "
                "33 are the pile."
            )
        ),
        Rule(
            Message(
                "Flip two. If they differ, turn them back. If they match, keep them, use their "
                "effect if you like, and fill the gaps from the pile. Then it is the next player's "
                "turn."
            )
        ),
        Rule(Message("Trade three of a kind for that Gigamon. Your third Gigamon wins at once.")),
        Rule(Message("Young children play without effects.")),
        Rule(
            Message(
                "With the pile empty, play until no pair is left. Most Gigamons wins, then most "
                "Elemons; otherwise the win is shared."
            ),
            open=True,
        ),
        Rule(
            Message(
                "Trading is offered at once and never forced. A three completed by someone else's "
                "swap is traded on your own turn."
            ),
            open=True,
        ),
        Rule(
            Message(
                "With too few tiles, fill what you can. An effect that draws from an empty pile is "
                "skipped."
            ),
            open=True,
        ),
    ],
    Message("The Lavamon set"): [
        *_effects(TileSet.LAVAMON),
        Rule(
            Message(
                "Lavamon's tile is kept. A pair found through Heliomon has no effect of its own."
            ),
            open=True,
        ),
        Rule(
            Message("Zapmon suggests that collections are secret, so the app can cover them."),
            open=True,
        ),
        Rule(
            Message(
                "Every trade gives a Gigamon, even a second of one kind. Stealing is a set-up "
                "option."
            ),
            open=True,
        ),
    ],
    Message("The Polymon set"): [
        *_effects(TileSet.POLYMON),
        Rule(Message("Polymon's partner has no effect, and Polymon is not wild in a three.")),
        Rule(
            Message(
                "There is one figure of each Gigamon. Trading for one that another player has "
                "takes it from them."
            )
        ),
        Rule(
            Message(
                "You cannot trade for a figure you already have. With all three rocks down, Geomon "
                "is skipped. Without effects, Polymon is an ordinary tile."
            ),
            open=True,
        ),
    ],
}
