"""What light, lens and sensor do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.training import paint as p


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
    if rng.random() < 0.25:
        shadow = (p.clouds(rng, w, h, 4, 3) > 0.4).astype(np.float32)
        light *= 1 - cv2.blur(shadow, (3, 3)) * np.float32(rng.uniform(0.15, 0.5))
    exposure = (rng.uniform(0.7, 1.1), rng.uniform(0.3, 0.7), rng.uniform(1.1, 1.45))
    warmth, green = rng.normal(0.02, 0.11), rng.normal(0, 0.03)
    cast = np.exp([-warmth * 1.2, green, warmth * 0.8]) * exposure[p.pick(rng, (6, 2.5, 1.2))]
    gain = np.clip(light[..., None] * cast * 128, 0, 255).astype(np.uint8)
    picture = cv2.multiply(scene, cv2.resize(gain, (width, height)), scale=1 / 128)
    if rng.random() < 0.45:
        ys, xs = np.mgrid[:h, :w] / max(w, h)
        glare = np.zeros((h, w))
        for _ in range(rng.integers(1, 4)):
            x, y, spread = rng.random(), rng.random() * h / max(w, h), rng.uniform(0.04, 0.25, 2)
            spot = np.exp(-(((xs - x) / spread[0]) ** 2) - ((ys - y) / spread[1]) ** 2)
            glare = np.maximum(glare, spot * rng.uniform(50, 165))
        sheen = p.mixed(p.pale(rng), (255, 235, 220), rng.random())
        p.blend(picture, sheen, cv2.resize(glare.astype(np.uint8), (width, height)))
    saturation = rng.uniform(0.72, 1.25)
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([0.11, 0.59, 0.3])
    haze = rng.normal(0, 0.04)
    curve = haze + (1 - haze) * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.17))
    return cv2.LUT(cv2.transform(picture, mix), np.clip(curve * 255, 0, 255).astype(np.uint8))


def _blurred(rng: Generator, picture: Pixels, detail: float) -> Pixels:
    kind = p.pick(rng, (3, 6, 1.5))
    if kind == 1:
        return cv2.GaussianBlur(
            picture, (0, 0), max(0.4, min(detail, 40) * rng.uniform(0.015, 0.07))
        )
    if kind == 2:
        shake = np.zeros((9, 9), np.float32)
        dx, dy = p.point(*np.clip(rng.normal(0, detail * 0.05, 2), -detail * 0.1, detail * 0.1))
        cv2.line(shake, (4 - dx, 4 - dy), (4 + dx, 4 + dy), 1.0)
        return cv2.filter2D(picture, -1, shake / shake.sum())
    return picture
