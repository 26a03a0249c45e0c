"""What is known of the two draw piles when draws are photographed, tapped or left out."""

from collections import Counter
from dataclasses import replace

from companion.games.gargon.events import PlayRound
from companion.games.gargon.table import MOST_DRAWN, Pile, Table, Unrecorded, undealt
from companion.games.rules import Seat, require


def corrected(table: Table, pile: Pile, count: int) -> Table:
    most = undealt(len(table.names))
    require(
        0 <= count <= most, "A pile holds 0 to {most} cards, not {count}.", most=most, count=count
    )
    return replace(
        table,
        piles={**table.piles, pile: count},
        unrecorded={**table.unrecorded, pile: Unrecorded()},
    )


def tapped(table: Table, count: int) -> Table:
    """A draw between two rounds is one that was still due, or else one of the coming round."""
    return _unrecorded(table, dict.fromkeys(Pile, Unrecorded(-count, -count)))


def at_end_of_round(table: Table) -> Table:
    """Draws that were tapped ahead are accounted for."""
    left = {pile: due if due.least > 0 else Unrecorded() for pile, due in table.unrecorded.items()}
    return replace(table, unrecorded=left)


def has_draws_ahead(table: Table) -> bool:
    """Whether more were tapped than the earlier rounds account for."""
    return any(due.least < 0 for due in table.unrecorded.values())


def after_unseen_round(table: Table) -> Table:
    """Its draws were left out, unless the table has tapped some or does nothing but tap them."""
    only_taps = not table.followed and sum(table.piles.values()) < undealt(len(table.names))
    if only_taps or has_draws_ahead(table):
        return table
    return _unrecorded(table, dict.fromkeys(Pile, Unrecorded(1, MOST_DRAWN * len(table.names))))


def may_draw(event: PlayRound, lost: Counter[Seat], player: Seat) -> int:
    return lost[player] if event.cards_of(player) else MOST_DRAWN


def after_round(table: Table, event: PlayRound, lost: Counter[Seat]) -> Table:
    """The photo is taken after the passes and before the replacements."""
    for fan in event.fans:
        table = corrected(table, fan.pile, len(fan.colours))
        table = replace(
            table, strips={**table.strips, fan.pile: fan.colours}, photographed=table.round
        )
    unseen = [pile for pile in Pile if all(fan.pile != pile for fan in event.fans)]
    counts, least, most = dict(table.piles), Counter[Pile](), Counter[Pile]()
    for player in range(len(table.names)):
        allowed, passed = may_draw(event, lost, player), not event.cards_of(player)
        # A correction can leave a player with more draws than were due.
        drawn = [draw.pile for draw in event.draws if draw.player == player][:allowed]
        for pile in unseen if passed else Pile:
            counts[pile] = max(0, counts[pile] - drawn.count(pile))
            if not (passed and drawn):
                least[pile] += 1 if passed else allowed - len(drawn)
                most[pile] += allowed - len(drawn)
    more = {pile: Unrecorded(least[pile], most[pile]) for pile in Pile}
    return _unrecorded(replace(table, piles=counts), more)


def _unrecorded(table: Table, more: dict[Pile, Unrecorded]) -> Table:
    """A table that has tapped as many draws as there must have been is taken at its word."""
    sums = {}
    for pile, due in table.unrecorded.items():
        least = due.least + more[pile].least
        sums[pile] = Unrecorded(least, due.most + more[pile].most if least > 0 else least)
    return replace(table, unrecorded=sums)
