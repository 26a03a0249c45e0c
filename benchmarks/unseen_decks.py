"""Draws labelled Gargon-like photos that share no code, font or picture with the reader's training.

python -m benchmarks.unseen_decks FONTS OUT [--photos N] [--seed N] [--kind piles|tables|rounds]

For the published figures, FONTS held the Latin WOFF file, bold where there is one, of these
Fontsource families: Aclonica, Alfa Slab One, Amarante, Anton, Arvo, Bangers, Bree Serif, Caudex,
Chewy, Cinzel Decorative, Cormorant Garamond, Crimson Text, Eagle Lake, Fondamento, Grenze Gotisch,
Lora, New Rocker, Poppins, Quintessential, Raleway, Righteous, Rye, Skranji and Spectral. They used
30 piles, 12 tables and 12 rounds.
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
# The cards of each pile, the colour and text of each other card, and the places of them all.
Draft = tuple[list[list[tuple[str, int]]], list[tuple[str, str]], list[Place]]

WIDTH, HEIGHT = 280, 435
PHOTOS = {"piles": (1920, 1440), "tables": (4000, 3000), "rounds": (2560, 1920)}
LAYOUTS = "grid", "columns", "fan", "loose", "rows"
SUITS = {
    "white": (205, 207, 212),
    "blue": (35, 95, 190),
    "violet": (125, 50, 160),
    "red": (200, 35, 35),
    "yellow": (230, 195, 40),
    "green": (40, 145, 65),
}
PACK = [(colour, value) for colour in SUITS for value in (0, *range(16))]
PAPER, BLACK, GOLD = (248, 246, 238), (20, 18, 20), (235, 195, 75)
PICTURES = "astronaut", "chelsea", "coffee", "coins", "hubble_deep_field", "retina", "rocket"
TABLES = (130, 85, 50), (30, 100, 60), (120, 35, 45), (55, 52, 60), (225, 222, 215), (175, 150, 110)


@dataclass(frozen=True)
class Face:
    picture: Image.Image
    numbers: Image.Image  # each corner's number in a grey from 1 to 4, and its amulets from 5 to 8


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
        self.amulets = [0, 5, *sorted((luck.randint(1, 5) for _ in range(10)), reverse=True)]
        self.amulets += [1, 0, 0, 0]
        self.abreast, self.shape = luck.choice([1, 1, 2, 2, 3]), luck.choice([24, 24, 24, 4, 5, 6])
        self.bonus_in_corners = luck.random() < 0.6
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
    if layout == "rows":
        step, held = deck.font.getlength("10") + luck.uniform(40, 90), luck.randint(6, 10)
        return [
            (
                index % held * step,
                index // held * (HEIGHT + 30) + luck.gauss(0, 5),
                luck.gauss(0, 1.5),
            )
            for index in range(count)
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


def seated(luck: random.Random, piles: list[list[Place]]) -> list[Place]:
    """The piles around a table, facing their owners, with two to three cards' lengths between."""
    seats = [(index + luck.uniform(-0.1, 0.1)) / len(piles) * 360 for index in range(len(piles))]
    facings = [seat + luck.gauss(0, 8) for seat in seats]
    apart, reach = HEIGHT * luck.uniform(2.4, 3.4), HEIGHT
    while True:
        around = []
        for pile, seat, facing in zip(piles, seats, facings, strict=True):
            at = np.array(pile) @ (1, 1j, 0)
            at = (at - at.mean()) * np.exp(-1j * math.radians(facing))
            middle = 1j * reach * np.exp(-1j * math.radians(seat))
            around.append(at + complex(middle.real * 1.3, middle.imag))
        gaps = (
            np.abs(a[:, None] - b).min() for index, a in enumerate(around) for b in around[:index]
        )
        if min(gaps) > apart and np.abs(np.concatenate(around)).min() > HEIGHT * 1.5:
            return [
                (at.real, at.imag, spot[2] + facing)
                for pile, moved, facing in zip(piles, around, facings, strict=True)
                for spot, at in zip(pile, moved, strict=True)
            ]
        reach *= 1.03


def laid(
    luck: random.Random, faces: list[Face], spots: list[Place], photo: tuple[int, int]
) -> tuple[Image.Image, list[bool]] | None:
    """The table and whose amulets are in view, or None if a card shows no whole number."""
    at = np.array(spots)[:, :2]
    scale = max((np.ptp(at, axis=0) + HEIGHT * 1.3) / photo) * luck.uniform(1.1, 1.3)
    size = round(photo[0] * scale), round(photo[1] * scale)
    grain = Image.fromarray(getattr(data, luck.choice(["brick", "grass", "gravel"]))())
    grain = grain.crop((0, 0, luck.choice([512, 512, 12]), 512)).resize(size)
    cloth, depth = np.array(luck.choice(TABLES)), luck.uniform(0.15, 0.6)
    shades = (tuple(np.minimum(cloth * (1 + d), 255).astype(int)) for d in (-depth, depth))
    table, on_top = ImageOps.colorize(grain, *shades), np.zeros(size[::-1], np.uint16)
    inked = []
    at += (size - at.min(axis=0) - at.max(axis=0)) / 2
    for index, (face, (x, y), spot) in enumerate(zip(faces, at, spots, strict=True)):
        card = face.picture.rotate(spot[2], Image.Resampling.BICUBIC, expand=True)
        numbers = face.numbers.rotate(spot[2], expand=True)
        left, top = round(x - card.width / 2), round(y - card.height / 2)
        table.paste(BLACK, (left + 3, top + 4), card.getchannel("A").point(lambda v: v // 3))
        table.paste(card, (left, top), card)
        under = on_top[top : top + card.height, left : left + card.width]
        covered = np.asarray(card.getchannel("A")) > 127
        under[covered] = np.asarray(numbers)[covered] + np.uint16(9 * index)
        inked.append(numbers.histogram()[1:9])
    showing = np.bincount(on_top[on_top > 0], minlength=9 * len(faces)).reshape(-1, 9)[:, 1:]
    numbers, amulets = np.split(showing > 0.97 * np.array(inked), 2, axis=1)
    if (numbers.any(axis=1) != np.any(inked, axis=1)).any():
        return None
    return table, (numbers & amulets).any(axis=1).tolist()


def photographed(luck: random.Random, table: Image.Image, size: tuple[int, int]) -> Image.Image:
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = frame + (1 - 2 * frame) * [[luck.uniform(0, 0.07) for _ in "xy"] for _ in frame]
    view = transform.estimate_transform("projective", frame * size, seen * size).params
    table = table.resize(size, Image.Resampling.LANCZOS).transform(
        size, Image.Transform.PERSPECTIVE, (view / view[2, 2]).flat[:8], Image.Resampling.BICUBIC
    )
    pixels = np.asarray(table.filter(ImageFilter.GaussianBlur(luck.uniform(0.3, 1.3))), np.float32)
    ys, xs = np.mgrid[: size[1], : size[0]].astype(np.float32)[..., None] / size[0]
    light = luck.uniform(0.55, 1.1) + (xs - 0.5) * luck.gauss(0, 0.2) + ys * luck.gauss(0, 0.15)
    warmth = luck.uniform(-0.08, 0.2)
    pixels = pixels * light * np.float32([1 + warmth / 2, 1, 1 - warmth])
    spot = (xs - luck.random()) ** 2 + (ys - luck.random() * 0.75) ** 2
    pixels += (255 - pixels) * np.exp(-spot / 0.015) * luck.choice([0, 0.35, 0.6])
    grain = np.random.default_rng(luck.getrandbits(32)).standard_normal(pixels.shape, np.float32)
    photo = Image.fromarray(np.clip(pixels + grain * luck.uniform(1, 6), 0, 255).astype(np.uint8))
    return photo.rotate(luck.choice([0, 0, 90, 180, 270]), expand=True)


def pile(luck: random.Random, deck: Deck, layout: str) -> Draft:
    cards = luck.sample(PACK, luck.randint(10, 30))
    if layout == "columns":
        cards.sort(key=lambda card: card[0])
    return [cards], [], places(luck, layout, len(cards), deck)


def whole_table(luck: random.Random, deck: Deck, scoring: bool) -> Draft:
    """Won cards with bonus cards beside them, or one round's cards; and backs in the middle."""
    pack, players = luck.sample(PACK, len(PACK)), luck.randint(3 if scoring else 2, 5)
    counts = (
        [luck.randint(8, 14) for _ in range(players)] if scoring else [luck.randint(1, 3)] * players
    )
    piles = [sorted(pack.pop() for _ in range(count)) for count in counts]
    layouts = ["grid", "columns", "rows", "fan"] if scoring else ["grid", "rows", "fan"]
    spots = [places(luck, luck.choice(layouts), count, deck) for count in counts]
    others = []
    if scoring:
        for own in spots:
            own.append((max(spot[0] for spot in own) + HEIGHT, own[0][1], luck.gauss(0, 8)))
            others.append(luck.choice([(luck.choice(list(SUITS)), "+10"), ("white", "+5")]))
    around = iter(seated(luck, spots))
    spots = [[next(around) for _ in own] for own in spots]
    ordered = [spot for own, count in zip(spots, counts, strict=True) for spot in own[:count]]
    ordered += [own[-1] for own in spots if scoring] + [(25.0 * index, 0, 0) for index in range(6)]
    return piles, others + [(luck.choice(list(SUITS)), "") for _ in range(6)], ordered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder of font files, taken in turn")
    parser.add_argument("out", type=Path)
    parser.add_argument("--photos", type=int, default=96)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", choices=PHOTOS, default="piles")
    args = parser.parse_args()
    fonts = sorted(p for p in args.fonts.glob("*") if p.suffix in (".ttf", ".otf", ".woff"))
    if not fonts:
        parser.error(f"{args.fonts} has no .ttf, .otf or .woff file")
    args.out.mkdir(parents=True, exist_ok=True)
    photos, size = [], PHOTOS[args.kind]
    for index in range(args.photos):
        luck = random.Random(f"{args.seed} {index} {args.kind}")
        layout = LAYOUTS[index % len(LAYOUTS)] if args.kind == "piles" else args.kind[:-1]
        font = fonts[index % len(fonts)]
        deck, drawn = Deck(luck, font), None
        while drawn is None:
            if args.kind == "piles":
                piles, others, spots = pile(luck, deck, layout)
            else:
                piles, others, spots = whole_table(luck, deck, args.kind == "tables")
            cards = [(*card, owner) for owner, own in enumerate(piles) for card in own]
            faces = [deck.face(*card[:2]) for card in cards] + [deck.other(*o) for o in others]
            drawn = laid(luck, faces, spots, size)
        name = f"{index:03}-{layout}-{font.stem}.jpg"
        photographed(luck, drawn[0], size).save(args.out / name, quality=luck.randint(70, 92))
        labels = [
            {"colour": colour, "value": value, "pile": owner}
            | {"amulets": deck.amulets[value], "amulets_in_view": in_view}
            for (colour, value, owner), in_view in zip(cards, drawn[1], strict=False)
        ]
        photos.append({"file": name, "layout": layout, "others": len(others), "cards": labels})
    about = {"source": "benchmarks.unseen_decks", "labelled_by": "the drawing program"}
    (args.out / "labels.json").write_text(json.dumps({**about, "photos": photos}))


if __name__ == "__main__":
    main()
