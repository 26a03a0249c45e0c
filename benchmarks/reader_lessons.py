"""What lessons gain on drawn decks that have one suit printed off its usual colour.

python -m benchmarks.reader_lessons WORK/materials [--decks N]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision import Lesson, Photo, SeenCard, lessons_from, read_cards
from vision.networks.outputs import COLOURS
from vision.training.drawing import piles, scenes
from vision.training.drawing.camera import photographed
from vision.training.drawing.decks import Deck, Family
from vision.training.drawing.layouts import LAYOUTS
from vision.training.drawing.materials import Materials
from vision.training.drawing.paint import hsv
from vision.training.drawing.scenes import Scene

# The suit, then hue, saturation and value: all outside what the networks were trained on.
SHIFTS = {
    "blue-grey white": ("white", 215, 0.3, 0.7),
    "beige white": ("white", 45, 0.38, 0.85),
    "indigo blue": ("blue", 252, 0.7, 0.65),
    "indigo violet": ("violet", 242, 0.55, 0.6),
    "wine violet": ("violet", 335, 0.7, 0.55),
    "orange red": ("red", 28, 0.9, 0.9),
    "teal green": ("green", 183, 0.75, 0.55),
}
_PHOTOS = 4  # one game
_FIRST_SEED = 2 * 10**9


def game(materials: Materials, seed: int, shift: str, same_light: bool) -> Iterator[Scene]:
    rng = np.random.default_rng(_FIRST_SEED + seed)
    deck = Deck(rng, materials, 300, Family.CREATURE)
    colour, *paint = SHIFTS[shift]
    deck.suits[COLOURS.index(colour)] = hsv(*paint)
    for index in range(_PHOTOS):
        layout = LAYOUTS[(seed + index) % len(LAYOUTS)]
        scene = piles.laid_out(rng, deck, piles.random_pile(rng, 15), layout, (1600, 1200))
        light = np.random.default_rng([seed, 0 if same_light else index])
        yield Scene(
            photographed(light, scene.pixels, float(scene.prints[:, scenes.HEIGHT].min())),
            scene.prints,
        )


def with_true_colours(scene: Scene, lessons: list[Lesson]) -> Iterator[tuple[SeenCard, str]]:
    for card in read_cards(Photo(scene.pixels), lessons):
        gaps = np.hypot(*(scene.prints[:, scenes.PLACE] - (card.x, card.y)).T)
        if gaps.min() < card.size / 2:
            yield card, COLOURS[int(scene.prints[gaps.argmin(), scenes.COLOUR])]


def play(photos: Iterator[Scene], shifted: str) -> Counter[tuple[str, bool]]:
    """As in the app: every photo teaches its cards, once their colours are corrected."""
    counts: Counter[tuple[str, bool]] = Counter()
    lessons: list[Lesson] = []
    for index, scene in enumerate(photos):
        taught = list(with_true_colours(scene, lessons))
        if index:
            untaught = list(with_true_colours(scene, [])) if lessons else taught
            for when, read in (("before", untaught), ("after", taught)):
                for card, truth in read:
                    suit = "shifted" if truth == shifted else "other"
                    counts[f"{suit} {when}", card.colour == truth] += 1
        lessons += lessons_from([replace(card, colour=truth) for card, truth in taught])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("materials", type=Path, help="made by python -m vision.training")
    parser.add_argument("--decks", type=int, default=14)
    args = parser.parse_args()
    materials = Materials(args.materials)
    print("Colours read right in a game's last three photos, without and with lessons")
    for same_light in (True, False):
        counts: Counter[tuple[str, bool]] = Counter()
        for seed in range(args.decks):
            shift = list(SHIFTS)[seed % len(SHIFTS)]
            counts += play(game(materials, seed, shift, same_light), SHIFTS[shift][0])
        for suit in ("shifted", "other"):
            read = [
                (counts[key, True], counts[key, False])
                for key in (f"{suit} before", f"{suit} after")
            ]
            before, after = (right / (right + wrong) for right, wrong in read)
            light = "same light" if same_light else "new light"
            print(f"{light:<12}{suit:<9}{sum(read[0]):>5} cards {before:>7.1%} -> {after:.1%}")


if __name__ == "__main__":
    main()
