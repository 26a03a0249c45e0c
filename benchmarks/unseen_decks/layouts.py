"""Where the cards of one pile lie, and the piles on a table."""

import math
import random

import numpy as np

from benchmarks.unseen_decks.decks import HEIGHT, WIDTH, Deck

Place = tuple[float, float, float]  # of a card's centre in card pixels, and degrees anticlockwise

LAYOUTS = "grid", "columns", "fan", "loose", "rows"


def places(luck: random.Random, layout: str, count: int, deck: Deck) -> list[Place]:
    if layout == "loose":
        spots: list[Place] = []
        room = math.sqrt(count) * HEIGHT
        while len(spots) < count:
            x, y = luck.uniform(0, room * 1.15), luck.uniform(0, room * 0.8)
            if all(math.dist((x, y), spot[:2]) > HEIGHT * 0.65 for spot in spots):
                spots.append((x, y, luck.uniform(0, 360)))
        return spots
    if layout == "fan":
        held = math.ceil(count / math.ceil(count / 10))
        step = math.degrees((deck.font.getlength("10") + luck.uniform(24, 40)) / 480)
        turns = [(index // held, (held / 2 - index % held) * step) for index in range(count)]
        return [
            (
                fan % 2 * 1100 - 300 * math.sin(math.radians(turn)),
                fan // 2 * 700 - 300 * math.cos(math.radians(turn)),
                turn,
            )
            for fan, turn in turns
        ]
    if layout == "rows":
        step, held = deck.font.getlength("10") + luck.uniform(40, 90), luck.randint(6, 10)
        return [
            (
                index % held * step,
                index // held * (HEIGHT + 30) + luck.gauss(0, 5),
                luck.gauss(0, 1.5),
            )
            for index in range(count)
        ]
    down = math.ceil(math.sqrt(count / 2)) if layout == "grid" else luck.randint(4, 7)
    drop = HEIGHT + 35 if layout == "grid" else deck.size + luck.uniform(40, 75)
    return [
        (
            index // down * (WIDTH + 50) + luck.gauss(0, 7),
            index % down * drop + luck.gauss(0, 4),
            luck.gauss(0, 2),
        )
        for index in range(count)
    ]


def by_hand(luck: random.Random, colours: list[str], deck: Deck) -> list[Place]:
    """Sorted cards as an evening leaves them: in a column for each colour, in rows or in fans."""
    layout, wide = luck.choice(["columns", "rows", "fans"]), deck.font.getlength("10") + 20
    held, spots = luck.randint(8, 10), []
    step, drop = wide + luck.uniform(25, 70), deck.size + luck.uniform(40, 80)
    for index, colour in enumerate(colours):
        run, along = divmod(index, held)
        if layout == "columns":
            column, down = list(dict.fromkeys(colours)).index(colour), index - colours.index(colour)
            spot = column * (WIDTH + 22), down * drop, 0.0
        elif layout == "rows":
            spot = along * step, run * (HEIGHT + 25), 0.0
        else:
            turn = (held / 2 - 0.5 - along) * step / 720
            spot = -520 * math.sin(turn), run * 500 - 520 * math.cos(turn), math.degrees(turn)
        spots.append(tuple(np.add(spot, [luck.gauss(0, by) for by in (5, 7, 2)])))
    return spots


def seated(luck: random.Random, piles: list[list[Place]], apart: float) -> list[Place]:
    """The piles around a table, facing their owners. Their cards' centres are at least `apart`."""
    seats = [(index + luck.uniform(-0.1, 0.1)) / len(piles) * 360 for index in range(len(piles))]
    if len(piles) == 5 and luck.random() < 0.6:  # two share a long side
        seats = [-27, 27, 105, 180, 255]
    facings = [seat * (abs(seat) != 27) + luck.gauss(0, 8) for seat in seats]
    reach = float(HEIGHT)
    while True:
        around = []
        for pile, seat, facing in zip(piles, seats, facings, strict=True):
            at = np.array(pile) @ (1, 1j, 0)
            at = (at - at.mean()) * np.exp(-1j * math.radians(facing))
            middle = 1j * reach * np.exp(-1j * math.radians(seat))
            around.append(at + complex(middle.real * 1.3, middle.imag))
        gaps = (
            np.abs(a[:, None] - b).min() for index, a in enumerate(around) for b in around[:index]
        )
        if min(gaps) > apart and np.abs(np.concatenate(around)).min() > HEIGHT * 2:
            return [
                (at.real, at.imag, spot[2] + facing)
                for pile, moved, facing in zip(piles, around, facings, strict=True)
                for spot, at in zip(pile, moved, strict=True)
            ]
        reach *= 1.03
