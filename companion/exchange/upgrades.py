"""What older files meant, in today's terms. The database does the same in `MIGRATIONS`."""

from collections.abc import Sequence
from dataclasses import replace

from companion.exchange.people import distinct_names
from companion.exchange.steps import UndoStep, entries_of
from companion.games.match import AnyMatch, Player
from companion.games.upgrades import implied_finish


def finish_refereed(match: AnyMatch, steps: Sequence[UndoStep]) -> Sequence[UndoStep]:
    """Adds to `match` the finish that an older file implied, and returns its `steps` with it."""
    if (implied := implied_finish(match)) is None:
        return steps
    last_round, finish = implied
    after = [step.id for step in steps].index(last_round) + 1
    steps = [*steps[:after], finish, *steps[after:]]
    match.rewrite(entries_of(steps))
    return steps


def told_apart(players: Sequence[Player]) -> list[Player]:
    """Older releases took names for two that are one today, and let invisible ones through."""
    names = distinct_names([player.name for player in players])
    return [replace(player, name=name) for player, name in zip(players, names, strict=True)]
