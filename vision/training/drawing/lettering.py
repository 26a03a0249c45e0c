"""How a deck prints its numbers: weight, lean, outline, shadow and underline."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.networks.outputs import SHAPE_SIDE, SHAPE_SPAN
from vision.training.drawing.paint import Paint, blend, clouds, pick, resized

_INK_SAMPLES = 24


@dataclass(frozen=True)
class Lettering:
    """Lengths are in number heights."""

    stretch: float
    lean: float
    weight: float
    outline: float
    shadow: tuple[float, float]
    underline: str  # "", "bar" or "dot"
    underline_gap: float
    underline_weight: float
    wobble: float = 0  # how far the strokes stray, as if lettered by hand
    shine: float = 0  # how much paler the strokes are along their middle

    @staticmethod
    def random(rng: Generator, outlined: float, shadowed: float, underlined: float) -> "Lettering":
        shadow = rng.uniform(0.02, 0.08) * (rng.random() < shadowed)
        line = pick(rng, (1 - underlined, underlined * 0.65, underlined * 0.35))
        return Lettering(
            stretch=float(np.exp(rng.normal(0, 0.11) + 0.3 * (rng.random() < 0.08))),
            lean=rng.uniform(0.05, 0.25) * (rng.random() < 0.12),
            weight=rng.uniform(0.01, 0.035) * (rng.random() < 0.35),
            outline=rng.uniform(0.02, 0.09) * (rng.random() < outlined),
            shadow=(shadow * rng.choice([-1, 1]), shadow * rng.uniform(0.5, 1)),
            underline=("", "bar", "dot")[line],
            underline_gap=rng.uniform(0.06, 0.22),
            underline_weight=rng.uniform(0.05, 0.16),
            wobble=rng.uniform(0.012, 0.035) * (rng.random() < 0.2),
            shine=rng.uniform(0.2, 0.6) * (rng.random() < 0.15),
        )


class Stamp:
    """One number or symbol at one size, ready to print. The ink is centred on the stamp."""

    def __init__(
        self, mask: Pixels, height: float, widest: float, style: Lettering, underlined: bool
    ) -> None:
        fine = 2 if height < 45 else 1
        self.height = height
        self.width = min(widest, height * style.stretch * mask.shape[1] / len(mask))
        h = height * fine
        ink = resized(mask, self.width * fine, h)
        side, below = round(h * 0.4), round(h * 0.5)
        sheet = cv2.copyMakeBorder(ink, below, below, side, side, cv2.BORDER_CONSTANT, value=0)
        ys, xs = np.nonzero(ink >= ink.max() // 2)
        chosen = np.linspace(0, len(xs) - 1, _INK_SAMPLES).astype(int)
        self.ink: Floats = (
            np.stack([xs[chosen], ys[chosen]], 1) - np.array(ink.shape[::-1]) / 2
        ) / fine
        sheet = _grown(sheet, style.weight * h)
        if style.wobble:
            sheet = _wobbled(sheet, style.wobble * h, np.random.default_rng(int(mask.sum())))
        right, foot = side + ink.shape[1], below + len(ink)
        if underlined and style.underline == "bar":
            top = foot + round(style.underline_gap * h)
            sheet[top : top + max(1, round(style.underline_weight * h)), side:right] = 255
        elif underlined and style.underline == "dot":
            radius = round(h * (0.04 + style.underline_weight / 2))
            dot = right + round(style.underline_gap * h * 0.6) + radius, foot - radius
            cv2.circle(sheet, dot, radius, 255, -1, cv2.LINE_AA)
        if style.lean:
            sheet = _moved(sheet, style.lean * len(sheet) / 2, 0, style.lean)
        self.shape = _shape(sheet, h)
        rim = _grown(sheet, style.outline * h)
        if style.shadow[0]:
            rim = cv2.max(rim, _moved(rim, style.shadow[0] * h, style.shadow[1] * h))
        size = sheet.shape[1] / fine, len(sheet) / fine
        self._fill = resized(sheet, *size)
        self._rim = resized(rim, *size) if style.outline or style.shadow[0] else None
        self._shine = None
        if style.shine:
            core = 255 - _grown(255 - sheet, max(1, h * 0.04))
            self._shine = cv2.convertScaleAbs(resized(core, *size), alpha=style.shine)

    def print(
        self, face: Pixels, x: float, y: float, fill: Paint, rim: Paint, turned: bool
    ) -> None:
        left, top = round(x - self._fill.shape[1] / 2), round(y - len(self._fill) / 2)
        for mask, paint in ((self._rim, rim), (self._fill, fill), (self._shine, (255.0,) * 3)):
            if mask is not None:
                blend(face, paint, mask[::-1, ::-1] if turned else mask, left, top)


def _shape(sheet: Pixels, height: float) -> Floats:
    """The classifier's SHAPE, for ink of this height in the middle of a sheet."""
    side = round(height * SHAPE_SPAN)
    left, top = (np.array(sheet.shape[::-1]) - side) / 2
    square = cv2.warpAffine(sheet, np.array([[1, 0, -left], [0, 1, -top]]), (side, side))
    small = cv2.resize(square, (SHAPE_SIDE,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    soft = cv2.GaussianBlur(small, (3, 3), 0.5).ravel()
    return np.asarray(soft / (np.linalg.norm(soft) + 1e-6))


def _grown(mask: Pixels, radius: float) -> Pixels:
    if radius < 0.5:
        return mask
    side = 2 * round(radius) + 1
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))


def _wobbled(mask: Pixels, reach: float, rng: Generator) -> Pixels:
    height, width = mask.shape
    xs, ys = (clouds(rng, width, height, 5, 6) * np.float32(reach) for _ in range(2))
    xs += np.arange(width, dtype=np.float32)
    ys += np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(mask, xs, ys, cv2.INTER_LINEAR)


def _moved(mask: Pixels, dx: float, dy: float, lean: float = 0) -> Pixels:
    return cv2.warpAffine(
        mask, np.array([[1.0, -lean, dx], [0, 1, dy]]), (mask.shape[1], len(mask))
    )
