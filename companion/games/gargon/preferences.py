"""What the owner has said about their deck and their table. It never changes a past result."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from companion.games import codec
from companion.games.gargon.amulet_table import MOST_AMULETS, WITH_AMULETS, Amulets
from companion.games.gargon.house_rules import HouseRules
from companion.games.messages import Joined, Message, Plural


@dataclass(frozen=True)
class GargonPreferences:
    amulets: Amulets | None = None  # for new games
    house_rules: HouseRules | None = None  # likewise
    reveal: bool = True  # the result is revealed colour by colour
    running_totals: bool = False  # are shown while the piles are counted
    unseen_cards: bool = False  # the tracker shows the high cards and zeros that may still come

    @property
    def deck(self) -> Amulets:
        """The owner's checked values, and nothing else."""
        return Amulets().with_checked(self.amulets.known if self.amulets else {})

    def for_scoring(self) -> dict[str, Any]:
        """Each amulet count and house rule that is set, so that each can travel on its own."""
        rules, usual = asdict(self.house_rules or HouseRules()), asdict(HouseRules())
        known = self.amulets.known if self.amulets else {}
        return {f"amulets {value}": count for value, count in known.items()} | {
            name: value for name, value in rules.items() if value != usual[name]
        }

    def with_scoring(self, values: Mapping[str, Any]) -> "GargonPreferences":
        """`values` are as `for_scoring` gives them. One that cannot be read is not set."""
        counts = {value: values.get(f"amulets {value}") for value in WITH_AMULETS}
        deck = Amulets().with_checked(
            {v: n for v, n in counts.items() if type(n) is int and 0 <= n <= MOST_AMULETS}
        )
        rules = HouseRules()
        for name, (hint, _) in codec.fields_of(HouseRules).items():
            with suppress(ValueError):
                rules = replace(rules, **{name: codec.decode(values.get(name), hint, (), name)})
        return replace(
            self,
            amulets=self.amulets if deck == self.deck else deck,
            house_rules=self.house_rules if rules == (self.house_rules or HouseRules()) else rules,
        )

    def corrections_of(self, before: "GargonPreferences") -> list[Message]:
        """What scores new games otherwise than `before` did."""
        was, rules = before.deck.known, self.house_rules or HouseRules()
        notes: list[Message] = [
            Plural(
                "The {value} now has {n} amulet.", "The {value} now has {n} amulets.", n, value=v
            )
            for v, n in self.deck.known.items()
            if was.get(v, n) != n
        ]
        if rules != (before.house_rules or HouseRules()):
            notes.append(Joined("", [rules, "."]))
        return notes
