"""Gigamon, in both of its rule sets."""

from companion.games.gigamon import corrections, ending, events, log, play
from companion.games.gigamon.elemons import Elemon, TileSet, gigamon_count
from companion.games.gigamon.table import Setup, Table
from companion.games.messages import Verbatim
from companion.games.rules import Rules

RULES: Rules[Setup, Table, events.Event] = Rules(
    key="gigamon",
    title=Verbatim("Gigamon"),
    bgg_id=170969,
    players=range(2, 5),
    score_words=gigamon_count,
    has_points=False,
    setup=Setup,
    events=events.BY_NAME,
    begin=play.begin,
    apply=play.apply,
    describe=log.describe,
    is_over=ending.is_over,
    result=ending.result,
    progress=log.progress,
    progress_type=log.Progress,
    knock_on=corrections.knock_on,
)

__all__ = ["RULES", "Elemon", "Setup", "Table", "TileSet", "events"]
