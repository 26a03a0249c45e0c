"""The pictures on card faces."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.training import paint as p
from vision.training.materials import Materials
from vision.training.paint import Paint


def _tinted(rng: Generator, picture: Pixels, paint: Paint) -> Pixels:
    """The picture's light and shade in one colour."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    mean, spread = (float(stat[0, 0]) for stat in cv2.meanStdDev(grey))
    tones = np.clip((np.arange(256) - mean) / (spread + 6) * rng.uniform(0.05, 0.36), -0.7, 0.7)
    base, tones = np.array(paint), tones[:, None]
    lit = base + (255 - base) * tones * 0.8 if rng.random() < 0.5 else base * (1 + tones)
    table = np.clip(np.where(tones < 0, base * (1 + tones), lit), 0, 255).astype(np.uint8)
    return cv2.applyColorMap(grey, table.reshape(256, 1, 3))


def creature_art(rng: Generator, materials: Materials, w: int, h: int, suit: Paint) -> Pixels:
    """Busy art that is mostly in the suit's colour."""
    ground = p.pick(rng, (5, 3, 1))
    picture = materials.collage if rng.random() < 0.5 else materials.photo
    face = p.filled(w, h, suit) if ground else _tinted(rng, picture(rng, w, h), suit)
    if ground == 1:
        noise = p.clouds(rng, w, h, 3, 4) + p.clouds(rng, w, h, *rng.integers(4, 60, 2))
        face = p.shaded(face, 1 + noise * np.float32(rng.uniform(0.03, 0.16)))
    if rng.random() < 0.45:
        shades = [p.mixed(suit, to(rng), rng.uniform(0.15, 0.6)) for to in (p.dark, p.pale)]
        p.scribble(rng, face, shades, int(rng.integers(4, 30)))
    if rng.random() < 0.4:
        glow = np.zeros((24, 16), np.uint8)
        axes = p.point(rng.uniform(3, 7), rng.uniform(5, 10))
        cv2.ellipse(glow, (8, 12), axes, 0, 0, 360, rng.uniform(100, 255), -1)
        vignette = cv2.resize(cv2.blur(glow, (4, 4)), (w, h))
        inset = picture(rng, w, h)
        share = rng.random()
        inset = cv2.addWeighted(inset, share, _tinted(rng, inset, suit), 1 - share, 0)
        p.blend(face, inset if rng.random() < 0.8 else p.any_paint(rng), vignette)
    if rng.random() < 0.75:
        figure(rng, materials, face, suit)
    if rng.random() < 0.2:
        gap = w * rng.choice([rng.uniform(0.03, 0.08), rng.uniform(0.08, 0.3), 0.27])
        line = (p.gold, p.dark, p.pale)[rng.integers(3)](rng)
        corners = p.point(gap, gap), p.point(w - gap, h - gap)
        cv2.rectangle(face, *corners, line, max(1, w // 90), cv2.LINE_AA)
    return face


def figure(rng: Generator, materials: Materials, face: Pixels, suit: Paint) -> None:
    """A creature or thing in the middle of the face."""
    h, w = face.shape[:2]
    cutout = p.resized(materials.cutout(rng), w * rng.uniform(0.55, 1.1), h * rng.uniform(0.4, 0.9))
    own = np.ascontiguousarray(cutout[..., :3])
    share = rng.random() ** 2
    body = cv2.addWeighted(own, share, _tinted(rng, own, suit), 1 - share, 0)
    p.blend(face, body, cutout[..., 3], (w - own.shape[1]) // 2, (h - len(own)) // 2)


def bands(rng: Generator, w: int, h: int, depth: float) -> Pixels:
    """The mask of a wave of colour across each end of a pale card."""
    wave = np.cos(np.linspace(0, rng.uniform(0, 6), w)) * rng.uniform(0, 0.15)
    top = np.clip(depth * (1 + wave) - np.arange(h)[:, None], 0, 1) * 255
    return np.asarray(np.maximum(top, top[::-1, ::-1]), np.uint8)


def oval(rng: Generator, w: int, h: int, solid: bool) -> Pixels:
    """The mask of the oval, disc or diamond in the middle of a plain card."""
    mask = np.zeros((h, w), np.uint8)
    thickness = -1 if solid else max(1, round(w * rng.uniform(0.015, 0.04)))
    shape = p.pick(rng, (7, 2, 1))
    if shape == 2:
        corners = np.array([(0.5, 0.15), (0.95, 0.5), (0.5, 0.85), (0.05, 0.5)]) * (w, h)
        cv2.drawContours(mask, [corners.astype(np.int32)], 0, 255, thickness, cv2.LINE_AA)
        return mask
    radius = w * rng.uniform(0.36, 0.52)
    axes = (radius, radius) if shape else (w * rng.uniform(0.3, 0.4), h * rng.uniform(0.37, 0.45))
    tilt = rng.uniform(18, 36) if rng.random() < 0.9 else 0
    cv2.ellipse(mask, (w // 2, h // 2), p.point(*axes), tilt, 0, 360, 255, thickness, cv2.LINE_AA)
    return mask


def coloured_cards(rng: Generator, face: Pixels, x: float, y: float, radius: float) -> None:
    """Four small cards, as on a wild card."""
    box = np.array([(-1, -1.5), (1, -1.5), (1, 1.5), (-1, 1.5)]) * radius * rng.uniform(0.22, 0.3)
    box[:, 0] -= box[:, 1] * rng.uniform(0, 0.3)
    rim = (p.dark if rng.random() < 0.6 else p.pale)(rng)
    places = ((-0.5, 0.35), (-0.15, -0.35), (0.15, 0.35), (0.5, -0.35))
    for place, colour in zip(places, rng.permutation([1, 3, 4, 5]), strict=True):
        corners = [(box + np.multiply(place, radius) + (x, y)).astype(np.int32)]
        cv2.fillPoly(face, corners, p.suit_paint(rng, colour), cv2.LINE_AA)
        cv2.polylines(face, corners, True, rim, max(1, round(radius / 18)), cv2.LINE_AA)


def colour_wheel(rng: Generator, face: Pixels, x: float, y: float, radius: float) -> None:
    axes, tilt = p.point(radius * min(1, rng.uniform(0.45, 1.1)), radius), rng.uniform(0, 35)
    for quarter, colour in enumerate(rng.permutation([1, 3, 4, 5])):
        paint, start = p.suit_paint(rng, colour), 90 * quarter
        cv2.ellipse(face, p.point(x, y), axes, tilt, start, start + 90, paint, -1, cv2.LINE_AA)
    rim = max(1, round(rng.uniform(0.5, 2.5) + radius / 20))
    cv2.ellipse(face, p.point(x, y), axes, tilt, 0, 360, p.pale(rng), rim, cv2.LINE_AA)
