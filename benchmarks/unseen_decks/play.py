"""Plays a legal game of Gargon at random, with no code of the app's rules."""

import random
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from benchmarks.unseen_decks.decks import PACK

Card = tuple[str, int]
NAMES = "Ann", "Ben", "Cleo", "Dev", "Eve"
_PILES = "left", "right"


@dataclass(frozen=True)
class Round:
    """The table when the laid cards have been turned up. Each list starts at the bottom."""

    laid: dict[int, list[Card]]  # by seat
    piles: list[list[Card]]
    won: list[list[Card]]  # by seat
    discards: list[Card]


class Game:
    def __init__(self, luck: random.Random, players: int) -> None:
        self._luck, self._players = luck, players
        pack = luck.sample(PACK, len(PACK))
        self._hands = [[pack.pop() for _ in range(10)] for _ in range(players)]
        self._piles = [pack[::2], pack[1::2]]
        self._won: list[list[Card]] = [[] for _ in range(players)]
        self._discards: list[Card] = []
        self._passing = luck.uniform(0.1, 0.35)
        self.dealt = len(pack) // 2
        self.events: list[dict[str, Any]] = [{"type": "referee"}]
        self.rounds: list[Round] = []
        while all(self._piles):
            self._round([(len(self.rounds) + turn) % players for turn in range(players)])

    def _round(self, order: list[int]) -> None:
        laid: dict[int, list[Card]] = {}
        for seat in order:
            lays = [*self._lays(seat, laid, seat == order[-1])]
            if not lays or (laid and self._luck.random() < self._passing):
                piles = Counter(self._draw(seat) for _ in range(self._luck.randint(1, 3)))
                self._event("pass", seat, **{pile: n for pile, n in piles.items() if pile})
                continue
            count = self._luck.choice(sorted({len(lay) for lay in lays}))
            laid[seat] = self._luck.choice([lay for lay in lays if len(lay) == count])
            for card in laid[seat]:
                self._hands[seat].remove(card)
            self._event("lay", seat, colours=[colour for colour, _ in laid[seat]])
        self.rounds.append(deepcopy(Round(laid, self._piles, self._won, self._discards)))
        for seat, cards in laid.items():
            shown = [{"player": NAMES[seat], "card": f"{c} {value}"} for c, value in cards]
            self.events.append({"type": "reveal", "cards": shown})
        for colour in dict.fromkeys(colour for cards in laid.values() for colour, _ in cards):
            self._fight(colour, laid)
        self.events.append(
            {"type": "next_round"} | ({"refereed": True} if all(self._piles) else {})
        )

    def _lays(self, seat: int, laid: dict[int, list[Card]], last: bool) -> Iterator[list[Card]]:
        on_table = {colour for cards in laid.values() for colour, _ in cards}
        hand = [card for card in self._hands[seat] if card[0] in on_table or not (last and laid)]
        patterns = [_pattern(cards) for cards in laid.values()]
        for count in (1, 2, 3):
            for cards in map(list, combinations(hand, count)):
                if _pattern(cards) in patterns if laid else _pattern(cards) != [3]:
                    yield cards

    def _fight(self, colour: str, laid: dict[int, list[Card]]) -> None:
        self.events.append({"type": "fight", "colours": [colour]})
        own = {s: sorted(v for c, v in cards if c == colour)[::-1] for s, cards in laid.items()}
        losers = []
        for place in range(2):
            clash = {seat: values[place] for seat, values in own.items() if len(values) > place}
            tied = len(clash) > 1 and not any(clash.values())
            if tied:
                self.events.append({"type": "settle_zeros"})
            for seat, value in clash.items():
                kept = value == max(clash.values()) and not tied
                (self._won[seat] if kept else self._discards).append((colour, value))
                losers += [] if kept else [seat]
        for seat in sorted(losers, key=[*laid].index):
            if pile := self._draw(seat):
                self._event("replace", seat, pile=pile)

    def _draw(self, seat: int) -> str:
        """The pile's name, or nothing if both are empty."""
        if not any(self._piles):
            return ""
        (side,) = self._luck.choices((0, 1), [len(pile) for pile in self._piles])
        self._hands[seat].append(self._piles[side].pop())
        return _PILES[side]

    def _event(self, kind: str, seat: int, **fields: object) -> None:
        self.events.append({"type": kind, "player": NAMES[seat], **fields})


def _pattern(cards: list[Card]) -> list[int]:
    return sorted(Counter(colour for colour, _ in cards).values())
