"""Full-size scenes of won cards, one player's or a whole table's, for measuring and for tests."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Pixels
from vision.networks.outputs import COLOURS, COVERED, VALUES
from vision.training.drawing import backs, scenes, tables
from vision.training.drawing.camera import photographed
from vision.training.drawing.decks import Deck, Family
from vision.training.drawing.faces import IGNORED, Face
from vision.training.drawing.layouts import LAYOUTS
from vision.training.drawing.materials import Materials
from vision.training.drawing.scenes import Scene, Tabletop

Card = tuple[int, int]  # colour, value
Label = dict[str, object]

_GARGON = [(colour, value) for colour in range(len(COLOURS)) for value in (0, *range(VALUES))]
_CARD_HEIGHT = 300
_FIRST_SEED = 10**9  # clear of every training scene


def random_pile(rng: Generator, count: int) -> list[Card]:
    """Cards from one Gargon deck; half of all players sort theirs."""
    cards = [_GARGON[index] for index in rng.permutation(len(_GARGON))[:count]]
    return sorted(cards) if rng.random() < 0.5 else cards


def laid_out(
    rng: Generator,
    deck: Deck,
    cards: Sequence[Card],
    layout: str,
    size: tuple[int, int],
    amulets: Sequence[int] | None = None,
) -> Scene:
    """The cards on a table, all inside the picture, before any light or lens.

    `amulets` is the count on each value.
    """
    faces = [deck.number(*card, amulets[card[1]] if amulets else None) for card in cards]
    spots = scenes.deal_places(rng, deck, layout, faces)
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.08)
    surface = tables.table(rng, deck.materials, *size)
    return _pictured(rng, deck, faces, _moved(spots, 0, 0, angle), surface)


def whole_table(
    rng: Generator,
    deck: Deck,
    piles: Sequence[tuple[str, Sequence[Card]]],
    surface: Pixels,
    amulets: Sequence[int],
) -> Scene:
    """Each pile in its layout, clockwise from the bottom, with a bonus card; backs in the middle.

    The piles' cards are laid first, so they are numbered in order from 0.
    """
    faces: list[Face] = []
    extras, places = [], []
    for index, (layout, cards) in enumerate(piles):
        own = [deck.number(colour, value, amulets[value]) for colour, value in cards]
        spots = scenes.deal_places(rng, deck, layout, own)
        beside = spots[:, 0].max() + deck.height * 0.95, spots[:, 1].mean(), rng.normal(0, 0.1)
        faces += own
        extras.append(backs.bonus(deck, *((0, 5) if index % 2 else (cards[0][0], 10))))
        places.append(np.vstack([spots, beside]))
    seated = _seated(places, deck.height * rng.uniform(2.5, 3.2), surface.shape[1] / len(surface))
    stock = [(deck.width * 0.15 * index, 0, rng.normal(0, 0.03)) for index in range(-2, 3)]
    spots = np.vstack([*(s[:-1] for s in seated), *(s[-1:] for s in seated), stock])
    return _pictured(
        rng, deck, [*faces, *extras, *(backs.back(deck) for _ in stock)], spots, surface
    )


def _seated(places: Sequence[Floats], apart: float, aspect: float) -> list[Floats]:
    """Around the smallest ring on which the cards of two piles are `apart`."""
    turns = np.arange(len(places)) * 2 * np.pi / len(places)
    reach = apart / 2
    while True:
        seated = [
            _moved(spots, -np.sin(turn) * reach * aspect, np.cos(turn) * reach, turn)
            for spots, turn in zip(places, turns, strict=True)
        ]
        at = [spots[:, 0] + 1j * spots[:, 1] for spots in seated]
        gaps = [np.abs(a[:, None] - b).min() for index, a in enumerate(at) for b in at[:index]]
        if min(gaps) > apart and min(np.abs(a).min() for a in at) > apart / 2:
            return seated
        reach *= 1.04


def _moved(spots: Floats, x: float, y: float, angle: float) -> Floats:
    turned = spots[:, :2] @ scenes.rigid_transform(0, 0, angle)[:2, :2].T
    return np.column_stack([turned + np.array([x, y]), spots[:, 2] + angle])


def _pictured(
    rng: Generator, deck: Deck, faces: Sequence[Face], spots: Floats, surface: Pixels
) -> Scene:
    size = surface.shape[1], len(surface)
    x, y = (spots[:, :2].min(axis=0) + spots[:, :2].max(axis=0)) / 2
    spots = _moved(spots, -x, -y, 0)
    reach = np.abs(spots[:, :2]).max(axis=0) + 0.6 * deck.height
    zoom = min(1.2, *(0.44 * np.array(size) / reach))
    view = scenes.random_view(rng, *size, 0, squashed=0) @ np.diag([zoom, zoom, 1])
    table = Tabletop(surface, view, rng.uniform(0.1, 0.5))
    for face, spot in zip(faces, spots, strict=True):
        table.lay(face, *spot)
    return Scene(table.pixels, table.prints())


def showing(scene: Scene, amulets: Sequence[int], piles: Sequence[int]) -> list[Label]:
    """Labels for the cards that show a legible number. `piles` is the pile of each card laid."""
    prints = scene.prints
    prints = prints[
        (prints[:, scenes.VISIBLE] >= scenes.LEGIBLE) & (prints[:, scenes.VALUE] < VALUES)
    ]
    labels: list[Label] = []
    for card in np.unique(prints[:, scenes.CARD]):
        own = prints[prints[:, scenes.CARD] == card].astype(int)
        counts = own[:, scenes.AMULETS]
        labels.append(
            {
                "colour": COLOURS[own[0, scenes.COLOUR]],
                "value": int(own[0, scenes.VALUE]),
                "pile": piles[int(card)],
                "amulets": amulets[own[0, scenes.VALUE]],
                "amulets_in_view": bool((~np.isin(counts, (COVERED, IGNORED))).any()),
            }
        )
    return labels


def deck_with_amulets(rng: Generator, materials: Materials, height: int) -> Deck:
    while not (deck := Deck(rng, materials, height, Family.CREATURE)).amulets:
        pass
    return deck


def write_labels(folder: Path, photos: Sequence[Label]) -> None:
    labels = {"source": "vision.training", "labelled_by": "the drawing program", "photos": photos}
    (folder / "labels.json").write_text(json.dumps(labels) + "\n")


def write_piles(materials: Materials, folder: Path, count: int) -> None:
    """Photos of 10 to 30 cards in each layout in turn, with their labels.json."""
    folder.mkdir(parents=True, exist_ok=True)
    photos: list[Label] = []
    for index in range(count):
        rng = np.random.default_rng(_FIRST_SEED + index)
        layout, amulets = LAYOUTS[index % len(LAYOUTS)], rng.integers(COVERED, size=VALUES).tolist()
        deck = deck_with_amulets(rng, materials, _CARD_HEIGHT)
        cards = random_pile(rng, int(rng.integers(10, 31)))
        scene = laid_out(rng, deck, cards, layout, (1920, 1440), amulets)
        name = f"{index:03}-{layout}"
        pixels = photographed(rng, scene.pixels, float(scene.prints[:, scenes.HEIGHT].min()))
        Scene(pixels, scene.prints).save(folder / name, 85)
        labels = showing(scene, amulets, [0] * len(cards))
        photos.append({"file": f"{name}.jpg", "layout": layout, "others": 0, "cards": labels})
    write_labels(folder, photos)
