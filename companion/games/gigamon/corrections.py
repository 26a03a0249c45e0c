"""Putting the record right, and finishing a game that was not tracked to its end."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.games.gigamon import ending
from companion.games.gigamon import events as e
from companion.games.gigamon.elemons import BOARD, GRID, PAIR, PILE, TILES_PER_KIND, TRADE, Elemon
from companion.games.gigamon.table import Table, Tiles
from companion.games.gigamon.tiles import check_kind, check_supply, gain, pay_three
from companion.games.rules import Seat, put, require, without


def apply(table: Table, event: e.Correction) -> Table:
    if isinstance(event, e.FinishNow):
        return _finish_now(table, event.boards)
    require(table.final_held is None, "This game was finished by hand; change its final boards.")
    match event:
        case e.SetElemons(player, kind, count):
            held = put(table.held, player, _with(table.held[player], kind, count))
            return _follow_with_pile(table, check_supply(replace(table, held=held), kind))
        case e.SetOut(kind, count):
            out = _with(table.out, kind, count)
            return _follow_with_pile(table, check_supply(replace(table, out=out), kind))
        case e.SetBoard(player, gigamons):
            return _follow_with_pile(table, _set_board(table, player, gigamons))
        case e.Place():
            return _follow_with_pile(table, _place(table, event))
        case e.SetPile(count):
            most = min(PILE, max(0, table.face_down - PAIR))
            require(
                0 <= count <= most,
                "The pile holds 0 to {most} tiles, going by the Elemons that were collected.",
                most=most,
            )
            return replace(table, reserve=count, unrecorded=table.beyond_grid - count)
        case e.SetTurn(player):
            require(table.firing is None, "Use or skip the effect first.")
            return replace(table, turn=player)


def keeping_finished(table: Table) -> e.FinishNow:
    """Ends the game with the boards and the Elemons as they stand."""
    seats = range(len(table.names))
    return e.FinishNow(tuple(e.FinalBoard(table.boards[s], table.elemons(s)) for s in seats))


def placing(table: Table, player: Seat, kind: Elemon | None, old: Elemon | None) -> e.Event:
    """One Gigamon in the place of another leaves its player as many Elemons as they had."""
    board, place = table.boards[player], e.Place(player, kind, old)
    if kind and old and old in board:
        after = _place(table, place)
        if len(after.held[player]) != len(table.held[player]):
            return e.SetBoard(player, put(board, board.index(old), kind))
    return place


def knock_on(
    events: Sequence[e.Event], index: int, new: e.Event | None
) -> dict[int, e.Event | None]:
    """A pair's answer goes with its kind. A pair without one waits only if no turn follows."""
    old = events[index]
    later = [
        i
        for i in range(index + 1, len(events))
        if not isinstance(events[i], e.Trade | e.Correction)
    ]
    changes: dict[int, e.Event | None] = {}
    if isinstance(old, e.Pair) and later and isinstance(events[later[0]], e.Use | e.Decline):
        if isinstance(new, e.Pair) and new.kind == old.kind:
            return {index: replace(new, declined=False)}
        changes[later.pop(0)] = None
    if isinstance(new, e.Pair) and later:
        changes[index] = replace(new, declined=True)
    return changes


def merged(base: Tiles, wanted: Tiles, recorded: Tiles) -> Tiles:
    """A board that was changed from `base` both in a draft and in the record."""
    board: list[Elemon] = []
    for kind in dict.fromkeys(recorded + wanted):
        was, mine, theirs = base.count(kind), wanted.count(kind), recorded.count(kind)
        board += [kind] * (mine if theirs == was else theirs if mine == was else max(mine, theirs))
    return tuple(board[:BOARD])


def _with(tiles: Tiles, kind: Elemon, count: int) -> Tiles:
    require(count >= 0, "A count cannot be negative.")
    # One too many is enough to be refused, however large the count.
    return tuple(k for k in tiles if k != kind) + (kind,) * min(count, TILES_PER_KIND + 1)


def _follow_with_pile(before: Table, after: Table) -> Table:
    """An unrecorded tile was replaced from the pile, unless the pile is already corrected."""
    low, high = sorted((0, before.unrecorded))
    explained = max(low, min(high, before.face_down - after.face_down))
    change = max(0, after.face_down - GRID) - max(0, before.face_down - GRID)
    reserve = max(0, min(PILE, before.reserve + change))
    return replace(after, reserve=reserve, unrecorded=before.unrecorded - explained)


def _place(table: Table, place: e.Place) -> Table:
    player, kind, old = place.player, place.kind, place.instead_of
    require(kind or old, "No Gigamon was named.")
    if old:
        board = table.boards[player]
        require(old in board, "{name} has no {kind} Gigamon.", name=table.names[player], kind=old)
        table = _set_board(table, player, without(board, old))
        if (player, old) in table.paid and table.unseen(old) >= TRADE:
            table = gain(
                replace(table, paid=without(table.paid, (player, old))), player, *[old] * TRADE
            )
    if kind:
        if table.held[player].count(kind) >= TRADE:
            table = pay_three(table, player, kind)
        table = _set_board(table, player, (*table.boards[player], kind))
    return table


def _set_board(table: Table, player: Seat, gigamons: Tiles) -> Table:
    old = table.boards[player]
    table = replace(table, boards=put(table.boards, player, gigamons))
    check_boards(table)
    for kind in dict.fromkeys(old + gigamons):
        needed = TRADE * sum(board.count(kind) for board in table.boards)
        given_back = TRADE * max(0, old.count(kind) - gigamons.count(kind))
        out = _with(table.out, kind, max(needed, table.out.count(kind) - given_back))
        table = check_supply(replace(table, out=out), kind)
    return table


def check_boards(table: Table) -> None:
    sizes = [len(board) for board in table.boards]
    require(max(sizes) <= BOARD, "A board has only three places.")
    require(sizes.count(BOARD) <= 1, "Only one player can have three Gigamons.")
    for kind, count in Counter(kind for board in table.boards for kind in board).items():
        check_kind(table, kind)
        if table.setup.steals:
            require(count == 1, "There is only one {kind} Gigamon.", kind=kind)
        require(count * TRADE <= TILES_PER_KIND, "Six {kind} make only two Gigamons.", kind=kind)


def _finish_now(table: Table, boards: tuple[e.FinalBoard, ...]) -> Table:
    require(len(boards) == len(table.names), "Every player needs a final board.")
    gigamons = tuple(board.gigamons for board in boards)
    # A count that decides a place is stated. Any other says nothing, unless it was known before.
    known = {*ending.level(gigamons), *ending.known_elemons(table)}
    table = replace(
        table,
        boards=gigamons,
        final_held=tuple(board.elemons for board in boards),
        final_known=tuple(sorted(known)),
        firing=None,
    )
    check_boards(table)
    require(all(board.elemons >= 0 for board in boards), "A count cannot be negative.")
    tiles = sum(TRADE * len(board.gigamons) + board.elemons for board in boards)
    require(tiles <= GRID + PILE, "That takes {tiles} tiles, and there are only 42.", tiles=tiles)
    return table
