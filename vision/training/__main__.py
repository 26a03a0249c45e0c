"""Trains the shipped models, or draws labelled piles to measure them on."""

import argparse
from pathlib import Path

from vision.networks import MODELS
from vision.training.drawing import materials, piles
from vision.training.stages import train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("work", type=Path, help="folder for fonts, scenes and checkpoints (2 GB)")
    parser.add_argument("--models", type=Path, default=MODELS, help="where the ONNX files go")
    parser.add_argument("--start", type=Path, help="go on from the ONNX files in this folder")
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
        train(args.work, args.models, args.scale, args.start)


if __name__ == "__main__":
    main()
