"""Rebuilds the shipped models from nothing, or draws labelled piles to measure them on."""

import argparse
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import torch

from vision.networks import MODELS, Network
from vision.training import fitting, materials, piles, samples, scenes

SEED = 0


def _one_core() -> None:
    # Networks this small train faster side by side than each across several cores.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _generate(work: Path, seeds: range) -> None:
    scenes.generate(materials.Materials(work / "materials"), work / "scenes", seeds)


def _mine(work: Path, share: slice) -> None:
    samples.mine(samples.stored_scenes(work / "scenes")[share], Network(work / "finder.onnx"))


def train(work: Path, models: Path, scale: float) -> None:
    """Each stage skips what is already in `work`, so a stopped run picks up where it was."""
    count, finder_steps, classifier_steps = (round(n * scale) for n in (24_000, 18_000, 24_000))
    with ProcessPoolExecutor(2, initializer=_one_core) as pool:
        list(pool.map(_generate, [work] * 2, [range(0, count, 2), range(1, count, 2)]))
        finder = pool.submit(fitting.fit, fitting.FINDER, work, finder_steps, SEED).result()
        list(pool.map(_mine, [work] * 2, [slice(0, None, 2), slice(1, None, 2)]))
        classifier = pool.submit(fitting.fit, fitting.CLASSIFIER, work, classifier_steps, SEED)
        models.mkdir(parents=True, exist_ok=True)
        for trained in (finder, classifier.result()):
            shutil.copy(trained, models)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("work", type=Path, help="folder for fonts, scenes and checkpoints (4 GB)")
    parser.add_argument("--models", type=Path, default=MODELS, help="where the ONNX files go")
    parser.add_argument("--scale", type=float, default=1, help="share of the scenes and steps")
    parser.add_argument("--piles", type=int, metavar="N", help="only draw N piles in WORK/piles")
    args = parser.parse_args()
    if not (args.work / "materials" / "fonts.json").exists():
        materials.fetch(args.work / "materials")
    if args.piles:
        piles.write_piles(
            materials.Materials(args.work / "materials"), args.work / "piles", args.piles
        )
    else:
        train(args.work, args.models, args.scale)


if __name__ == "__main__":
    main()
