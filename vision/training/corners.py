"""Card corners for the amulet counter, drawn afresh for each batch.

A corner costs far less than a scene, so the counter can be shown many more of the hard kinds:
gold on yellow, and amulets that the next card nearly or partly hides.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.networks.crops import Pyramid
from vision.networks.outputs import COLOURS, COVERED, Position
from vision.networks.poses import Pose, Poses
from vision.training.drawing import paint as p
from vision.training.drawing.amulets import AmuletStyle
from vision.training.drawing.decks import Deck, Family
from vision.training.drawing.faces import IGNORED
from vision.training.drawing.materials import Materials

_SIZE = 24  # a number's height, in pixels
_SIDE, _X, _Y = 160, 64, 26  # of a square picture, and the number's centre in it
_YELLOW = COLOURS.index("yellow")
_KEPT, _STYLES, _EACH = 2000, 12, 4  # bare corners; styles to a batch; corners to a style


@dataclass(frozen=True, eq=False)
class _Bare:
    """A top left corner with a number and no amulets. Lengths are in pixels."""

    pixels: Pixels
    left: int  # the card's edges
    top: int
    half_width: float  # the number's
    lined: float  # what an underline or a plate takes


class Corners:
    def __init__(self, materials: Materials) -> None:
        self._materials = materials
        self._bare: list[_Bare] = []

    def batch(self, rng: Generator) -> tuple[Pixels, Floats]:
        """Wide crops, and labels as the counter's from scenes, with only the count."""
        if rng.random() < max(0.05, 1 - len(self._bare) / 500):
            self._bare = self._bare[-_KEPT:] + list(_bare_corners(rng, self._materials))
        while not self._bare:
            self._bare += _bare_corners(rng, self._materials)
        crops: list[Pixels] = []
        counts: list[int] = []
        for index in rng.integers(len(self._bare), size=_STYLES):
            pictures, labels = zip(*_in_one_style(rng, self._bare[index]), strict=True)
            crops.append(_photographed(rng, pictures))
            counts += labels
        targets = np.column_stack([counts, np.full((len(counts), 2), IGNORED)])
        return np.concatenate(crops), targets.astype(np.float32)


def _bare_corners(rng: Generator, materials: Materials) -> Iterator[_Bare]:
    deck = Deck(rng, materials, 240, Family.CREATURE)
    for colour in (_YELLOW, _YELLOW, _YELLOW, *rng.integers(len(COLOURS), size=2).tolist()):
        face = deck.number(colour, int(rng.integers(16)), 0)
        for printed in [each for each in face.prints if each.amulets][:2]:
            scale = _SIZE / printed.height
            across = scale * (
                -1 if (printed.position == Position.TOP_RIGHT) ^ printed.turned else 1
            )
            down = -scale if printed.turned else scale
            warp = np.array(
                [[across, 0, _X - across * printed.x], [0, down, _Y - down * printed.y]]
            )
            pixels = cv2.warpAffine(face.pixels, warp, (_SIDE, _SIDE), borderValue=p.any_paint(rng))
            left = _X - scale * min(printed.x, deck.width - printed.x)
            top = _Y - scale * min(printed.y, deck.height - printed.y)
            plate = max(0, deck.plate.radius + deck.plate.ring - 0.7) if deck.plate else 0
            lined = _SIZE * (plate or 0.25 * (face.value in (6, 9)))
            half_width = _SIZE / 2 + lined if plate else printed.width * scale / 2
            yield _Bare(pixels, max(0, round(left)), max(0, round(top)), half_width, lined)


def _in_one_style(rng: Generator, bare: _Bare) -> Iterator[tuple[Pixels, int]]:
    """Pictures of one corner, each with its count."""
    blue, green, red = cv2.mean(bare.pixels[_Y + 16 : _Y + 60, _X - 5 : _X + 24])[:3]
    ground = round(blue), round(green), round(red)
    amulets = AmuletStyle(
        rng, _SIZE, (rng.uniform(1.8, 3.2) * _SIZE, rng.uniform(3.6, 5.1) * _SIZE)
    )
    if min(green, red) > 1.4 * blue and rng.random() < 0.6:
        amulets.fade_into(ground, rng.uniform(0.5, 1))
    last = bare.pixels
    for count in rng.integers(COVERED, size=_EACH).tolist():
        picture = bare.pixels.copy()
        to_edge = _X - bare.left - 0.15 * _SIZE
        centres = amulets.places(max(count, 1), bare.half_width, to_edge, bare.lined) + np.array(
            [_X, _Y]
        )
        amulets.print(picture, centres[:count], ground, False)
        whole, label = picture.copy(), count
        if rng.random() < 0.3:  # the next card of a row or a column
            down = rng.random() < 0.6
            reach = _Y + _SIZE * 0.7 if down else _X + bare.half_width
            edge = round(reach + _SIZE * rng.uniform(0.1, 2.4 if down else 1.6))
            askew = round(rng.normal(0, 3))
            x, y = (max(0, bare.left + askew), edge) if down else (edge, max(0, bare.top + askew))
            upper = last[bare.top :, bare.left :][: max(0, _SIDE - y), : max(0, _SIDE - x)]
            under = picture[y - (y > 0) :, x - (x > 0) :]
            under[:] = cv2.convertScaleAbs(under, alpha=rng.uniform(0.5, 0.9))
            picture[y : y + upper.shape[0], x : x + upper.shape[1]] = upper
            label = COVERED if centres[:, int(down)].max() >= edge else count
        last = whole
        yield picture, label


def _photographed(rng: Generator, pictures: tuple[Pixels, ...]) -> Pixels:
    poses = Poses.of([Pose(_X - 0.5, _Y - 0.5, _SIZE, 0)] * len(pictures))
    poses = poses.nudged(rng.normal(0, (0.06, 0.06, 0.09, 0.06), (len(poses), 4)))
    poses = Poses(poses.x, poses.y + _SIDE * np.arange(len(poses)), poses.size, poses.angle)
    strip = cv2.GaussianBlur(np.vstack(pictures), (7, 7), rng.uniform(0.35, 1.6))
    crops = Pyramid(strip).wide_crops(poses)
    flipped = rng.random(len(crops)) < 0.5
    crops[flipped] = crops[flipped, :, ::-1]
    gain = np.exp(rng.normal(0, 0.07, 3)) * rng.uniform(0.45, 1.15)
    haze = rng.uniform(0, 0.55) * (rng.random() < 0.2)
    light = np.column_stack([np.diag(gain * (1 - haze)), np.full(3, 255 * haze)])
    lit = cv2.transform(crops.reshape(-1, *crops.shape[2:]), light).reshape(crops.shape)
    noise = rng.standard_normal((*crops.shape[1:3], 1), np.float32) * rng.uniform(0, 3.5)
    return np.asarray(np.clip(lit + noise, 0, 255).astype(np.uint8))
