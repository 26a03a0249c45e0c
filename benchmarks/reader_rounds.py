"""Rounds and draw piles in folders of whole games, as `unseen_decks --kind games` draws them.

python -m benchmarks.reader_rounds FOLDER... [--errors]

In a folder whose photos have no `fans`, every draw pile that is reported is a false one.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

from benchmarks.reader import Label, LabelledSet, labelled_sets, piles_right
from vision import DrawPile, read_photo


def matched(piles: Sequence[DrawPile], fans: Sequence[list[str]]) -> list[DrawPile | None]:
    """For each labelled fan, the pile that is most like it. Each pile is taken once."""

    def likeness(pile: DrawPile | None, fan: list[str]) -> float:
        if pile is None:
            return 0
        both = (Counter(pile.colours) & Counter(fan)).total()
        in_place = sum(a == b for a, b in zip(pile.colours, fan, strict=False))
        return (both + in_place) / 2 / max(len(fan), len(pile.colours)) - 0.2

    tried = permutations([*piles, *[None] * len(fans)], len(fans))
    return list(max(tried, key=lambda order: sum(map(likeness, order, fans))))


def fan_tally(piles: Sequence[DrawPile], photo: Label) -> Counter[str]:
    fans = photo.get("fans", [])
    found, tally = matched(piles, fans), Counter[str]()
    tally["false"] = sum(pile not in found for pile in piles)
    tally["false and sure"] = sum(pile.sure and pile not in found for pile in piles)
    if len(piles) == 2 and all(found) and fans:
        tally.update({"pairs": 1, "in order": found == list(piles)})
    for side, (pile, fan) in enumerate(zip(found, fans, strict=True)):
        exact, sure = bool(pile and len(pile.colours) == len(fan)), bool(pile and pile.sure)
        tally.update({"sure": sure, "sure and exact": sure and exact})
        if len(fan) > 2:
            tally.update({"fans": 1, "exact": exact, "fans sure": sure, "missed": pile is None})
            tally["colours"] += bool(pile and list(pile.colours) == fan)
            if photo.get("hidden_fan") == side:
                tally.update({"hidden": 1, "hidden and sure": sure, "hidden and exact": exact})
        elif len(fan) == 2:
            tally.update({"twos": 1, "twos exact": exact})
    return tally


def measure(labelled: LabelledSet, errors: bool) -> None:
    tally: Counter[str] = Counter()
    times = []
    for photo, pixels in labelled:
        start = time.process_time()
        found = read_photo(pixels)
        middle = time.process_time()
        read_photo(pixels, draw_piles=False)
        times.append((middle - start, time.process_time() - middle))
        own = fan_tally(found.draw_piles, photo)
        if "fans" in photo:
            seated = [card | {"pile": card["seat"]} for card in photo["cards"]]
            own.update({"rounds": 1, "rounds right": piles_right(found.cards, seated)})
        tally.update(own, too_far=found.too_far)
        if errors and (own["false"] or own["colours"] < own["fans"]):
            read = [(len(pile.colours), pile.sure) for pile in found.draw_piles]
            print(f"  {photo['file']}: fans of {[*map(len, photo.get('fans', []))]}, read {read}")
        if errors and own["rounds right"] < own["rounds"]:
            print(f"  {photo['file']}: a card is wrong, or in the wrong pile")
    print(f"{labelled.folder.name}: {len(times)} photos, {tally['too_far']} of them too far")
    for words, part, whole in (
        ("rounds with every card right and grouped by player", "rounds right", "rounds"),
        ("fans of three cards or more, counted exactly", "exact", "fans"),
        ("  with every colour right", "colours", "fans"),
        ("  called sure", "fans sure", "fans"),
        ("  not found", "missed", "fans"),
        ("  partly hidden", "hidden", "fans"),
        ("    and called sure", "hidden and sure", "hidden"),
        ("fans of two cards, counted exactly", "twos exact", "twos"),
        ("sure counts that are exact", "sure and exact", "sure"),
        ("pairs of fans in the labels' order", "in order", "pairs"),
    ):
        if tally[whole]:
            print(f"  {words}: {tally[part]} of {tally[whole]}, {tally[part] / tally[whole]:.1%}")
    print(f"  false fans: {tally['false']}, of which sure: {tally['false and sure']}")
    both, cards = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"  median processor time: {both:.3f} s, and {cards:.3f} s without the fans")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--errors", action="store_true", help="list each photo's errors")
    args = parser.parse_args()
    for labelled in labelled_sets(parser, args.folders):
        measure(labelled, args.errors)


if __name__ == "__main__":
    main()
