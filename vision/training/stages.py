"""The order of training: scenes, the false alarms in them, then the three networks."""

import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import torch

from vision.networks import FINDER
from vision.training import fitting, samples
from vision.training.drawing import materials, scenes

SEED = 0
_SCENES = 7000
_STEPS = (fitting.CLASSIFIER, 7500), (fitting.COUNTER, 15_000), (fitting.FINDER, 4000)


def _one_core() -> None:
    # Networks this small train faster side by side than each across several cores.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _generate(work: Path, seeds: range) -> None:
    scenes.generate(materials.Materials(work / "materials"), work / "scenes", seeds)
    # The finder that is there now stands in for the new one, so that no training waits.
    samples.store_false_alarms([work / "scenes" / f"{seed:06}" for seed in seeds], FINDER)


def train(work: Path, models: Path, scale: float, start: Path | None) -> None:
    """Each stage skips what is already in `work`, so a stopped run picks up where it was."""
    count = round(_SCENES * scale)
    # A forked worker would wait for ever on OpenCV's threads, which it does not inherit.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _one_core) as pool:
        list(pool.map(_generate, [work] * 2, [range(0, count, 2), range(1, count, 2)]))
        fit = partial(fitting.fit, work=work, seed=SEED, start=start)
        fits = [pool.submit(fit, recipe, steps=round(steps * scale)) for recipe, steps in _STEPS]
        models.mkdir(parents=True, exist_ok=True)
        for trained in [each.result() for each in fits]:
            shutil.copy(trained, models)
