"""A round while it is being tapped in, checked against its photo or corrected."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.games.gargon.camera.seats import Aim
from companion.games.gargon.cards import Card, Colour
from companion.games.gargon.events import Drawn, Fan, PlayRound, Shown
from companion.games.gargon.refereeing import whole_round
from companion.games.gargon.refereeing.laying import MOST_LAID
from companion.games.gargon.table import Pile, Table
from companion.games.rules import Seat, require


@dataclass
class Entered:
    card: Card
    player: int | None = None  # None until it is known whose its `lay` is
    doubtful: bool = False
    read: int | None = None  # its place among the photo's cards
    lay: int | None = None  # its place in `RoundPhoto.lays`


@dataclass(frozen=True)
class Ruling:
    """On 0 against 0."""

    colour: Colour
    tied: tuple[Seat, ...]
    keepers: tuple[Seat, ...]


@dataclass
class RoundPhoto:
    scan: str = ""
    lays: list[float] = field(default_factory=list)  # the bearing of each group of cards
    seats: tuple[float, ...] = ()  # the players' bearings
    aim: Aim = Aim.UNKNOWN
    told: dict[int, int | None] = field(default_factory=dict)  # whose a lay is, if anyone's
    asks_all: bool = False  # the seats were wrong, so none follows from another
    fans: dict[Pile, float] = field(default_factory=dict)  # the way that each was spread
    left_out: list[Card] = field(default_factory=list)  # played in earlier rounds
    unread: int = 0
    removed: list[Card] = field(default_factory=list)  # by a player


@dataclass
class RoundDraft:
    cards: list[Entered] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    fans: tuple[Fan, ...] = ()
    draws: list[Drawn] = field(default_factory=list)
    same_zeros: dict[Shown, bool] = field(default_factory=dict)  # as one that was entered alone
    last: bool = False
    forgotten: int = 0
    photo: RoundPhoto | None = None
    begun_after: list[str] = field(default_factory=list)  # see `recorded.landmarks`
    entry: str = ""  # the id of the first entry that it replaces
    replaces: int = 0  # a checksum of those entries
    due: int | None = None  # whose cards the pad takes; None shows the battles
    chosen: int | None = None  # the place of the card that the pad changes
    goes_round: bool = False  # the pad goes on to the next player
    touched: bool = False  # a player has changed its cards

    @classmethod
    def of(cls, event: PlayRound) -> Self:
        kept = [(one.card.colour, one.player) for one in event.zeros_kept]
        return cls(
            [Entered(one.card, one.player) for one in event.cards],
            [
                Ruling(colour, tuple(sorted(tied)), tuple(s for s in tied if (colour, s) in kept))
                for colour, tied in whole_round.tied_zeros(event).items()
            ],
            event.fans,
            list(event.draws),
            {one: one in event.already_won for one in event.cards if not one.card.value},
            event.last,
            event.forgotten,
        )

    @property
    def _laid(self) -> PlayRound:
        shown = (Shown(one.player, one.card) for one in self.cards if one.player is not None)
        return PlayRound(tuple(shown))

    @property
    def ties(self) -> list[tuple[Colour, tuple[Seat, ...], Ruling | None]]:
        """A ruling holds only while the same players are tied."""
        given = {(ruling.colour, ruling.tied): ruling for ruling in self.rulings}
        tied = ((c, tuple(sorted(s))) for c, s in whole_round.tied_zeros(self._laid).items())
        return [(colour, seats, given.get((colour, seats))) for colour, seats in tied]

    def entered_alone(self, table: Table) -> dict[Shown, bool | None]:
        """For each card that its player holds already, whether it is that very one.

        None for a zero that may be the other of the two.
        """
        held, cards = whole_round.entered_alone(table), [one.card for one in self.cards]
        return {
            one: table.copies_left(one.card) < cards.count(one.card) or self.same_zeros.get(one)
            for one in self._laid.cards
            if one in held
        }

    def in_turn(self, table: Table) -> list[Seat]:
        return whole_round.in_turn(table, PlayRound((), forgotten=self.forgotten))

    def event(self, table: Table) -> PlayRound:
        kept = (
            Shown(seat, Card(colour, 0))
            for colour, _, ruling in self.ties
            for seat in (ruling.keepers if ruling else ())
        )
        order = self.in_turn(table)
        return PlayRound(
            tuple(sorted(self._laid.cards, key=lambda one: order.index(one.player))),
            tuple(kept),
            () if self.forgotten else self.fans,
            tuple(self.draws),
            tuple(one for one, is_same in self.entered_alone(table).items() if is_same),
            self.last and not self.forgotten,
            self.forgotten,
        )

    def of_player(self, player: Seat) -> list[Entered]:
        return [one for one in self.cards if one.player == player]

    def open_pad(self, player: Seat, chosen: int | None = None) -> None:
        self.due, self.chosen = player, chosen

    def close_pad(self) -> None:
        self.due = self.chosen = None
        self.goes_round = False

    def next_player(self, in_turn: Sequence[Seat]) -> None:
        later = in_turn[in_turn.index(self.due) + 1 :] if self.due is not None else ()
        if self.goes_round and later:
            self.open_pad(later[0])
        else:
            self.close_pad()

    def tap(self, card: Card, copies: int, in_turn: Sequence[Seat]) -> None:
        """A key of the pad. The round can hold so many `copies` of the card."""
        assert self.due is not None
        same = [one for one in self.cards if one.card == card]
        clash = same if len(same) >= max(1, copies) else []
        self.touched = True
        if self.chosen is not None:
            chosen = self.cards[self.chosen]
            if clash and chosen.card != card:
                clash[0].card, clash[0].doubtful = chosen.card, True
            chosen.card, chosen.doubtful = card, False
            self.done_with_card()
        elif own := [one for one in clash if one.player == self.due]:
            self.cards.remove(own[-1])
        else:
            self._make_room(self.due)
            entered = self.cards.pop(self.cards.index(clash[0])) if clash else Entered(card)
            self.cards.append(replace(entered, player=self.due, lay=None))
            if not self.goes_round or self._is_whole(self.due, in_turn):
                self.next_player(in_turn)

    def _make_room(self, player: Seat) -> None:
        require(len(self.of_player(player)) < MOST_LAID, "A lay is one to three cards.")

    def _is_whole(self, player: Seat, in_turn: Sequence[Seat]) -> bool:
        earlier = (len(self.of_player(seat)) for seat in in_turn[: in_turn.index(player)])
        return len(self.of_player(player)) >= next(filter(None, earlier), MOST_LAID)

    def done_with_card(self) -> None:
        self.chosen = None
        if not self.goes_round:
            self.close_pad()

    def remove_chosen(self) -> None:
        assert self.chosen is not None
        card = self.cards.pop(self.chosen).card
        if self.photo:
            self.photo.removed.append(card)
        self.touched = True
        self.done_with_card()

    def give_chosen(self, player: Seat) -> None:
        assert self.chosen is not None
        chosen = self.cards[self.chosen]
        if chosen.player != player:
            self._make_room(player)
            chosen.player, chosen.lay, self.touched = player, None, True
        self.done_with_card()

    def take_back(self) -> None:
        """The last card that was tapped."""
        player = self.cards.pop().player
        assert player is not None
        self.open_pad(player)
        self.goes_round = True

    def rule(self, ruling: Ruling) -> None:
        self.drop_ruling(ruling.colour)
        self.rulings.append(ruling)

    def drop_ruling(self, colour: Colour) -> None:
        self.rulings = [one for one in self.rulings if one.colour != colour]

    def drawn(self, player: Seat, most: int) -> list[Pile]:
        return [draw.pile for draw in self.draws if draw.player == player][:most]

    def draw(self, player: Seat, pile: Pile, most: int) -> None:
        """One more from that pile: in place of one from the other, or starting over, if need be."""
        piles = self.drawn(player, most)
        if piles.count(pile) == most:
            piles = []
        elif len(piles) == most:
            piles[next(n for n, other in enumerate(piles) if other != pile)] = pile
        else:
            piles.append(pile)
        others = [draw for draw in self.draws if draw.player != player]
        self.draws = [*others, *(Drawn(player, one) for one in piles)]
