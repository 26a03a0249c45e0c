"""Gargon: tracking, refereeing and scoring."""

from companion.games.gargon import edits, events, log, play, warnings
from companion.games.gargon.amulet_table import Amulets
from companion.games.gargon.cards import Card, Colour, Tally
from companion.games.gargon.house_rules import HouseRules, TieBreak
from companion.games.gargon.preferences import Preferences
from companion.games.gargon.scoring import score
from companion.games.gargon.table import Pile, Setup, Stage, Table
from companion.games.messages import Message, Verbatim
from companion.games.rules import Rules

RULES: Rules[Setup, Table, events.Event] = Rules(
    key="gargon",
    title=Verbatim("Gargon"),
    bgg_id=2542,
    players=range(3, 6),
    score_words=play.points,
    has_points=True,
    setup=Setup,
    events=events.BY_NAME,
    begin=play.begin,
    apply=play.apply,
    describe=log.describe,
    is_over=lambda table: table.stage is Stage.OVER,
    result=play.result,
    progress=log.progress,
    progress_type=log.Progress,
    preferences=Preferences,
    house_rules=lambda table: table.house_rules.message if table.house_rules else None,
    provisional_note=Message("Provisional: the amulet table has not been checked against a deck."),
    check_result=play.check_result,
    warning=warnings.warning,
    concealed=log.concealed,
    knock_on=edits.knock_on,
    is_display_only=lambda event: isinstance(event, events.Cover),
    basis=play.basis,
)

__all__ = [
    "RULES",
    "Amulets",
    "Card",
    "Colour",
    "HouseRules",
    "Pile",
    "Setup",
    "Stage",
    "Table",
    "Tally",
    "TieBreak",
    "events",
    "score",
]
