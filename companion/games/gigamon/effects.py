"""The fourteen effects: what each can be used on, and what it changes."""

from dataclasses import replace
from typing import Any

from companion.games.gigamon.elemons import GRID, PAIR, ROCKS, Effect, Elemon
from companion.games.gigamon.events import Use
from companion.games.gigamon.table import Table
from companion.games.gigamon.tiles import gain, lose, put_out
from companion.games.rules import put, require

_NEEDS = {
    Effect.DRAW: ("kind",),
    Effect.SECOND_PAIR: ("kind",),
    Effect.SPY: ("target",),
    Effect.TAKE: ("target", "kind"),
    Effect.DESTROY: ("target", "kind"),
    Effect.SWAP: ("target", "kind", "give"),
}


def needs(effect: Effect) -> tuple[str, ...]:
    """The fields of `Use` that this effect takes."""
    return _NEEDS.get(effect, ())


def choices(table: Table, effect: Effect) -> list[Use]:
    """Every way the player in turn can use `effect`, going by the pile that is shown."""
    # While the pile has tiles, the grid lacks only the pair that was just found.
    return _choices(table, effect, table.pile > 0, GRID - PAIR if table.pile else table.grid)


def next_step(effect: Effect, uses: list[Use]) -> tuple[str, list[Any]]:
    """The field to ask for, and its answers. One with a single answer is asked only as the last."""
    steps = needs(effect)
    options = {step: list(dict.fromkeys(getattr(use, step) for use in uses)) for step in steps}
    step = next((step for step in steps if len(options[step]) > 1), steps[-1])
    return step, options[step]


def needs_answer(table: Table, effect: Effect) -> bool:
    """Whether a `Use` or a `Decline` must follow the pair that was just found."""
    return bool(_choices(table, effect, table.owes_draw, table.grid))


def _choices(table: Table, effect: Effect, can_draw: bool, grid: int) -> list[Use]:
    others = [seat for seat in range(len(table.names)) if seat != table.turn]
    theirs = [(seat, k) for seat in others for k in table.kinds if k in table.held[seat]]
    match effect:
        case Effect.DRAW:
            return [Use(kind=k) for k in table.kinds if can_draw and table.unseen(k)]
        case Effect.SECOND_PAIR:
            pairs = [Use(kind=k) for k in table.kinds if table.unseen(k) >= 2]
            return [*pairs, Use()] if grid >= 2 and pairs else []
        case Effect.SPY:
            return [Use(seat) for seat in others if table.held[seat]]
        case Effect.TAKE | Effect.DESTROY:
            return [Use(seat, kind) for seat, kind in theirs]
        case Effect.SWAP:
            mine = [k for k in table.kinds if k in table.held[table.turn]]
            return [Use(seat, kind, give) for seat, kind in theirs for give in mine]
        case Effect.ROCK:
            return [Use()] if len(table.rocks) < ROCKS and grid else []
        case Effect.WILD:
            return []  # it is used in the pair itself
    return [Use()] if grid else []


def use(table: Table, elemon: Elemon, choice: Use) -> Table:
    effect, player = elemon.effect, table.turn
    for field in ("target", "kind", "give"):
        given = getattr(choice, field) is not None
        if given:
            require(field in needs(effect), '{kind} takes no "{field}".', kind=elemon, field=field)
        elif effect is not Effect.SECOND_PAIR:
            require(
                field not in needs(effect), '{kind} needs a "{field}".', kind=elemon, field=field
            )
    require(choice.target != player, "{kind} is used on another player.", kind=elemon)
    table = count_use(table)
    match effect, choice:
        case Effect.DRAW, Use(None, Elemon() as kind):
            require(table.pile or table.owes_draw, "The pile is empty.")
            return replace(gain(table, player, kind), reserve=max(0, table.reserve - 1))
        case Effect.SECOND_PAIR, Use(None, Elemon() as kind):
            return find_pair(table, kind, kind)
        case Effect.TAKE, Use(int(target), Elemon() as kind):
            return gain(lose(table, target, kind), player, kind)
        case Effect.DESTROY, Use(int(target), Elemon() as kind):
            return put_out(table, target, kind)
        case Effect.SWAP, Use(int(target), Elemon() as kind, Elemon() as give):
            table = lose(lose(table, target, kind), player, give)
            return gain(gain(table, player, kind), target, give)
        case Effect.ROCK, _:
            return replace(table, rocks=(*table.rocks, player))
    return table


def count_use(table: Table) -> Table:
    used = put(table.effects_used, table.turn, table.effects_used[table.turn] + 1)
    return replace(table, effects_used=used)


def find_pair(table: Table, first: Elemon, second: Elemon) -> Table:
    table = gain(table, table.turn, first, second)
    require(
        table.pile or table.grid >= 0,
        "The grid has too few tiles for a pair. Correct the pile first.",
    )
    return replace(table, pairs=put(table.pairs, table.turn, table.pairs[table.turn] + 1))
