"""What the reader would make of a round's photo."""

from math import cos, sin, tau

from companion.games.gargon import Card, Colour
from companion.reader import CardInPhoto, FanInPhoto, Scan
from tests.ui.table import PIXELS

LEFT = tuple(Colour) * 6
RIGHT = (*Colour,)[::-1] * 6


def photo(*lays, left=None, right=None, turn=0.0, **more):
    """One text for each of three seats, clockwise from the bottom. A "?" marks a doubt."""
    cards = [
        CardInPhoto(
            Card.parse(card.strip("?")),
            doubtful="?" in card,
            runners_up=(Card(Colour.RED, 6),) if "?" in card else (),
            place=(0.5 - 0.3 * sin(way := tau * (seat / 3 + turn)) + n / 50, 0.5 + 0.3 * cos(way)),
            tint=(5000, 0, 0),
            pile=seat,
            amulets=3,
        )
        for seat, lay in enumerate(lays)
        for n, card in enumerate(filter(None, lay.split(",")))
    ]
    fans = [
        FanInPhoto(pile[-count:], place=(0.5, 0.5), angle=tau * turn)
        for pile, count in ((LEFT, left), (RIGHT, right))
        if count
    ]
    return Scan(tuple(cards), PIXELS, 1.0, more.pop("flaw", None), fans=tuple(fans), **more)
