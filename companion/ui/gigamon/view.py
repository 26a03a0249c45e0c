"""A window's unrecorded work in a game of Gigamon."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import ClassVar

from companion.games.gigamon import Elemon, Table
from companion.storage import StorageError
from companion.storage.view_state import Scope
from companion.ui.game_screens import GameScreens
from companion.ui.gigamon import speech
from companion.ui.gigamon.moments import Celebration
from companion.ui.gigamon.sound import Sound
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
    scope: ClassVar[Scope] = Scope.DEVICE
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


class OpenGigamon(GameScreens[Table, View]):
    view_type = View

    def __init__(self, session: Session, match_id: str) -> None:
        super().__init__(session, match_id)
        self.sound = Sound(session)
        self.celebration = Celebration(self, self.sound, self.what_next)
        first = self.state.read(FirstGame).match
        unplayed = not (self.match.entries or self.table.setup.score_only)
        self.offers_walk_through = unplayed and first in ("", match_id)
        if unplayed and not first:
            with suppress(StorageError):  # the game can still be looked at
                self.state.write(FirstGame(match_id))
        if unplayed and session.tapping:
            self.say_what_next()

    @property
    def player(self) -> int:
        """Whom the keys are for."""
        chosen = self.view.turn.player
        return self.table.turn if chosen is None or self.table.firing else chosen

    def what_next(self) -> list[speech.Line]:
        return speech.what_next(self.table, self.avatars, self.player)

    def say_what_next(self) -> None:
        self.sound.say(*self.what_next())

    def leave(self) -> None:
        self.sound.stop()
