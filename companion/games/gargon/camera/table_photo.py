"""The piles in a photo of the whole table, and whose they are."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.gargon import counting
from companion.games.gargon.camera import photos
from companion.games.gargon.camera.review import PileOwner, Read, Review
from companion.games.gargon.events import Count, CountTable, Remove
from companion.games.gargon.table import Table
from companion.games.rules import Seat

STRAY = 2  # so few cards beside the players' piles do not upset the seat order


def unnamed(review: Review) -> PileOwner | None:
    """The pile to ask about next: the largest that has no owner, and last that in the middle."""
    open_piles = [owner for owner in review.owners if owner.player is None and not owner.stated]
    return max(open_piles, key=lambda o: (not o.in_middle, _size(review, o)), default=None)


def players(review: Review) -> set[Seat]:
    return {owner.player for owner in review.owners if owner.player is not None}


def name(table: Table, review: Review, named: PileOwner, player: Seat | None) -> None:
    """The first name gives the others by seat order, also when it moves to another pile. A later
    one swaps two piles, or joins a stray one to its player's."""
    others = [owner for owner in review.owners if owner is not named]
    stated = [owner for owner in others if owner.stated and owner.player is not None]
    moved = (
        [owner.player for owner in stated] == [player]
        and named.player is not None
        and not named.stated
    )
    was, named.player, named.stated = named.player, player, True
    if moved:
        stated.pop().stated = False
    if not stated or (player is None and was is not None):
        _name_again(table, review)
    elif player is None:
        name_the_rest(table, review)
    elif holder := next((owner for owner in others if owner.player == player), None):
        if was is None:
            join(table, review, named, holder)
        else:
            holder.player, holder.stated = was, True
            for owner in others:  # the seats are not in order, so no name may follow from them
                owner.stated = owner.stated or owner.player is not None
    else:
        name_the_rest(table, review)


def one_name_is_enough(table: Table, review: Review) -> bool:
    """Whether other piles would follow from the first name."""
    trial = replace(review, owners=[replace(owner) for owner in review.owners])
    if not players(trial) and (asked := unnamed(trial)):
        name(table, trial, asked, next(iter(counting.uncounted(table)), 0))
        return len(players(trial)) > 1
    return False


def name_the_rest(table: Table, review: Review) -> None:
    """By seat order, where that agrees with every name that was stated."""
    piles = [o for o in review.owners if o.player is not None or not (o.stated or o.in_middle)]
    seats = list(range(len(table.names)))
    if len(piles) < len(seats):  # those who have counted on their own may have left theirs out
        seats = counting.uncounted(table)
    largest = sorted(piles, key=lambda owner: (not owner.stated, -_size(review, owner)))
    if any(_size(review, owner) > STRAY for owner in largest[len(seats) :]):
        return
    piles = [owner for owner in piles if owner in largest[: len(seats)]]
    stated = [(at, owner.player) for at, owner in enumerate(piles) if owner.stated]
    if len(piles) != len(seats) or any(player not in seats for _, player in stated):
        return
    turns = {(seats.index(player or 0) - at) % len(seats) for at, player in stated}
    if len(turns) == 1:
        turn = turns.pop()
        for owner in review.owners:
            owner.player = (
                seats[(piles.index(owner) + turn) % len(seats)] if owner in piles else None
            )


def join(table: Table, review: Review, pile: PileOwner, into: PileOwner) -> None:
    for read in review.reads:
        if read.pile == pile.pile:
            read.pile = into.pile
    if into.player is None or (pile.stated and pile.player is not None and not into.stated):
        into.player, into.stated = pile.player, pile.stated
    review.owners.remove(pile)
    _name_again(table, review)


def as_one_pile(review: Review) -> None:
    """The photo is of one player's cards after all. Those that were left out stay out."""
    for owner in review.owners:
        if owner.stated and owner.player is None:
            review.drop_pile(owner.pile)
    review.owners.clear()
    for read in review.reads:
        read.pile = 0


def split_off(review: Review, reads: Sequence[Read]) -> PileOwner:
    """A new pile, last in the order."""
    new = PileOwner(1 + max(owner.pile for owner in review.owners))
    review.owners.append(new)
    for read in reads:
        review.move(read, new.pile)
    return new


def reorder(table: Table, review: Review, clockwise: Sequence[int]) -> None:
    review.owners.sort(key=lambda owner: clockwise.index(owner.pile))
    _name_again(table, review)


def drop_empty_piles(table: Table, review: Review) -> None:
    """The last pile stays, so that cards can be added to it."""
    for owner in list(review.owners):
        if not _size(review, owner) and len(review.owners) > 1:
            review.drop_pile(owner.pile)
            review.owners.remove(owner)
            _name_again(table, review)


def event(table: Table, review: Review, removals: Sequence[Remove]) -> CountTable:
    """`removals` are cards to be moved over from players who have no pile in the photo."""
    waiting, counts = photos.to_move_over(table, players(review), review.cards, removals), []
    for owner in sorted(review.owners, key=lambda owner: owner.player or 0):
        if owner.player is not None:
            cards = review.cards_in(owner.pile)
            taken = tuple(one for one in waiting if one.card in cards)
            waiting = [one for one in waiting if one not in taken]
            counts.append(Count(owner.player, tuple(cards), taken=taken))
    return CountTable(tuple(counts))


def _name_again(table: Table, review: Review) -> None:
    """Names that came from seat order no longer hold once the piles have changed."""
    for owner in review.owners:
        owner.player = owner.player if owner.stated else None
    name_the_rest(table, review)


def _size(review: Review, owner: PileOwner) -> int:
    return len(review.cards_in(owner.pile))
