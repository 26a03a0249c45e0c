"""Things with numbers that are no cards."""

import random

from PIL import Image, ImageDraw

from benchmarks.unseen_decks.decks import BLACK, PAPER, Deck, Face, Ink


def things(luck: random.Random, deck: Deck) -> list[Face]:
    """Two of a score pad, a phone, the box and the rules, lettered as the deck is."""

    def number() -> int:
        return luck.randrange(16)

    pad = [(f"{number()}  {number()}  {number()}", 0.8, 60 + 75 * row) for row in range(6)]
    clock = [(f"{number()}:{number():02}", 1.5, 130), (f"Fri {number() + 1} May", 0.55, 220)]
    lid = [("GARGON", 1.1, 70), ("3-5  10+  45", 0.75, 400)]
    rules = [(f"{n}. Each takes {number()} cards", 0.45, 20 + 45 * n) for n in range(1, 12)]
    drawn = [
        _thing(deck, (380, 510), PAPER, (40, 40, 70), pad),
        _thing(deck, (290, 600), BLACK, PAPER, clock),
        _thing(deck, (400, 520), (65, 35, 120), PAPER, lid),
        _thing(deck, (460, 600), PAPER, BLACK, rules),
    ]
    return luck.sample(drawn, 2)


def _thing(
    deck: Deck, size: tuple[int, int], ground: Ink, ink: Ink, lines: list[tuple[str, float, int]]
) -> Face:
    picture = Image.new("RGBA", size, ground)
    for text, scale, y in lines:
        font = deck.font.font_variant(size=deck.font.size * scale)
        ImageDraw.Draw(picture).text((size[0] / 2, y), text, ink, font, "mm")
    return Face(picture, Image.new("L", size))
