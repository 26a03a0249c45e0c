"""Training batches for the two networks, cut from stored scenes."""

from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.crops import GREY, Pyramid, nudged
from vision.finder import brightened, find_numbers
from vision.networks import Network
from vision.training.scenes import CARD_CENTRE, COLOUR, LEGIBLE, POSE, ROLE, VALUE, VISIBLE, Scene
from vision.vocabulary import NOTHING, SIZE, STRIDE, SYMBOL, TURNED, Role

Samples = tuple[Pixels, Floats]
Cutter = Callable[[Generator, Path], Samples]

PATCH = 128
IGNORED = -1
_HIDDEN = 0.62  # with less of its ink showing, a number is no longer one
_SMALLEST = 8
_POOL_BATCHES = 30


def stored_scenes(folder: Path) -> list[Path]:
    return [folder / path.stem for path in sorted(folder.glob("??????.npy"))]


def batches(rng: Generator, folder: Path, cut: Cutter, size: int) -> Iterator[Samples]:
    """Endless batches, each mixed from many scenes."""
    pool: list[Samples] = []
    while True:
        stems = stored_scenes(folder)
        for index in rng.permutation(len(stems)):
            pool.append(cut(rng, stems[index]))
            if sum(len(labels) for _, labels in pool) >= size * _POOL_BATCHES:
                pictures, labels = (np.concatenate(part) for part in zip(*pool, strict=True))
                pool.clear()
                for chosen in rng.permutation(len(labels))[: size * _POOL_BATCHES].reshape(
                    -1, size
                ):
                    yield pictures[chosen], labels[chosen]


def _recoloured(rng: Generator, pixels: Pixels) -> Pixels:
    """A little more change of light, so a scene never comes round the same."""
    gain = np.exp(rng.normal(0, 0.035, 3) + rng.normal(0, 0.08))
    return cv2.transform(pixels, np.column_stack([np.diag(gain), np.full(3, rng.normal(0, 5))]))


def finder_patches(rng: Generator, stem: Path) -> Samples:
    """Patches, and for each cell: heat, its weight, then the finder's five other outputs."""
    scene = Scene.load(stem)
    pyramid = Pyramid(_recoloured(rng, brightened(scene.pixels)))
    marks = scene.marks[scene.marks[:, VALUE] <= SYMBOL]
    height, width = scene.pixels.shape[:2]
    patches, targets = [], []
    for _ in range(14 if width * height > 300_000 else 4):
        if len(marks) and rng.random() < 0.7:
            x, y, size = marks[rng.integers(len(marks)), :3]
            scale = min(1.7, SIZE / size * np.exp(rng.uniform(-0.45, 0.45)))
            at = np.array([x, y]) + rng.uniform(-48, 48, 2) / scale
        else:
            scale, at = np.exp(rng.uniform(-1.6, 0.5)), rng.random(2) * (width, height)
        angle = rng.integers(4) * np.pi / 2
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * scale
        level = max(0, int(-np.log2(scale) + 0.4))
        shift = PATCH / 2 - 0.5 + turn @ ((2**level - 1) / 2 - at)
        warp = np.column_stack([turn * 2**level, shift])
        patches.append(cv2.warpAffine(pyramid.level(level), warp, (PATCH, PATCH), borderValue=GREY))
        moved = marks.copy()
        moved[:, :2] = (marks[:, :2] - at) @ turn.T + PATCH / 2
        moved[:, 2] *= scale
        moved[:, 3] += angle
        targets.append(_cells(moved))
    return np.array(patches), np.array(targets)


def _cells(marks: Floats) -> Floats:
    side = PATCH // STRIDE
    cells = np.zeros((7, side, side), np.float32)
    cells[1] = 1
    ys, xs = np.mgrid[:side, :side] + 0.5
    near = (np.abs(marks[:, :2] - PATCH / 2) < PATCH / 2 + STRIDE).all(1)
    for mark in marks[near]:
        x, y, size, angle = mark[POSE]
        growth = np.log(size / SIZE)
        if abs(growth) > 0.8 or mark[VISIBLE] < 0.45:
            continue
        dx, dy = x / STRIDE - xs, y / STRIDE - ys
        distance = np.hypot(dx, dy)
        cells[1, (distance < 1.3) & (cells[0] == 0)] = 0
        if (
            abs(growth) < 0.47
            and mark[VISIBLE] >= LEGIBLE
            and 2 < min(x, y) <= max(x, y) < PATCH - 2
        ):
            on = distance < 0.8
            cells[:2, on], cells[2, on], cells[3, on] = 1, dx[on], dy[on]
            cells[4:, on] = np.array([[growth], [np.cos(2 * angle)], [np.sin(2 * angle)]])
    return cells


def classifier_crops(rng: Generator, stem: Path) -> Samples:
    """Crops, and for each: class, colour, role, four nudges and two reaches."""
    scene = Scene.load(stem)
    others = _not_numbers(rng, scene, stem)
    if rng.random() < 0.1:
        # From a poor camera: only the large numbers are left to read.
        scale = rng.uniform(0.3, 0.7)
        scene = scene.shrunk(scale)
        others[:, :3] *= scale
    marks = scene.marks[scene.marks[:, 2] > _SMALLEST]
    legible = marks[(marks[:, VISIBLE] >= LEGIBLE) & (marks[:, VALUE] <= SYMBOL)]
    if len(legible) < 5:
        legible = np.repeat(legible, 2, axis=0)
    poses, labels = _jittered(rng, legible)
    blank = np.zeros((len(others), labels.shape[1]))
    blank[:, :3] = NOTHING, IGNORED, IGNORED
    crops = Pyramid(_recoloured(rng, scene.pixels)).crops(np.vstack([poses, others]))
    return crops, np.vstack([labels, blank]).astype(np.float32)


def _jittered(rng: Generator, marks: Floats) -> tuple[Floats, Floats]:
    """Views as far out as the finder's first guesses, and as close as second looks."""
    count, true = len(marks), marks[:, POSE].astype(np.float64)
    spread = np.where(
        rng.random((count, 1)) < 0.55, (0.05, 0.05, 0.07, 0.07), (0.15, 0.12, 0.17, 0.3)
    )
    error = np.clip(rng.normal(0, 1, (count, 4)), -2.4, 2.4) * spread
    # The finder sometimes settles on one digit of two.
    error[:, 0] *= np.where((marks[:, VALUE] > 9) & (marks[:, VALUE] < SYMBOL), 1.6, 1)
    quarters = rng.choice(4, count, p=(0.66, 0.07, 0.2, 0.07))
    poses = nudged(true, error)
    poses[:, 3] -= quarters * np.pi / 2
    number = marks[:, VALUE] < SYMBOL
    upright = number & (quarters == 0)
    labels = np.zeros((count, 9))
    labels[:, 0] = np.where(number & ~upright, TURNED + quarters - 1, marks[:, VALUE])
    labels[:, 1] = marks[:, COLOUR]
    # Symbols have no way up, so one seen upside down is simply in the opposite corner.
    roles = np.where(quarters == 2, max(Role) - marks[:, ROLE], marks[:, ROLE])
    placed = upright | (roles == Role.CENTRE) | (~number & (quarters % 2 == 0))
    labels[:, 2] = np.where(placed, roles, IGNORED)
    labels[:, 3:5] = _seen_from(poses, true[:, :2])
    labels[:, 5:7] = -error[:, 2:]
    labels[:, 7:9] = np.log(np.abs(_seen_from(true, marks[:, CARD_CENTRE])) + 0.05)
    return poses, labels


def _seen_from(poses: Floats, points: Floats) -> Floats:
    dx, dy = (points - poses[:, :2]).T / poses[:, 2]
    cos, sin = np.cos(poses[:, 3]), np.sin(poses[:, 3])
    return np.stack([dx * cos + dy * sin, dy * cos - dx * sin], axis=1)


def _not_numbers(rng: Generator, scene: Scene, stem: Path) -> Floats:
    """Decoys, half-hidden numbers, the finder's false alarms and places near real numbers."""
    marks = scene.marks
    if not len(marks):
        return np.empty((0, 4))
    near = nudged(
        marks[rng.integers(len(marks), size=2), POSE],
        rng.normal(0, (1.3, 1.6, 0.5, 2), (2, 4)),
    )
    decoys = rng.permutation(marks[marks[:, VALUE] == NOTHING, POSE])[:3]
    cut = (marks[:, VISIBLE] < _HIDDEN) & (marks[:, VISIBLE] > 0.25)
    hidden = rng.permutation(marks[cut, POSE])[:2]
    mined = stem.with_suffix(".false.npy")
    alarms = rng.permutation(np.load(mined)[:20])[:8] if mined.exists() else np.empty((0, 4))
    poses = np.vstack([near[_clear(near, marks)], decoys, hidden, alarms])
    poses = nudged(poses, rng.normal(0, (0.08, 0.08, 0.1, 0.15), (len(poses), 4)))
    poses[:, 3] += rng.choice(4, len(poses), p=(0.55, 0.05, 0.35, 0.05)) * np.pi / 2
    return poses


def _clear(poses: Floats, marks: Floats) -> Floats:
    """Which poses are on no card's number or symbol."""
    marks = marks[(marks[:, VALUE] <= SYMBOL) & (marks[:, VISIBLE] >= _HIDDEN)]
    distance = np.linalg.norm(poses[:, None, :2] - marks[:, :2], axis=2) / marks[:, 2]
    alike = np.abs(np.log(poses[:, None, 2] / marks[:, 2])) < 0.6
    return np.asarray(~((distance < 0.6) & alike).any(axis=1))


def mine(stems: list[Path], finder: Network) -> None:
    """Store beside each scene what the finder mistakes for numbers in it."""
    for stem in stems:
        if not stem.with_suffix(".false.npy").exists():
            scene = Scene.load(stem)
            # Enlarging the small scenes shows the finder parts of numbers, as a close-up does.
            zoom = 1 if scene.pixels.size > 1_000_000 else 2
            poses, _ = find_numbers(cv2.resize(scene.pixels, None, fx=zoom, fy=zoom), finder)
            poses[:, :3] /= zoom
            np.save(stem.with_suffix(".false.npy"), poses[_clear(poses, scene.marks)])
