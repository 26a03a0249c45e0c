"""When the game is over, who won, and why."""

from collections import Counter

from companion.games.gigamon.elemons import BOARD
from companion.games.gigamon.table import Table
from companion.games.rules import Placing, Result, ranks
from companion.games.words import counted


def no_pair_left(table: Table) -> bool:
    return not (table.pile or table.firing or any(map(table.partners, table.kinds)))


def is_over(table: Table) -> bool:
    if table.final_held or any(len(board) == BOARD for board in table.boards):
        return True
    # The last pair can complete a three, and that trade may decide the game.
    seats = range(len(table.names))
    return no_pair_left(table) and (table.stopped or not any(map(table.trades, seats)))


def result(table: Table) -> Result | None:
    if not is_over(table):
        return None
    merits = [(len(board), table.elemons(seat)) for seat, board in enumerate(table.boards)]
    placings = tuple(
        Placing(rank, len(board), Counter(map(str, board)))
        for rank, board in zip(ranks(merits), table.boards, strict=True)
    )
    (gigamons, elemons), (next_gigamons, next_elemons) = sorted(merits, reverse=True)[:2]
    if gigamons == BOARD:
        reason = "first to three Gigamons"
    elif gigamons > next_gigamons:
        reason = f"most Gigamons: {gigamons} against {next_gigamons}"
    elif elemons > next_elemons:
        reason = f"level on Gigamons, but most Elemons: {elemons} against {next_elemons}"
    else:
        reason = f"level on {counted(gigamons, 'Gigamon')} and {counted(elemons, 'Elemon')} each"
    return Result(table.names, placings, reason)
