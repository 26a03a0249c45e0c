"""Accuracy, speed and memory of the card reader on folders that hold a labels.json.

python -m benchmarks.reader FOLDER... [--errors] [--speed]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from vision import Photo, SeenCard, open_photo, read_cards

Label = dict[str, Any]

_ROUNDS = 3
_PEAK = """
import resource, sys, pathlib, vision
vision.read_cards(vision.open_photo(pathlib.Path(sys.argv[1])))
status = pathlib.Path("/proc/self/status")
if status.exists():  # on Linux, ru_maxrss starts from the parent's
    print(int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@dataclass(frozen=True)
class Outcome:
    """One photo's reads against its labels."""

    right: list[SeenCard]
    wrong: list[SeenCard]
    missed: list[tuple[str, int]]


def judge(cards: Sequence[SeenCard], labels: Sequence[Label], colours: bool = True) -> Outcome:
    """A read is right if it matches a label that no more confident read has taken."""
    left = Counter((label["colour"] if colours else "", label["value"]) for label in labels)
    right: list[SeenCard] = []
    wrong: list[SeenCard] = []
    for card in sorted(cards, key=lambda card: -card.confidence):
        key = card.colour if colours else "", card.value
        (right if left[key] > 0 else wrong).append(card)
        left[key] -= 1
    return Outcome(right, wrong, list(left.elements()))


def f1(outcomes: Sequence[Outcome]) -> float:
    right = 2 * sum(len(outcome.right) for outcome in outcomes)
    errors = sum(len(outcome.wrong) + len(outcome.missed) for outcome in outcomes)
    return right / (right + errors) if right + errors else 1.0


def _row(name: str, outcomes: Sequence[Outcome]) -> str:
    right = [card for outcome in outcomes for card in outcome.right]
    wrong = [card for outcome in outcomes for card in outcome.wrong]
    missed = sum(len(outcome.missed) for outcome in outcomes)
    whole = sum(not outcome.wrong and not outcome.missed for outcome in outcomes)
    doubted = [f"{sum(c.doubtful for c in cards)}/{len(cards)}" for cards in (wrong, right)]
    return (
        f"{name:<26}{len(right) + missed:>6}{f1(outcomes):>7.3f}{f'{whole}/{len(outcomes)}':>9}"
        f"{missed:>8}{doubted[0]:>15}{doubted[1]:>15}"
    )


def measure(folder: Path, errors: bool) -> list[Outcome]:
    by_layout: defaultdict[str, list[Outcome]] = defaultdict(list)
    photos = json.loads((folder / "labels.json").read_text())["photos"]
    # Tiles carry their colour in the ink, and black ones are listed apart: judge values only.
    tiles = any("black_tiles" in photo for photo in photos)
    for photo in photos:
        black = photo.get("black_tiles", [])
        cards = read_cards(open_photo(folder / photo["file"]))
        outcome = judge(cards, photo["cards"] + black, colours=not tiles)
        by_layout[photo.get("layout", "")].append(outcome)
        if errors and (outcome.wrong or outcome.missed):
            wrong = [
                f"{c.colour} {c.value} ({c.confidence:.2f} at {c.x:.0f},{c.y:.0f})"
                for c in outcome.wrong
            ]
            print(f"  {photo['file']}: wrong {wrong}, missed {outcome.missed}")
    outcomes = [outcome for group in by_layout.values() for outcome in group]
    print(_row(folder.name + " (values)" * tiles, outcomes))
    if len(by_layout) > 1:
        for layout, group in by_layout.items():
            print(_row(f"  {layout}", group))
    return outcomes


def _seconds(read: Callable[[Photo], object], photo: Photo) -> float:
    start = time.perf_counter()
    read(photo)
    return time.perf_counter() - start


def speed(folder: Path) -> None:
    from rapidocr import RapidOCR

    ocr = RapidOCR(params={"Global.log_level": "error"})
    names = [photo["file"] for photo in json.loads((folder / "labels.json").read_text())["photos"]]
    photos = [open_photo(folder / name) for name in names[:12]]
    readers: list[Callable[[Photo], object]] = [read_cards, lambda photo: ocr(photo.pixels)]
    for read in readers:
        read(photos[0])
    # Turn about, so that a change in the machine's load falls on both.
    times = [[_seconds(read, photo) for read in readers] for photo in photos * _ROUNDS]
    for name, typical in (("median", statistics.median), ("mean", statistics.fmean)):
        ours, theirs = (typical(column) for column in zip(*times, strict=True))
        print(f"  {name}: {ours:.3f} s, RapidOCR {theirs:.3f} s, {theirs / ours:.1f}x")
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch) / "large.jpg"
        upright = photos[0].height > photos[0].width
        cv2.imwrite(
            str(large), cv2.resize(photos[0].pixels, (3000, 4000) if upright else (4000, 3000))
        )
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, large]))
    print(f"  peak memory of a process reading 12 megapixels: {peak / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--errors", action="store_true", help="list each photo's errors")
    parser.add_argument("--speed", action="store_true", help="time beside RapidOCR; peak memory")
    args = parser.parse_args()
    for folder in args.folders:
        if not (folder / "labels.json").is_file():
            parser.error(f"{folder} has no labels.json")
    print(f"{'set':<26} cards     F1    whole  missed  wrong doubted  right doubted")
    outcomes = []
    for folder in args.folders:
        outcomes += measure(folder, args.errors)
        if args.speed:
            speed(folder)
    if len(args.folders) > 1:
        print(_row("all", outcomes))


if __name__ == "__main__":
    main()
