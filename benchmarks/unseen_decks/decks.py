"""A random deck after the published descriptions of Gargon."""

import colorsys
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps
from skimage import data

Ink = tuple[int, int, int]
Span = tuple[float, float]

WIDTH, HEIGHT = 280, 435
# Hue in degrees, saturation and value.
SUITS: dict[str, tuple[Span, Span, Span]] = {
    "white": ((20, 240), (0, 0.1), (0.7, 0.92)),
    "blue": ((198, 232), (0.65, 0.9), (0.55, 0.85)),
    "violet": ((262, 312), (0.45, 0.8), (0.5, 0.8)),
    "red": ((-10, 8), (0.75, 0.92), (0.6, 0.88)),
    "yellow": ((40, 56), (0.65, 0.92), (0.8, 0.97)),
    "green": ((80, 165), (0.6, 0.88), (0.45, 0.72)),
}
PACK = [(colour, value) for colour in SUITS for value in (0, *range(16))]
PAPER, BLACK, GOLD = (248, 246, 238), (20, 18, 20), (235, 195, 75)
PICTURES = "astronaut", "chelsea", "coffee", "coins", "hubble_deep_field", "retina", "rocket"


def _ink(luck: random.Random, hue: Span, saturation: Span, value: Span) -> Ink:
    shade = luck.uniform(*hue) % 360 / 360, luck.uniform(*saturation), luck.uniform(*value)
    red, green, blue = (round(255 * share) for share in colorsys.hsv_to_rgb(*shade))
    return red, green, blue


@dataclass(frozen=True)
class Face:
    picture: Image.Image
    numbers: Image.Image  # each corner's number in a grey from 1 to 4, and its amulets from 5 to 8


class Deck:
    def __init__(self, luck: random.Random, font: Path) -> None:
        _, top, _, foot = ImageFont.truetype(font, 100).getbbox("8")
        self.size = luck.uniform(34, 52)
        self.font = ImageFont.truetype(font, self.size * 100 / (foot - top))
        self.border = luck.choice([PAPER, BLACK, BLACK, GOLD, None, None])
        self.fill, self.rim = luck.choice([(PAPER, BLACK), (BLACK, PAPER), (GOLD, BLACK)])
        self.outline, self.amulet = luck.randint(2, 4), luck.uniform(6, 10)
        self.sides = luck.choice([[False], [False, True], [False, True]])
        self.underlined = luck.random() < 0.5
        self.amulets = [0, 5, *sorted((luck.randint(1, 5) for _ in range(10)), reverse=True)]
        self.amulets += [1, 0, 0, 0]
        self.abreast, self.shape = luck.choice([1, 1, 2, 2, 3]), luck.choice([24, 24, 24, 4, 5, 6])
        self.bonus_in_corners = luck.random() < 0.6
        self._inset = luck.choice([1, 2])
        self.inks: dict[str, Ink] = {}
        self.grounds: dict[str, Image.Image] = {}
        for colour, spans in SUITS.items():
            self.inks[colour] = _ink(luck, *spans)
            self.grounds[colour] = self._ground(luck, self.inks[colour])

    def _ground(self, luck: random.Random, ink: Ink) -> Image.Image:
        suit = np.array(ink)
        art = Image.fromarray(getattr(data, luck.choice(PICTURES))()).convert("RGB")
        art = ImageOps.fit(art, (WIDTH, HEIGHT), centering=(luck.random(), 0.5))
        dark, mid, pale = (tuple(c.astype(int)) for c in (suit * 0.3, suit, (suit + 255) / 2))
        tinted = ImageOps.colorize(ImageOps.equalize(art.convert("L")), dark, pale, mid)
        ground = Image.blend(Image.new("RGB", art.size, mid), tinted, luck.uniform(0.3, 0.9))
        middle = ImageOps.invert(Image.radial_gradient("L")).resize(art.size)
        ground.paste(art, mask=middle.point(lambda v: min(255, max(0, v - 90) * self._inset)))
        if self.border:
            box = 0, 0, WIDTH - 1, HEIGHT - 1
            ImageDraw.Draw(ground).rounded_rectangle(box, 18, outline=self.border, width=11)
        outline = Image.new("L", art.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 18, 255)
        ground.putalpha(outline)
        return ground

    def face(self, colour: str, value: int) -> Face:
        picture, numbers = self.grounds[colour], Image.new("L", (WIDTH, HEIGHT))
        for end in range(2):
            picture, numbers = picture.rotate(180), numbers.rotate(180)
            for right in self.sides:
                self._corner(Face(picture, numbers), value, right, 1 + 2 * end + right)
        return Face(picture, numbers)

    def other(self, colour: str, text: str) -> Face:
        """A bonus card, or a back if there is no text."""
        picture = self.grounds[colour].copy()
        ink = {"font": self.font, "stroke_width": self.outline, "stroke_fill": self.rim}
        if self.bonus_in_corners:
            for _ in range(2):
                picture = picture.rotate(180)
                ImageDraw.Draw(picture).text((18, 22), text, self.fill, anchor="lt", **ink)
        else:
            ink["font"] = self.font.font_variant(size=self.font.size * 1.6)
            ImageDraw.Draw(picture).text(
                (WIDTH / 2, HEIGHT / 2), text, self.fill, anchor="mm", **ink
            )
        return Face(picture, Image.new("L", picture.size))

    def _corner(self, face: Face, value: int, right: bool, grey: int) -> None:
        pen, marker, text = ImageDraw.Draw(face.picture), ImageDraw.Draw(face.numbers), str(value)
        inset = 20 + max(self.font.getlength(text), self.size * 0.7) / 2
        x, y = WIDTH - inset if right else inset, 22
        pen.text(
            (x, y),
            text,
            self.fill,
            self.font,
            "mt",
            stroke_width=self.outline,
            stroke_fill=self.rim,
        )
        marker.fontmode = "1"
        marker.text((x, y), text, grey, self.font, "mt")
        y += self.size + 6
        if self.underlined and value in (6, 9):
            pen.rectangle((x - 14, y, x + 14, y + 6), self.fill, self.rim)
        count, step = self.amulets[value], self.amulet * 2.5
        for index in range(count):
            row, column = divmod(index, self.abreast)
            in_row = min(self.abreast, count - row * self.abreast)
            spot = x + (column - (in_row - 1) / 2) * step, y + 20 + row * step
            radius = self.amulet * (1 + 0.6 / self.shape)
            pen.regular_polygon((*spot, radius), self.shape, 45, (90, 60, 15))
            pen.regular_polygon((*spot, radius - 2), self.shape, 45, GOLD)
            marker.circle(spot, self.amulet * 0.8, grey + 4)
        if not count:  # that there are none shows where the first would be
            marker.circle((x, y + 20), self.amulet, grey + 4)
