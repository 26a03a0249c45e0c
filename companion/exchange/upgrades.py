"""What older files meant, in today's events. The database does the same in `MIGRATIONS`."""

from collections.abc import Sequence

from companion.exchange.steps import UndoStep, entries_of
from companion.games.gargon.events import Finish, NextRound
from companion.games.gargon.table import Stage, Table
from companion.games.match import AnyMatch, Entry

_ID = "finish-of-last-round"  # the same on every device, so that their copies still agree


def finish_refereed(match: AnyMatch, steps: Sequence[UndoStep]) -> Sequence[UndoStep]:
    """Before game file 2 and backup 3, the last round finished a game refereed throughout.

    Adds that finish to `match`, and returns its `steps` with it.
    """
    table = match.state
    if not (isinstance(table, Table) and table.stage is Stage.SCORING and table.all_refereed):
        return steps
    played = [
        e for n, e in enumerate(match.entries) if match.state_before(n).stage is Stage.PLAYING
    ]
    if not (played and isinstance((last := played[-1]).event, NextRound)):
        return steps
    after = [step.id for step in steps].index(last.id) + 1
    steps = [*steps[:after], Entry(Finish(), last.device, _ID, last.at), *steps[after:]]
    match.rewrite(entries_of(steps))
    return steps
