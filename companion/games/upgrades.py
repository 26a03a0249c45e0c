"""What the events of older files left unsaid. The rules know nothing of this."""

from typing import Any

from companion.games.gargon.events import Finish, NextRound
from companion.games.gargon.table import Stage, Table
from companion.games.match import AnyMatch, Entry

_ID = "finish-of-last-round"  # the same on every device, so that their copies still agree


def implied_finish(match: AnyMatch) -> tuple[str, Entry[Any]] | None:
    """Before game file 2 and backup 3, the last round finished a game refereed throughout.

    Returns the id of that round's end, and the entry that belongs after it.
    """
    table = match.state
    if not (isinstance(table, Table) and table.stage is Stage.SCORING and table.all_refereed):
        return None
    played = [
        e for n, e in enumerate(match.entries) if match.state_before(n).stage is Stage.PLAYING
    ]
    if not (played and isinstance((last := played[-1]).event, NextRound)):
        return None
    return last.id, Entry(Finish(), last.device, _ID, last.at)
