"""What art/table.py draws, and the game that such piles make."""

from collections.abc import Sequence

from companion.games.gargon import RULES, Amulets, Card, Setup, events
from companion.games.match import AnyMatch, Match, Player
from companion.launch import ASSETS

DRAWING = "scenery/table"
PICTURE = ASSETS / f"emblems/{DRAWING}.webp"
WIDTH, HEIGHT = 1200, 1640
# Those of the drawn deck. No source gives the real game's on 2 to 11.
AMULETS = Amulets((5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1), confirmed=True)
# Clockwise from the bottom of the picture, as the reader numbers piles.
PLAYERS = (Player("1", "Cleo", "frog"), Player("2", "Ann", "fox"), Player("3", "Ben", "panda"))
# Each has a zero and leads at some time, two share violet, and the last colour decides.
_WON = (
    "blue 12 10 1, violet 13 8 5, red 13 10, yellow 3, green 12 6 0",
    "white 14 12 7 1, blue 6 4, red 14 1 0, yellow 15 10, green 10 4",
    "white 2 0, violet 14 6 1, red 12 6, green 11, yellow 11 7 4 1",
)
PILES = tuple(
    tuple(
        Card.parse(f"{colour} {value}")
        for colour, *values in map(str.split, won.split(","))
        for value in values
    )
    for won in _WON
)


def scored(piles: Sequence[Sequence[Card]]) -> AnyMatch:
    """By the printed rules, whatever the owner's deck and house rules are."""
    match = Match(RULES, PLAYERS, Setup(amulets=AMULETS, score_only=True))
    for seat, cards in enumerate(piles):
        match.play(events.Count(seat, tuple(cards)))
    match.play(events.Finish())
    return match
