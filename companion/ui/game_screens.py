"""The one class that a game's folder of screens supplies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from companion.games.match import AnyMatch
from companion.games.messages import Message, Verbatim
from companion.games.rules import StateT
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl
from companion.ui.kit.frame import Frame
from companion.ui.shell.open_match import OpenMatch, ViewT
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Seating

Controls = Sequence[OptionalControl]


@dataclass(frozen=True)
class Rule:
    words: Message
    open: bool = False  # no source settles it, so this default stands under “Edge cases”
    picture: str | None = None
    example: Callable[[], OptionalControl] = lambda: None  # shown under the words


@dataclass(frozen=True)
class Strength:
    """One of a player's `Placing.strengths`, in the statistics."""

    name: Message
    as_greatest: Message  # a heading
    paint: str | None = None


@dataclass(frozen=True)
class Subpage:
    """A screen of one game, under its match's address."""

    draw: Callable[[], Frame]
    update: Callable[[], None] = lambda: None  # on entering, and before every redraw
    leave: Callable[[], None] = lambda: None


class GameScreens(OpenMatch[StateT, ViewT], ABC):
    """The class knows the game, for set-up and statistics. An instance is an open match."""

    tagline: ClassVar[Message]
    emblems: ClassVar[Sequence[str]]  # files in assets/emblems; the first stands for the game
    rules_text: ClassVar[Mapping[Message, Sequence[Rule]]]  # by heading
    can_score_only: ClassVar[bool] = False  # its set-up has `score_only`
    seats_by_face: ClassVar[bool] = False  # its set-up needs no reading
    rates_with_faces: ClassVar[bool] = False  # five of them, in place of the numbers 1 to 10
    # The fields of events that the log's editor can change. It knows seats, numbers and switches.
    field_labels: ClassVar[Mapping[str, Message]] = {}

    @abstractmethod
    def page(self) -> Frame:
        """At the match's own address: play, and then the summary."""

    @abstractmethod
    def chart(self) -> Controls:
        """The result for the shared picture, so with nothing to tap."""

    @staticmethod
    def outcome(match: AnyMatch, width: float, /) -> Controls:
        """The result of a finished match that is not stored, such as one from a link."""
        return ()

    def subpages(self) -> Mapping[str, Subpage]:
        return {}

    def menu(self) -> Controls:
        return ()

    def has_drafts(self) -> bool:
        """Whether any device holds work on this match that is not recorded."""
        return False

    def open_camera(self) -> None:
        """For the final score, in a game that `has_camera`."""

    @staticmethod
    def has_camera() -> bool:
        return False

    @staticmethod
    def was_photographed(match: AnyMatch, /) -> bool:
        return False

    def cover(self) -> OptionalControl:
        """See `Frame.cover`."""
        return None

    def correct(self, entry_id: str, /) -> bool:
        """Whether the game has opened a screen of its own for that entry of the log."""
        return False

    def chooser(self, value: object, set_to: Callable[[object], Do], /) -> OptionalControl:
        """The editor's buttons for any other kind of value."""
        return None

    def alternatives(self, before: StateT, event: Any, /) -> Sequence[tuple[Message, object]]:
        """Other events that an entry may have been meant as."""
        return ()

    def amended(self, before: StateT, event: Any, /) -> Any:
        """A changed event, with the fields that the editor does not show worked out again."""
        return event

    # Set-up.

    @staticmethod
    def seat(last: AnyMatch | None, /) -> Seating:
        return Seating(list(last.names) if last else [])

    @staticmethod
    def setup(session: Session, seating: Seating, /) -> object:
        """None for the game's default."""
        return None

    @staticmethod
    def seat_mark(seating: Seating, name: str, /) -> OptionalControl:
        return None

    @staticmethod
    def seat_look(seating: Seating, name: str, /) -> theme.Look:
        """Of a seated player's face."""
        return theme.SOFT

    @staticmethod
    def enter_setup(session: Session, /) -> None:
        pass

    @staticmethod
    def pictured_options(seating: Seating, /) -> OptionalControl:
        """Under the faces."""
        return None

    @staticmethod
    def options(seating: Seating, played: bool, /) -> Controls:
        """A game that is already `played` needs no preparing."""
        return ()

    @staticmethod
    def above_rules(session: Session, /) -> OptionalControl:
        """Other ways to learn the game."""
        return None

    @staticmethod
    def house_rules(session: Session, /) -> OptionalControl:
        """For new games."""
        return None

    @staticmethod
    def settings(session: Session, /) -> Controls:
        return ()

    @staticmethod
    def settings_page(session: Session, /) -> Subpage | None:
        """At /settings/game/<kind>. Its `update` is called once, on entering."""
        return None

    @staticmethod
    def strength(key: str, /) -> Strength:
        return Strength(Verbatim(key), Verbatim(key))


AnyGame = GameScreens[Any, Any]
SCREENS: dict[str, type[AnyGame]] = {}  # by `Rules.kind`; `ui/app.py` fills it


def open_game(session: Session) -> AnyGame:
    """For the routes under /game, which open their match before they draw."""
    assert isinstance(session.game, GameScreens)
    return session.game
