"""Gigamon on a real shuffled grid. Written from the rules alone: it imports nothing of the app."""

import random
from itertools import combinations

SETS = {
    "lavamon": ["lavamon", "aquamon", "leafmon", "stonemon", "heliomon", "furrymon", "zapmon"],
    "polymon": ["polymon", "floramon", "aeromon", "pyromon", "hydromon", "geomon", "electromon"],
}


class Gigamon:
    def __init__(self, names, seed, tiles="lavamon", effects=True, stealing=False):
        self.names, self.dice = list(names), random.Random(seed)
        self.effects, self.stealing = effects, stealing
        self.pile = self.dice.sample(SETS[tiles] * 6, 42)
        self.grid = {space: self.pile.pop() for space in range(9)}
        self.held = {name: [] for name in names}
        self.boards = {name: [] for name in names}
        self.out, self.rocks = [], {}  # who put a rock on which space
        self.turn = names[0]

    def every_tile(self):
        held = [tile for tiles in self.held.values() for tile in tiles]
        return [*self.pile, *self.grid.values(), *self.out, *held]

    def moves(self):
        """Each move as an event of a game file, once it has been made."""
        while self._pairs(self.grid) or self.pile:
            player = self.turn
            yield from self._trades(player)
            if not self._has_champion():
                yield from self._flip(player)
                yield from self._trades(player)
            if self._has_champion():
                return
        for name in self.names:
            yield from self._trades(name)
        if not self._has_champion() and any(map(self._threes, self.names)):
            yield {"type": "stop"}

    def winners(self):
        merit = {name: (len(self.boards[name]), len(self.held[name])) for name in self.names}
        return tuple(name for name in self.names if merit[name] == max(merit.values()))

    def _has_champion(self):
        return any(len(board) == 3 for board in self.boards.values())

    def _pairs(self, spaces):
        return [
            (a, b)
            for a, b in combinations(spaces, 2)
            if self.grid[a] == self.grid[b]
            or (self.effects and "polymon" in (self.grid[a], self.grid[b]))
        ]

    def _flip(self, player):
        pairs = self._pairs([space for space in self.grid if space not in self.rocks])
        if not pairs or self.dice.random() < 0.4:
            self._end_turn()
            yield {"type": "miss", "player": player}
            return
        kind, other = (self.grid.pop(space) for space in self.dice.choice(pairs))
        self.held[player] += [kind, other]
        pair = {"type": "pair", "player": player, "kind": kind}
        if kind != other or not self.effects or not self._usable(kind):
            self._end_turn()
            yield pair | ({"partner": other} if kind != other else {})
            return
        yield pair
        declined = self.dice.random() < 0.15
        move = {"type": "decline"} if declined else {"type": "use", **self._use(kind)}
        self._end_turn(again=kind == "electromon" and not declined)
        yield move

    def _rivals(self):
        return [name for name in self.names if name != self.turn and self.held[name]]

    def _usable(self, kind):
        if kind in ("lavamon", "floramon"):
            return self.pile
        if kind in ("leafmon", "furrymon", "zapmon", "aeromon", "pyromon"):
            return self._rivals()
        if kind == "heliomon":
            face_down = [*self.grid.values(), *self.pile]
            return len(set(face_down)) < len(face_down)
        return kind != "polymon" and self.grid and (kind != "geomon" or len(self.rocks) < 3)

    def _use(self, kind):
        mine, choose = self.held[self.turn], self.dice.choice
        if kind in ("lavamon", "floramon"):
            mine.append(self.pile.pop())
            return {"kind": mine[-1]}
        if kind == "heliomon":
            for pair in self._pairs(self.dice.sample(list(self.grid), min(3, len(self.grid)))):
                mine += [self.grid.pop(space) for space in pair]
                return {"kind": mine[-1]}
        if kind == "geomon":
            free = [space for space in self.grid if space not in self.rocks]
            self.rocks[choose(free) if free else object()] = self.turn
        if kind not in ("leafmon", "furrymon", "zapmon", "aeromon", "pyromon"):
            return {}
        rival = choose(self._rivals())
        if kind == "zapmon":
            return {"target": rival}
        move = {"target": rival, "kind": choose(self.held[rival])}
        self.held[rival].remove(move["kind"])
        if kind in ("furrymon", "aeromon"):
            move["give"] = choose(mine)
            mine.remove(move["give"])
            self.held[rival].append(move["give"])
        (self.out if kind == "pyromon" else mine).append(move["kind"])
        return move

    def _end_turn(self, again=False):
        for space in range(9):
            if space not in self.grid and self.pile:
                self.grid[space] = self.pile.pop()
        if not again:
            self.turn = self.names[(self.names.index(self.turn) + 1) % len(self.names)]
        self.rocks = {space: owner for space, owner in self.rocks.items() if owner != self.turn}

    def _threes(self, name):
        held, owned = self.held[name], self.boards[name] if self.stealing else []
        return [kind for kind in held if held.count(kind) >= 3 and kind not in owned]

    def _trades(self, name):
        while not self._has_champion() and self._threes(name) and self.dice.random() < 0.9:
            kind = self._threes(name)[0]
            for _ in range(3):
                self.held[name].remove(kind)
                self.out.append(kind)
            for board in self.boards.values():
                if self.stealing and kind in board:
                    board.remove(kind)
            self.boards[name].append(kind)
            yield {"type": "trade", "player": name, "kind": kind}
