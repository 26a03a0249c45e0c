"""What a deck prints behind its corner numbers: a disc, a medallion, a shield or a flag."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.training.drawing import paint as p
from vision.training.drawing.paint import Paint

_SHAPES = {"disc": 55, "square": 10, "hexagon": 6, "diamond": 4, "shield": 9, "flag": 9, "burst": 7}


class Plate:
    def __init__(self, rng: Generator, shows_suit: bool) -> None:
        """A plate that `shows_suit` is the only part of its card that does."""
        self._rng = rng
        self._shape = p.named(rng, _SHAPES)
        self.radius = rng.uniform(0.68, 1.05)  # in number heights, inside the ring
        self.ring = rng.uniform(0.04, 0.3) * (rng.random() < 0.75)
        kinds = {"suit": 3, "tint": 3, "shade": 1, "paper": 2.5, "gold": 1, "black": 1}
        self._kind = "suit" if shows_suit else p.named(rng, kinds)
        self._tint = rng.uniform(0.35, 0.75)
        self._plain = {"paper": p.pale(rng), "gold": p.gold(rng), "black": p.dark(rng)}
        brass = p.mixed(p.gold(rng), (20, 60, 110), rng.uniform(0, 0.45))
        self._ring = (brass, p.dark(rng), p.pale(rng), None)[p.pick(rng, (5, 1.5, 1.5, 1.5))]
        self._ornate, self._glow = rng.random() < 0.5, rng.uniform(0, 0.7) * (rng.random() < 0.4)
        self._pictures: dict[tuple[Paint, int], Pixels] = {}

    def fill(self, suit: Paint) -> Paint:
        return {
            "suit": suit,
            "tint": p.mixed(suit, (255, 255, 255), self._tint),
            "shade": p.mixed(suit, (0, 0, 0), 0.4),
            **self._plain,
        }[self._kind]

    def print(
        self, face: Pixels, at: tuple[float, float], size: float, suit: Paint, turned: bool
    ) -> None:
        key = suit, round(size)
        if key not in self._pictures:
            self._pictures[key] = self._drawn(size, suit)
        picture = self._pictures[key][::-1, ::-1] if turned else self._pictures[key]
        corner = p.point(at[0] - len(picture) / 2, at[1] - len(picture) / 2)
        p.blend(face, np.ascontiguousarray(picture[..., :3]), picture[..., 3], *corner)

    def _drawn(self, size: float, suit: Paint) -> Pixels:
        outer = (self.radius + self.ring) * size * 2
        side, ring, fill = round(outer * 1.7) * 2, self._ring or suit, self.fill(suit)
        picture = np.full((side, side, 4), (*(ring if self.ring else fill), 0), np.uint8)
        outline = self._outline()

        def draw(radius: float, paint: Paint) -> None:
            corners = np.round(outline * radius + side / 2 - 0.5).astype(np.int32)
            cv2.fillPoly(picture, [corners], (*paint, 255))

        if self.ring:
            draw(outer, p.mixed(ring, (0, 0, 0), 0.5 * self._ornate))
            draw(outer - 0.06 * size, ring)
            for turn in np.arange(0, 6.28, 0.22) if self._ornate and self._shape == "disc" else ():
                at = np.array([np.cos(turn), np.sin(turn)]) * (outer - self.ring * size) + side / 2
                shade = p.mixed(ring, (255 * (self._rng.random() < 0.4),) * 3, 0.45)
                radius = round(self.ring * size * self._rng.uniform(0.3, 0.9))
                cv2.circle(picture, p.point(*at), radius, (*shade, 255), 1 + radius // 3)
        for share in np.linspace(0, 1, 6) if self._glow else [0]:
            paler = p.mixed(fill, (255, 255, 255), self._glow * share)
            draw(self.radius * size * 2 * (1 - 0.45 * share), paler)
        return p.resized(picture, side / 2, side / 2)

    def _outline(self) -> Floats:
        match self._shape:
            case "square":
                return np.array([(-0.92, -0.92), (0.92, -0.92), (0.92, 0.92), (-0.92, 0.92)])
            case "shield":
                return np.array([(-1, -0.9), (1, -0.9), (0.95, 0.6), (0, 1.35), (-0.95, 0.6)])
            case "flag":
                return np.array([(-0.9, -1.6), (0.9, -1.6), (0.9, 1.6), (0, 1.1), (-0.9, 1.6)])
        corners = {"hexagon": 6, "diamond": 4, "burst": 24}.get(self._shape, 40)
        turns = np.arange(corners) * 2 * np.pi / corners
        reach = np.full(corners, {4: 1.35, 6: 1.1}.get(corners, 1.0))
        reach[::2] *= 1.25 if self._shape == "burst" else 1
        return np.column_stack([np.sin(turns) * reach, np.cos(turns) * reach])
