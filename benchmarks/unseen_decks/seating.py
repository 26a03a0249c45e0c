"""Where things lie during one game: the fans, each seat's cards, and the stacks.

Places are complex numbers in card pixels, and turns are radians clockwise.
"""

import cmath
import math
import random

import numpy as np

from benchmarks.unseen_decks.decks import HEIGHT, WIDTH, Deck
from benchmarks.unseen_decks.layouts import Place

Spot = tuple[complex, float]


def as_place(spot: Spot) -> Place:
    return spot[0].real, spot[0].imag, -math.degrees(spot[1])


class Seating:
    def __init__(self, luck: random.Random, players: int, dealt: int, least_step: float) -> None:
        self._luck = luck
        self.fans = self._fans(dealt, least_step)
        bearings = [(seat + luck.uniform(-0.12, 0.12)) / players for seat in range(players)]
        if players == 3 and luck.random() < 0.3:  # one side of a square table is empty
            bearings = [0, *sorted(luck.sample([0.25, 0.5, 0.75], 2))]
        self._seats = [self._seat(bearing * math.tau) for bearing in bearings]
        self._stacks = [
            (at + cmath.rect(HEIGHT, turn) * complex(luck.choice([1.9, -1.9]), 0.8), turn)
            for at, turn in self._seats
        ]
        self._stacks.append((self._free_place(), luck.uniform(0, math.pi)))
        self._untidy = luck.uniform(0.3, 1.3)

    @property
    def extent(self) -> list[Place]:
        """Places that a photo must show."""
        lays = [
            (at + cmath.rect(HEIGHT, turn) * complex(x, y), turn)
            for at, turn in self._seats
            for x in (-1, 1)
            for y in (0, 0.8)
        ]
        return [*map(as_place, lays + self._stacks + self.fans[0] + self.fans[1])]

    def lay(self, seat: int, count: int, deck: Deck) -> list[Spot]:
        luck, (at, turn) = self._luck, self._seats[seat]
        at += complex(luck.gauss(0, 45), luck.gauss(0, 45))
        turn += luck.gauss(0, 0.12)
        layout = luck.choice(["row", "row", "overlapping", "column", "fan"])
        least = deck.font.getlength("10") + 45
        step, bend = {
            "row": (WIDTH * luck.uniform(1.02, 1.35), 0),
            "overlapping": (luck.uniform(least, WIDTH), 0),
            "column": (1j * luck.uniform(deck.size + 60, HEIGHT * 0.6), 0),
            "fan": (luck.uniform(least * 0.7, least * 1.3), luck.uniform(0.12, 0.3)),
        }[layout]
        spots = []
        for index in np.arange(count) - (count - 1) / 2:
            own = index * step + complex(luck.gauss(0, 7), luck.gauss(0, 12))
            spots.append(
                (at + own * cmath.rect(1, turn), turn + index * bend + luck.gauss(0, 0.06))
            )
        return spots

    def stack(self, index: int, count: int) -> list[Spot]:
        """A seat's won cards, or with -1 the discards."""
        luck, (at, turn), by = self._luck, self._stacks[index], self._untidy
        turn += luck.gauss(0, 0.1)
        return [
            (
                at + complex(luck.gauss(0, 5), luck.gauss(0, 5)) * by,
                turn + luck.gauss(0, 0.035) * by,
            )
            for _ in range(count)
        ]

    def _fans(self, count: int, least_step: float) -> list[list[Spot]]:
        luck = self._luck
        step = luck.uniform(least_step + 10, max(least_step + 20, 1450 / count))
        uneven, askew, astray = (
            luck.uniform(0.08, 0.3),
            luck.uniform(0.003, 0.025),
            luck.random() * 8,
        )
        bend = luck.choice([0, luck.uniform(-0.4, 0.4), luck.uniform(-1.1, 1.1)])
        way = luck.choice([luck.gauss(0, 0.08), luck.gauss(math.pi / 2, 0.08), luck.random() * 6.3])
        apart = HEIGHT * (luck.uniform(1.2, 1.7) + abs(bend) * 0.3)
        fans = []
        for side in (-0.5, 0.5):
            at, turn, spots = 0j, -bend / 2 + luck.gauss(0, 0.025), []
            for _ in range(count):
                across = 1j * cmath.rect(luck.gauss(0, astray), turn)
                spots.append((at + across, turn + luck.gauss(0, askew)))
                at += cmath.rect(max(least_step, step * luck.gauss(1, uneven)), turn)
                turn += bend / count
            if luck.random() < 0.25:  # spread from the other end
                spots.reverse()
            shift = complex(luck.gauss(0, 40), side * apart) - sum(at for at, _ in spots) / count
            fans.append([((at + shift) * cmath.rect(1, way), turn + way) for at, turn in spots])
        # The left pile is the one that is further left, or nearer.
        return sorted(fans, key=lambda fan: sum(at.real - at.imag for at, _ in fan))

    def _seat(self, bearing: float) -> Spot:
        way, reach = 1j * cmath.rect(1, bearing), HEIGHT * self._luck.uniform(2.3, 3)
        way = complex(way.real * 1.2, way.imag)
        fanned = np.array([at for fan in self.fans for at, _ in fan])
        while np.abs(fanned - way * reach).min() < HEIGHT * 1.9:
            reach *= 1.04
        return way * reach, bearing + self._luck.gauss(0, 0.1)

    def _free_place(self) -> complex:
        taken = np.array([complex(x, y) for x, y, _ in self.extent])
        reach = HEIGHT * 1.5
        while True:
            at = cmath.rect(reach, self._luck.uniform(0, math.tau))
            if np.abs(taken - at).min() > HEIGHT * 1.3:
                return at
            reach *= 1.02
