"""Who keeps which card when one colour is fought."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.games.gargon.cards import Colour
from companion.games.rules import Seat


@dataclass(frozen=True, slots=True)
class Fighter:
    player: Seat
    value: int
    kept: bool


@dataclass(frozen=True, slots=True)
class Battle:
    colour: Colour
    clashes: tuple[tuple[Fighter, ...], ...]  # everyone's highest cards, then their second

    @property
    def fighters(self) -> list[Fighter]:
        return [fighter for clash in self.clashes for fighter in clash]


def _clashes(laid: Iterable[tuple[Seat, int]]) -> list[list[tuple[Seat, int]]]:
    hands: dict[Seat, list[int]] = {}
    for player, value in laid:
        hands.setdefault(player, []).append(value)
    ranked = {player: sorted(values, reverse=True) for player, values in hands.items()}
    return [
        [(player, values[place]) for player, values in ranked.items() if place < len(values)]
        for place in range(max(map(len, ranked.values()), default=0))
    ]


def tied_zeros(laid: Iterable[tuple[Seat, int]]) -> tuple[Seat, ...]:
    """The players whose zeros meet with nothing higher, which the rules do not settle."""
    for clash in _clashes(laid):
        if len(clash) > 1 and not any(value for _, value in clash):
            return tuple(player for player, _ in clash)
    return ()


def fight(
    colour: Colour, laid: Iterable[tuple[Seat, int]], zero_keepers: tuple[Seat, ...] = ()
) -> Battle:
    """Fight `laid`, given as (player, value). Tied zeros are kept only by `zero_keepers`."""
    clashes = []
    for clash in _clashes(laid):
        highest = max(value for _, value in clash)
        tied = len(clash) > 1 and highest == 0
        clashes.append(
            tuple(
                Fighter(player, value, player in zero_keepers if tied else value == highest)
                for player, value in clash
            )
        )
    return Battle(colour, tuple(clashes))
