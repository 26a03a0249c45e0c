"""How a deck prints its amulets. Gargon's own shape and arrangement are unknown, so both vary."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.networks.outputs import MOST_AMULETS
from vision.training.drawing import paint as p
from vision.training.drawing.paint import Paint

_ARRANGEMENTS = {
    "column": 30, "pairs": 22, "threes": 12, "row": 12, "beside": 6, "dice": 6, "arc": 6,
    "zigzag": 3, "two columns": 3,
}  # fmt: skip
_SHAPES = {"disc": 50, "diamond": 13, "star": 8, "hexagon": 6, "square": 5, "drop": 6, "oval": 6,
           "sun": 4, "triangle": 2}  # fmt: skip
_DICE: tuple[list[tuple[float, float]], ...] = (
    [],
    [(0, 0)],
    [(-0.6, 0), (0.6, 1.2)],
    [(-0.8, 0), (0, 0.8), (0.8, 1.6)],
    [(-0.6, 0), (0.6, 0), (-0.6, 1.2), (0.6, 1.2)],
    [(-0.8, 0), (0.8, 0), (0, 0.8), (-0.8, 1.6), (0.8, 1.6)],
)
_FINE = 3  # an amulet is drawn this much larger, then shrunk


class AmuletStyle:
    """Lengths are in pixels."""

    def __init__(self, rng: Generator, size: float, room: tuple[float, float]) -> None:
        """`size` is a number's height; `room` is from its centre to the middle of the card."""
        self.arrangement = p.named(rng, _ARRANGEMENTS)
        self._size, self._gap = size, size * rng.uniform(0.08, 0.55)
        self._centred, self._from_edge = rng.random() < 0.65, rng.random() < 0.5
        spacing = rng.uniform(2.05, 3.1)
        below = min(room[1], 5.1 * size) - size * 0.75 - self._gap
        widest = {
            "column": below / (MOST_AMULETS - 0.3),
            "row": min(room[0] + 0.3 * size, 3.3 * size) / 4.5,
            "beside": 2.6 * size / MOST_AMULETS,
            "arc": 0.62 * size,
            "threes": 0.7 * size,
        }.get(self.arrangement, below / 3.2)
        self._step = min(size * rng.uniform(0.12, 0.3) * spacing, max(widest, 0.26 * size))
        self.radius = max(self._step / spacing, min(0.115 * size, self._step / 2.05))
        gem = p.hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.6, 1))
        brass = p.hsv(rng.uniform(28, 52), rng.uniform(0.55, 1), rng.uniform(0.62, 1))
        self._fill = (p.gold(rng), brass, gem)[p.pick(rng, (6, 3, 1))]
        brown = p.mixed(self._fill, p.dark(rng), rng.uniform(0.35, 0.75))
        self._rim = (brown, p.dark(rng), p.pale(rng), self._fill)[p.pick(rng, (6, 2.5, 0.5, 1.5))]
        self._brown, self._seed = brown, int(rng.integers(2**31))
        self._pictures: dict[Paint, Pixels] = {}

    def fade_into(self, ground: Paint, share: float) -> None:
        """Leaves little but the rim to be seen, as of gold on yellow."""
        rim = self._rim if sum(self._rim) < sum(self._brown) else self._brown
        self._fill = p.mixed(self._fill, ground, share)
        self._rim = p.mixed(rim, (0, 0, 0), 0.5) if sum(rim) > 0.6 * sum(ground) else rim

    def places(self, count: int, half_width: float, to_edge: float, lined: float) -> Floats:
        """(count, 2): inward and down from the number's centre.

        `to_edge` is the room on the outer side, and `lined` what an underline takes.
        """
        order, step = np.arange(count, dtype=float), self._step
        match self.arrangement:
            case "beside":
                first = half_width + self._gap / 2 + self.radius
                return np.column_stack([first + order * step, order * 0])
            case "arc":
                reach = max(half_width, self._size * 0.5) + self._size * 0.25 + self.radius + lined
                turns = (order - (count - 1) / 2) * step / reach + 0.95
                return np.column_stack([np.cos(turns) * reach, np.sin(turns) * reach])
            case "dice":
                steps = np.array(_DICE[count]).reshape(-1, 2)
            case "zigzag":
                steps = np.column_stack([order % 2 * 0.75 - 0.375, order * 0.7])
            case "two columns":
                steps = np.column_stack([order // 3 - 0.5 * (count > 3), order % 3])
            case _:
                wide = {"column": 1, "pairs": 2, "threes": 3, "row": MOST_AMULETS}[self.arrangement]
                in_row = np.minimum(count - order // wide * wide, wide) if self._centred else wide
                steps = np.column_stack([order % wide - (in_row - 1) / 2, order // wide])
        places = steps * step + (0, self._size / 2 + self._gap + lined + self.radius)
        if count:
            outermost = places[:, 0].min() - self.radius + to_edge
            if outermost < 0 or (self._from_edge and self.arrangement == "row"):
                places[:, 0] -= outermost
        return np.asarray(places)

    def print(self, face: Pixels, centres: Floats, ground: Paint, turned: bool) -> None:
        faint = np.abs(np.subtract(self._fill, ground)).sum() < 130
        rim = self._brown if faint and self._rim == self._fill else self._rim
        if rim not in self._pictures:
            self._pictures[rim] = self._drawn(rim)
        picture = self._pictures[rim][::-1, ::-1] if turned else self._pictures[rim]
        paint, mask = np.ascontiguousarray(picture[..., :3]), picture[..., 3]
        for centre in centres:
            p.blend(face, paint, mask, *p.point(*centre - len(picture) / 2))

    def _drawn(self, rim: Paint) -> Pixels:
        rng = np.random.default_rng(self._seed)
        side, radius = round(self.radius * 2.8) + 2, self.radius * _FINE
        middle = side * _FINE / 2 - 0.5
        picture = np.full((side * _FINE, side * _FINE, 4), (*rim, 0), np.uint8)
        outline = _outline(rng, p.named(rng, _SHAPES)) * radius

        def draw(points: Floats, paint: Paint, opacity: int = 255) -> None:
            corners = np.round((points + middle) * 8).astype(np.int32)
            cv2.fillPoly(picture, [corners], (*paint, opacity), cv2.LINE_8, 3)

        draw(outline, rim)
        draw(outline * rng.uniform(0.68, 0.88), self._fill)
        inside = p.pick(rng, (10, 3, 1.5, 3, 1.5))
        if inside == 1:
            draw(outline * rng.uniform(0.25, 0.5), (rim, p.any_paint(rng))[rng.integers(2)])
        elif inside == 2:
            draw(outline * rng.uniform(0.3, 0.5), rim, 0)
        elif inside == 3:
            draw(outline * 0.33 - radius * 0.25, p.mixed(self._fill, (255, 255, 255), 0.7))
        elif inside == 4:
            draw(outline * 0.55, self._brown)
            draw(_outline(rng, "star") * radius * 0.5, self._fill)
        return p.resized(picture, side, side)


def _outline(rng: Generator, shape: str) -> Floats:
    """(n, 2), about 1 from the origin."""
    corners = {"diamond": 4, "square": 4, "hexagon": 6, "triangle": 3, "star": 10}.get(shape, 24)
    turns = np.arange(corners) * 2 * np.pi / corners + (np.pi / 4 if shape == "square" else 0)
    reach = np.full(corners, 1.2 if corners <= 4 else 1.0)
    if shape in ("star", "sun"):
        reach[::2], reach[1::2] = (1.3, rng.uniform(0.55, 0.75)) if shape == "star" else (1.1, 0.85)
    elif shape == "drop":
        reach[[-1, 0, 1]] = 1.12, 1.38, 1.12
    narrow = rng.uniform(0.7, 0.95) if shape in ("oval", "diamond", "drop") else 1
    return np.column_stack([np.sin(turns) * reach * narrow, -np.cos(turns) * reach])
