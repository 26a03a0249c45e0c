"""How many amulets each value shows, and which of those numbers are still a guess."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from companion.games.messages import Message, listed
from companion.games.rules import Unanswered, require

MOST_AMULETS = 5
WITH_AMULETS = range(1, 13)
GUESSED_VALUES = range(2, 12)  # no source gives the amulets on these


@dataclass(frozen=True, slots=True)
class Amulets:
    """The amulets on values 1 to 12, and how far they have been checked against a deck."""

    table: tuple[int, ...] = (5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1)
    confirmed: bool = False  # all of them
    checked: tuple[int, ...] = ()  # else, these values

    def __post_init__(self) -> None:
        given = len(self.table)
        require(
            given == 12,
            "The amulets need 12 numbers, for values 1-12, not {given}.",
            given=given,
        )
        for value, amulets in enumerate(self.table, 1):
            require(
                0 <= amulets <= MOST_AMULETS,
                "A card shows 0 to 5 amulets, so the {value} cannot have {amulets}.",
                value=value,
                amulets=amulets,
            )
        for value in self.checked:
            require(value in WITH_AMULETS, "Only 1 to 12 carry amulets, not {value}.", value=value)

    def on(self, value: int) -> int:
        return self.table[value - 1] if value in WITH_AMULETS else 0

    def is_checked(self, value: int) -> bool:
        return self.confirmed or value in self.checked

    def unchecked(self, values: Iterable[int]) -> list[int]:
        """Those of `values` whose amulets are still a guess."""
        return sorted(v for v in set(values) if v in GUESSED_VALUES and not self.is_checked(v))

    def guesses(self, values: Iterable[int]) -> bool:
        return not self.confirmed and bool(self.unchecked(values))

    def require_checked(self, values: Iterable[int]) -> None:
        if unchecked := self.unchecked(values):
            refusal = Unanswered(
                Message(
                    "The amulets on {values} are not known. Give your deck's, as {example}.",
                    values=listed(unchecked),
                    example="Amulets((A1, ..., A12), confirmed=True)",
                )
            )
            refusal.about = unchecked
            raise refusal

    @property
    def known(self) -> dict[int, int]:
        """The amulets on each value that has been checked."""
        return {value: n for value, n in enumerate(self.table, 1) if self.is_checked(value)}

    def with_checked(self, amulets: Mapping[int, int]) -> "Amulets":
        for value in amulets:
            require(value in WITH_AMULETS, "Only 1 to 12 carry amulets, not {value}.", value=value)
        table = tuple(amulets.get(value, n) for value, n in enumerate(self.table, 1))
        checked = {*self.known, *amulets}
        if checked.issuperset(GUESSED_VALUES):
            return Amulets(table, confirmed=True)
        return Amulets(table, checked=tuple(sorted(checked)))

    def sure_of(self, value: int) -> int | None:
        """The amulets on `value`, unless they are a guess."""
        return None if self.guesses([value]) else self.on(value)

    def fingerprint(self, values: Collection[int]) -> str:
        """A digit for each of `values` and a dot for the rest, then "?" if any is a guess."""
        digits = (str(n) if value in values else "." for value, n in enumerate(self.table, 1))
        return "".join(digits) + "?" * self.guesses(values)

    def would_change(self, fingerprint: str) -> bool:
        """Whether this table, checked on all that a game used, would score or mark it otherwise."""
        used = [value for value, digit in enumerate(fingerprint[:12], 1) if digit != "."]
        return not self.guesses(used) and self.fingerprint(used) != fingerprint
