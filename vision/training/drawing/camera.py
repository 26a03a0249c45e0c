"""What light, lens and sensor do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.training.drawing import paint as p


def photographed(rng: Generator, scene: Pixels, detail: float) -> Pixels:
    """`detail` is the height of the smallest numbers, which the blur must leave legible."""
    picture = _blurred(rng, _lit(rng, scene), detail)
    height, width = picture.shape[:2]
    if rng.random() < 0.7:
        coarse = rng.choice([1, 1, 2])
        tile = rng.standard_normal((128, 128, 3), np.float32)
        tile = (
            (tile * 0.5 + tile[..., :1]) * rng.random() ** 2 * (2 + picture[::8, ::8].mean() / 18)
        )
        noise = cv2.resize(tile, None, fx=coarse, fy=coarse).astype(np.int16)
        noise = np.tile(noise, (height // 128 + 1, width // 128 + 1, 1))[:height, :width]
        picture = cv2.add(picture, noise, dtype=cv2.CV_8U)
    if rng.random() < 0.3:
        amount, soft = rng.uniform(0.3, 1.5), cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    return picture


def _lit(rng: Generator, scene: Pixels) -> Pixels:
    height, width = scene.shape[:2]
    w, h = max(4, width // 8), max(4, height // 8)
    light = np.exp(p.clouds(rng, w, h, 3, 3) * np.float32(rng.uniform(0.02, 0.22)))
    shaded = rng.random() < 0.28
    if shaded:
        shadow = (p.clouds(rng, w, h, 4, 3) > rng.uniform(-0.3, 0.6)).astype(np.float32)
        depth = rng.uniform(0.15, 0.5) if rng.random() < 0.6 else rng.uniform(0.5, 0.85)
        light *= 1 - cv2.blur(shadow, (int(rng.integers(2, 10)),) * 2) * np.float32(depth)
    exposure = (rng.uniform(0.7, 1.1), rng.uniform(0.3, 0.7), rng.uniform(1.1, 1.45))
    warmth, green = rng.normal(0.01, 0.11 if rng.random() < 0.9 else 0.2), rng.normal(0, 0.03)
    cast = (
        np.exp([-warmth * 1.2, green, warmth * 0.8])
        * exposure[p.pick(rng, (6, 0 if shaded else 2.5, 1.2))]
    )
    if rng.random() < 0.2:  # a lamp that the camera does not correct for
        warmth = rng.uniform(0.25, 0.75)
        cast = cast.mean() * np.exp([0.1 - warmth, 0.1 - warmth * rng.uniform(0.2, 0.45), 0.1])
    gain = np.clip(light[..., None] * cast * 128, 0, 255).astype(np.uint8)
    picture = cv2.multiply(scene, cv2.resize(gain, (width, height)), scale=1 / 128)
    if rng.random() < 0.45:
        ys, xs = np.mgrid[:h, :w] / max(w, h)
        glare = np.zeros((h, w))
        for _ in range(rng.integers(1, 4)):
            x, y, spread = rng.random(), rng.random() * h / max(w, h), rng.uniform(0.04, 0.25, 2)
            spot = np.exp(-(((xs - x) / spread[0]) ** 2) - ((ys - y) / spread[1]) ** 2)
            glare = np.maximum(glare, spot * rng.uniform(50, 165))
        if rng.random() < 0.15:
            turn = rng.uniform(0, np.pi)
            streaks = np.cos((xs * np.cos(turn) + ys * np.sin(turn)) * rng.uniform(8, 30))
            glare = np.maximum(streaks, 0) ** 3 * rng.uniform(100, 205)
        sheen = p.mixed(p.pale(rng), (255, 235, 220), rng.random())
        p.blend(picture, sheen, cv2.resize(glare.astype(np.uint8), (width, height)))
    pale = rng.random() < 0.06
    saturation = rng.uniform(0.55, 0.9) if pale else rng.uniform(0.72, 1.25)
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([0.11, 0.59, 0.3])
    haze = rng.uniform(0.1, 0.4) if pale else rng.normal(0, 0.04)
    curve = haze + (1 - haze) * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.17))
    return cv2.LUT(cv2.transform(picture, mix), np.clip(curve * 255, 0, 255).astype(np.uint8))


def _blurred(rng: Generator, picture: Pixels, detail: float) -> Pixels:
    kind = p.pick(rng, (3, 6, 1.5))
    if kind == 1:
        return cv2.GaussianBlur(
            picture, (0, 0), max(0.4, min(detail, 40) * rng.uniform(0.015, 0.07))
        )
    if kind == 2:
        length = min(detail, 40) * (rng.uniform(0.05, 0.2) if rng.random() < 0.6 else 0.28)
        return shaken(picture, length, rng.uniform(0, np.pi))
    return picture


def shaken(picture: Pixels, length: float, angle: float) -> Pixels:
    """As if the camera had moved `length` pixels."""
    reach = int(length / 2) + 1
    path = np.zeros((2 * reach + 1,) * 2, np.uint8)
    half = np.array([np.cos(angle), np.sin(angle)]) * length / 2
    ends = (p.point(*(reach + sign * half) * 16) for sign in (-1, 1))
    cv2.line(path, next(ends), next(ends), 255, 1, cv2.LINE_AA, 4)
    return cv2.filter2D(picture, -1, (path / path.sum()).astype(np.float32))
