"""Lays faces on a table, and photographs it."""

import random

import cv2
import numpy as np
from skimage import data

from benchmarks.unseen_decks.decks import HEIGHT, Face
from benchmarks.unseen_decks.layouts import Place
from vision.arrays import Floats, Pixels

Warp = tuple[Floats, tuple[slice, slice]]  # from a face into an area of the photo, and that area

TABLES = (130, 85, 50), (30, 100, 60), (120, 35, 45), (55, 52, 60), (225, 222, 215), (175, 150, 110)
# The exposure and the warmth.
LIGHTS = {
    "room": ((0.55, 1.1), (-0.08, 0.2)),
    "day": ((0.8, 1.1), (-0.08, 0.05)),
    "lamp": ((0.75, 1.05), (0.3, 0.45)),
    "dim lamp": ((0.38, 0.6), (0.35, 0.55)),
}


def laid(
    luck: random.Random, faces: list[Face], spots: list[Place], size: tuple[int, int], tilt: float
) -> tuple[Pixels, list[bool]] | None:
    """The table in RGB and whose amulets are in view, or None if a card shows no whole number.

    `tilt` is the most by which the far side is narrower, as a share.
    """
    view = view_of(luck, spots, size, tilt)
    if (found := placed(faces, spots, size, view)) is None:
        return None
    warps, in_view = found
    table = _table(luck, size)
    for face, (warp, area) in zip(faces, warps, strict=True):
        under = table[area]
        fine = np.array(under.shape[1::-1]) * 2
        card = cv2.warpPerspective(np.asarray(face.picture), np.diag([2, 2, 1]) @ warp, fine)
        card = cv2.resize(card, fine // 2, interpolation=cv2.INTER_AREA)
        share = card[..., 3:] / np.float32(255)
        shadow = 1 - np.roll(share, (2, 2), (0, 1)) * luck.uniform(0.1, 0.35)
        under[:] = under * shadow * (1 - share) + card[..., :3] * share
    return table, in_view


def placed(
    faces: list[Face], spots: list[Place], size: tuple[int, int], view: Floats
) -> tuple[list[Warp], list[bool]] | None:
    """Each face's way into the photo, and the rest as for `laid`."""
    on_top = np.zeros(size[::-1], np.uint16)
    warps, inked = [], []
    for index, (face, (x, y, turn)) in enumerate(zip(faces, spots, strict=True)):
        w, h = face.picture.size
        warp = np.vstack([cv2.getRotationMatrix2D((w / 2, h / 2), turn, 1), (0, 0, 1)])
        warp[:2, 2] += x - w / 2, y - h / 2
        corners = cv2.perspectiveTransform(
            np.float32([[(0, 0), (w, 0), (w, h), (0, h)]]), view @ warp
        )
        left, top, width, height = np.add(cv2.boundingRect(corners), (-4, -4, 8, 8)).tolist()
        if min(left, top) < 0 or left + width > size[0] or top + height > size[1]:
            return None
        warp = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ view @ warp
        area = np.s_[top : top + height, left : left + width]
        numbers = np.dstack([face.numbers, face.picture.getchannel("A")])
        numbers = cv2.warpPerspective(numbers, warp, (width, height), flags=cv2.INTER_NEAREST)
        covered = numbers[..., 1] > 127
        on_top[area][covered] = numbers[covered, 0] + np.uint16(9 * index)
        warps.append((warp, area))
        inked.append(np.bincount(numbers[..., 0].ravel(), minlength=9)[1:9])
    showing = np.bincount(on_top[on_top > 0], minlength=9 * len(faces)).reshape(-1, 9)[:, 1:]
    numbers, amulets = np.split(showing > 0.97 * np.array(inked), 2, axis=1)
    if (numbers.any(axis=1) != np.any(inked, axis=1)).any():
        return None
    return warps, (numbers & amulets).any(axis=1).tolist()


def view_of(luck: random.Random, spots: list[Place], size: tuple[int, int], tilt: float) -> Floats:
    at = np.array(spots)[:, :2]
    span = max((np.ptp(at, axis=0) + HEIGHT * 1.3) / size) * luck.uniform(1.05, 1.3)
    frame = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
    seen = frame * [[luck.uniform(0.92, 1) for _ in "xy"] for _ in frame]
    seen[:2] *= 1 - tilt * luck.random()
    middle = (at.min(axis=0) + at.max(axis=0)) / 2
    ends = frame * span + middle, seen + np.divide(size, 2)
    return cv2.getPerspectiveTransform(*(np.float32(end) for end in ends))


def _table(luck: random.Random, size: tuple[int, int]) -> Pixels:
    grain = getattr(data, luck.choice(["brick", "grass", "gravel"]))()
    grain = grain[:, : luck.choice([512, 512, 12]), None] / 127.5 - 1
    shades = np.multiply(luck.choice(TABLES), 1 + grain * luck.uniform(0.15, 0.6))
    return cv2.resize(np.clip(shades, 0, 255).astype(np.uint8), size)


def photographed(luck: random.Random, table: Pixels, light: str) -> Pixels:
    """In BGR."""
    exposure, warmth = (luck.uniform(*span) for span in LIGHTS[light])
    ys, xs = np.mgrid[:48, :64][..., None] / 64

    def spot(spread: float) -> Floats:
        return np.exp(-((xs - luck.random()) ** 2 + (ys - luck.random() * 0.75) ** 2) / spread)

    def large(small: Floats) -> Pixels:
        return cv2.resize(np.clip(small, 0, 255).astype(np.uint8), table.shape[1::-1])

    gain = 1 + (xs - 0.5) * luck.gauss(0, 0.3) + (ys - 0.4) * luck.gauss(0, 0.25)
    gain = gain * (1 - spot(0.05) * luck.uniform(0, 0.45)) * exposure
    gain = gain * (1 + warmth / 6, 1 - warmth / 3, 1 - warmth)
    glare = spot(0.015) * luck.choice([0, 0, 0.3, 0.5]) * exposure * np.ones(3)
    pixels = cv2.GaussianBlur(table, (0, 0), luck.uniform(0.4, 1.3))
    pixels = cv2.multiply(pixels, large(gain * (1 - glare) * 128), scale=1 / 128)
    pixels = cv2.add(pixels, large(glare * 255))
    grain = np.random.default_rng(luck.getrandbits(32)).normal(0, luck.uniform(1, 6), (499, 499, 3))
    grain = np.tile(grain.round().astype(np.int8), (9, 9, 1))[: len(table), : table.shape[1]]
    return cv2.cvtColor(cv2.add(pixels, grain, dtype=cv2.CV_8U), cv2.COLOR_RGB2BGR)
