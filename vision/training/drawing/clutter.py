"""What lies on a table and is no card, much of it with numbers that must not be read."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.training.drawing import glyphs
from vision.training.drawing import paint as p
from vision.training.drawing.faces import Face
from vision.training.drawing.lettering import Lettering, Stamp
from vision.training.drawing.materials import Materials
from vision.training.drawing.paint import Paint

_PLAIN = Lettering(1, 0, 0, 0, (0, 0), "", 0, 0)


def thing(rng: Generator, materials: Materials, font: Path, unit: float) -> Face:
    """To scale with cards `unit` pixels high."""
    printed = (_keyboard, _leaflet, _score_pad, _phone, _box)
    if kind := p.pick(rng, (3, 2.5, 1.5, 2.5, 1, 1)):
        return printed[kind - 1](rng, font, min(unit, 260))
    cutout = materials.cutout(rng)
    scale = unit * rng.uniform(0.3, 1.8) / max(cutout.shape)
    cutout = p.resized(cutout, cutout.shape[1] * scale, len(cutout) * scale)
    return Face(np.ascontiguousarray(cutout[..., :3]), np.ascontiguousarray(cutout[..., 3]))


def _sheet(width: float, height: float, paint: Paint, radius: float = 1) -> Face:
    w, h = p.point(width, height)
    return Face(p.filled(w, h, paint), p.rounded(w, h, 1, radius))


def _write(
    sheet: Face, font: Path, words: Sequence[str], y: float, size: float, ink: Paint
) -> None:
    """A centred line. Each word is a decoy."""
    width = sheet.mask.shape[1]
    stamps = [Stamp(glyphs.text_mask(font, w), max(size, 6), width, _PLAIN, False) for w in words]
    steps = [stamp.width + size * 0.6 for stamp in stamps]
    x = (width - sum(steps)) / 2
    for stamp, step in zip(stamps, steps, strict=True):
        if 0 < x < width - step:
            sheet.stamp(stamp, (x + step / 2, y), (ink, ink))
        x += step


def _score_pad(rng: Generator, font: Path, unit: float) -> Face:
    paper = p.pale(rng) if rng.random() < 0.85 else p.hsv(rng.uniform(40, 60), 0.45, 0.95)
    pad = _sheet(unit * rng.uniform(0.7, 1.4), unit * rng.uniform(0.9, 1.8), paper)
    h, w = pad.mask.shape
    ink = p.dark(rng) if rng.random() < 0.6 else p.hsv(225, rng.uniform(0, 0.8), 0.45)
    size, columns = unit * rng.uniform(0.06, 0.15), int(rng.integers(2, 6))
    step, ruled, packed = size * rng.uniform(1.5, 2.4), rng.random() < 0.45, rng.random() < 0.5
    line = p.mixed(paper, ink, rng.uniform(0.2, 0.9))
    for y in np.arange(size * rng.uniform(1.3, 2.5), h - size, step).tolist():
        numbers = [str(rng.integers(16 if rng.random() < 0.85 else 60)) for _ in range(columns)]
        if ruled:
            cv2.line(pad.pixels, p.point(0, y + step / 2), p.point(w, y + step / 2), line)
        if packed:
            _write(pad, font, numbers, y, size, ink)
            continue
        for column, number in enumerate(numbers):
            stamp = Stamp(glyphs.text_mask(font, number), max(size, 6), w, _PLAIN, False)
            pad.stamp(stamp, ((column + 0.5) * w / columns, y), (ink, ink))
            if ruled and column:
                x = round(column * w / columns)
                cv2.line(pad.pixels, (x, 0), (x, h), line)
    return pad


def _phone(rng: Generator, font: Path, unit: float) -> Face:
    screen = p.dark(rng) if rng.random() < 0.7 else p.mixed(p.any_paint(rng), p.dark(rng), 0.4)
    phone = _sheet(unit * 0.8, unit * 1.65, screen, unit * rng.uniform(0, 0.1))
    ink, size = p.pale(rng), unit * rng.uniform(0.1, 0.22)
    y = unit * rng.uniform(0.25, 0.6)
    _write(phone, font, [f"{rng.integers(24)}:{rng.integers(30):02}"], y, size, ink)
    date = [glyphs.word(rng, 3), str(rng.integers(1, 20)), glyphs.word(rng, 3, "aeimnory")]
    _write(phone, font, date, y + size * 1.5, unit * rng.uniform(0.05, 0.09), ink)
    return phone


def _box(rng: Generator, font: Path, unit: float) -> Face:
    """A game's lid: its name, and the players, age and minutes."""
    paint = p.any_paint(rng) if rng.random() < 0.5 else p.suit_paint(rng, int(rng.integers(6)))
    lid = _sheet(unit * rng.uniform(0.95, 1.4), unit * rng.uniform(1.2, 1.6), paint)
    ink = p.dark(rng) if p.lightness(paint) > 140 else (p.pale, p.gold)[rng.integers(2)](rng)
    name = glyphs.word(rng, int(rng.integers(3, 7)), "AGGORNOSBI")
    _write(lid, font, [name], unit * rng.uniform(0.18, 0.5), unit * rng.uniform(0.1, 0.15), ink)
    facts = [f"{rng.integers(1, 4)}-{rng.integers(4, 9)}", f"{rng.choice([6, 8, 10, 12])}+"]
    facts.append(str(rng.choice([10, 15, 20, 30, 45])))
    y = len(lid.mask) - unit * rng.uniform(0.15, 0.4)
    _write(lid, font, facts, y, unit * rng.uniform(0.06, 0.11), ink)
    return lid


def _keyboard(rng: Generator, font: Path, unit: float) -> Face:
    key = max(20, round(unit * rng.uniform(0.17, 0.4)))
    columns, rows = int(rng.integers(3, 11)), int(rng.integers(3, 6))
    cap, ink = (p.dark(rng), p.pale(rng)) if rng.random() < 0.7 else (p.pale(rng), p.dark(rng))
    cap = p.mixed(cap, (128, 128, 128), rng.uniform(0, 0.35))
    if rng.random() < 0.2:
        ink = p.hsv(rng.uniform(0, 360), 0.7, 0.9)
    w, h = columns * key + key // 2, rows * key + key // 2
    body = p.mixed(cap, p.dark(rng) if rng.random() < 0.6 else p.pale(rng), rng.uniform(0.3, 0.9))
    board = _sheet(w, h, body, 4)
    shape = p.rounded(key, key, key * rng.uniform(0.04, 0.11), key * rng.uniform(0.05, 0.16))
    size, offset = key * rng.uniform(0.22, 0.45), key * rng.choice([0.5, rng.uniform(0.33, 0.5)])
    for row in range(rows):
        letters = "0123456789" if row == 0 or columns < 4 else "QWERTYUIIOOOPASDFGHJKLZXCVB"
        for column in range(columns):
            x, y = column * key + key // 4, row * key + key // 4
            p.blend(board.pixels, cap, shape, x, y)
            mask = glyphs.text_mask(font, glyphs.word(rng, 1, letters))
            shifted = row == 0 and size < key * 0.32
            at = x + offset, y + (key * 0.68 if shifted else offset)
            board.stamp(Stamp(mask, size, key, _PLAIN, False), at, (ink, ink))
            if shifted:
                sign = glyphs.text_mask(font, glyphs.word(rng, 1, "!@#$%&*()"))
                stamp = Stamp(sign, size * 0.9, key / 2, _PLAIN, False)
                stamp.print(board.pixels, at[0], y + key * 0.3, ink, ink, False)
    return board


def _leaflet(rng: Generator, font: Path, unit: float) -> Face:
    w, h = (round(unit * side) for side in rng.uniform(0.8, 1.9, 2))
    paper = p.pale(rng) if rng.random() < 0.65 else p.any_paint(rng)
    ink = p.dark(rng) if p.lightness(paper) > 110 else p.pale(rng)
    sheet = _sheet(w, h, paper)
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
