"""The time to read photos, against the reader in another checkout of this project.

python -m benchmarks.reader_speed CHECKOUT PHOTO...
"""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_ROUNDS = 2
_READER = """
import pathlib, sys, time, vision
assert pathlib.Path(vision.__file__).parents[1] == pathlib.Path.cwd()
for line in sys.stdin:
    photo = vision.open_photo(pathlib.Path(line.strip()))
    start = time.perf_counter()
    vision.read_cards(photo)
    print(time.perf_counter() - start, flush=True)
"""


def _started(checkout: Path) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    command = [sys.executable, "-c", _READER]
    return subprocess.Popen(command, cwd=checkout, stdin=pipe, stdout=pipe, text=True)


def _seconds(reader: subprocess.Popen[str], photo: Path) -> float:
    assert reader.stdin and reader.stdout
    print(photo.resolve(), file=reader.stdin, flush=True)
    return float(reader.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("photos", nargs="+", type=Path, metavar="PHOTO")
    args = parser.parse_args()
    with _started(ROOT) as ours, _started(args.checkout) as theirs:
        # Turn about, so that a change in the machine's load falls on both. The first warms up.
        photos = [args.photos[0], *args.photos * _ROUNDS]
        times = [(_seconds(ours, photo), _seconds(theirs, photo)) for photo in photos][1:]
    here, there = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"median: {here:.2f} s here, {there:.2f} s there, ratio {here / there:.2f}")


if __name__ == "__main__":
    main()
