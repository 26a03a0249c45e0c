"""Moving tiles between the grid, the players and the box."""

from dataclasses import replace

from companion.games.gigamon.elemons import Elemon
from companion.games.gigamon.table import Table
from companion.games.rules import Refused, Seat, put, require, without


def check_kind(table: Table, kind: Elemon) -> None:
    require(kind in table.kinds, f"The {table.setup.tiles.title()} set has no {kind.title()}.")


def check_supply(table: Table, kind: Elemon) -> Table:
    check_kind(table, kind)
    if table.unseen(kind) < 0:
        raise Refused(f"There are only six {kind.title()} tiles; that would make a seventh.")
    return table


def gain(table: Table, player: Seat, *kinds: Elemon) -> Table:
    table = replace(table, held=put(table.held, player, (*table.held[player], *kinds)))
    for kind in kinds:
        check_supply(table, kind)
    return table


def lose(table: Table, player: Seat, *kinds: Elemon) -> Table:
    held = table.held[player]
    for kind in kinds:
        has = table.held[player].count(kind)
        require(kind in held, f"{table.names[player]} has {has or 'no'} {kind.title()}.")
        held = without(held, kind)
    return replace(table, held=put(table.held, player, held))


def put_out(table: Table, player: Seat, *kinds: Elemon) -> Table:
    return replace(lose(table, player, *kinds), out=table.out + kinds)
