"""Turns, pairs and trades: how each event changes the table."""

from dataclasses import replace

from companion.games.gigamon import corrections, effects, ending, recaps
from companion.games.gigamon import events as e
from companion.games.gigamon.elemons import GRID, PILE, Effect, Elemon
from companion.games.gigamon.table import Setup, Table
from companion.games.gigamon.tiles import pay_three
from companion.games.messages import Message
from companion.games.rules import Refused, Seat, clockwise, put, require


def begin(names: tuple[str, ...], setup: Setup) -> Table:
    players = len(names)
    own_colours = len(set(setup.colours)) == len(setup.colours) == players
    require(own_colours or not setup.colours, "Each player needs a colour of their own.")
    empty, none = ((),) * players, (0,) * players
    return Table(names, setup, empty, empty, none, none, turn=setup.start)


def apply(table: Table, event: e.Event) -> Table:
    if isinstance(event, e.Recap):
        return recaps.apply(table, event)
    if table.optional and not isinstance(event, e.Use | e.Decline | e.Trade):
        table = _count_pile(_end_turn(table))
    return _count_pile(_apply(table, event))


def _count_pile(table: Table) -> Table:
    if table.final_held:
        return table
    return replace(table, pile=max(0, min(PILE, table.beyond_grid - table.unrecorded)))


def _apply(table: Table, event: e.Turn | e.Correction) -> Table:
    if isinstance(event, e.Correction):
        return corrections.apply(table, event)
    require(not ending.is_over(table), "The game is over.")
    match event:
        case e.Miss(player):
            return _end_turn(_take_turn(table, player))
        case e.Pair(player, kind, partner, declined):
            table = _pair(_take_turn(table, player), kind, partner or kind)
            return _end_turn(table) if declined and table.firing else table
        case e.Use() | e.Decline():
            if table.firing is None:
                raise Refused(Message("No effect is waiting to be used."))
            if isinstance(event, e.Decline):
                return _end_turn(table)
            again = table.firing.effect is Effect.AGAIN
            return _end_turn(effects.use(table, table.firing, event), again=again)
        case e.Trade(player, kind):
            return _trade(table, player, kind)
        case e.Stop():
            require(ending.no_pair_left(table), "There are still pairs to find.")
            return replace(table, stopped=True)


def offered_pair(table: Table, player: Seat, kind: Elemon, partner: Elemon | None = None) -> e.Pair:
    """It ends the turn, unless the answer to its effect matters.

    So does one with no target, or a correction that gave it one would leave it waiting.
    """
    pair = e.Pair(player, kind, partner)
    found = apply(table, pair)
    if found.firing:
        return replace(pair, declined=not answer_matters(found))
    return replace(pair, declined=table.setup.effects and partner is None)


def answer_matters(table: Table) -> bool:
    """Whether any use of the waiting effect leaves another table than skipping it does.

    A rock and an extra turn do. So does choosing a player whose collection the app covers.
    """
    assert table.firing
    skipped = apply(table, e.Decline())
    return any(
        (table.setup.covered and use.target is not None)
        or replace(apply(table, use), effects_used=table.effects_used) != skipped
        for use in effects.choices(table, table.firing.effect)
    )


def unasked_effect(before: Table, event: e.Event) -> Elemon | None:
    """The effect that this pair lets its finder use, without telling the app."""
    if not (isinstance(event, e.Pair) and event.declined):
        return None
    found = apply(before, replace(event, declined=False))
    usable = found.firing and effects.choices(found, found.firing.effect)
    return found.firing if usable and not answer_matters(found) else None


def offered_trades(table: Table, about_to_flip: Seat) -> list[e.Trade]:
    """Play has passed on by the time of a trade, so it stays on offer until the next flip."""
    if ending.no_pair_left(table):
        traders = list(range(len(table.names)))
    elif table.firing or table.just_moved is None:
        traders = [about_to_flip]
    else:
        traders = [table.just_moved, about_to_flip]
    return [e.Trade(seat, kind) for seat in dict.fromkeys(traders) for kind in table.trades(seat)]


def _take_turn(table: Table, player: Seat) -> Table:
    require(not table.firing, "Use or skip {kind}'s effect first.", kind=table.firing)
    require(not ending.no_pair_left(table), "No pair is left in the grid.")
    seats = clockwise(table.turn, len(table.names))
    return _give_turn(table, seats[: seats.index(player) + 1])


def _give_turn(table: Table, seats: list[Seat]) -> Table:
    """Pass the turn through `seats`. A rock lifts when its owner's turn comes."""
    return replace(table, turn=seats[-1], rocks=tuple(r for r in table.rocks if r not in seats))


def _end_turn(table: Table, *, again: bool = False) -> Table:
    refills = min(table.reserve, max(0, GRID - table.grid))
    table = replace(
        table, reserve=table.reserve - refills, firing=None, optional=False, just_moved=table.turn
    )
    return _give_turn(table, [table.turn if again else (table.turn + 1) % len(table.names)])


def _pair(table: Table, kind: Elemon, partner: Elemon) -> Table:
    if partner != kind:
        wild = table.is_wild(kind) or table.is_wild(partner)
        require(wild, "{kind} and {partner} are not a pair.", kind=kind, partner=partner)
        return _end_turn(effects.count_use(effects.find_pair(table, kind, partner)))
    table = effects.find_pair(table, kind, kind)
    if not table.setup.effects:
        return _end_turn(table)
    if effects.needs_answer(table, kind.effect):
        return replace(table, firing=kind)
    skipped = _end_turn(table)
    # Only a corrected pile allows this effect, and a stored game may go on without it.
    if effects.choices(table, kind.effect) and not ending.no_pair_left(skipped):
        return replace(table, firing=kind, optional=True)
    return skipped


def _trade(table: Table, player: Seat, kind: Elemon) -> Table:
    boards = table.boards
    if table.setup.steals:
        require(
            kind not in boards[player],
            "{name} already has the only {kind} Gigamon.",
            name=table.names[player],
            kind=kind,
        )
        boards = tuple(tuple(k for k in board if k != kind) for board in boards)
    table = pay_three(table, player, kind)
    return replace(table, boards=put(boards, player, (*boards[player], kind)))
