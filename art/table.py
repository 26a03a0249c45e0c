"""Draws the table that "See it score a table" reads: python -m art.table"""

import io
import random
import re
import tempfile
from itertools import groupby
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.ui.gargon.demo.drawn_table import AMULETS, HEIGHT, PICTURE, PILES, WIDTH
from companion.ui.kit.theme import PAINTS
from tests.browser.driver import ROOT, launch

CARD_WIDTH, CARD_HEIGHT = 144, 204
ACROSS, DOWN = 172, 65  # from one column to the next, and from one card to the next
# Each pile's corner and angle. The reader parts piles that lie most of a card's length apart.
ROWS = ((100, 1240, 1), (110, 120, -1.5), (295, 680, 1))
FONT = ROOT / "assets/fonts/Manrope-ExtraBold.ttf"
PLANK = 275
WOOD = ("#6b452b", "#74492c", "#66402a", "#70482e")

DEFINITIONS = f"""
<style>
@font-face {{ font-family: Numbers; src: url({FONT.as_uri()}) }}
text {{ font: 41px Numbers; text-anchor: middle }}
</style>
<filter id="shadow" x="-30%" y="-30%" width="170%" height="170%">
  <feDropShadow dx="2" dy="3" stdDeviation="3.5" flood-opacity=".5"/>
</filter>
<radialGradient id="glow" r=".62">
  <stop stop-color="#fff" stop-opacity=".2"/><stop offset="1" stop-opacity=".1"/>
</radialGradient>
<radialGradient id="lamp" cx=".45" cy=".42" r=".8">
  <stop stop-color="#ffd9a0" stop-opacity=".2"/><stop offset="1" stop-opacity=".35"/>
</radialGradient>
"""
MUG = """
<g transform="translate(1135 500) rotate(-105)" filter="url(#shadow)">
  <rect x="60" y="-17" width="66" height="34" rx="16" fill="#d9d0bd"/>
  <circle r="82" fill="#efe7d6"/><circle r="70" fill="#cfc4ad"/><circle r="63" fill="#3a2113"/>
  <path d="M-46 22A51 51 0 0 0 8 50" fill="none" stroke="#8a6547" stroke-width="5"
        stroke-linecap="round"/>
</g>
"""
PENCIL = """
<g transform="translate(1150 1330) rotate(100)" filter="url(#shadow)">
  <path d="M0-10H250V10H0Z" fill="#2f265c"/><path d="M0-3H250V3H0Z" fill="#4a3f86"/>
  <path d="M250-10 292 0 250 10Z" fill="#e6c497"/><path d="M279-3 292 0 279 3Z" fill="#222"/>
  <path d="M-18-10H0V10H-18Z" fill="#c9a24a"/>
</g>
"""


def plank(top, chance):
    grain = []
    for _ in range(26):
        y, rise, fall = top + chance.uniform(0, PLANK), chance.gauss(0, 14), chance.gauss(0, 10)
        grain.append(
            f'<path d="M0 {y}q{WIDTH / 4} {rise} {WIDTH / 2} {fall}t{WIDTH / 2} {rise}" fill="none"'
            f' stroke="{chance.choice(["#3a2213", "#a87a4e"])}" opacity=".16"'
            f' stroke-width="{chance.uniform(1, 7)}"/>'
        )
    return (
        f'<rect y="{top}" width="{WIDTH}" height="{PLANK}" fill="{chance.choice(WOOD)}"/>'
        f'{"".join(grain)}<rect y="{top}" width="{WIDTH}" height="3" fill="#3a2213" opacity=".6"/>'
    )


def creature(colour):
    """The colour's emblem, without its disc."""
    emblem = (ROOT / f"art/{colour}.svg").read_text()
    shapes = re.sub(r"<svg.*?>\s*<circle.*?>|</svg>", "", emblem)
    return f'<g transform="translate(-51 -50) scale(1.6)">{shapes}</g>'


def corner(card):
    """The number, and its amulets under it."""
    count, left, top = AMULETS.on(card.value), 36 - CARD_WIDTH / 2, 43 - CARD_HEIGHT / 2
    amulets = (
        f'<circle cx="{left + 11 * (n - (count - 1) / 2)}" cy="{top + 11}" r="4.6"'
        ' fill="#ffd75e" stroke="#5c4000" stroke-width="1.2"/>'
        for n in range(count)
    )
    number = f'<text x="{left}" y="{top}" fill="{PAINTS[card.colour].ink}">{card.value}</text>'
    return number + "".join(amulets)


def blank(fill):
    """Around its own middle."""
    return "".join(
        f'<rect x="{inset - CARD_WIDTH / 2}" y="{inset - CARD_HEIGHT / 2}" rx="{12 - inset}"'
        f' width="{CARD_WIDTH - 2 * inset}" height="{CARD_HEIGHT - 2 * inset}" {paint}/>'
        for inset, paint in (
            (0, 'fill="#fffaf0" filter="url(#shadow)"'),
            (5, f'fill="{fill}"'),
            (5, 'fill="url(#glow)"'),
        )
    )


def face(card):
    corners = f'{corner(card)}<g transform="rotate(180)">{corner(card)}</g>'
    return blank(PAINTS[card.colour].fill) + creature(card.colour) + corners


def placed(drawn, x, y, angle):
    return f'<g transform="translate({x} {y}) rotate({angle})">{drawn}</g>'


def pile(cards, chance):
    """A column for each colour, laid by hand."""
    for across, (_, column) in enumerate(groupby(cards, lambda card: card.colour)):
        top = CARD_HEIGHT / 2 + chance.uniform(-10, 10)
        for down, card in enumerate(column):
            x = CARD_WIDTH / 2 + across * ACROSS + chance.uniform(-4, 4)
            yield placed(face(card), x, top + down * DOWN, chance.uniform(-2.5, 2.5))


def table(chance):
    parts = [DEFINITIONS, *(plank(top, chance) for top in range(0, HEIGHT, PLANK))]
    parts += [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#lamp)"/>', MUG, PENCIL]
    for n, colour in enumerate(("green", "red", "yellow", "violet")):  # what is left to draw
        parts.append(placed(blank(PAINTS[colour].fill), 10 + 16 * n, 880 + 5 * n, 7 * n - 8))
    for cards, place in zip(PILES, ROWS, strict=True):
        parts.append(placed("".join(pile(cards, chance)), *place))
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        drawing = Path(folder, "table.svg")
        drawing.write_text(table(random.Random(1)))
        page = launch(playwright).new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.goto(drawing.as_uri())
        page.evaluate("document.fonts.ready")
        shot = Image.open(io.BytesIO(page.screenshot()))
    shot.save(PICTURE, quality=85)
