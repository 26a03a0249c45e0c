"""Gargon: tracking, refereeing and scoring."""

from companion.games.gargon import events, log, play, recaps, warnings
from companion.games.gargon.amulet_table import Amulets
from companion.games.gargon.cards import COLOURS, Card, Colour, Tally
from companion.games.gargon.events import BY_NAME, Cover, Event, SetAmulets
from companion.games.gargon.house_rules import HouseRules, TieBreak
from companion.games.gargon.preferences import GargonPreferences
from companion.games.gargon.scoring import score
from companion.games.gargon.table import Pile, Setup, Stage, Table
from companion.games.messages import Message, Verbatim
from companion.games.rules import Rules


class GargonRules(Rules[Setup, Table, Event]):
    key = "gargon"
    title = Verbatim("Gargon")
    bgg_id = 2542
    players = range(3, 6)
    setup = Setup
    events = BY_NAME
    progress_type = log.RoundReached
    strengths = COLOURS
    preferences = GargonPreferences
    provisional_note = Message("Provisional: the amulets have not been checked against a deck.")

    begin = staticmethod(play.begin)
    apply = staticmethod(play.apply)
    result = staticmethod(play.result)
    check_result = staticmethod(play.check_result)
    recap = staticmethod(recaps.of)
    basis = staticmethod(play.basis)
    describe = staticmethod(log.describe)
    progress = staticmethod(log.progress)
    concealed = staticmethod(log.concealed)
    warning = staticmethod(warnings.warning)

    def is_over(self, table: Table) -> bool:
        return table.stage is Stage.OVER

    def house_rules(self, table: Table) -> Message | None:
        return table.house_rules.message if table.house_rules else None

    def is_display_only(self, event: Event) -> bool:
        return isinstance(event, Cover)

    def is_rescoring(self, event: Event) -> bool:
        return isinstance(event, SetAmulets)


RULES = GargonRules()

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
