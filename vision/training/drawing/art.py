"""The pictures on card faces."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.training.drawing import glyphs
from vision.training.drawing import paint as p
from vision.training.drawing.materials import Materials
from vision.training.drawing.paint import Paint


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


def framed_art(
    rng: Generator, materials: Materials, w: int, h: int, suit: Paint, frame: Pixels | None
) -> Pixels:
    """A picture in its own colours, with the suit's colour wherever `frame` is set."""
    face = (materials.collage if rng.random() < 0.5 else materials.photo)(rng, w, h)
    if rng.random() < 0.25:
        face = cv2.addWeighted(face, 0.5, _tinted(rng, face, suit), 0.5, 0)
    if rng.random() < 0.8:
        figure(rng, materials, face, None)
    if frame is not None:
        grain = p.clouds(rng, w, h, *rng.integers(3, 40, 2)) * np.float32(rng.uniform(0, 0.1))
        p.blend(face, p.shaded(p.filled(w, h, suit), 1 + grain), frame)
    return face


def frame(rng: Generator, w: int, h: int, border: float) -> Pixels:
    """The mask of a straight or ragged band around a card."""
    depth = border + w * rng.uniform(0.045, 0.17)
    mask = 255 - p.rounded(w, h, depth, w * rng.uniform(0.01, 0.15))
    if rng.random() < 0.4:
        soft = cv2.blur(mask, (w // 14 + 1,) * 2) + p.clouds(rng, w, h, 14, 20) * 40
        return np.asarray(np.clip((soft - 128) * 6 + 128, 0, 255), np.uint8)
    return mask


def figure(rng: Generator, materials: Materials, face: Pixels, suit: Paint | None) -> None:
    """A creature or thing in the middle of the face, in its own colours if there is no suit."""
    h, w = face.shape[:2]
    cutout = p.resized(materials.cutout(rng), w * rng.uniform(0.55, 1.1), h * rng.uniform(0.4, 0.9))
    body = np.ascontiguousarray(cutout[..., :3])
    if suit:
        share = rng.random() ** 2
        body = cv2.addWeighted(body, share, _tinted(rng, body, suit), 1 - share, 0)
    elif body.shape[1] > w * 0.8 and len(body) > h * 0.6:
        cutout = p.resized(cutout, w * 0.75, h * 0.62)
        body = np.ascontiguousarray(cutout[..., :3])
    p.blend(face, body, cutout[..., 3], (w - body.shape[1]) // 2, (h - len(body)) // 2)


def emblem(rng: Generator, materials: Materials, side: float) -> Pixels:
    """A small BGRA picture, long or on a coin, which lies where a number on a plate might."""
    if rng.random() < 0.5:
        return p.resized(materials.cutout(rng), side * rng.uniform(0.4, 1), side)
    n, rim = round(side), (p.dark, p.gold, p.any_paint)[rng.integers(3)](rng)
    coin = p.filled(n, n, p.gold(rng) if rng.random() < 0.6 else p.any_paint(rng))
    figure(rng, materials, coin, None)
    p.blend(coin, rim, 255 - p.rounded(n, n, n * rng.uniform(0.04, 0.12), n * 0.37))
    return np.dstack([coin, p.rounded(n, n, 0, n / 2 - 1)])


def pips(face: Pixels, pip: Pixels, count: int, clear: Floats) -> None:
    """`count` copies of a BGRA picture, with their centres `clear` of the card's edges."""
    h, w = face.shape[:2]
    pairs = min(count // 2, 4) if count > 3 else 0
    places = [(x, y) for y in np.linspace(0, 1, pairs) for x in (0, 1)]
    rest = count - len(places)
    down = np.linspace(0, 1, rest + 2)[1:-1] if pairs or rest == 1 else np.linspace(0, 1, rest)
    for place in [*places, *((0.5, y) for y in down)]:
        x, y = clear + ((w, h) - 2 * clear) * place - np.array(pip.shape[1::-1]) / 2
        way = pip[::-1, ::-1] if place[1] > 0.5 else pip
        p.blend(face, np.ascontiguousarray(way[..., :3]), way[..., 3], *p.point(x, y))


def tile(rng: Generator, face: Pixels, paper: Paint, dimpled: bool) -> None:
    """A tile's rounded edge, and the dimple under its number."""
    h, w = face.shape[:2]
    shade = p.mixed(paper, p.dark(rng), rng.uniform(0.03, 0.4))
    if rng.random() < 0.4:  # the light catches the edge
        face[:], shade = p.mixed(paper, shade, 0.7), paper
    p.blend(face, shade, cv2.blur(255 - p.rounded(w, h, w * 0.035, w * 0.08), (3, 3)))
    if dimpled:
        faint, line = p.mixed(paper, shade, 0.5), int(rng.choice([-1, 1, 2]))
        cv2.circle(face, p.point(w / 2, h * 0.76), round(w * 0.19), faint, line, cv2.LINE_AA)


def caption(rng: Generator, materials: Materials, face: Pixels) -> None:
    """A few words, whose letters must not be read as numbers."""
    h, w = face.shape[:2]
    letters = "OOSBIIUNDZGAETL" if rng.random() < 0.6 else "aeiostnrlgb"
    mask = glyphs.text_mask(
        materials.font(rng, 0.2), glyphs.word(rng, int(rng.integers(4, 10)), letters)
    )
    width = w * rng.uniform(0.3, 0.6)
    mask = p.resized(mask, width, min(h * 0.12, width * len(mask) / mask.shape[1] * 1.2))
    x, y = p.point((w - width) / 2, h * rng.uniform(0.2, 0.8))
    paper, ink = (p.pale(rng), p.dark(rng))[:: rng.choice([1, 1, -1])]
    if rng.random() < 0.6:
        cv2.rectangle(face, (x - 4, y - 3), (w - x + 4, y + len(mask) + 3), paper, -1)
    p.blend(face, ink if rng.random() < 0.7 else p.any_paint(rng), mask, x, y)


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
