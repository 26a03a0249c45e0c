"""Whole labelled scenes: a deck, a layout, a table and a camera, all drawn from one seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.networks.outputs import COVERED, SHAPE_SIDE, Position
from vision.training.drawing import backs, clutter, layouts, tables
from vision.training.drawing import paint as p
from vision.training.drawing.camera import photographed
from vision.training.drawing.decks import Deck, Family
from vision.training.drawing.faces import IGNORED, Face, PrintedAmulets
from vision.training.drawing.materials import Materials

# Columns of a scene's prints: one row for each number, symbol or decoy printed anywhere in it.
X, Y, HEIGHT, ANGLE = range(4)  # as in a Pose
POSE, PLACE, LENGTHS = slice(0, 4), slice(0, 2), slice(0, 3)
# VISIBLE is the share of its ink that shows, and CARD counts the things laid on the table.
VALUE, COLOUR, POSITION, VISIBLE, CARD = 4, 5, 6, 7, 8
CARD_CENTRE = slice(9, 11)  # x and y, in pixels
# AMULETS is their count, COVERED or IGNORED. WIDTH is in number heights. INKED is as in a Face.
AMULETS, WIDTH, INKED = 11, 12, 13
COLUMNS = 14 + SHAPE_SIDE**2
SHAPE = slice(14, COLUMNS)  # as the classifier gives it

LEGIBLE = 0.8  # the share of its ink that a number must show to count as readable


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    prints: Floats  # (n, COLUMNS)

    def save(self, stem: Path, quality: int) -> None:
        cv2.imwrite(f"{stem}.jpg", self.pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
        np.save(f"{stem}.npy", self.prints)

    def shrunk(self, scale: float) -> "Scene":
        prints = self.prints.copy()
        prints[:, LENGTHS] *= scale
        prints[:, CARD_CENTRE] *= scale
        prints[:, PLACE] += (scale - 1) / 2
        return Scene(cv2.resize(self.pixels, None, None, scale, scale, cv2.INTER_AREA), prints)

    @staticmethod
    def load(stem: Path) -> "Scene":
        pixels = cv2.imread(f"{stem}.jpg")
        if pixels is None:
            raise FileNotFoundError(f"{stem}.jpg")
        return Scene(pixels, np.load(f"{stem}.npy"))


class Tabletop:
    """A picture to lay things on. It records which is on top at each pixel."""

    def __init__(self, surface: Pixels, view: Floats, shadow: float) -> None:
        self.pixels, self._view, self._shadow = surface, view, shadow
        self._top = np.full(surface.shape[:2], -1, np.int16)
        self._laid: list[tuple[Face, Floats]] = []

    def lay(self, face: Face, x: float, y: float, angle: float) -> None:
        h, w = face.mask.shape
        warp = self._view @ rigid_transform(x, y, angle) @ rigid_transform(-w / 2, -h / 2, 0)
        outline = _mapped(warp, np.array([(0, 0), (w, 0), (w, h), (0, h)]))
        left, top = np.maximum(outline.min(0) - 5, 0).astype(int).tolist()
        right, bottom = np.minimum(outline.max(0) + 6, self._top.shape[::-1]).astype(int).tolist()
        if right - left < 2 or bottom - top < 2:
            return
        local, size = rigid_transform(-left, -top, 0) @ warp, (right - left, bottom - top)
        pixels = cv2.warpPerspective(face.pixels, local, size, borderMode=cv2.BORDER_REPLICATE)
        mask = cv2.warpPerspective(face.mask, local, size)
        under = self.pixels[top:bottom, left:right]
        cast = cv2.max(cv2.blur(mask, (5, 5), anchor=(3, 3)), cv2.blur(mask, (3, 3)))
        shade = 255 - cv2.convertScaleAbs(cast, alpha=self._shadow)
        under[:] = cv2.multiply(under, cv2.merge([shade] * 3), scale=1 / 255)
        p.blend(under, pixels, mask)
        self._top[top:bottom, left:right][mask > 127] = len(self._laid)
        self._laid.append((face, warp))

    def prints(self) -> Floats:
        rows = []
        padded = np.pad(self._top, 1, constant_values=-1)
        limits = np.array(padded.shape[::-1]) - 1
        for index, (face, warp) in enumerate(self._laid):
            h, w = face.mask.shape
            for printed in face.prints:
                half = printed.height / (-2 if printed.turned else 2)
                spine = [
                    (printed.x, printed.y - half),
                    (printed.x, printed.y + half),
                    (w / 2, h / 2),
                ]
                amulets = printed.amulets or PrintedAmulets(IGNORED, np.empty((0, 2)))
                points = _mapped(warp, np.vstack([spine, printed.ink, amulets.places]) - 0.5)
                head, foot, centre = points[:3]
                xs, ys = np.clip(points[3:] + 1.5, 0, limits).astype(int).T
                ink, showing = np.split(padded[ys, xs] == index, [len(printed.ink)])
                count = amulets.count if showing.all() else COVERED
                dx, dy = foot - head
                pose = *(head + foot) / 2, np.hypot(dx, dy), np.arctan2(-dx, dy)
                labels = printed.value, face.colour, printed.position, ink.mean(), index, *centre
                more = count, printed.width / printed.height
                if ink.mean() > 0.1:
                    rows.append((*pose, *labels, *more, face.inked, *printed.shape))
        return np.array(rows, np.float32).reshape(-1, COLUMNS)


def rigid_transform(x: float, y: float, angle: float) -> Floats:
    """(3, 3): turns by `angle` radians, then moves by x and y."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def _mapped(warp: Floats, points: Floats) -> Floats:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float64), warp)[0])


def random_view(rng: Generator, width: int, height: int, angle: float, squashed: float) -> Floats:
    """(3, 3): a random perspective that takes the table's origin to the picture's middle."""
    tilt = np.eye(3)
    tilt[2, :2] = np.clip(rng.normal(0, 0.12, 2), -0.3, 0.3) / max(width, height)
    squash = np.exp(rng.normal(0, 0.18 if rng.random() < squashed else 0.05) / 2)
    tilt[0, 0], tilt[1, 1] = squash, 1 / squash
    if rng.random() < squashed * 0.35:  # seen from a seat at the table
        tilt[0, 0], tilt[1, 1] = 1.15, rng.uniform(0.55, 0.85)
        tilt[2, 1] = -rng.uniform(0.1, 0.4) / max(width, height)
    tilt[0, 1] = rng.normal(0, 0.25) * (rng.random() < squashed / 2)  # and from one side
    return np.asarray(
        rigid_transform(width / 2, height / 2, 0) @ tilt @ rigid_transform(0, 0, angle)
    )


def _dealt(rng: Generator, deck: Deck, last: Face | None, sorting: float) -> Face:
    oval = deck.family is Family.OVAL
    colour = p.pick(rng, (0.15, 1, 0.35, 1, 1, 1) if oval else (1.25, 1, 1.2, 1, 1.1, 1))
    odds = {Family.OVAL: (63, 23, 14, 0), Family.PIPS: (75, 24, 1, 0), Family.TILE: (96, 4, 0, 0)}
    match p.pick(rng, odds.get(deck.family, (88, 2, 3, 7))):
        case 1:
            return deck.action(colour)
        case 2:
            return backs.back(deck)
        case 3:
            return backs.bonus(deck, colour, 10) if rng.random() < 0.6 else backs.bonus(deck, 0, 5)
    if last is not None and last.colour >= 0 and rng.random() < sorting:
        colour = last.colour
        if last.value < 16 and rng.random() < 0.06:
            return last
        if last.value < 15 and rng.random() < 0.3:
            return deck.number(colour, last.value + 1)
    teens = {Family.OVAL: 0.2, Family.PIPS: 0.4}.get(deck.family, 1)
    return deck.number(colour, p.pick(rng, (2.2, 1.5, 1, 1, 1, 1, 1.6, 1, 1, 1.4, 1, *[teens] * 5)))


def training_scene(materials: Materials, seed: int, mixed: bool = True) -> Scene:
    """A small scene full of cards, or one large card. Two decks share it if `mixed`."""
    rng = np.random.default_rng(seed)
    family = list(Family)[p.pick(rng, (43, 13, 15, 11, 10, 8))]
    single = rng.random() < {Family.TILE: 0, Family.PIPS: 0.3}.get(family, 0.14)
    if single:
        unit = int(rng.uniform(160, 420))
        close = rng.random() < 0.5
        room = rng.uniform((0.6, 0.93), (0.76, 1.06)) if close else rng.uniform(1.05, 1.7, 2)
        width, height = p.point(*room * unit)
        angle = rng.normal(0, 0.02) if close else rng.uniform(0, 7)
    else:
        units = {Family.TILE: (50, 150), Family.PIPS: (170, 300)}.get(family, (150, 280))
        unit, width, height, angle = int(rng.uniform(*units)), 800, 640, rng.uniform(0, 7)
    view = random_view(rng, width, height, angle, 0.9 if family is Family.TILE else 0.3)
    shadow = rng.uniform(0.15, 0.7) * (0.5 if family is Family.TILE else 1)
    table = Tabletop(tables.table(rng, materials, width, height), view, shadow)
    decks = [Deck(rng, materials, unit, family)]
    if mixed and not single:
        decks.append(Deck(rng, materials, unit, family, decks[0].width))
    for _ in range(rng.poisson(0.9 if single else 1.3)):
        x, y = rng.uniform(-0.5, 0.5, 2) * (width, height)
        font = decks[0].font if rng.random() < 0.4 else materials.font(rng, 0.4)
        table.lay(clutter.thing(rng, materials, font, max(unit, 130)), x, y, rng.uniform(0, 7))
    layout, tight = layouts.LAYOUTS[p.pick(rng, (2, 2, 2.5, 2.5, 2))], rng.random() < 0.45
    crowd = 1 if layout in ("grid", "loose") else 2.2 if tight else 1.6
    count = 1 if single else int(np.clip(width * height / unit**2 * crowd, 6, 32))
    faces: list[Face] = []
    sorting = rng.choice([0.1, 0.1, 0.8])
    for index in range(count):
        last = faces[-1] if faces else None
        faces.append(_dealt(rng, decks[index * len(decks) // count], last, sorting))
    spots = deal_places(rng, decks[0], layout, faces, tight)
    for face, (x, y, turn) in zip(faces, spots, strict=True):
        if rng.random() < 0.025:
            face.smear(rng)
        table.lay(face, x, y, 0 if single else turn)
    if rng.random() < 0.2:
        x, y, turn = spots[-1] + (0, 0, rng.normal(0, 0.8))
        reach = unit * rng.uniform(0.65, 1)
        table.lay(clutter.hand(rng, unit), x - reach * np.sin(turn), y + reach * np.cos(turn), turn)
    if rng.random() < 0.08:  # a scan, or a publisher's picture
        return Scene(table.pixels, table.prints())
    return Scene(photographed(rng, table.pixels, min(d.size for d in decks)), table.prints())


def deal_places(
    rng: Generator, deck: Deck, layout: str, faces: Sequence[Face], tight: bool = False
) -> Floats:
    """Places in pixels, spaced so that the faces' corner numbers show."""
    width = deck.width / deck.height
    if not deck.corners and layout != "loose":
        feet = [printed.y + printed.height * 0.55 for face in faces for printed in face.prints]
        spots = layouts.racks(rng, len(faces), width, max(feet, default=0) / deck.height)
    else:
        reaches = np.array([_reach(deck, face) for face in faces]) / deck.height
        spots = layouts.places(rng, layout, width, reaches, tight)
        both_sides = (Position.TOP_RIGHT, False) in deck.corners
        if both_sides and (deck.corners[0][0] == Position.TOP_RIGHT or rng.random() < 0.25):
            spots *= (-1, 1, -1)
    return np.asarray(spots * (deck.height, deck.height, 1))


def _reach(deck: Deck, face: Face) -> Floats:
    """How far a face's corner number reaches across and down."""
    for printed in face.prints:
        if printed.position < Position.CENTRE and not printed.turned:
            across = min(printed.x, deck.width - printed.x) + printed.width / 2
            return np.array([across, printed.y + printed.height * 0.6])
    return np.asarray(deck.margins + deck.size)


def generate(materials: Materials, folder: Path, seeds: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        stem = folder / f"{seed:06}"
        if not stem.with_suffix(".npy").exists():
            training_scene(materials, seed).save(stem, 45 + seed * 7 % 50)
