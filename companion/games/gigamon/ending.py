"""When the game is over, who won, and why."""

from collections import Counter
from collections.abc import Sequence

from companion.games.gigamon.elemons import BOARD, elemon_count, gigamon_count
from companion.games.gigamon.table import Table, Tiles
from companion.games.messages import Message
from companion.games.rules import Placing, Result, Seat, ranks


def no_pair_left(table: Table) -> bool:
    return not (table.reserve or table.firing or any(map(table.partners, table.kinds)))


def is_over(table: Table) -> bool:
    if table.final_held or any(len(board) == BOARD for board in table.boards):
        return True
    # The last pair can complete a three, and that trade may decide the game.
    seats = range(len(table.names))
    return no_pair_left(table) and (table.stopped or not any(map(table.trades, seats)))


def level(boards: Sequence[Tiles]) -> list[Seat]:
    """The players whose place depends on their Elemons."""
    sizes = [len(board) for board in boards]
    return [seat for seat, size in enumerate(sizes) if sizes.count(size) > 1]


def known_elemons(table: Table) -> dict[Seat, int]:
    """The counts at the end that are no guess. Tracking gives them only if it reached the end."""
    if table.final_held:
        return {seat: table.final_held[seat] for seat in table.final_known}
    return dict(enumerate(map(len, table.held))) if is_over(table) else {}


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
        reason = Message("first to three Gigamons")
    elif gigamons > next_gigamons:
        reason = Message(
            "most Gigamons: {most} against {second}", most=gigamons, second=next_gigamons
        )
    elif elemons > next_elemons:
        reason = Message(
            "level on Gigamons, but most Elemons: {most} against {second}",
            most=elemons,
            second=next_elemons,
        )
    else:
        reason = Message(
            "level on {gigamons} and {elemons} each",
            gigamons=gigamon_count(gigamons),
            elemons=elemon_count(elemons),
        )
    return Result(table.names, placings, reason)
