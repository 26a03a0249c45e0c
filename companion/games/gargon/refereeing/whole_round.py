"""A round that is given all at once. The referee plays it through, so the rules stand once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from companion.games.gargon import draw_piles, won
from companion.games.gargon import events as e
from companion.games.gargon.cards import COLOURS, Card, Colour
from companion.games.gargon.refereeing import battles, laying, referee
from companion.games.gargon.refereeing.battles import Battle
from companion.games.gargon.table import Laid, Round, Stage, Table
from companion.games.messages import Message
from companion.games.rules import Seat, clockwise, require


def number(table: Table, event: e.PlayRound) -> int:
    return event.forgotten or table.round


def in_turn(table: Table, event: e.PlayRound) -> list[Seat]:
    """From the player who started it."""
    return clockwise(_start(table, event.forgotten) % len(table.names), len(table.names))


def _start(table: Table, forgotten: int) -> int:
    """A forgotten round follows the one before it, whatever was corrected since."""
    if not forgotten:
        return table.start
    if forgotten in table.skipped and forgotten in table.starts:
        return table.starts[forgotten]
    earlier = max(round for round in table.starts if round < forgotten)
    return table.starts[earlier] + forgotten - earlier


def _fighters(event: e.PlayRound, colour: Colour) -> list[tuple[Seat, int]]:
    return [(one.player, one.card.value) for one in event.cards if one.card.colour == colour]


def tied_zeros(event: e.PlayRound) -> dict[Colour, tuple[Seat, ...]]:
    tied = {colour: battles.tied_zeros(_fighters(event, colour)) for colour in COLOURS}
    return {colour: players for colour, players in tied.items() if players}


def _keepers(event: e.PlayRound, colour: Colour) -> tuple[Seat, ...]:
    return tuple(one.player for one in event.zeros_kept if one.card == Card(colour, 0))


def fought(event: e.PlayRound) -> list[Battle]:
    colours = dict.fromkeys(one.card.colour for one in event.cards)
    return [battles.fight(c, _fighters(event, c), _keepers(event, c)) for c in colours]


def lost(event: e.PlayRound) -> Counter[Seat]:
    return Counter(
        one.player for battle in fought(event) for one in battle.fighters if not one.kept
    )


def objections(table: Table, event: e.PlayRound) -> dict[Seat, Message]:
    """The rule that each player's lay breaks, if any."""
    table, round, found = _begun(table, event), Round(), {}
    for player in in_turn(table, replace(event, forgotten=0)):
        colours = tuple(card.colour for card in event.cards_of(player))[: laying.MOST_LAID]
        if colours and (rule := laying.objection(table, round, colours, whole=True)):
            found[player] = rule
        laid = tuple(Laid(player, colour) for colour in colours)
        round = replace(round, turns=round.turns + 1, laid=round.laid + laid)
    return found


def entered_alone(table: Table) -> list[e.Shown]:
    """The won cards that no followed round accounts for."""
    held = Counter((seat, card) for seat in range(len(table.names)) for card in table.cards(seat))
    return [e.Shown(*one) for one in (held - Counter(table.battles_won)).elements()]


def without(table: Table, cards: Iterable[e.Shown]) -> Table:
    """A correction may have taken one of them away already."""
    for one in cards:
        if one in entered_alone(table):
            table = won.apply(table, e.Remove(one.player, one.card))
    return table


def _begun(table: Table, event: e.PlayRound) -> Table:
    return replace(
        table,
        stage=Stage.PLAYING,
        round=number(table, event),
        start=in_turn(table, event)[0],
        hands=(None,) * len(table.names),
        refereed=Round(),
    )


def _played(table: Table, event: e.PlayRound) -> Table:
    """With the round's cards won or discarded."""
    require(table.refereed in (None, Round()), "The refereed round is not finished.")
    steps: list[e.RefereeEvent] = []
    for player in in_turn(table, event):
        colours = tuple(card.colour for card in event.cards_of(player))
        steps.append(
            e.Lay(player, colours, event.overruled) if colours else e.Pass(player, overruled=True)
        )
    steps += [e.Reveal(event.cards, event.overruled)] if event.cards else []
    tied = tied_zeros(event)
    require(
        all(one.card.value == 0 and one.card.colour in tied for one in event.zeros_kept),
        "Only a player who laid a tied zero can keep it.",
    )
    require(set(event.already_won) <= set(event.cards), "That card is not in this round.")
    for colour in dict.fromkeys(one.card.colour for one in event.cards):
        steps.append(e.Fight((colour,), overruled=True))  # their order changes nothing
        steps += [e.SettleZeros(_keepers(event, colour))] if colour in tied else []
    table = _begun(without(table, event.already_won), event)
    for step in steps:
        table = referee.apply(table, step)
    return replace(table, refereed=None, all_refereed=False, followed=table.followed + 1)


def play(table: Table, event: e.PlayRound) -> Table:
    """Up to the end of the round."""
    return draw_piles.after_round(_played(table, event), event, lost(event))


def put_in(table: Table, event: e.PlayRound) -> Table:
    """A forgotten round fills the gap that was left for it, or else moves the later ones on."""
    gap = event.forgotten in table.skipped
    require(
        1 <= event.forgotten <= table.round + (table.stage is not Stage.PLAYING),
        "There has been no round {round} yet.",
        round=event.forgotten,
    )
    require(
        not won.has_tallies(table),
        "Won cards have been tallied since, so this round's could count twice.",
    )
    played = _played(table if gap else _moved_on(table, event.forgotten), event)
    played = replace(
        played,
        stage=table.stage,
        skipped=played.skipped - {event.forgotten},
        starts={**played.starts, event.forgotten: played.start},
    )
    if gap:
        return replace(played, round=table.round, start=table.start, refereed=table.refereed)
    if table.photographed < event.forgotten:  # else a later photo has shown its draws
        played = draw_piles.after_round(played, replace(event, fans=()), lost(event))
    # The table may have put the start player right already.
    is_behind = (played.start + table.round - played.round - table.start) % len(table.names) == 0
    start = (table.start + is_behind) % len(table.names)
    starts = {
        n: (seat + (is_behind and n > event.forgotten)) % len(table.names)
        for n, seat in played.starts.items()
    }
    return replace(
        played, round=table.round + 1, start=start, starts=starts, refereed=table.refereed
    )


def _moved_on(table: Table, first: int) -> Table:
    return replace(
        table,
        wins=tuple((n + (n >= first), player, card) for n, player, card in table.wins),
        skipped=frozenset(n + (n >= first) for n in table.skipped),
        starts={n + (n >= first): seat for n, seat in table.starts.items()},
        photographed=table.photographed + (table.photographed >= first),
    )
