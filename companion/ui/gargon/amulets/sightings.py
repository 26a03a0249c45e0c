"""The amulets that the camera has counted in this game's confirmed photos."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from companion.games.gargon import Card, Table, events
from companion.games.gargon.amulet_table import WITH_AMULETS
from companion.storage.view_state import Scope
from companion.ui.shell.open_match import OpenMatch

Gargon = OpenMatch[Table, Any]


@dataclass(frozen=True)
class Sighting:
    card: Card
    amulets: int | None  # None where they were covered or unclear
    entry: str  # the id of the entry that the photo led to


@dataclass
class _Sightings:
    stored_as: ClassVar[str] = "gargon sightings"
    scope: ClassVar[Scope] = Scope.MATCH
    cards: list[Sighting] = field(default_factory=list)


@dataclass
class CloseUps:
    """Stored apart, as they are large and seldom needed."""

    stored_as: ClassVar[str] = "gargon close-ups"
    scope: ClassVar[Scope] = Scope.MATCH
    jpegs: dict[Card, bytes] = field(default_factory=dict)


def remember(game: Gargon, cards: Iterable[tuple[Card, int | None, bytes]]) -> None:
    """Call when a photo's cards are recorded, with the amulets and the close-up of each."""
    sightings, close_ups = game.state.read(_Sightings), game.state.read(CloseUps)
    for card, amulets, jpeg in cards:
        if card.value in WITH_AMULETS:
            sightings.cards.append(Sighting(card, amulets, game.match.entries[-1].id))
            if amulets not in (None, game.table.amulets.sure_of(card.value)):
                close_ups.jpegs[card] = jpeg
    game.share(close_ups)
    game.share(sightings)


def by_value(game: Gargon) -> dict[int, list[Sighting]]:
    """Those whose entry and card are still there, and whose value nobody has looked at since."""
    by_entry = defaultdict(list)
    for sighting in game.state.read(_Sightings).cards:
        by_entry[sighting.entry].append(sighting)
    latest: dict[Card, Sighting] = {}
    for entry in game.match.entries if by_entry else ():
        if isinstance(entry.event, events.CheckAmulets):
            answered = {one.value for one in entry.event.answers}
            latest = {card: one for card, one in latest.items() if card.value not in answered}
        latest |= {one.card: one for one in by_entry.get(entry.id, ())}
    table, found = game.table, defaultdict(list)
    for card, sighting in latest.items():
        if table.holders(card) or card in table.discards:
            found[card.value].append(sighting)
    return found


def count(sightings: Sequence[Sighting]) -> int | None:
    """What most cards showed, and at least half. Where many are unclear, the rest often err."""
    votes = Counter(one.amulets for one in sightings if one.amulets is not None)
    (best, most), (_, second) = [*votes.most_common(2), (None, 0), (None, 0)][:2]
    return best if most > second and 2 * most >= len(sightings) else None


def close_up(game: Gargon, value: int) -> bytes:
    """Of a card with the camera's count, or else with the most. One may be partly covered."""
    sightings, jpegs = by_value(game).get(value, []), game.state.read(CloseUps).jpegs
    counted, clear = count(sightings), [one for one in sightings if one.amulets is not None]
    best = max(clear, key=lambda one: (one.amulets == counted, one.amulets), default=None)
    return jpegs.get(best.card, b"") if best else b""
