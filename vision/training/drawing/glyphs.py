"""Ink masks of numbers, words and the symbols that must not be read as numbers."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Pixels


@lru_cache(maxsize=256)
def _face(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 80, layout_engine=ImageFont.Layout.BASIC)


def trimmed(mask: Pixels) -> Pixels:
    x, y, w, h = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + h, x : x + w].copy() if min(w, h) > 1 else np.zeros((8, 8), np.uint8)


@lru_cache(maxsize=60_000)
def text_mask(font: Path, text: str, tracking: int = 0) -> Pixels:
    picture = Image.new("L", (110 * len(text) + 80, 200))
    draw, x = ImageDraw.Draw(picture), 40.0
    for character in text:
        draw.text((x, 130), character, 255, _face(font), anchor="ls")
        x += _face(font).getlength(character) + tracking
    return trimmed(np.asarray(picture))


def quirky(mask: Pixels, value: int, quirk: str, seed: int) -> Pixels:
    """As in a fanciful typeface: "askew", or a zero that is "round", "slashed" or "dotted"."""
    rng, (h, w) = np.random.default_rng([seed, value]), mask.shape
    if quirk == "askew":
        sheet = np.pad(mask, h // 3)
        degrees = rng.normal(0, 16 if value == 0 else 5)
        turn = cv2.getRotationMatrix2D((sheet.shape[1] / 2, len(sheet) / 2), degrees, 1)
        return trimmed(cv2.warpAffine(sheet, turn, sheet.shape[::-1]))
    if quirk == "round" and value == 0:
        return cv2.resize(mask, (round(h * rng.uniform(0.85, 1.1)), h))
    # A round zero with a slash is the sign on an action card.
    if value or w > 0.78 * h:
        return mask
    mask, stroke = mask.copy(), max(2, round(h * rng.uniform(0.05, 0.11)))
    if quirk == "slashed":
        cv2.line(mask, (w // 5, h * 4 // 5), (w * 4 // 5, h // 5), 255, stroke, cv2.LINE_AA)
    elif quirk == "dotted":
        cv2.circle(mask, (w // 2, h // 2), stroke, 255, -1, cv2.LINE_AA)
    return mask


def digit_height(font: Path, value: int) -> float:
    """As a share of the height of the font's 8, since old-style figures differ in height."""
    return float(np.clip(len(text_mask(font, str(value))) / len(text_mask(font, "8")), 0.65, 1.2))


def word(rng: Generator, length: int, letters: str = "ABCDEFGHIKLMNOOOPRSTUUNVWXYZ") -> str:
    return "".join(letters[i] for i in rng.integers(len(letters), size=length))


def barred_ring(rng: Generator) -> Pixels:
    mask = np.zeros((100, 100), np.uint8)
    thickness, angle = int(rng.integers(7, 17)), rng.uniform(0.5, 1.1) * rng.choice([1, 1, 1, -1])
    cv2.circle(mask, (50, 50), 40, 255, thickness, cv2.LINE_AA)
    dx, dy = int(40 * np.cos(angle)), int(40 * np.sin(angle))
    cv2.line(mask, (50 - dx, 50 + dy), (50 + dx, 50 - dy), 255, thickness, cv2.LINE_AA)
    return trimmed(mask)


def arrows(rng: Generator) -> Pixels:
    shaft, head, tail = rng.uniform(5, 9), rng.uniform(13, 20), rng.uniform(0, 25)
    half = [(-tail, shaft + 3), (-tail + 8, -shaft), (24, -shaft), (24, -head), (50, 0)]
    half += [(24, head), (24, shaft)]
    arrow = np.add(half, (rng.uniform(0, 8), -shaft - rng.uniform(1, 6)))
    angle = rng.uniform(0.6, 1.2) if rng.random() < 0.8 else rng.uniform(0, np.pi)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    mask = np.zeros((140, 140), np.uint8)
    for sign in (1, -1):
        cv2.fillPoly(mask, [(sign * arrow @ turn + 70).astype(np.int32)], 255, cv2.LINE_AA)
    return trimmed(mask)


def small_cards(rng: Generator) -> Pixels:
    mask = np.zeros((190, 190), np.uint8)
    w, h, lean = rng.uniform(17, 24), rng.uniform(28, 36), rng.uniform(0, 10)
    box = np.array([(-w + lean, -h), (w + lean, -h), (w - lean, h), (-w - lean, h)])
    step, count = rng.uniform((14, -28), (26, -12)), int(rng.choice([2, 2, 2, 3, 4]))
    for index in range(count):
        corners = [(box + 95 + step * ((count - 1) / 2 - index)).astype(np.int32)]
        cv2.fillPoly(mask, corners, 255, cv2.LINE_AA)
        cv2.polylines(mask, corners, True, 0, 4, cv2.LINE_AA)
    return trimmed(mask)


def action(rng: Generator, font: Path, icons: Path) -> tuple[Pixels, Pixels]:
    """The corner and centre symbols of a card that has no number."""
    kind = rng.random()
    if kind < 0.32:
        plus = text_mask(font, "+" + word(rng, 1, "2222224415"), int(rng.integers(-2, 1)) * 3)
        return plus, small_cards(rng) if rng.random() < 0.85 else plus
    if kind < 0.57:
        mask = barred_ring(rng)
    elif kind < 0.78:
        mask = arrows(rng)
    elif kind < 0.88:
        mask = text_mask(font, word(rng, 1, "AKWRFXMHNE?#*&%@"))
    else:
        mask = text_mask(icons, chr(int(rng.integers(0xF000, 0xF100))))
    return mask, mask
