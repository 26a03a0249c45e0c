"""Accuracy, speed and memory of the card reader on folders that hold a labels.json.

python -m benchmarks.reader FOLDER... [--errors] [--speed] [--players]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from vision import (
    Findings,
    Lesson,
    Photo,
    PhotoError,
    SeenCard,
    learn_deck,
    open_photo,
    read_cards,
    read_photo,
)

Label = dict[str, Any]

_ROUNDS = 3
_PEAK = """
import resource, sys, pathlib
from companion import reader
reader.scan(reader.open_photo(pathlib.Path(sys.argv[1])), ())
status = pathlib.Path("/proc/self/status")
if status.exists():  # on Linux, ru_maxrss starts from the parent's
    print(int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@dataclass(frozen=True)
class Judgement:
    """One photo's reads against its labels."""

    right: list[SeenCard]
    wrong: list[SeenCard]
    missed: list[tuple[str, int]]

    @property
    def whole(self) -> bool:
        return not self.wrong and not self.missed


def judge(cards: Sequence[SeenCard], labels: Sequence[Label], colours: bool = True) -> Judgement:
    """A read is right if it matches a label that no more confident read has taken."""
    left = Counter((label["colour"] if colours else "", label["value"]) for label in labels)
    right: list[SeenCard] = []
    wrong: list[SeenCard] = []
    for card in sorted(cards, key=lambda card: -card.confidence):
        key = card.colour if colours else "", card.value
        (right if left[key] > 0 else wrong).append(card)
        left[key] -= 1
    return Judgement(right, wrong, list(left.elements()))


def f1(outcomes: Sequence[Judgement]) -> float:
    right = 2 * sum(len(outcome.right) for outcome in outcomes)
    errors = sum(len(outcome.wrong) + len(outcome.missed) for outcome in outcomes)
    return right / (right + errors) if right + errors else 1.0


class LabelledSet:
    """A folder's photos, and how its labels.json wants them judged."""

    def __init__(self, folder: Path) -> None:
        about = json.loads((folder / "labels.json").read_text())
        self.folder = folder
        self.lessons = [photo for photo in about["photos"] if photo.get("layout") == "lesson"]
        self.photos = [photo for photo in about["photos"] if photo not in self.lessons]
        # Tiles carry their colour in the ink, and black ones are listed apart.
        tiles = any("black_tiles" in photo for photo in self.photos)
        self.colours = not (tiles or about.get("values_only"))
        self._least, self._most = about.get("judge_values", (0, 15))

    def __iter__(self) -> Iterator[tuple[Label, Photo]]:
        return ((photo, open_photo(self.folder / photo["file"])) for photo in self.photos)

    def judge(self, cards: Sequence[SeenCard], photo: Label) -> Judgement:
        judged = [card for card in cards if self._least <= card.value <= self._most]
        return judge(judged, photo["cards"] + photo.get("black_tiles", []), self.colours)


def piles_right(cards: Sequence[SeenCard], labels: Sequence[Label]) -> bool:
    """Whether the piles hold exactly the labelled cards, however they are numbered."""
    read, true = defaultdict(list), defaultdict(list)
    for card in cards:
        read[card.pile].append((card.colour, card.value))
    for label in labels:
        true[label["pile"]].append((label["colour"], label["value"]))
    return sorted(map(sorted, read.values())) == sorted(map(sorted, true.values()))


def amulet_tally(right: Sequence[SeenCard], labels: Sequence[Label]) -> Counter[str]:
    """A card that was missed or misread counts as one whose amulets were not counted right."""
    tally = Counter({"in view": sum(label["amulets_in_view"] for label in labels)})
    left = sorted(labels, key=lambda label: not label["amulets_in_view"])
    for card in sorted(right, key=lambda card: card.amulets is None):
        label = next(x for x in left if (x["colour"], x["value"]) == (card.colour, card.value))
        left.remove(label)
        tally["right"] += label["amulets_in_view"] and card.amulets == label["amulets"]
        tally["given"] += card.amulets is not None
        tally["wrong"] += card.amulets not in (None, label["amulets"])
    return tally


def _row(name: str, outcomes: Sequence[Judgement]) -> str:
    right = [card for outcome in outcomes for card in outcome.right]
    wrong = [card for outcome in outcomes for card in outcome.wrong]
    missed = sum(len(outcome.missed) for outcome in outcomes)
    whole = sum(outcome.whole for outcome in outcomes)
    doubted = [f"{sum(c.doubtful for c in cards)}/{len(cards)}" for cards in (wrong, right)]
    return (
        f"{name:<26}{len(right) + missed:>6}{f1(outcomes):>7.3f}{f'{whole}/{len(outcomes)}':>9}"
        f"{missed:>8}{doubted[0]:>15}{doubted[1]:>15}"
    )


def _tally(labelled: LabelledSet, photo: Label, found: Findings) -> Counter[str]:
    labels, outcome = photo["cards"], labelled.judge(found.cards, photo)
    with_offers = labelled.judge(found.cards + found.maybe, photo)
    tally = Counter(offered=len(found.maybe), found=len(outcome.missed) - len(with_offers.missed))
    tally.update(
        unread=found.unread,
        photos=1,
        marks=sum(card.doubtful for card in found.cards) + len(found.maybe),
        sure_wrong=any(not card.doubtful for card in outcome.wrong),
        silent=len(outcome.missed) > len(outcome.wrong) + len(found.maybe),
    )
    if labels and "pile" in labels[0]:
        kind = "tables" if len({label["pile"] for label in labels}) > 1 else "piles"
        tally.update({kind: 1, f"{kind} right": piles_right(found.cards, labels)})
    if labels and "amulets" in labels[0]:
        tally.update(amulet_tally(outcome.right, labels))
    return tally


def _notes(tally: Counter[str], flaws: Counter[str]) -> Iterator[str]:
    for kind in ("tables", "piles"):
        if tally[kind]:
            yield f"{kind} with every card right and in its pile: {tally[f'{kind} right']}" + (
                f" of {tally[kind]}"
            )
    if tally["in view"]:
        yield (
            f"amulets right: {tally['right']} of {tally['in view']} in view; "
            f"wrong: {tally['wrong']} of {tally['given']} given"
        )
    yield (
        f"photos with a sure wrong read: {tally['sure_wrong']}, with a silent miss: "
        f"{tally['silent']}; question marks a photo: {tally['marks'] / tally['photos']:.1f}"
    )
    if tally["offered"]:
        yield (
            f"likely misses offered: {tally['offered']}, {tally['unread']} as surely cards, "
            f"of which right: {tally['found']}"
        )
    if flaws:
        yield f"flaws named: {dict(flaws)}"


def learnt(labelled: LabelledSet) -> dict[int, list[Lesson]]:
    """By deck, from the photos that are lessons. None is corrected."""
    lessons, whole = {}, 0
    for photo in labelled.lessons:
        try:
            taught = lessons[photo["deck"]] = learn_deck(
                open_photo(labelled.folder / photo["file"])
            )
        except PhotoError as error:
            print(f"  {photo['file']}: {error}")
            continue
        true = [(card["colour"], card["value"], card["amulets"]) for card in photo["cards"]]
        wrong = [(x.colour, x.value, x.amulets) for x in taught]
        wrong = [read for read in wrong if read not in true]
        whole += not wrong
        if wrong:
            print(f"  {photo['file']}: learnt {wrong}")
    print(f"lessons with every colour and amulet right: {whole} of {len(labelled.lessons)}")
    return lessons


def measure(
    labelled: LabelledSet, errors: bool, lessons: dict[int, list[Lesson]], players: bool
) -> list[Judgement]:
    by_layout: defaultdict[str, list[Judgement]] = defaultdict(list)
    tally: Counter[str] = Counter()
    flaws: Counter[str] = Counter()
    for photo, pixels in labelled:
        piles = len({card.get("pile") for card in photo["cards"]}) if players else None
        found = read_photo(pixels, lessons.get(photo.get("deck", -1), ()), players=piles)
        outcome = labelled.judge(found.cards, photo)
        by_layout[photo.get("layout", "")].append(outcome)
        tally.update(_tally(labelled, photo, found))
        flaws.update([found.flaw] if found.flaw else [])
        if errors and not outcome.whole:
            wrong = [
                f"{c.colour} {c.value} ({c.confidence:.2f} at {c.x:.0f},{c.y:.0f})"
                for c in outcome.wrong
            ]
            print(f"  {photo['file']}: wrong {wrong}, missed {outcome.missed}")
        elif (
            errors
            and "pile" in next(iter(photo["cards"]), ())
            and not piles_right(found.cards, photo["cards"])
        ):
            sizes = Counter(card.pile for card in found.cards)
            print(f"  {photo['file']}: piles of {sorted(sizes.values())}")
    outcomes = [outcome for group in by_layout.values() for outcome in group]
    print(
        _row(
            labelled.folder.name
            + " (values)" * (not labelled.colours)
            + " (taught)" * bool(lessons),
            outcomes,
        )
    )
    if len(by_layout) > 1:
        for layout, group in by_layout.items():
            print(_row(f"  {layout}", group))
    for note in _notes(tally, flaws):
        print(f"  {note}")
    return outcomes


def _seconds(read: Callable[[Photo], object], photo: Photo) -> float:
    start = time.perf_counter()
    read(photo)
    return time.perf_counter() - start


def speed(labelled: LabelledSet) -> None:
    from rapidocr import RapidOCR

    ocr = RapidOCR(params={"Global.log_level": "error"})
    piles = [photo for photo in labelled.photos if photo.get("layout") != "table"][:12]
    photos = [open_photo(labelled.folder / photo["file"]) for photo in piles]
    readers: dict[str, Callable[[Photo], object]] = {
        "read_cards": read_cards,
        "read_photo": read_photo,
        "RapidOCR": lambda photo: ocr(photo.pixels),
    }
    for read in readers.values():
        read(photos[0])
    # Turn about, so that a change in the machine's load falls on all.
    times = [[_seconds(read, photo) for read in readers.values()] for photo in photos * _ROUNDS]
    for name, typical in (("median", statistics.median), ("mean", statistics.fmean)):
        *ours, theirs = (typical(column) for column in zip(*times, strict=True))
        ratios = (f"{n} {s:.3f} s, {theirs / s:.1f}x" for n, s in zip(readers, ours, strict=False))
        print(f"  {name}: RapidOCR {theirs:.3f} s; {'; '.join(ratios)}")
    busiest = max(labelled.photos, key=lambda photo: len(photo["cards"]))
    pixels = open_photo(labelled.folder / busiest["file"]).pixels
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch) / "large.jpg"
        upright = pixels.shape[0] > pixels.shape[1]
        cv2.imwrite(str(large), cv2.resize(pixels, (3000, 4000) if upright else (4000, 3000)))
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, large]))
    print(f"  peak memory, scanning the busiest photo at 12 megapixels: {peak / 1e6:.0f} MB")


def labelled_sets(parser: argparse.ArgumentParser, folders: Sequence[Path]) -> list[LabelledSet]:
    for folder in folders:
        if not (folder / "labels.json").is_file():
            parser.error(f"{folder} has no labels.json")
    return [LabelledSet(folder) for folder in folders]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--errors", action="store_true", help="list each photo's errors")
    parser.add_argument("--speed", action="store_true", help="time beside RapidOCR; peak memory")
    parser.add_argument("--players", action="store_true", help="tell the reader how many play")
    args = parser.parse_args()
    sets = labelled_sets(parser, args.folders)
    print(f"{'set':<26} cards     F1    whole  missed  wrong doubted  right doubted")
    by_set = []
    for labelled in sets:
        by_set.append(measure(labelled, args.errors, {}, args.players))
        if labelled.lessons:
            measure(labelled, args.errors, learnt(labelled), args.players)
        if args.speed:
            speed(labelled)
    if len(sets) > 1:
        print(_row("all", [outcome for outcomes in by_set for outcome in outcomes]))
        scores = [f1(outcomes) for outcomes in by_set]
        print(f"F1 of a set: mean {statistics.fmean(scores):.3f}, worst {min(scores):.3f}")


if __name__ == "__main__":
    main()
