"""Turning what photos seem to show into cards that can exist."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from companion.games.gargon.cards import COLOURS, ZEROS_PER_COLOUR, Card
from companion.games.rules import require

Spare = Callable[[Card], int]  # how many copies of a card could be in the photos
BY_HAND = -1


@dataclass(eq=False)
class Read:
    """One card under review."""

    card: Card
    guesses: tuple[Card, ...] = ()  # the reader's, the likeliest first
    confidence: float = 1.0
    doubtful: bool = False
    offered: bool = False  # it may be no card at all, and counts only once a player says so
    pile: int = 0
    photo: int = BY_HAND
    index: int = 0  # among the reads of that photo
    number: int = 0  # among all reads of the review
    settled: bool = False  # a player has said which card it is
    same_as: int | None = None  # the number of an earlier read of this very card
    perhaps_same_as: int | None = None  # likewise, until a player has answered

    @property
    def alternatives(self) -> list[Card]:
        return [card for card in dict.fromkeys(self.guesses) if card != self.card]

    @property
    def zero_in_doubt(self) -> Card | None:
        likeliest = (self.card, *self.alternatives[:1]) if self.doubtful else ()
        return next((card for card in likeliest if card.value == 0), None)


@dataclass(eq=False)
class PileOwner:
    """Whose one pile of a whole table is."""

    pile: int
    player: int | None = None
    stated: bool = False  # by a player, and not by seat order. With no player, it is nobody's.
    in_middle: bool = False  # of the table, so at no seat


@dataclass(eq=False)
class Review:
    """The cards in one or more photos, of one pile or of the whole table."""

    reads: list[Read] = field(default_factory=list)
    photos: int = 0
    numbered: int = 0
    owners: list[PileOwner] = field(default_factory=list)  # clockwise; none for a single pile

    def add_photo(self, reads: Sequence[Read], spare: Spare) -> None:
        """A doubtful read that cannot be right gives way to a runner-up, and stays doubtful."""
        piles = {read.pile for read in reads}
        used = Counter(read.card for read in self.counted if read.pile not in piles)
        for index, read in sorted(enumerate(reads), key=lambda r: (r[1].offered, -r[1].confidence)):
            options = read.guesses if read.doubtful or read.offered else ()
            read.card = next((card for card in options if used[card] < spare(card)), read.card)
            read.photo, read.index = self.photos, index
            used[read.card] += not read.offered
        earlier = self.shown
        for read in reads:
            self._append(read)
        for pile in piles:
            _match(
                [read for read in reads if read.pile == pile and not read.offered],
                [read for read in earlier if read.pile == pile],
            )
        self.photos += 1

    def drop_last_photo(self) -> None:
        self.photos -= 1
        self.reads = [read for read in self.reads if read.photo != self.photos]
        self._unlink()

    def drop_pile(self, pile: int) -> None:
        self.reads = [read for read in self.reads if read.pile != pile]
        self._unlink()

    def add(self, card: Card, pile: int = 0) -> Read:
        self._require_room(card, pile)
        return self._append(Read(card, pile=pile, settled=True))

    def change(self, read: Read, card: Card) -> None:
        """Also confirms a doubtful or offered read, when `card` is the one that was read."""
        if read.offered:
            self._require_room(card, read.pile)
        read.card, read.settled, read.doubtful, read.offered = card, True, False, False
        for other in self.reads:
            if other.same_as == read.number and other.card != card:
                other.same_as, other.perhaps_same_as = None, read.number
        others = [r for r in self.shown if r.pile == read.pile and r.photo != read.photo]
        if twin := next((r for r in others if r.card == card and card.value), None):
            later, first = sorted((read, twin), key=lambda r: -r.number)
            self.answer_same(later, first)
        elif (
            read.perhaps_same_as is not None and self.numbered_as(read.perhaps_same_as).card != card
        ):
            read.perhaps_same_as = None

    def answer_same(self, read: Read, earlier: Read | None) -> None:
        """Whether a read in a later photo is a card that is here already."""
        read.same_as, read.perhaps_same_as = earlier.number if earlier else None, None
        if earlier:
            for other in self.reads:
                if other.same_as == read.number:
                    other.same_as = earlier.number
            self._unlink()

    def remove(self, read: Read) -> None:
        self.reads = [r for r in self.reads if read.number not in (r.number, r.same_as)]
        self._unlink()

    def move(self, read: Read, pile: int) -> None:
        for same in self.reads:
            if read.number in (same.number, same.same_as):
                same.pile = pile

    def numbered_as(self, number: int) -> Read:
        return next(read for read in self.reads if read.number == number)

    def standing_for(self, read: Read) -> Read:
        """The read that is shown for this one's card."""
        return read if read.same_as is None else self.numbered_as(read.same_as)

    @property
    def shown(self) -> list[Read]:
        """One read for each card, where several photos overlap."""
        reads = (read for read in self.reads if read.same_as is None and not read.offered)
        return sorted(reads, key=lambda r: (COLOURS.index(r.card.colour), r.card.value))

    @property
    def counted(self) -> list[Read]:
        return [read for read in self.shown if self._counts(read)]

    @property
    def cards(self) -> list[Card]:
        return [read.card for read in self.counted]

    def cards_in(self, pile: int) -> list[Card]:
        return [read.card for read in self.shown if read.pile == pile]

    def conflicts(self, spare: Spare) -> list[Card]:
        """Cards of which there are more here than there can be."""
        cards = Counter(read.card for read in self.counted if read.perhaps_same_as is None)
        return [card for card, count in cards.items() if count > spare(card)]

    @property
    def perhaps_twice(self) -> list[Read]:
        return [read for read in self.counted if read.perhaps_same_as is not None]

    @property
    def zeros_in_doubt(self) -> list[Read]:
        return [r for r in self.counted if r.zero_in_doubt and r.perhaps_same_as is None]

    @property
    def offers(self) -> list[Read]:
        return [read for read in self.reads if read.offered and self._counts(read)]

    def _counts(self, read: Read) -> bool:
        return not any(o.pile == read.pile and o.stated and o.player is None for o in self.owners)

    def _append(self, read: Read) -> Read:
        read.number, self.numbered = self.numbered, self.numbered + 1
        self.reads.append(read)
        return read

    def _require_room(self, card: Card, pile: int) -> None:
        there = self.cards_in(pile).count(card)
        require(
            there < card.copies or card.value,
            "Both {colour} zeros are already here.",
            colour=card.colour,
        )
        require(there < card.copies, "The {card} is already here.", card=card)

    def _unlink(self) -> None:
        shown = {read.number for read in self.shown}
        for read in self.reads:
            if read.same_as not in shown:
                read.same_as = None
            if read.perhaps_same_as not in shown:
                read.perhaps_same_as = None


def _match(new: Sequence[Read], earlier: Sequence[Read]) -> None:
    """Finds the cards of a new photo that an earlier one of the same pile has shown."""
    unmatched, rest = list(earlier), []
    for read in new:
        twin = next((other for other in unmatched if other.card == read.card), None)
        if twin is None:
            rest.append(read)
            continue
        unmatched.remove(twin)
        alike = sum(other.card == read.card for other in (*new, *earlier))
        if read.card.value or alike > ZEROS_PER_COLOUR:
            read.same_as, twin.doubtful = twin.number, twin.doubtful and read.doubtful
        else:
            read.perhaps_same_as = twin.number
    for read in rest:  # the reader may repeat a mistake that a player has corrected
        if twin := next((r for r in unmatched if r.guesses[:1] == read.guesses[:1]), None):
            unmatched.remove(twin)
            read.perhaps_same_as = twin.number
