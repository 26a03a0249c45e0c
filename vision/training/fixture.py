"""Draws a table for the tests: python -m vision.training.fixture WORK/materials FOLDER

It is added to the folder's labels.json.
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.training.drawing import paint as p
from vision.training.drawing import piles
from vision.training.drawing.decks import Deck, Family
from vision.training.drawing.materials import Materials

_PILES = (
    ("grid", ((0, 4), (1, 12), (1, 2), (3, 7), (3, 0), (3, 9))),
    ("rows", ((2, 1), (2, 10), (2, 14), (4, 5), (5, 8))),
    ("grid", ((0, 11), (0, 6), (1, 3), (1, 15), (4, 2), (5, 13))),
    ("rows", ((3, 5), (4, 0), (4, 7), (5, 4), (5, 10))),
)
_AMULETS = (0, 5, 5, 4, 3, 4, 2, 3, 2, 1, 2, 1, 1, 0, 0, 0)  # on each value
_SIZE, _WOOD = (2800, 2100), (70, 105, 150)
_SEED = 0


class _Abstract(Materials):
    """Blots in place of other people's pictures, so the result may be published."""

    def photo(self, rng: Generator, width: int, height: int) -> Pixels:
        ground = p.filled(width, height, p.any_paint(rng))
        return p.shaded(ground, 1 + p.clouds(rng, width, height, 9, 9) * np.float32(0.1))

    def cutout(self, rng: Generator) -> Pixels:
        blot = p.clouds(rng, 200, 200, 7, 7) + p.rounded(200, 200, 35, 60) / 64 > 3
        return np.dstack([self.photo(rng, 200, 200), blot.astype(np.uint8) * 255])


def _is_plain(deck: Deck) -> bool:
    """Large numbers and amulets in four corners, since the table is to test the app."""
    if not deck.amulets or deck.centre_size or deck.plate or len(deck.corners) < 4:
        return False
    return deck.size > 29 and deck.amulets.radius > 5.5 and deck.amulets.arrangement == "pairs"


def write(materials: Path, folder: Path, seed: int = _SEED) -> None:
    rng = np.random.default_rng(seed)
    abstract = _Abstract(materials)
    while not _is_plain(deck := Deck(rng, abstract, 260, Family.CREATURE)):
        pass
    grain = 1 + p.clouds(rng, *_SIZE, 6, 200) * np.float32(0.05)
    scene = piles.whole_table(rng, deck, _PILES, p.shaded(p.filled(*_SIZE, _WOOD), grain), _AMULETS)
    pixels = cv2.GaussianBlur(scene.pixels, (0, 0), 0.6)
    cv2.imwrite(str(folder / "table.jpg"), pixels, [cv2.IMWRITE_JPEG_QUALITY, 75])
    owners = [index for index, (_, cards) in enumerate(_PILES) for _ in cards]
    table: piles.Label = {
        "file": "table.jpg",
        "layout": "table",
        "cards": piles.showing(scene, _AMULETS, owners),
    }
    labels = folder / "labels.json"
    photos = json.loads(labels.read_text())["photos"] if labels.exists() else []
    piles.write_labels(folder, [*(p for p in photos if p["file"] != table["file"]), table])


if __name__ == "__main__":
    write(Path(sys.argv[1]), Path(sys.argv[2]))
