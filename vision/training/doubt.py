"""Fits the weights in `vision.plausibility`: python -m vision.training.doubt WORK [SCENES]"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from vision import plausibility
from vision.arrays import Floats
from vision.joining import join
from vision.networks.outputs import NOTHING, SYMBOL
from vision.networks.poses import Poses
from vision.search import Search
from vision.training.drawing import scenes
from vision.training.drawing.materials import Materials
from vision.training.drawing.scenes import Scene

_FIRST_SEED = 3 * 10**9  # clear of the training scenes and the piles
_TOWARDS_THE_OLD = 8.0  # how firmly a weight with little evidence stays as it is


def examples(scene: Scene) -> Iterator[tuple[dict[str, float], bool]]:
    """Each group's clues, and whether it is the best group on a card."""
    search = Search(scene.pixels)
    groups = join(search.sightings, max(scene.pixels.shape))
    prints = scene.prints[scene.prints[:, scenes.VALUE] != NOTHING]
    if not groups or not len(prints):
        return
    printed, taken = Poses.of(prints[:, scenes.POSE]), set[float]()
    clues, _ = plausibility.clues(search.pyramid, groups)
    for index in np.argsort([-sum(p.sighting.confidence for p in each) for each in groups]):
        group = groups[index]
        if np.mean([p.sighting.values[SYMBOL] for p in group]) > 0.5:
            continue
        gaps = Poses.of(p.view.pose for p in group).gaps(printed)
        cards = set(prints[(gaps < 0.5).any(axis=0), scenes.CARD].tolist())
        yield clues[index], bool(cards - taken)
        taken |= cards


def fitted(clues: Floats, truths: Floats, old: Floats) -> Floats:
    """Logistic regression, by Newton's method."""
    weights = old.copy()
    for _ in range(30):
        shares = 1 / (1 + np.exp(-clues @ weights))
        slope = clues.T @ (shares - truths) + _TOWARDS_THE_OLD * (weights - old)
        curve = clues.T * (shares * (1 - shares)) @ clues + _TOWARDS_THE_OLD * np.eye(len(old))
        weights -= np.linalg.solve(curve, slope) / 2
    return weights


def main(work: Path, count: int) -> None:
    materials, old = Materials(work / "materials"), plausibility.WEIGHTS
    drawn = (scenes.training_scene(materials, _FIRST_SEED + n, mixed=False) for n in range(count))
    found, truths = zip(*(example for scene in drawn for example in examples(scene)), strict=True)
    clues = np.array([[each.get(name, 0) for name in old] for each in found], float)
    weights = fitted(clues, np.array(truths, float), np.array([*old.values()]))
    print(f"{sum(truths)} cards among {len(truths)} groups")
    for name, weight in zip(old, weights, strict=True):
        print(f'    "{name}": {weight:.1f},')


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 250)
