"""What the owner has said about their deck and their table. It never changes a past result."""

from dataclasses import dataclass, replace

from companion.games.gargon.amulet_table import Amulets
from companion.games.gargon.house_rules import HouseRules


@dataclass(frozen=True)
class GargonPreferences:
    amulets: Amulets | None = None  # for new games
    house_rules: HouseRules | None = None  # likewise
    reveal: bool = True  # the result is revealed colour by colour
    running_totals: bool = False  # are shown while the piles are counted

    @property
    def deck(self) -> Amulets:
        """The owner's checked values, and nothing else."""
        return Amulets().with_checked(self.amulets.known if self.amulets else {})

    def merged(self, restored: "GargonPreferences") -> "GargonPreferences":
        """With those of a backup. A value that was checked here stays."""
        if restored.amulets is None or (self.amulets and self.amulets.confirmed):
            return self
        own = self.amulets.known if self.amulets else {}
        return replace(self, amulets=restored.amulets.with_checked(own))
