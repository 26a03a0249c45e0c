"""A device's unrecorded work in a game of Gigamon."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import ClassVar

from companion.games.gigamon import Elemon, Table, corrections, events
from companion.games.messages import Message
from companion.storage import StorageError
from companion.ui.gigamon.moments import Celebration
from companion.ui.gigamon.sound import Sound
from companion.ui.kit.actions import Do
from companion.ui.shell.open_match import OpenMatch
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import MatchView

THE_TABLE = -1  # the corrections' tab that is no player's


@dataclass
class Turn:
    """Choices made on the way to a pair, or to the use of its effect."""

    player: int | None = None
    wild: bool = False
    target: int | None = None
    kind: Elemon | None = None


@dataclass
class FirstGame:
    """The match in which a device offers the walk-through, until the first move."""

    stored_as: ClassVar[str] = "first Gigamon game"
    match: str = ""


@dataclass
class View(MatchView):
    turn: Turn = field(default_factory=Turn)
    tab: int = 0

    @property
    def answering(self) -> bool:
        return self.turn != Turn()

    def drop_answer(self) -> None:
        self.turn = Turn()

    def choose_tab(self, tab: int) -> None:
        self.tab = tab


class OpenGigamon(OpenMatch[Table, View]):
    view_type = View

    def __init__(self, session: Session, match_id: str) -> None:
        super().__init__(session, match_id)
        self.sound = Sound(session)
        self.celebration = Celebration(self, self.sound)
        first = self._devices.read(self._device, FirstGame).match
        unplayed = not (self.match.entries or self.table.setup.score_only)
        self.offers_walk_through = unplayed and first in ("", match_id)
        if unplayed and not first:
            with suppress(StorageError):  # the game can still be looked at
                self._devices.write(self._device, FirstGame(match_id))

    def keep_up(self) -> None:
        self.offers_walk_through &= not self.match.entries
        if not self.is_over:
            self.sound.prepare(self.table.kinds if self.table.setup.effects else ())
        self.celebration.follow(self.match)

    def question(self) -> str:
        """A trade leaves it open, so that a player whose board was tapped stays in turn."""
        for entry in reversed(self.match.entries):
            if not isinstance(entry.event, events.Trade) or self.is_over:
                return str(entry.id)
        return "first turn"

    def last_unrecorded(self) -> tuple[Message, Do] | None:
        if self.view.answering:
            return Message("the choice just made"), Do(self.view.drop_answer)
        return None

    def side_effect(self, after: Table) -> Message | None:
        if self.table.final_held and after.final_held:
            return Message(
                "The final boards were entered by hand, so this leaves the result as it is."
            )
        return None

    def ways_to_stay_finished(self, after: Table) -> list[tuple[Message, Do]]:
        finish = Do(self.record, corrections.keeping_finished(after), Do(self.go))
        return [(Message("Correct it, and keep it finished"), finish)]
