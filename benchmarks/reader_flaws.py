"""Spoils labelled photos, and counts those with a sure wrong read and no flaw named.

python -m benchmarks.reader_flaws FOLDER... [--seed N] [--photos N] [--only WAY...]
"""

import argparse
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.reader import LabelledSet, f1, labelled_sets
from vision import Photo, read_photo
from vision.arrays import Pixels


def _shaken(rng: Generator, pixels: Pixels) -> Pixels:
    length = round(max(pixels.shape) * rng.uniform(0.006, 0.016)) | 1
    line = np.zeros((length, length), np.float32)
    line[length // 2] = 1
    turn = cv2.getRotationMatrix2D((length // 2,) * 2, rng.uniform(0, 180), 1)
    line = cv2.warpAffine(line, turn, line.shape)
    noise = rng.standard_normal(pixels.shape, np.float32) * rng.uniform(0, 3)
    return cv2.add(cv2.filter2D(pixels, -1, line / line.sum()), noise, dtype=cv2.CV_8U)


def _glaring(rng: Generator, pixels: Pixels) -> Pixels:
    ys, xs = np.mgrid[:48, :64] / 64
    spots = rng.uniform((0.25, 0.2), (0.75, 0.55), (3, 2))
    glare = np.max([np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / 0.012) for x, y in spots], axis=0)
    light = cv2.resize((glare * rng.uniform(170, 255)).astype(np.uint8), pixels.shape[1::-1])
    return cv2.add(pixels, cv2.merge([light] * 3))


def _pale(rng: Generator, pixels: Pixels) -> Pixels:
    kept, colour = rng.uniform(0.35, 0.6), rng.uniform(0.5, 1)
    mix = kept * (colour * np.eye(3) + (1 - colour) / 3)
    return cv2.transform(pixels, np.column_stack([mix, np.full(3, 245 * (1 - kept))]))


def _colourless(rng: Generator, pixels: Pixels) -> Pixels:
    """Grey, sepia, or with a tenth of its saturation."""
    kept, tone = ((0, (1, 1, 1)), (0, (0.75, 0.95, 1.15)), (0.1, (1, 1, 1)))[rng.integers(3)]
    return cv2.transform(pixels, kept * np.eye(3) + (1 - kept) * np.outer(tone, (0.11, 0.59, 0.3)))


def _blue(rng: Generator, pixels: Pixels) -> Pixels:
    return cv2.transform(pixels, np.diag([rng.uniform(1.15, 1.35), 0.95, rng.uniform(0.55, 0.75)]))


def _tilted(_: Generator, pixels: Pixels) -> Pixels:
    """Seen from 60 degrees off the vertical."""
    height, width = pixels.shape[:2]
    frame = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32((width, height))
    seen = np.float32([(0.17, 0), (0.83, 0), (1, 0.42), (0, 0.42)]) * np.float32((width, height))
    warp, size = cv2.getPerspectiveTransform(frame, seen), (width, round(height * 0.42))
    return cv2.warpPerspective(cv2.blur(pixels, (1, 2)), warp, size, borderValue=(80, 100, 120))


WAYS: dict[str, Callable[[Generator, Pixels], Pixels]] = {
    "unspoilt": lambda _, pixels: pixels,
    "mirrored": lambda _, pixels: cv2.flip(pixels, 1),
    "shaken": _shaken,
    "glare": _glaring,
    "pale": _pale,
    "colourless": _colourless,
    "blue": _blue,
    "tilted": _tilted,
}


def measure(sets: list[LabelledSet], way: str, seed: int, most: int) -> None:
    rng = np.random.default_rng(seed)
    outcomes, flaws, unwarned = [], Counter[str](), 0
    for labelled in sets:
        for photo, pixels in islice(labelled, most):
            found = read_photo(Photo(WAYS[way](rng, pixels.pixels)))
            outcomes.append(labelled.judge(found.cards, photo))
            flaws.update([found.flaw] if found.flaw else [])
            unwarned += not found.flaw and any(not card.doubtful for card in outcomes[-1].wrong)
    print(f"{way:<10}{f1(outcomes):>7.3f}{f'{unwarned}/{len(outcomes)}':>22}  {dict(flaws)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--photos", type=int, default=15, help="of each folder")
    parser.add_argument("--only", nargs="+", choices=WAYS, default=list(WAYS), metavar="WAY")
    args = parser.parse_args()
    sets = labelled_sets(parser, args.folders)
    print("spoilt         F1  sure, wrong, no flaw  flaws named")
    for way in args.only:
        measure(sets, way, args.seed, args.photos)


if __name__ == "__main__":
    main()
