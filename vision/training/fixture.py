"""Draws a pile for the tests: python -m vision.training.fixture WORK/materials FOLDER"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.training import paint as p
from vision.training import piles
from vision.training.decks import Deck, Family
from vision.training.materials import Materials

_CARDS = ((3, 7), (3, 0), (1, 12), (5, 3), (4, 15), (2, 9), (0, 4), (1, 2))
_SEED = 8


class _Abstract(Materials):
    """Blots in place of other people's pictures, so the result may be published."""

    def photo(self, rng: Generator, width: int, height: int) -> Pixels:
        ground = p.filled(width, height, p.any_paint(rng))
        return p.shaded(ground, 1 + p.clouds(rng, width, height, 9, 9) * np.float32(0.1))

    def cutout(self, rng: Generator) -> Pixels:
        blot = p.clouds(rng, 200, 200, 7, 7) + p.rounded(200, 200, 35, 60) / 64 > 3
        return np.dstack([self.photo(rng, 200, 200), blot.astype(np.uint8) * 255])


def write(materials: Path, folder: Path) -> None:
    rng = np.random.default_rng(_SEED)
    deck = Deck(rng, _Abstract(materials), 300, Family.CREATURE)
    scene = piles.laid_out(rng, deck, _CARDS, "grid", (1200, 900))
    pixels = cv2.GaussianBlur(scene.pixels, (0, 0), 0.6)
    cv2.imwrite(str(folder / "pile.jpg"), pixels, [cv2.IMWRITE_JPEG_QUALITY, 80])
    photo = {"file": "pile.jpg", "layout": "grid", "others": 0, "cards": piles.showing(scene)}
    labels = {"source": "vision.training", "labelled_by": "the drawing program", "photos": [photo]}
    (folder / "labels.json").write_text(json.dumps(labels, indent=1) + "\n")


if __name__ == "__main__":
    write(Path(sys.argv[1]), Path(sys.argv[2]))
