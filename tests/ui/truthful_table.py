"""Players who enter a game with a real deck through the screens, reading only what they show."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from companion.games.gargon import Card
from companion.reader import CardInPhoto
from tests.simulations.gargon import COLOURS, Gargon
from tests.simulations.played import NAMES
from tests.ui import follower

# Unlike the app's guess on every value that it has to guess.
AMULETS = (0, 5, 5, 3, 2, 4, 2, 3, 1, 1, 2, 0, 1, 0, 0, 0)


def counted(number, noun):
    return f"{number} {noun}{'s' * (number != 1)}"


class TruthfulTable:
    def __init__(self, table, photograph, seed, phones):
        self.table, self.photograph, self.dice = table, photograph, random.Random(seed)
        self.names = NAMES[: max(phones, self.dice.randint(3, 5))]
        self.real, self.happened = Gargon(self.names, seed), Counter()
        self.host = table.join()
        self.host.start("Gargon", *self.names)
        owners = self.dice.sample(self.names, phones - 1)
        self.guests = {name: table.guest(name) for name in owners}

    def tap(self, phone, *names, twice=0.1):
        for name in names:
            self._mishap(phone)
            phone.unfold(name)
            others = set(phone.buttons) - {name}
            phone.tap(name)
            if self.dice.random() < twice:
                self._tap_again(phone, others)

    def _mishap(self, phone):
        """Only where the player is not in the middle of a sheet or an offer."""
        luck = self.dice.random()
        if any(
            other.session.sheet or "Dismiss" in other.buttons
            for other in self.table.phones
            if luck < 0.05
        ):
            return
        if luck < 0.01:
            self.table.restart_host()
            self.happened["restart"] += 1
        elif luck < 0.03:
            phone.reload()
            self.happened["reload"] += 1
        elif luck < 0.05:
            self._drop(phone)

    def _drop(self, phone):
        phone.drop_socket()
        phone.reconnect()
        self.happened["dropped socket"] += 1

    def _tap_again(self, phone, others):
        """Any button may lie beneath the finger, except `others`, which lay elsewhere."""
        tappable = (name for name, button in phone.buttons.items() if button.on_click)
        if beneath := [name for name in tappable if name not in others]:
            phone.tap(self.dice.choice(beneath), after=0.15)
            self.happened["double tap"] += 1

    def anyone(self):
        return self.dice.choice(self.table.phones)

    def play(self):
        moves, way, all_drawn = self.real.moves(), None, True
        next(moves)
        known = {name: [] for name in self.names}
        while way != "over":
            round, first = [], not self.happened["round"]
            while not round or round[-1]["type"] != "next_round":
                round.append(next(moves))
            last = not all(self.real.piles.values())
            ways = ["refereed", "tracked", "tapped", "ignored"]
            way = "refereed" if first else self.dice.choices(ways, [1, 1, 2, 4])[0]
            way = "ignored" if last and not all_drawn else way
            all_drawn &= way in ("refereed", "tracked")
            self.happened.update(["round", way])
            new = {n: self.real.won[n][len(known[n]) :] for n in self.names}
            known = {name: list(cards) for name, cards in self.real.won.items()}
            if way == "refereed":
                self._referee(round[:-1])
            elif way == "tracked":
                self._track(round[:-1], new)
            if way == "tapped":
                self._tap_in(round, last)
            elif not last:
                self.tap(
                    self.anyone(),
                    "Next round, tracking only" if way == "refereed" else "Next round",
                )
            elif "Score the game" in self.host.buttons:
                self.tap(self.anyone(), "Score the game")
            else:
                self.tap(self.anyone(), "Menu", "End play and score", twice=0)
            way = "over" if last else way

    def _tap_in(self, moves, last):
        [round], phone = follower.rounds_of(moves), self.anyone()
        careless = SimpleNamespace(
            tap=partial(self.tap, phone), words=phone.words, button_names=phone.button_names
        )
        follower.tap_in(careless, round)
        follower.confirm(careless, replace(round, last=last))

    def _track(self, moves, new_cards):
        drawn = Counter(move["pile"] for move in moves if move["type"] == "replace")
        for pile in ("left", "right"):
            left = drawn[pile] + sum(move.get(pile, 0) for move in moves)
            for count in [3] * (left // 3) + [left % 3] * bool(left % 3):
                self.tap(self.anyone(), f"Draw {count} {pile}")
        name = self.dice.choice(self.names)
        phone = self.guests.get(name, self.host)
        self.tap(phone, f"{name}'s cards:…")
        for card in new_cards[name]:
            self._enter(phone, card)
        self.tap(phone, "Done")

    def _referee(self, moves):
        phone, leading = self.anyone(), True
        self.tap(phone, "Referee round")
        for move in moves:
            match move:
                case {"type": "lay", "colours": colours}:
                    taps = [f"Lay {colour}" for colour in colours]
                    taps += ["That's all"] * (leading and len(colours) < 3)
                    # Within a lay, the same colour twice means two cards.
                    self.tap(phone, *taps[:-1], twice=0)
                    self.tap(phone, taps[-1])
                    leading = False
                case {"type": "pass", "left": left, "right": right} if left and right:
                    self.tap(phone, "Other turns", f"{left} left, {right} right")
                case {"type": "pass", "left": left, "right": right}:
                    side = f"{left} left" if left else f"{right} right"
                    self.tap(phone, f"Pass and draw {side}" if left or right else "Pass")
                case {"type": "reveal", "cards": cards}:
                    self.tap(phone, *(f"Show {shown['card']}" for shown in cards))
                case {"type": "fight", "colours": [colour]}:
                    self.tap(phone, f"Fight {colour}")
                case {"type": "fight"}:
                    self.tap(phone, "Fight all at once")
                case {"type": "settle_zeros", "keepers": keepers}:
                    rulings = [
                        "Discard both",
                        f"{keepers[:1] and keepers[0]} wins",
                        "Both keep theirs",
                    ]
                    self.tap(phone, rulings[len(keepers)])
                case {"type": "replace", "pile": pile}:
                    self.tap(phone, f"Replace from the {pile} pile")
            phone = self.anyone()

    def _enter(self, phone, card):
        name = f"{card[0]} {card[1]}"
        if f"{name}, won" in phone.buttons:
            self.tap(phone, f"{name}, won", "Add the second zero")
        else:
            self.tap(phone, name)

    def count(self):
        """Yields after each step. The phones count at the same time, each in a way of its own."""
        hosts = [name for name in self.names if name not in self.guests]
        counters = [self._count(phone, [name]) for name, phone in self.guests.items()]
        counters.append(self._count(self.host, hosts))
        while counters:
            counter = self.dice.choice(counters)
            if next(counter, "done") == "done":
                counters.remove(counter)
            yield

    def _count(self, phone, names):
        left = list(names)
        while left:
            way = self.dice.choice(["Tally", "Cards", "Photo"])
            self.happened[way] += 1
            self.tap(phone, way, twice=0)
            if way == "Tally":
                yield from self._tally(phone)
                return
            name = left.pop(0)
            if way == "Photo":
                if "The whole table\n" in phone.words().partition("Redo")[2]:
                    self.tap(phone, f"Player {name}…")
                assert f"{name}'s cards" in phone.words()
                yield from self._photo(phone, name)
            else:
                yield from self._cards(phone, name)

    def _tally(self, phone):
        while asked := re.search(r"(\w+)\nHow many (\w+) cards\?", phone.words()):
            values = [value for colour, value in self.real.won[asked[1]] if colour == asked[2]]
            if (zeros := values.count(0)) and f"{counted(zeros, 'zero')}: off" in phone.buttons:
                self.tap(phone, f"{counted(zeros, 'zero')}: off")
            self.tap(phone, counted(len(values), "card"))
            yield
            if len(values) > zeros:
                self.tap(phone, counted(sum(AMULETS[value] for value in values), "amulet"))
                yield

    def _cards(self, phone, name):
        for card, copies in Counter(self.real.won[name]).items():
            lit = f"{card[0]} {card[1]}, won"
            for _ in range(copies - (lit in phone.buttons) - 2 * (f"{lit} twice" in phone.buttons)):
                self._enter(phone, card)
                yield
        self.tap(phone, f"{name}'s cards are in" if phone is self.host else "My cards are in")
        if not self.real.won[name]:
            self.tap(phone, "They are in")

    def _photo(self, phone, name):
        cards = sorted(self.real.won[name], key=lambda card: COLOURS.index(card[0]))
        seen = (
            CardInPhoto(
                Card.parse(f"{colour} {value}"), amulets=self.dice.choice([AMULETS[value], None])
            )
            for colour, value in cards
        )
        self.photograph(phone, *seen)
        self.dice.choice([self.table.restart_host, lambda: self._drop(phone)])()
        assert f"Photo with {counted(len(cards), 'card')} marked" in phone.words()
        yield
        self.tap(phone, f"Confirm {counted(len(cards), 'card')}", twice=0)
        if "Enter by hand" in phone.buttons:  # the host's camera waits for the next pile
            self.tap(phone, "Enter by hand", twice=0)

    def answer_amulets(self):
        """While the host is being asked, a guest would rather have the result, and may answer."""
        while asked := re.search(r"How many amulets are on the (\d+)\?", self.host.words()):
            for phone in self.table.phones:
                assert asked[0] in phone.words()
                assert not {"Start the reveal", "Show the result", "Result"} & set(phone.buttons)
            self.tap(self.anyone(), counted(AMULETS[int(asked[1])], "amulet"))
            self.happened["amulets"] += 1

    def find_a_forgotten_card(self):
        """After the result, one more card turns up in a pile. Its colour is counted again."""
        name, phone = self.dice.choice(self.names), self.anyone()
        won = [card for pile in self.real.won.values() for card in pile]
        colour, value = self.dice.choice(
            [c for c in self.real.every_card() if c[1] and c not in won]
        )
        self.real.won[name].append((colour, value))
        values = [v for c, v in self.real.won[name] if c == colour]
        amulets = counted(sum(AMULETS[v] for v in values), "amulet")
        self.tap(phone, "Correct", "Tally", f"{name}, {colour}…", twice=0)
        self.tap(phone, counted(len(values), "card"), amulets, "Done", twice=0)
