"""python -m benchmarks.unseen_decks FONTS OUT [--decks N] [--seed N] [--kind KIND]

For the published figures, FONTS held the Latin WOFF file, bold where there is one, of these
Fontsource families: Aclonica, Alfa Slab One, Amarante, Anton, Arvo, Bangers, Bree Serif, Caudex,
Chewy, Cinzel Decorative, Cormorant Garamond, Crimson Text, Eagle Lake, Fondamento, Grenze Gotisch,
Lora, New Rocker, Poppins, Quintessential, Raleway, Righteous, Rye, Skranji and Spectral. They used
30 piles, 12 tables, 12 rounds and 48 evenings. An evening is a lesson and two untidy tables.
A game is a photo of each round, and its game file.
"""

import argparse
import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.unseen_decks import clutter
from benchmarks.unseen_decks.camera import laid, photographed
from benchmarks.unseen_decks.decks import HEIGHT, PACK, SUITS, WIDTH, Deck, Face
from benchmarks.unseen_decks.games import whole_game
from benchmarks.unseen_decks.layouts import LAYOUTS, Place, by_hand, places, seated

PHOTOS = {"piles": (1920, 1440), "tables": (4000, 3000), "rounds": (2560, 1920)}
PHOTOS["evenings"] = PHOTOS["tables"]


@dataclass(frozen=True)
class Draft:
    layout: str
    piles: list[list[tuple[str, int]]]
    spots: list[Place]  # of the piles' cards, then of the others
    others: list[Face] = field(default_factory=list)


def pile(luck: random.Random, deck: Deck, layout: str) -> Draft:
    cards = luck.sample(PACK, luck.randint(10, 30))
    if layout == "columns":
        cards.sort(key=lambda card: card[0])
    return Draft(layout, [cards], places(luck, layout, len(cards), deck))


def whole_table(luck: random.Random, deck: Deck, scoring: bool) -> Draft:
    """Won cards with bonus cards beside them, or one round's cards; and backs in the middle."""
    pack, players = luck.sample(PACK, len(PACK)), luck.randint(3 if scoring else 2, 5)
    counts = (
        [luck.randint(8, 14) for _ in range(players)] if scoring else [luck.randint(1, 3)] * players
    )
    piles = [sorted(pack.pop() for _ in range(count)) for count in counts]
    layouts = ["grid", "columns", "rows", "fan"] if scoring else ["grid", "rows", "fan"]
    spots = [places(luck, luck.choice(layouts), count, deck) for count in counts]
    others = []
    if scoring:
        for own in spots:
            own.append((max(spot[0] for spot in own) + HEIGHT, own[0][1], luck.gauss(0, 8)))
            others.append(luck.choice([(luck.choice(list(SUITS)), "+10"), ("white", "+5")]))
    around = iter(seated(luck, spots, HEIGHT * luck.uniform(2.4, 3.4)))
    spots = [[next(around) for _ in own] for own in spots]
    ordered = [spot for own, count in zip(spots, counts, strict=True) for spot in own[:count]]
    ordered += [own[-1] for own in spots if scoring] + [(25.0 * index, 0, 0) for index in range(6)]
    others += [(luck.choice(list(SUITS)), "") for _ in range(6)]
    return Draft("table" if scoring else "round", piles, ordered, [deck.other(*o) for o in others])


def lesson(luck: random.Random, _: Deck) -> Draft:
    colours = luck.sample(list(SUITS), len(SUITS))
    spots = [
        (
            value % 4 * (WIDTH + 60) + luck.gauss(0, 10),
            value // 4 * (HEIGHT + 50) + luck.gauss(0, 8),
            luck.gauss(0, 3),
        )
        for value in range(16)
    ]
    return Draft("lesson", [[(colours[value % 6], value) for value in range(16)]], spots)


def untidy_table(luck: random.Random, deck: Deck) -> Draft:
    pack, players = luck.sample(PACK, len(PACK)), luck.randint(3, 5)
    counts = [luck.randint(9, 13 if players == 5 else 18) for _ in range(players)]
    piles = [sorted(pack.pop() for _ in range(count)) for count in counts]
    own = [by_hand(luck, [colour for colour, _ in cards], deck) for cards in piles]
    spots = seated(luck, own, HEIGHT * luck.uniform(1.7, 3))
    spots += [(x, luck.gauss(0, 30), luck.gauss(0, 7)) for x in (-260, 260)]
    return Draft("table", piles, spots, clutter.things(luck, deck))


def photo(
    luck: random.Random, deck: Deck, drafted: Callable[[], Draft], kind: str, stem: Path
) -> dict[str, Any]:
    """Saves it, and gives its label."""
    evening, drawn = kind == "evenings", None
    while drawn is None:
        draft = drafted()
        cards = [(*card, owner) for owner, own in enumerate(draft.piles) for card in own]
        faces = [deck.face(*card[:2]) for card in cards] + draft.others
        drawn = laid(luck, faces, draft.spots, PHOTOS[kind], 0.28 * evening)
    light = luck.choice(["day", "lamp", "dim lamp"]) if evening else "room"
    pixels = np.rot90(photographed(luck, drawn[0], light), luck.choice([0, 0, 1, 2, 3]))
    cv2.imwrite(f"{stem}.jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, luck.randint(60, 90)])
    labels = [
        {"colour": colour, "value": value, "pile": owner}
        | {"amulets": deck.amulets[value], "amulets_in_view": in_view}
        for (colour, value, owner), in_view in zip(cards, drawn[1], strict=False)
    ]
    return {"file": f"{stem.name}.jpg", "layout": draft.layout, "light": light, "cards": labels}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder of font files, taken in turn")
    parser.add_argument("out", type=Path)
    parser.add_argument("--decks", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", choices=[*PHOTOS, "games"], default="piles")
    parser.add_argument("--side", type=int, help="pixels along the photos of games")
    args = parser.parse_args()
    fonts = sorted(p for p in args.fonts.glob("*") if p.suffix in (".ttf", ".otf", ".woff"))
    if not fonts:
        parser.error(f"{args.fonts} has no .ttf, .otf or .woff file")
    args.out.mkdir(parents=True, exist_ok=True)
    photos = []
    for index in range(args.decks):
        luck, font = random.Random(f"{args.seed} {index} {args.kind}"), fonts[index % len(fonts)]
        deck = Deck(luck, font)
        if args.kind == "games":
            photos += whole_game(luck, deck, args.out, index, args.side)
            continue
        drafts: dict[str, list[Callable[..., Draft]]] = {
            "piles": [partial(pile, layout=LAYOUTS[index % len(LAYOUTS)])],
            "tables": [partial(whole_table, scoring=True)],
            "rounds": [partial(whole_table, scoring=False)],
            "evenings": [lesson, untidy_table, untidy_table],
        }
        for number, drafted in enumerate(drafts[args.kind]):
            stem = args.out / f"{index:03}-{number}-{font.stem}"
            label = photo(luck, deck, partial(drafted, luck, deck), args.kind, stem)
            photos.append(label | {"deck": index})
    about = {"source": "benchmarks.unseen_decks", "labelled_by": "the drawing program"}
    (args.out / "labels.json").write_text(json.dumps({**about, "photos": photos}))


if __name__ == "__main__":
    main()
