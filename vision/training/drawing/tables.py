"""Table tops, and the clutter and hands on them."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.training.drawing import glyphs
from vision.training.drawing import paint as p
from vision.training.drawing.faces import Face
from vision.training.drawing.lettering import Lettering, Stamp
from vision.training.drawing.materials import Materials

_PLAIN = Lettering(1, 0, 0, 0, (0, 0), "", 0, 0)


def table(rng: Generator, materials: Materials, width: int, height: int) -> Pixels:
    kind = p.pick(rng, (3, 2.5, 2.5, 3.5, 1))
    if kind == 3:
        return (materials.collage if rng.random() < 0.5 else materials.photo)(rng, width, height)
    side = int(np.hypot(width, height) / 1.5) + 2
    if kind == 0:
        wood = p.hsv(rng.uniform(15, 42), rng.uniform(0.1, 0.7), rng.uniform(0.25, 0.95))
        top = p.filled(side, side, wood)
        grain = p.clouds(rng, side, side, 4, 30) + p.clouds(rng, side, side, 12, side // 3)
    else:
        top = p.filled(side, side, (p.any_paint, p.any_paint, p.pale, p.dark)[rng.integers(4)](rng))
        grain = p.clouds(rng, side, side, *[int(rng.integers(5, side // 2 + 6))] * 2) * 1.5
    if kind == 2:
        top = _creased(rng, _checked(rng, top))
    if kind == 4:
        p.scribble(rng, top, [p.any_paint(rng) for _ in range(3)], int(rng.integers(30, 250)))
    top = p.shaded(top, 1 + grain * np.float32(rng.random() ** 2 * 0.12))
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1.5)
    turn[:, 2] = np.add(turn[:, 2], ((width - side) / 2, (height - side) / 2))
    return cv2.warpAffine(top, turn, (width, height), borderMode=cv2.BORDER_REFLECT)


def _checked(rng: Generator, top: Pixels) -> Pixels:
    """Gingham, stripes, tiles or dots."""
    period = rng.uniform(6, 60)
    bands = (np.arange(len(top)) / period % 1 < rng.choice([0.5, 0.5, 0.1])).astype(np.uint8)
    rows, columns = bands[:, None], bands[None, :]
    weave = (rows + columns, rows + columns, rows * columns * 2, rows * 2 + columns * 0)
    other = p.pale(rng) if rng.random() < 0.5 else p.any_paint(rng)
    p.blend(top, other, weave[rng.integers(4)] * np.uint8(127))
    return top


def _creased(rng: Generator, cloth: Pixels) -> Pixels:
    side = len(cloth)
    folds = [p.clouds(rng, side, side, *rng.integers(3, 14, 2)) for _ in range(2)]
    depth = np.float32(rng.uniform(0, 9))
    even = np.arange(side, dtype=np.float32)
    xs, ys = even + folds[0] * depth, even[:, None] + folds[1] * depth
    cloth = cv2.remap(cloth, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return p.shaded(cloth, 1 + folds[0] * depth / 70)


def clutter(rng: Generator, materials: Materials, unit: float) -> Face:
    """A thing that is not a card, to scale with cards `unit` pixels high."""
    kind = p.pick(rng, (4, 2, 2))
    if kind == 1:
        return _keyboard(rng, materials, min(unit, 260))
    if kind == 2:
        return _leaflet(rng, materials, min(unit, 260))
    thing = materials.cutout(rng)
    scale = unit * rng.uniform(0.3, 1.8) / max(thing.shape)
    thing = p.resized(thing, thing.shape[1] * scale, len(thing) * scale)
    return Face(np.ascontiguousarray(thing[..., :3]), np.ascontiguousarray(thing[..., 3]))


def _keyboard(rng: Generator, materials: Materials, unit: float) -> Face:
    key = max(20, round(unit * rng.uniform(0.17, 0.3)))
    columns, rows = int(rng.integers(3, 11)), int(rng.integers(3, 6))
    cap, ink = (p.dark(rng), p.pale(rng)) if rng.random() < 0.7 else (p.pale(rng), p.dark(rng))
    cap = p.mixed(cap, (128, 128, 128), rng.uniform(0, 0.35))
    if rng.random() < 0.2:
        ink = p.hsv(rng.uniform(0, 360), 0.7, 0.9)
    w, h = columns * key + key // 2, rows * key + key // 2
    body = p.mixed(cap, p.dark(rng) if rng.random() < 0.6 else p.pale(rng), rng.uniform(0.3, 0.9))
    board = Face(p.filled(w, h, body), p.rounded(w, h, 1, 4))
    shape, font = p.rounded(key, key, key * 0.07, key * 0.1), materials.font(rng, 0.5)
    size, offset = key * rng.uniform(0.25, 0.48), key * rng.choice([0.5, rng.uniform(0.33, 0.5)])
    for row in range(rows):
        letters = "0123456789" if row == 0 or columns < 4 else "QWERTYUIOPASDFGHJKLZXCVB"
        for column in range(columns):
            x, y = column * key + key // 4, row * key + key // 4
            p.blend(board.pixels, cap, shape, x, y)
            mask = glyphs.text_mask(font, glyphs.word(rng, 1, letters))
            board.stamp(Stamp(mask, size, key, _PLAIN, False), (x + offset, y + offset), (ink, ink))
    return board


def _leaflet(rng: Generator, materials: Materials, unit: float) -> Face:
    w, h = (round(unit * side) for side in rng.uniform(0.8, 1.9, 2))
    paper = p.pale(rng) if rng.random() < 0.65 else p.any_paint(rng)
    ink = p.dark(rng) if p.lightness(paper) > 110 else p.pale(rng)
    sheet, font = Face(p.filled(w, h, paper), p.rounded(w, h, 1, 1)), materials.font(rng, 0.3)
    letters = "aeiostnrlgbdOSBIUN" if rng.random() < 0.6 else "OOSBIUNDZGAETL"
    words = [glyphs.word(rng, int(rng.integers(3, 7)), letters) for _ in range(3)]
    words += [str(rng.integers(16, 3000)), str(rng.integers(16))]
    y = unit * 0.15
    while y < h * 0.85:
        size, x = max(6, unit * rng.choice([0.04, 0.07, rng.uniform(0.08, 0.28)])), unit * 0.08
        choices = 3
        while True:
            text = words[rng.integers(choices)]
            stamp = Stamp(glyphs.text_mask(font, text), size, w, _PLAIN, False)
            if x + stamp.width > w:
                break
            at = x + stamp.width / 2, y + size / 2
            if text.isdigit():
                sheet.stamp(stamp, at, (ink, ink))
            else:
                stamp.print(sheet.pixels, *at, ink, ink, False)
            x, choices = x + stamp.width + size * 0.45, 5
        y += size * rng.uniform(1.4, 2.4)
    return sheet


def hand(rng: Generator, unit: float) -> Face:
    """A thumb, or fingers and a palm, pointing up."""
    w, h = round(unit * 0.9), round(unit * 1.2)
    mask = np.zeros((h, w), np.uint8)
    cv2.ellipse(mask, p.point(w / 2, h * 0.76), p.point(w * 0.4, h * 0.23), 0, 0, 360, 255, -1)
    skin = p.hsv(rng.uniform(8, 28), rng.uniform(0.22, 0.6), rng.uniform(0.35, 0.95))
    pixels = p.filled(w, h, skin)
    for x in [0.5] if rng.random() < 0.6 else [0.17, 0.39, 0.61, 0.83]:
        tip = p.point(w * x, h * rng.uniform(0.1, 0.25))
        root = p.point(w * (0.25 + x / 2), h * 0.7)
        cv2.line(mask, root, tip, 255, round(unit * rng.uniform(0.15, 0.2)), cv2.LINE_AA)
        nail = p.mixed(skin, p.pale(rng), 0.35)
        cv2.ellipse(
            pixels, tip, p.point(unit * 0.05, unit * 0.07), 0, 0, 360, nail, -1, cv2.LINE_AA
        )
    roundness = cv2.blur(mask, (w // 8, w // 8)).astype(np.float32) / 400 + 0.4
    return Face(p.shaded(pixels, roundness), mask)
