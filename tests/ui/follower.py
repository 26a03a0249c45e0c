"""A player who follows a real game round by round, and mends whatever the screen has wrong.

It drives a headless phone or a browser's: either needs `tap`, `words` and `button_names`.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

CARD = r"(?:white|blue|violet|red|yellow|green) \d+"


@dataclass
class RealRound:
    turns: dict = field(default_factory=dict)  # each player's cards, in the order of play
    keepers: list = field(default_factory=list)  # for each 0 against 0, by colour
    last: bool = False

    @property
    def laid(self):
        return Counter((name, card) for name, cards in self.turns.items() for card in cards)


def rounds_of(moves):
    """From the events of a refereed game file."""
    rounds, fought = [RealRound()], []
    for move in moves:
        round = rounds[-1]
        match move["type"]:
            case "lay" | "pass":
                round.turns[move["player"]] = []
            case "reveal":
                for shown in move["cards"]:
                    round.turns[shown["player"]].append(shown["card"])
            case "fight":
                fought += move["colours"]
            case "settle_zeros":
                settled = [colour for colour, _ in round.keepers]
                tied = next(c for c in fought if c not in settled and _is_tied(round, c))
                round.keepers.append((tied, move.get("keepers", [])))
            case "next_round":
                rounds.append(RealRound())
                fought = []
    rounds[-2].last = True
    return rounds[:-1]


def _is_tied(round, colour):
    own = [
        sorted(int(card.split()[1]) for card in cards if card.startswith(colour))
        for cards in round.turns.values()
    ]
    return any([v[-depth] for v in own if len(v) >= depth] == [0, 0] for depth in (1, 2))


def tap_in(phone, round):
    """From the tracker to the battles."""
    phone.tap("Tap the cards")
    turns = list(round.turns.items())
    for place, (name, cards) in enumerate(turns):
        if not any(later for _, later in turns[place:]):
            phone.tap("Battles")
            return
        for card in cards:
            phone.tap(_key(phone, card))
        if not cards:
            phone.tap(f"{name} passes")
        elif "That's all" in phone.button_names():
            phone.tap("That's all")


def _key(phone, card):
    return next(name for name in phone.button_names() if name.partition(",")[0] == card)


def shown(phone):
    found = (re.match(rf"(\w+)'s ({CARD}), ", name) for name in phone.button_names())
    return Counter(one.groups() for one in found if one)


def name_players(phone, round):
    while asked := re.search(r"Who laid (.*)\?", phone.words()):
        cards = Counter(re.findall(CARD, asked[1]))
        fit = {name: (cards & Counter(own)).total() for name, own in round.turns.items()}
        phone.tap(max(fit, key=fit.get) if any(fit.values()) else "Not laid in this round")


def mend(phone, round):
    """Returns whether there was anything to mend."""
    wrong = shown(phone) - round.laid
    if not (wrong or round.laid - shown(phone)):
        return False
    if sum(card in {c for _, c in round.laid} for _, card in wrong) > 2:
        phone.tap("Who sits where")
        name_players(phone, round)
    while (seen := shown(phone)) != round.laid:
        extra, missing = list(seen - round.laid), list(round.laid - seen)
        if not extra:
            name, card = missing[0]
            phone.tap(
                next(b for b in phone.button_names() if re.match(rf"{name}\b.*Add a card", b))
            )
            phone.tap(_key(phone, card))
            continue
        name, card = extra[0]
        phone.tap(f"{name}'s {card}, …")
        has_room = (
            n for n, c in missing if c == card and sum(seen[k] for k in seen if k[0] == n) < 3
        )
        if owner := next(has_room, None):
            phone.tap(f"Give it to {owner}")
        elif right := next((c for n, c in missing if n == name), None):
            phone.tap(_key(phone, right))
        else:
            phone.tap("Remove card")
    return True


def confirm(phone, round):
    while asked := re.search(r"(\w+): 0 against 0\W+The rules", phone.words()):
        keepers = dict(round.keepers)[asked[1].lower()]
        phone.tap(
            ["Discard both", f"{keepers[:1] and keepers[0]} wins", "Both keep theirs"][len(keepers)]
        )
    phone.tap("Last round" if round.last else "Confirm")
