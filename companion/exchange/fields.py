"""A value that any device may change, and the one way in which two copies of it merge.

A change replaces all that its device had seen, whatever the clocks say. Changes made apart stand
side by side, and the one made last counts. So a wrong clock affects only the change made with it.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.exchange.stamps import REAL_STAMPS, stamp_now
from companion.games.match import new_id


class Change(NamedTuple):
    at: int
    # Random. It is empty for a guess, and for a stamp of the older formats, which only ever rose:
    # of those without a tag, the greatest has replaced the others.
    tag: str
    value: Any


@dataclass(frozen=True)
class Field:
    changes: tuple[Change, ...] = ()  # the last one counts
    replaced: frozenset[tuple[int, str]] = frozenset()

    @classmethod
    def of(cls, rows: Iterable[Sequence[Any]]) -> "Field":
        """A row is a `Change`, with no value if it is replaced. Of equal stamps, the last row's."""
        values, replaced = {}, set()
        for at, tag, *value in rows:
            if value:
                values[at, tag] = value[0]
            else:
                replaced.add((at, tag))
        untagged = sorted({stamp for stamp in (*values, *replaced) if not stamp[1]})
        replaced.difference_update(untagged[:-1])
        standing = sorted(values.keys() - replaced - set(untagged[:-1]))
        return cls(tuple(Change(*stamp, values[stamp]) for stamp in standing), frozenset(replaced))

    @classmethod
    def guess(cls, value: Any, at: int = 0) -> "Field":
        """It is the same on every device, and loses to any change."""
        return cls((Change(at, "", value),))

    @property
    def rows(self) -> list[Sequence[Any]]:
        return [*sorted(self.replaced), *self.changes]

    @property
    def value(self) -> Any:
        return self.changes[-1].value if self.changes else None

    @property
    def at(self) -> int:
        return self.changes[-1].at if self.changes else 0

    @property
    def is_guess(self) -> bool:
        return self.at < REAL_STAMPS

    def changed(self, value: Any) -> "Field":
        return Field((Change(stamp_now(), new_id()[:8], value),), self.withdrawn().replaced)

    def withdrawn(self) -> "Field":
        """For a change that cannot stand. This needs no stamp, so every device does the same."""
        return Field((), self.replaced | {(at, tag) for at, tag, _ in self.changes})

    def merged(self, other: "Field") -> "Field":
        if other in (self, UNSET):
            return self
        return Field.of(sorted([*self.rows, *other.rows], key=json.dumps, reverse=True))


UNSET = Field()


class Fields(dict[str, Field]):
    """Those of one game, of one player, or of the settings."""

    def __missing__(self, _name: str) -> Field:
        return UNSET

    def having(self, fields: Mapping[str, Field]) -> "Fields":
        return Fields({name: field for name, field in {**self, **fields}.items() if field != UNSET})

    def changed(self, values: Mapping[str, Any]) -> "Fields":
        return self.having({name: self[name].changed(value) for name, value in values.items()})

    def updated(self, values: Mapping[str, Any]) -> "Fields":
        """Only values that differ are changed, and nothing is the same as empty."""
        return self.changed(
            {
                name: new
                for name, new in values.items()
                if (new or None) != (self[name].value or None)
            }
        )

    def withdrawn(self, name: str) -> "Fields":
        return self.having({name: self[name].withdrawn()})

    def merged(self, other: "Fields") -> "Fields":
        return self.having({name: self[name].merged(field) for name, field in other.items()})

    def over(self, other: "Fields") -> "Fields":
        """Merged, but where both have the same stamp, as guesses do, this side's value stands."""
        return self.having({n: Field.of([*f.rows, *self[n].rows]) for n, f in other.items()})

    @property
    def rows(self) -> dict[str, list[Sequence[Any]]]:
        return {name: self[name].rows for name in sorted(self)}


Merge = Callable[[Fields, Fields], Fields]  # ours and theirs
