"""Putting the record right, and finishing a game that was not tracked to its end."""

from collections import Counter
from dataclasses import replace

from companion.games.gigamon import events as e
from companion.games.gigamon.elemons import BOARD, GRID, PILE, TILES_PER_KIND, TRADE, Elemon
from companion.games.gigamon.table import Table, Tiles
from companion.games.gigamon.tiles import check_kind, check_supply
from companion.games.rules import put, require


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
        case e.SetPile(count):
            most = min(PILE, max(0, table.face_down - GRID))
            require(
                0 <= count <= most,
                f"The pile holds 0 to {most} tiles, going by the Elemons that were collected.",
            )
            return replace(table, pile=count)
        case e.SetTurn(player):
            require(table.firing is None, "Use or skip the effect first.")
            return replace(table, turn=player)


def _with(tiles: Tiles, kind: Elemon, count: int) -> Tiles:
    require(count >= 0, "A count cannot be negative.")
    # One too many is enough to be refused, however large the count.
    return tuple(k for k in tiles if k != kind) + (kind,) * min(count, TILES_PER_KIND + 1)


def _follow_with_pile(before: Table, after: Table) -> Table:
    """A tile that went unrecorded was replaced from the pile."""
    change = max(0, after.face_down - GRID) - max(0, before.face_down - GRID)
    return replace(after, pile=max(0, min(PILE, before.pile + change)))


def _set_board(table: Table, player: int, gigamons: Tiles) -> Table:
    old = table.boards[player]
    table = replace(table, boards=put(table.boards, player, gigamons))
    _check_boards(table)
    for kind in dict.fromkeys(old + gigamons):
        needed = TRADE * sum(board.count(kind) for board in table.boards)
        given_back = TRADE * max(0, old.count(kind) - gigamons.count(kind))
        out = _with(table.out, kind, max(needed, table.out.count(kind) - given_back))
        table = check_supply(replace(table, out=out), kind)
    return table


def _check_boards(table: Table) -> None:
    sizes = [len(board) for board in table.boards]
    require(max(sizes) <= BOARD, "A board has only three places.")
    require(sizes.count(BOARD) <= 1, "Only one player can have three Gigamons.")
    for kind, count in Counter(kind for board in table.boards for kind in board).items():
        check_kind(table, kind)
        if table.setup.steals:
            require(count == 1, f"There is only one {kind.title()} Gigamon.")
        require(count * TRADE <= TILES_PER_KIND, f"Six {kind.title()} make only two Gigamons.")


def _finish_now(table: Table, boards: tuple[e.FinalBoard, ...]) -> Table:
    require(len(boards) == len(table.names), "Every player needs a final board.")
    table = replace(
        table,
        boards=tuple(board.gigamons for board in boards),
        final_held=tuple(board.elemons for board in boards),
        firing=None,
    )
    _check_boards(table)
    require(all(board.elemons >= 0 for board in boards), "A count cannot be negative.")
    tiles = sum(TRADE * len(board.gigamons) + board.elemons for board in boards)
    require(tiles <= GRID + PILE, f"That takes {tiles} tiles, and there are only {GRID + PILE}.")
    return table
