"""A window's unrecorded work in a game of Gargon, and the device's way of entering cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from companion.games.gargon import Card, Colour, Stage, Tally, events
from companion.games.gargon.camera.review import Review
from companion.games.gargon.round_draft import RoundDraft
from companion.storage.view_state import Scope
from companion.ui.gargon.photo.geometry import Spot
from companion.ui.shell.view_state import MatchView

FOR_PILES = "piles"


class EntryMode(StrEnum):
    TALLY = "tally"
    CARDS = "cards"


class TallyOrder(StrEnum):
    BY_COLOUR = "by_colour"
    BY_PLAYER = "by_player"


@dataclass(frozen=True)
class EntryChoice:
    stored_as: ClassVar[str] = "gargon entry"
    scope: ClassVar[Scope] = Scope.DEVICE
    mode: EntryMode | None = None  # None goes by what is entered already
    order: TallyOrder = TallyOrder.BY_COLOUR
    draws: bool = False  # their keys are folded out


@dataclass(frozen=True)
class Cell:
    """One player's cards of one colour."""

    player: int
    colour: Colour


@dataclass
class TallyDraft:
    cell: Cell
    zeros: int = 0
    replaces: Tally | None = None  # the count that the pad showed when the draft began
    cards: int | None = None
    first_amulet: int = 0  # the lowest number on the pad
    question: str = ""  # the game's, when the draft began


@dataclass(frozen=True)
class Taken:
    """A photographed card to be moved over from the player who has it in the record."""

    player: int
    card: Card


@dataclass
class PhotoDraft:
    """The cards read from photos, until they are confirmed or discarded."""

    player: int | None = None  # None for the whole table
    review: Review = field(default_factory=Review)
    taken: list[Taken] = field(default_factory=list)
    # Stored, since a phone may reload the page while its camera app is open.
    pile: int | None = None  # the one of a whole table that is being looked at
    adding: bool = False  # the camera is open for another photo
    replacing: bool = False  # which is a retake
    scans: dict[int, str] = field(default_factory=dict)  # ids in `Scans`, by the photo's number
    tapped: dict[int, Spot] = field(default_factory=dict)  # of added cards, by the read's number
    retaken: dict[int, list[Spot]] = field(default_factory=dict)  # such piles on the table's photo

    @property
    def removals(self) -> tuple[events.Remove, ...]:
        return tuple(events.Remove(one.player, one.card) for one in self.taken)


@dataclass
class Turn:
    """The answer being given in a refereed round: a lay, or a card's value."""

    colours: tuple[Colour, ...] = ()
    overruled: bool = False
    any_pattern: bool = False  # so the lay ends only when the player says
    asked: Cell | None = None  # the face-down card that the pad is for


@dataclass(frozen=True)
class Noticed:
    """A photo that the camera has taken by itself."""

    scan: str
    seen_before: list[Card] | None = None  # in its previous read


@dataclass
class View(MatchView):
    turn: Turn = field(default_factory=Turn)
    stage: Stage | None = None  # in which the three below were set
    player: int | None = None  # chosen by a tap; else the next one to count
    colour: Colour | None = None  # likewise
    last: Cell | None = None  # counting goes on from here
    mode_in_play: EntryMode = EntryMode.CARDS
    mode_after_play: EntryMode | None = None  # settled when play ends; then only a tap changes it
    tallies: list[TallyDraft] = field(default_factory=list)
    photos: list[PhotoDraft] = field(default_factory=list)
    # Set by the tap that opens the camera, so that a page that comes back to its address with a
    # photo cannot open it for something else. For a round, it is the game's question.
    camera: str = ""
    whole_table: bool = False  # what the camera is for
    table_photo: PhotoDraft | None = None
    pending: RoundDraft | None = None  # the present round, or one that the game has left behind
    other_round: RoundDraft | None = None  # one that is corrected, or was forgotten
    propped: bool = False  # the camera watches the table between rounds
    noticed: list[Noticed] = field(default_factory=list)  # until the screen is free for them
    as_read: dict[str, list[Card]] = field(default_factory=dict)  # the latest round's, by its id
    recounts: bool = False  # though every round was followed

    @property
    def round(self) -> RoundDraft | None:
        return self.other_round or self.pending

    @property
    def answering(self) -> bool:
        return self.turn != Turn()

    def drop_answer(self) -> None:
        self.turn = Turn()

    def choose(self, player: int | None, colour: Colour | None = None) -> None:
        self.player, self.colour = player, colour

    def tally(self, cell: Cell | None) -> TallyDraft | None:
        return next((draft for draft in self.tallies if draft.cell == cell), None)

    def drop_tally(self, cell: Cell) -> None:
        self.tallies = [draft for draft in self.tallies if draft.cell != cell]

    def photo(self, player: int | None) -> PhotoDraft | None:
        return next((draft for draft in self.photos if draft.player == player), None)

    def set_photo(self, player: int | None, draft: PhotoDraft | None) -> None:
        self.photos = [other for other in self.photos if other.player != player]
        self.photos += [draft] if draft else []

    @property
    def scans(self) -> set[str]:
        piles, rounds = (*self.photos, self.table_photo), (self.pending, self.other_round)
        of_rounds = {draft.photo.scan for draft in rounds if draft and draft.photo}
        of_rounds |= {one.scan for one in self.noticed}
        return of_rounds | {scan for draft in piles if draft for scan in draft.scans.values()}

    def drop_work(self, players: Sequence[int]) -> None:
        self.tallies = [draft for draft in self.tallies if draft.cell.player not in players]
        self.photos = [draft for draft in self.photos if draft.player not in players]
        if len(players) > 1:
            self.table_photo = self.pending = None
