"""Gargon with a real shuffled deck. Written from the rules alone: it imports nothing of the app."""

import random
from collections import Counter
from itertools import combinations

COLOURS = ("white", "blue", "violet", "red", "yellow", "green")
DECK = [(colour, value) for colour in COLOURS for value in (0, *range(16))]
AMULETS = (0, 5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0, 0)


def _shape(cards):
    colours = [colour for colour, _ in cards]
    return sorted(map(colours.count, set(colours)))


class Gargon:
    def __init__(self, names, seed):
        self.names, self.dice = list(names), random.Random(seed)
        deck = self.dice.sample(DECK, len(DECK))
        self.hands = {name: [deck.pop() for _ in range(10)] for name in names}
        self.piles = {"left": deck[::2], "right": deck[1::2]}
        self.won = {name: [] for name in names}
        self.laid, self.discards = {}, []
        self.starter = names[0]

    def every_card(self):
        places = (self.hands, self.piles, self.won, self.laid, {"": self.discards})
        return [card for place in places for cards in place.values() for card in cards]

    def moves(self):
        """Each move as an event of a game file, once it has been made."""
        yield {"type": "referee"}
        while True:
            first = self.names.index(self.starter)
            order = self.names[first:] + self.names[:first]
            for name in order:
                yield self._turn(name, last=name == order[-1])
            for name, cards in self.laid.items():
                shown = [{"player": name, "card": f"{colour} {value}"} for colour, value in cards]
                yield {"type": "reveal", "cards": shown}
            yield from self._battles()
            self.laid = {}
            if not all(self.piles.values()):
                yield {"type": "next_round"}
                return
            self.starter = order[1]
            yield {"type": "next_round", "refereed": True}

    def _turn(self, name, last):
        hand = self.hands[name]
        if last:
            on_table = {colour for cards in self.laid.values() for colour, _ in cards}
            hand = [card for card in hand if card[0] in on_table]
        lead = next(iter(self.laid.values()), None)
        size = len(lead) if lead else self.dice.randint(1, 3)
        shape = lead and _shape(lead)
        lays = [
            cards
            for cards in combinations(hand[:12], size)
            if (_shape(cards) == shape if lead else _shape(cards) != [3])
        ]
        if lays and self.dice.random() < 0.8:
            self.laid[name] = list(self.dice.choice(lays))
            for card in self.laid[name]:
                self.hands[name].remove(card)
            return {"type": "lay", "player": name, "colours": [c for c, _ in self.laid[name]]}
        drawn = Counter(self._draw(name) for _ in range(self.dice.randint(1, 3)))
        return {"type": "pass", "player": name, "left": drawn["left"], "right": drawn["right"]}

    def _draw(self, name):
        piles = [pile for pile, cards in self.piles.items() if cards]
        if not piles:
            return None
        pile = self.dice.choice(piles)
        self.hands[name].append(self.piles[pile].pop())
        return pile

    def _battles(self):
        while namer := next((cards for cards in self.laid.values() if cards), None):
            named = [self.dice.choice(namer)[0]]
            if self.dice.random() < 0.3:
                named = list({c: 0 for cards in self.laid.values() for c, _ in cards})
            move, losers = {"type": "fight", "colours": named}, []
            for colour in named:
                keepers = []
                if tied := self._tied_zeros(colour):
                    yield move
                    keepers = self.dice.sample(tied, self.dice.randint(0, 2))
                    move = {"type": "settle_zeros", "keepers": keepers}
                losers += self._fight(colour, keepers)
            yield move
            for name in losers:
                if pile := self._draw(name):
                    yield {"type": "replace", "player": name, "pile": pile}

    def _values(self, colour):
        values = {n: sorted(v for c, v in cards if c == colour) for n, cards in self.laid.items()}
        return {name: held for name, held in values.items() if held}

    def _tied_zeros(self, colour):
        values = self._values(colour)
        for depth in (1, 2):
            tops = {name: held[-depth] for name, held in values.items() if len(held) >= depth}
            if list(tops.values()) == [0, 0]:
                return list(tops)
        return []

    def _fight(self, colour, keepers):
        losers = []
        while values := self._values(colour):
            tops = {name: held[-1] for name, held in values.items()}
            winners = keepers if list(tops.values()) == [0, 0] else [max(tops, key=tops.get)]
            for name, value in tops.items():
                self.laid[name].remove((colour, value))
                (self.won[name] if name in winners else self.discards).append((colour, value))
                losers += [name] * (name not in winners)
        return losers

    def totals(self, amulets=AMULETS):
        totals = dict.fromkeys(self.names, 0)
        for colour in COLOURS:
            piles = {name: [v for c, v in self.won[name] if c == colour] for name in self.names}
            most = max(map(len, piles.values()))
            leaders = [name for name, pile in piles.items() if pile and len(pile) == most]
            for name, pile in piles.items():
                totals[name] += sum(amulets[value] for value in pile) * 2 ** pile.count(0)
                if name in leaders:
                    totals[name] += 10 if len(leaders) == 1 else 5
        return totals
