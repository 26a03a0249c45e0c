"""Training batches for the networks, cut from stored scenes."""

from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Mask, Pixels
from vision.finder import brightened, find_numbers
from vision.networks import Network
from vision.networks.crops import GREY, Pyramid
from vision.networks.outputs import (
    COLOURS,
    COVERED,
    FINDER_SIZE,
    FINDER_STRIDE,
    MIRRORED,
    NOTHING,
    SHAPE_SIDE,
    SYMBOL,
    TURNED,
    UNLIKE_MIRRORED,
    UNREADABLE,
    Position,
)
from vision.networks.poses import Poses
from vision.training.drawing.faces import IGNORED
from vision.training.drawing.scenes import (
    AMULETS,
    ANGLE,
    CARD_CENTRE,
    COLOUR,
    HEIGHT,
    INKED,
    LEGIBLE,
    LENGTHS,
    PLACE,
    POSE,
    POSITION,
    SHAPE,
    VALUE,
    VISIBLE,
    WIDTH,
    Scene,
)

Samples = tuple[Pixels, Floats]
Sampler = Callable[[Generator, Path], Samples]

PATCH = 128  # pixels
_HIDDEN = 0.62  # with less of its ink showing, a number is no longer one
_SMALLEST = 8  # pixels high
_SMALLEST_COUNTED, _CLEAR = 13, 17
_POOL_BATCHES = 30


def stored_scenes(folder: Path) -> list[Path]:
    return [folder / path.stem for path in sorted(folder.glob("??????.npy"))]


def batches(rng: Generator, folder: Path, cut: Sampler, size: int) -> Iterator[Samples]:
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
    """A little more change of light, so that no scene is shown twice alike."""
    gain = np.exp(rng.normal(0, 0.035, 3) + rng.normal(0, 0.08))
    return cv2.transform(pixels, np.column_stack([np.diag(gain), np.full(3, rng.normal(0, 5))]))


def finder_patches(rng: Generator, stem: Path) -> Samples:
    """Patches, and for each cell: whether a number is there, that label's weight,
    then the finder's seven other outputs."""
    scene = Scene.load(stem)
    pyramid = Pyramid(_recoloured(rng, brightened(scene.pixels)))
    prints = scene.prints[scene.prints[:, VALUE] != NOTHING, : SHAPE.start]
    height, width = scene.pixels.shape[:2]
    patches, targets = [], []
    for _ in range(14 if width * height > 300_000 else 4):
        if len(prints) and rng.random() < 0.7:
            x, y, size = prints[rng.integers(len(prints)), LENGTHS]
            scale = min(1.7, FINDER_SIZE / size * np.exp(rng.uniform(-0.45, 0.45)))
            at = np.array([x, y]) + rng.uniform(-48, 48, 2) / scale
        else:
            scale, at = np.exp(rng.uniform(-1.6, 0.5)), rng.random(2) * (width, height)
        angle = rng.integers(4) * np.pi / 2
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * scale
        level = max(0, int(-np.log2(scale) + 0.4))
        shift = PATCH / 2 - 0.5 + turn @ ((2**level - 1) / 2 - at)
        warp = np.column_stack([turn * 2**level, shift])
        patches.append(cv2.warpAffine(pyramid.level(level), warp, (PATCH, PATCH), borderValue=GREY))
        moved = prints.copy()
        moved[:, PLACE] = (prints[:, PLACE] - at) @ turn.T + PATCH / 2
        moved[:, HEIGHT] *= scale
        moved[:, ANGLE] += angle
        targets.append(_cells(moved))
    return np.array(patches), np.array(targets)


def _cells(prints: Floats) -> Floats:
    side = PATCH // FINDER_STRIDE
    cells = np.zeros((9, side, side), np.float32)
    cells[1] = 1
    ys, xs = np.mgrid[:side, :side] + 0.5
    nearest = np.full((side, side), 0.8)
    near = (np.abs(prints[:, PLACE] - PATCH / 2) < PATCH / 2 + FINDER_STRIDE).all(1)
    for printed in prints[near]:
        x, y, size, angle = printed[POSE]
        growth = np.log(size / FINDER_SIZE)
        if abs(growth) > 0.8 or printed[VISIBLE] < 0.45:
            continue
        dx, dy = x / FINDER_STRIDE - xs, y / FINDER_STRIDE - ys
        distance = np.hypot(dx, dy)
        cells[1, (distance < 1.3) & (cells[0] == 0)] = 0
        if (
            abs(growth) < 0.47
            and printed[VISIBLE] >= LEGIBLE
            and 2 < min(x, y) <= max(x, y) < PATCH - 2
        ):
            on = distance < nearest
            nearest[on] = distance[on]
            cells[:2, on], cells[2, on], cells[3, on] = 1, dx[on], dy[on]
            ways = np.cos(2 * angle), np.sin(2 * angle), np.cos(angle), np.sin(angle)
            cells[4:, on] = np.array([growth, *ways])[:, None]
    return cells


def classifier_crops(rng: Generator, stem: Path) -> Samples:
    """Crops, and for each: class, colour, position, then NUDGE, TO_CENTRE and SHAPE columns."""
    scene = Scene.load(stem)
    nothing, unreadable = _not_numbers(rng, scene.prints, stem), _unreadable(rng, scene.prints)
    others = _any_way_up(rng, Poses.concatenate([nothing, unreadable]))
    if rng.random() < 0.1:
        # From a poor camera: only the large numbers are left to read.
        scale = rng.uniform(0.3, 0.7)
        scene = scene.shrunk(scale)
        others = others.scaled(scale)
    prints = scene.prints[scene.prints[:, HEIGHT] > _SMALLEST]
    legible = prints[(prints[:, VISIBLE] >= LEGIBLE) & (prints[:, VALUE] <= SYMBOL)]
    legible = np.repeat(legible, 2 if len(legible) < 25 else 1, axis=0)
    poses, labels = _jittered(rng, legible)
    blank = np.zeros((len(others), labels.shape[1]))
    blank[:, :3] = NOTHING, IGNORED, IGNORED
    blank[len(nothing) :, 0] = UNREADABLE
    crops = Pyramid(_recoloured(rng, scene.pixels)).crops(Poses.concatenate([poses, others]))
    unlike = np.isin(legible[:, VALUE], UNLIKE_MIRRORED) & (legible[:, HEIGHT] > 11)
    mirrored = np.flatnonzero(unlike & (rng.random(len(legible)) < 0.035))
    crops[mirrored], labels[mirrored, 0], labels[mirrored, 2] = (
        crops[mirrored, :, ::-1],
        MIRRORED,
        IGNORED,
    )
    return crops, np.vstack([labels, blank]).astype(np.float32)


def counter_crops(rng: Generator, stem: Path) -> Samples:
    """Wide crops, and for each: its count of amulets, its colour and whether it is on a card."""
    scene = Scene.load(stem)
    pyramid = Pyramid(_recoloured(rng, scene.pixels))
    prints = scene.prints[(scene.prints[:, VISIBLE] >= LEGIBLE)]
    prints = prints[(prints[:, HEIGHT] > _SMALLEST) & (prints[:, VALUE] != NOTHING)]
    some = rng.permutation(prints)[:12]
    some[(some[:, HEIGHT] <= _SMALLEST_COUNTED) | (some[:, VALUE] >= SYMBOL), AMULETS] = IGNORED
    counted = prints[(prints[:, HEIGHT] > _SMALLEST_COUNTED) & (prints[:, VALUE] < SYMBOL)]
    if np.isin(counted[:, AMULETS], range(1, COVERED)).any():
        # Gold on yellow is the hardest to count.
        often = np.where(counted[:, COLOUR] == COLOURS.index("yellow"), 4, 2)
        counted = np.repeat(counted, np.where(counted[:, HEIGHT] > _CLEAR, often, 1), axis=0)
    else:
        counted = counted[:0]
        # Or else decks with no amulets would make none the likeliest count.
        some[rng.random(len(some)) < 0.7, AMULETS] = IGNORED
    prints = np.vstack([some, counted])
    error = rng.normal(0, (0.05, 0.05, 0.07, 0.055), (len(prints), 4))
    # A 0 or an 8 can be taken for upside down, and then no amulets are in sight.
    turned = rng.random(len(prints)) < 0.025
    poses = Poses.of(prints[:, POSE].astype(np.float64)).nudged(error).turned(turned * np.pi)
    nothing = _not_numbers(rng, scene.prints, stem)
    nothing = nothing[rng.permutation(len(nothing))[:10]]
    crops = pyramid.wide_crops(Poses.concatenate([poses, _any_way_up(rng, nothing)]))
    flipped = rng.random(len(crops)) < 0.3
    crops[flipped] = crops[flipped, :, ::-1]
    on_card = np.where(np.arange(len(prints)) < len(some), 1, IGNORED)
    labels = np.column_stack([prints[:, AMULETS], _colours(prints), on_card])
    labels[turned] = COVERED, IGNORED, IGNORED
    blank = np.tile((IGNORED, IGNORED, 0), (len(nothing), 1))
    return crops, np.vstack([labels, blank]).astype(np.float32)


def _colours(prints: Floats) -> Floats:
    colours = prints[:, COLOUR]
    return np.where(colours == IGNORED, IGNORED, colours + len(COLOURS) * prints[:, INKED])


def _jittered(rng: Generator, prints: Floats) -> tuple[Poses, Floats]:
    """Poses with errors as large as the finder's or as small as a second look's, and labels."""
    count, true = len(prints), Poses.of(prints[:, POSE].astype(np.float64))
    spread = np.where(
        rng.random((count, 1)) < 0.55, (0.05, 0.05, 0.07, 0.07), (0.15, 0.12, 0.17, 0.3)
    )
    error = np.clip(rng.normal(0, 1, (count, 4)), -2.4, 2.4) * spread
    # The finder sometimes settles on one digit of two, or on the digits of a +10.
    wide = (prints[:, VALUE] > 9) & (
        rng.random(count) < np.where(prints[:, VALUE] < SYMBOL, 0.2, 0.45)
    )
    error[:, 0] += wide * np.maximum(prints[:, WIDTH] - 0.55, 0) * rng.uniform(-0.3, 0.45, count)
    # Further off, a narrow number's neighbour in a tight fan would be the nearer.
    reach = 0.08 + 0.4 * prints[:, WIDTH]
    error[:, 0] = np.clip(error[:, 0], -reach, reach)
    quarters = rng.choice(4, count, p=(0.7, 0.06, 0.18, 0.06))
    poses = true.nudged(error).turned(-quarters * np.pi / 2)
    number = prints[:, VALUE] < SYMBOL
    upright = number & (quarters == 0)
    labels = np.zeros((count, 9))
    labels[:, 0] = np.where(number & ~upright, TURNED + quarters - 1, prints[:, VALUE])
    labels[:, 1] = _colours(prints)
    # Symbols have no way up, so one seen upside down is simply in the opposite corner.
    positions = np.where(quarters == 2, max(Position) - prints[:, POSITION], prints[:, POSITION])
    placed = upright | (positions == Position.CENTRE) | (~number & (quarters % 2 == 0))
    labels[:, 2] = np.where(placed, positions, IGNORED)
    labels[:, 3:5] = _seen_from(poses, prints[:, PLACE])
    labels[:, 5:7] = -error[:, 2:]
    labels[:, 7:9] = np.log(np.abs(_seen_from(true, prints[:, CARD_CENTRE])) + 0.05)
    shapes = prints[:, SHAPE].reshape(-1, SHAPE_SIDE, SHAPE_SIDE).copy()
    for turns in range(1, 4):
        shapes[quarters == turns] = np.rot90(shapes[quarters == turns], -turns, (1, 2))
    return poses, np.hstack([labels, shapes.reshape(count, SHAPE_SIDE**2)])


def _seen_from(poses: Poses, points: Floats) -> Floats:
    """(n, 2) points in pixels, as right and down from each pose in number heights."""
    dx, dy = (points.T - (poses.x, poses.y)) / poses.size
    cos, sin = np.cos(poses.angle), np.sin(poses.angle)
    return np.stack([dx * cos + dy * sin, dy * cos - dx * sin], axis=1)


def _not_numbers(rng: Generator, prints: Floats, stem: Path) -> Poses:
    """Decoys, amulets, the finder's false alarms and places near numbers."""
    if not len(prints):
        return Poses.of([])
    near = Poses.of(prints[rng.integers(len(prints), size=2), POSE])
    near = near.nudged(rng.normal(0, (1.3, 1.6, 0.5, 2), (2, 4)))
    # Two or four amulets look much like an 8.
    dotted = rng.permutation(prints[np.isin(prints[:, AMULETS], range(2, COVERED)), POSE])[:3]
    below = rng.uniform((-0.2, 1.05, -0.5, -0.2), (0.2, 1.7, 0.1, 0.2), (len(dotted), 4))
    amulets = Poses.of(dotted).nudged(below).turned(rng.integers(2, size=len(dotted)) * np.pi / 2)
    near = Poses.concatenate([near, amulets])
    decoys = rng.permutation(prints[prints[:, VALUE] == NOTHING, POSE])[:7]
    stored = stem.with_suffix(".false.npy")
    alarms = rng.permutation(np.load(stored)[:20])[:8] if stored.exists() else np.empty((0, 4))
    return Poses.concatenate([near[_clear(near, prints)], *map(Poses.of, (decoys, alarms))])


def _unreadable(rng: Generator, prints: Floats) -> Poses:
    cut = (prints[:, VISIBLE] < _HIDDEN) & (prints[:, VISIBLE] > 0.3) & (prints[:, VALUE] <= SYMBOL)
    smeared = (prints[:, VALUE] == UNREADABLE) & (prints[:, VISIBLE] >= LEGIBLE)
    return Poses.of([*rng.permutation(prints[cut, POSE])[:3], *prints[smeared, POSE]])


def _any_way_up(rng: Generator, poses: Poses) -> Poses:
    poses = poses.nudged(rng.normal(0, (0.08, 0.08, 0.1, 0.15), (len(poses), 4)))
    return poses.turned(rng.choice(4, len(poses), p=(0.55, 0.05, 0.35, 0.05)) * np.pi / 2)


def _clear(poses: Poses, prints: Floats) -> Mask:
    """Which poses are on no card's number or symbol."""
    prints = prints[(prints[:, VALUE] != NOTHING) & (prints[:, VISIBLE] >= 0.25)]
    real = Poses.of(prints[:, POSE])
    distance = np.hypot(poses.x[:, None] - real.x, poses.y[:, None] - real.y) / real.size
    alike = np.abs(np.log(poses.size[:, None] / real.size)) < 0.6
    return np.asarray(~((distance < 0.6) & alike).any(axis=1))


def store_false_alarms(stems: list[Path], finder: Network) -> None:
    """Store beside each scene what the finder mistakes for numbers in it."""
    for stem in stems:
        if not stem.with_suffix(".false.npy").exists():
            scene = Scene.load(stem)
            # Enlarging the small scenes shows the finder parts of numbers, as a close-up does.
            zoom = 1 if scene.pixels.size > 1_000_000 else 2
            poses, _ = find_numbers(cv2.resize(scene.pixels, None, fx=zoom, fy=zoom), finder)
            poses = poses.scaled(1 / zoom)
            np.save(stem.with_suffix(".false.npy"), poses[_clear(poses, scene.prints)].as_array())
