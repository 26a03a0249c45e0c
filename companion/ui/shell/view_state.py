"""What a client has chosen or half entered, as opposed to what is recorded in a match."""

from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar

import flet as ft

from companion.exchange.links import Linked
from companion.games import GAMES
from companion.storage.history import ALWAYS, Period
from companion.storage.view_state import Scope
from companion.ui.kit.name_field import Typing

if TYPE_CHECKING:
    from companion.exchange.plays.play import Ambiguous
    from companion.storage.past_plays import PastPlays
    from companion.storage.restore_report import Restored

LOG_PAGE = 60


@dataclass
class MatchView:
    """One window's unrecorded work in one match, stored after every tap. Each game extends it.

    The one rule of expiry: the answer being given to a question of the game, such as whose turn
    it is, goes when the game moves on to another question. All else lasts as long as the match.
    """

    stored_as: ClassVar[str] = "view"
    scope: ClassVar[Scope] = Scope.WINDOW
    question: str = ""

    @property
    def answering(self) -> bool:
        return False

    def drop_answer(self) -> None:
        pass


@dataclass
class Guest:
    """What a guest's phone has been told, for every game."""

    stored_as: ClassVar[str] = "guest"
    scope: ClassVar[Scope] = Scope.DEVICE
    player: str = ""  # a player's id
    watching: str = ""  # the id of the match in which they last chose to only watch
    language: str | None = None


@dataclass(frozen=True)
class Claim:
    device: str
    seat: int | None = None


@dataclass
class Claims:
    """The guests' phones at one match, and whose they are."""

    stored_as: ClassVar[str] = "claims"
    scope: ClassVar[Scope] = Scope.MATCH
    seats: list[Claim] = field(default_factory=list)


@dataclass
class Rematch:
    """Of a new evening, so that it has no series to show that it is one."""

    stored_as: ClassVar[str] = "rematch"
    scope: ClassVar[Scope] = Scope.MATCH
    may_follow: bool = False


@dataclass(eq=False)
class Seats:
    names: list[str] = field(default_factory=list)
    _: KW_ONLY
    ids: dict[str, str] = field(default_factory=dict)  # of those names that are known players
    typing: Typing = field(default_factory=lambda: Typing(several=True))
    changed: bool = False  # someone was seated or removed since the page was entered


@dataclass(eq=False)
class Seating(Seats):
    """A game being set up."""

    setup: Any = None
    first: str | None = None
    marks: dict[str, Any] = field(default_factory=dict)  # what the game notes for each name
    after: str = ""  # the id of the match whose series it continues


@dataclass(eq=False)
class PastGame(Seats):
    """A game being logged afterwards, or corrected."""

    game: str = next(iter(GAMES))
    totals: dict[str, int] = field(default_factory=dict)  # by name
    winners: set[str] = field(default_factory=set)  # those who were crowned by a tap
    day: date | None = None  # None for today

    def of_game(self, game: str) -> None:
        self.game = game


@dataclass
class HistoryFilter:
    game: str | None = None
    player: str | None = None
    page: int = 0

    def by_game(self, game: str | None) -> None:
        self.game, self.page = game, 0

    def turn_to(self, page: int) -> None:
        self.page = page


@dataclass(eq=False)
class ImportView:
    """A file of past plays: first any question, then what it holds, and then what was stored."""

    question: "Ambiguous | None" = None
    content: bytes = b""  # only until the question is answered
    plays: "PastPlays | None" = None
    report: "Restored | None" = None
    busy: bool = False


@dataclass
class PageView:
    """The state of the pages that all games share. Their routes say when each part is reset."""

    seatings: dict[str, Seating] = field(default_factory=dict)  # by game
    history: HistoryFilter = field(default_factory=HistoryFilter)
    importing: ImportView = field(default_factory=ImportView)
    period: Period = ALWAYS  # of history, statistics and records
    records_of: str = ""  # a game
    past: PastGame = field(default_factory=PastGame)
    # Notes being typed, by the match's id and the note that they started from.
    notes: dict[tuple[str, str], Typing] = field(default_factory=dict)
    unfinished_pages: int = 1
    deleted_page: int = 0
    log_lines: int = LOG_PAGE
    match_parent: str = "/"  # where Back leads from a match
    lesson_parent: str | None = None
    series_parent: str = "/"
    before_series: str = "/"  # what `match_parent` was when a series was opened
    scanned: dict[int, Linked] = field(default_factory=dict)  # of an evening's codes, by number
    offer: object = None  # of the page that a link opens
    scanner: object = None  # of the page that scans a game
    demo: object = None  # of "See it score a table"
    games_own: object = None  # of the page that a game adds to Settings
    picture: ft.Ref[ft.Screenshot] = field(default_factory=ft.Ref)  # the one to be shared
