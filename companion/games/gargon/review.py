"""Turning what photos seem to show into cards that can exist."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from companion.games.gargon.cards import COLOURS, ZEROS_PER_COLOUR, Card, Colour


@dataclass(frozen=True)
class Sighting:
    card: Card
    confidence: float = 1.0
    doubtful: bool = False
    runners_up: tuple[Card, ...] = ()
    place: tuple[float, float] = (0, 0)  # as shares of the photo's width and height
    tint: tuple[int, ...] = ()


@dataclass(eq=False)
class Read:
    """One card under review."""

    card: Card
    sighting: Sighting | None = None  # None for a card added by hand
    photo: int = -1
    doubtful: bool = False

    @property
    def alternatives(self) -> list[Card]:
        seen = (self.sighting.card, *self.sighting.runners_up) if self.sighting else ()
        return [card for card in dict.fromkeys(seen) if card != self.card]


@dataclass
class Review:
    """One or more photos of one pile. `spare` says how many copies of a card could be in it."""

    spare: Callable[[Card], int]
    reads: list[Read] = field(default_factory=list)
    photos: int = 0
    zeros: dict[Colour, int] = field(default_factory=dict)  # the table's own answers

    def add_photo(self, sightings: Sequence[Sighting]) -> None:
        """A doubtful read that cannot be right gives way to a runner-up, and stays doubtful."""
        used: Counter[Card] = Counter()
        for seen in sorted(sightings, key=lambda seen: -seen.confidence):
            options = (seen.card, *seen.runners_up) if seen.doubtful else ()
            card = next((card for card in options if used[card] < self.spare(card)), seen.card)
            used[card] += 1
            self._changed(card)
            self.reads.append(Read(card, seen, self.photos, seen.doubtful))
        self.photos += 1

    def add(self, card: Card) -> None:
        self._changed(card)
        self.reads.append(Read(card))

    def change(self, read: Read, card: Card) -> None:
        """Also confirms a doubtful read, when `card` is the one that was read."""
        self._changed(read.card, card)
        for same in self._same_card(read):
            same.card, same.doubtful = card, False

    def remove(self, read: Read) -> None:
        self._changed(read.card)
        for same in self._same_card(read):
            self.reads.remove(same)

    @property
    def shown(self) -> list[Read]:
        """One read for each card, where several photos overlap."""
        ordered = sorted(self.reads, key=lambda r: (COLOURS.index(r.card.colour), r.card.value))
        return [read for read in ordered if self._same_card(read)[0] is read]

    @property
    def cards(self) -> list[Card]:
        cards = [read.card for read in self.shown]
        cards = [card for card in cards if card.value or card.colour not in self.zeros]
        return cards + [Card(colour, 0) for colour, n in self.zeros.items() for _ in range(n)]

    @property
    def conflicts(self) -> list[Card]:
        """Cards of which there are more here than there can be."""
        return [card for card, count in Counter(self.cards).items() if count > self.spare(card)]

    @property
    def zero_questions(self) -> list[Colour]:
        """Colours whose number of zeros is in doubt."""
        return [c for c in COLOURS if c not in self.zeros and self._zeros_in_doubt(Card(c, 0))]

    def zero_in_several_photos(self, colour: Colour) -> bool:
        zero = Card(colour, 0)
        return len({r.photo for r in self.reads if r.card == zero and r.sighting}) > 1

    @property
    def lessons(self) -> list[tuple[tuple[int, ...], Colour]]:
        """Each card's tint and true colour, if the reader got any colour wrong."""
        seen = [(read.sighting, read.card.colour) for read in self.reads if read.sighting]
        if all(sighting.card.colour == colour for sighting, colour in seen):
            return []
        return [(sighting.tint, colour) for sighting, colour in seen]

    def _zeros_in_doubt(self, zero: Card) -> bool:
        unsure = (read for read in self.reads if read.doubtful)
        return (
            any(zero in (read.card, *read.alternatives[:1]) for read in unsure)
            or self.zero_in_several_photos(zero.colour)
            or sum(read.card == zero for read in self.reads) > ZEROS_PER_COLOUR
        )

    def _same_card(self, read: Read) -> list[Read]:
        """The reads that are this physical card, the surest first."""
        alike = [other for other in self.reads if other.card == read.card]
        once_per_photo = len({other.photo for other in alike}) == len(alike)
        if read.card.value and once_per_photo:
            return sorted(alike, key=lambda other: other.doubtful)
        return [read]

    def _changed(self, *cards: Card) -> None:
        for card in cards:
            if card.value == 0:
                self.zeros.pop(card.colour, None)
