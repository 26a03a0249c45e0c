"""Gigamon, in both of its rule sets."""

from companion.games.gigamon import ending, events, log, play
from companion.games.gigamon.elemons import Elemon, TileSet
from companion.games.gigamon.table import Setup, Table
from companion.games.rules import Rules

RULES: Rules[Setup, Table, events.Event] = Rules(
    key="gigamon",
    title="Gigamon",
    bgg_id=170969,
    players=range(2, 5),
    unit="Gigamon",
    has_points=False,
    setup=Setup,
    events=events.BY_NAME,
    begin=play.begin,
    apply=play.apply,
    describe=log.describe,
    touches=events.touches,
    is_over=ending.is_over,
    result=ending.result,
    progress=log.progress,
)

__all__ = ["RULES", "Elemon", "Setup", "Table", "TileSet", "events"]
