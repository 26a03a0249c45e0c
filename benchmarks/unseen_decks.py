"""Draws labelled Gargon-like photos that share no code, font or picture with the reader's training.

python -m benchmarks.unseen_decks FONTS OUT [--photos N] [--seed N]
"""

import argparse
import json
import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from skimage import data, transform

Ink = tuple[int, int, int]
Place = tuple[float, float, float]  # of a card's centre in card pixels, and degrees anticlockwise

WIDTH, HEIGHT = 280, 435
PHOTO = 1920, 1440
LAYOUTS = "grid", "columns", "fan", "loose"
SUITS = {
    "white": (205, 207, 212),
    "blue": (35, 95, 190),
    "violet": (125, 50, 160),
    "red": (200, 35, 35),
    "yellow": (230, 195, 40),
    "green": (40, 145, 65),
}
AMULETS = 0, 5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0, 0
PAPER, BLACK, GOLD = (248, 246, 238), (20, 18, 20), (235, 195, 75)
PICTURES = "astronaut", "chelsea", "coffee", "coins", "hubble_deep_field", "retina", "rocket"
TABLES = (130, 85, 50), (30, 100, 60), (120, 35, 45), (55, 52, 60), (225, 222, 215), (175, 150, 110)


@dataclass(frozen=True)
class Face:
    picture: Image.Image
    numbers: Image.Image  # each number's ink, in a grey of its own from 1 up


class Deck:
    def __init__(self, luck: random.Random, font: Path) -> None:
        _, top, _, foot = ImageFont.truetype(font, 100).getbbox("8")
        self.size = luck.uniform(36, 54)
        self.font = ImageFont.truetype(font, self.size * 100 / (foot - top))
        self.border = luck.choice([PAPER, BLACK, BLACK, GOLD, None])
        self.fill, self.rim = luck.choice([(PAPER, BLACK), (BLACK, PAPER), (GOLD, BLACK)])
        self.outline, self.amulet = luck.randint(1, 4), luck.uniform(6, 10)
        self.sides = luck.choice([[False], [False, True]])
        self.underlined = luck.random() < 0.5
        self.grounds = {colour: self._ground(luck, ink) for colour, ink in SUITS.items()}

    def _ground(self, luck: random.Random, ink: Ink) -> Image.Image:
        suit = np.clip(np.array(ink) * luck.uniform(0.85, 1.1) + luck.gauss(0, 6), 0, 255)
        art = Image.fromarray(getattr(data, luck.choice(PICTURES))()).convert("RGB")
        art = ImageOps.fit(art, (WIDTH, HEIGHT), centering=(luck.random(), 0.5))
        dark, mid, pale = (tuple(c.astype(int)) for c in (suit * 0.3, suit, (suit + 255) / 2))
        tinted = ImageOps.colorize(ImageOps.equalize(art.convert("L")), dark, pale, mid)
        ground = Image.blend(Image.new("RGB", art.size, mid), tinted, luck.uniform(0.3, 0.9))
        middle = ImageOps.invert(Image.radial_gradient("L")).resize(art.size)
        ground.paste(art, mask=middle.point(lambda v: max(0, v - 90)))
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
        for index in range(AMULETS[value]):
            pen.circle((x, y + 20 + index * self.amulet * 2.5), self.amulet, GOLD, (90, 60, 15), 2)


def places(luck: random.Random, layout: str, count: int, deck: Deck) -> list[Place]:
    if layout == "loose":
        spots: list[Place] = []
        room = math.sqrt(count) * HEIGHT
        while len(spots) < count:
            x, y = luck.uniform(0, room * 1.15), luck.uniform(0, room * 0.8)
            if all(math.dist((x, y), spot[:2]) > HEIGHT * 0.65 for spot in spots):
                spots.append((x, y, luck.uniform(0, 360)))
        return spots
    if layout == "fan":
        held = math.ceil(count / math.ceil(count / 10))
        step = math.degrees((deck.font.getlength("10") + luck.uniform(24, 40)) / 480)
        turns = [(index // held, (held / 2 - index % held) * step) for index in range(count)]
        return [
            (
                fan % 2 * 1100 - 300 * math.sin(math.radians(turn)),
                fan // 2 * 700 - 300 * math.cos(math.radians(turn)),
                turn,
            )
            for fan, turn in turns
        ]
    down = math.ceil(math.sqrt(count / 2)) if layout == "grid" else luck.randint(4, 7)
    drop = HEIGHT + 35 if layout == "grid" else deck.size + luck.uniform(40, 75)
    return [
        (
            index // down * (WIDTH + 50) + luck.gauss(0, 7),
            index % down * drop + luck.gauss(0, 4),
            luck.gauss(0, 2),
        )
        for index in range(count)
    ]


def laid(luck: random.Random, faces: list[Face], spots: list[Place]) -> Image.Image | None:
    """The cards on a table, or None if one of them shows no whole number."""
    at = np.array(spots)[:, :2]
    scale = max((np.ptp(at, axis=0) + HEIGHT * 1.3) / PHOTO) * luck.uniform(1.1, 1.3)
    size = round(PHOTO[0] * scale), round(PHOTO[1] * scale)
    grain = Image.fromarray(getattr(data, luck.choice(["brick", "grass", "gravel"]))())
    grain = grain.crop((0, 0, luck.choice([512, 512, 12]), 512)).resize(size)
    cloth, depth = np.array(luck.choice(TABLES)), luck.uniform(0.15, 0.6)
    shades = (tuple(np.minimum(cloth * (1 + d), 255).astype(int)) for d in (-depth, depth))
    table, on_top = ImageOps.colorize(grain, *shades), Image.new("L", size)
    inked = []
    at += (size - at.min(axis=0) - at.max(axis=0)) / 2
    for index, (face, (x, y), spot) in enumerate(zip(faces, at, spots, strict=True)):
        card = face.picture.rotate(spot[2], Image.Resampling.BICUBIC, expand=True)
        numbers = face.numbers.rotate(spot[2], expand=True)
        left, top = round(x - card.width / 2), round(y - card.height / 2)
        table.paste(BLACK, (left + 3, top + 4), card.getchannel("A").point(lambda v: v // 3))
        table.paste(card, (left, top), card)
        greys = numbers.point(lambda v, first=4 * index: v and first + v)
        on_top.paste(greys, (left, top), card.getchannel("A").point(lambda v: 255 * (v > 127)))
        inked.append(numbers.histogram()[1:5])
    showing = np.reshape(on_top.histogram()[1 : 4 * len(faces) + 1], (-1, 4))
    return table if (showing > 0.97 * np.array(inked)).any(axis=1).all() else None


def photographed(luck: random.Random, table: Image.Image) -> Image.Image:
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = frame + (1 - 2 * frame) * [[luck.uniform(0, 0.07) for _ in "xy"] for _ in frame]
    view = transform.estimate_transform("projective", frame * PHOTO, seen * PHOTO).params
    table = table.resize(PHOTO, Image.Resampling.LANCZOS).transform(
        PHOTO, Image.Transform.PERSPECTIVE, (view / view[2, 2]).flat[:8], Image.Resampling.BICUBIC
    )
    pixels = np.asarray(table.filter(ImageFilter.GaussianBlur(luck.uniform(0.3, 1.3))), np.float32)
    ys, xs = np.mgrid[: PHOTO[1], : PHOTO[0]].astype(np.float32)[..., None] / PHOTO[0]
    light = luck.uniform(0.55, 1.1) + (xs - 0.5) * luck.gauss(0, 0.2) + ys * luck.gauss(0, 0.15)
    warmth = luck.uniform(-0.08, 0.2)
    pixels = pixels * light * np.float32([1 + warmth / 2, 1, 1 - warmth])
    spot = (xs - luck.random()) ** 2 + (ys - luck.random() * 0.75) ** 2
    pixels += (255 - pixels) * np.exp(-spot / 0.015) * luck.choice([0, 0.35, 0.6])
    grain = np.random.default_rng(luck.getrandbits(32)).standard_normal(pixels.shape, np.float32)
    photo = Image.fromarray(np.clip(pixels + grain * luck.uniform(1, 6), 0, 255).astype(np.uint8))
    return photo.rotate(luck.choice([0, 0, 90, 180, 270]), expand=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder of font files, taken in turn")
    parser.add_argument("out", type=Path)
    parser.add_argument("--photos", type=int, default=96)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    fonts = sorted(p for p in args.fonts.glob("*") if p.suffix in (".ttf", ".otf", ".woff"))
    if not fonts:
        parser.error(f"{args.fonts} has no .ttf, .otf or .woff file")
    args.out.mkdir(parents=True, exist_ok=True)
    pack = [(colour, value) for colour in SUITS for value in (0, *range(16))]
    photos = []
    for index in range(args.photos):
        luck = random.Random(f"{args.seed} {index}")
        layout, font = LAYOUTS[index % len(LAYOUTS)], fonts[index // len(LAYOUTS) % len(fonts)]
        deck, cards = Deck(luck, font), luck.sample(pack, luck.randint(10, 30))
        if layout == "columns":
            cards.sort(key=lambda card: card[0])
        faces, table = [deck.face(*card) for card in cards], None
        while table is None:
            table = laid(luck, faces, places(luck, layout, len(cards), deck))
        name = f"{index:03}-{layout}-{font.stem}.jpg"
        photographed(luck, table).save(args.out / name, quality=luck.randint(70, 92))
        labels = [{"colour": colour, "value": value} for colour, value in cards]
        photos.append({"file": name, "layout": layout, "others": 0, "cards": labels})
    about = {"source": "benchmarks.unseen_decks", "labelled_by": "the drawing program"}
    (args.out / "labels.json").write_text(json.dumps({**about, "photos": photos}))


if __name__ == "__main__":
    main()
