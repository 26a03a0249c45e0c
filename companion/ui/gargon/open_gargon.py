"""One session's place at a game of Gargon: whose cards it is entering, and in which way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from companion.games.gargon import Stage, Table, counting, recorded
from companion.games.gargon.cards import COLOURS
from companion.games.gargon.preferences import GargonPreferences
from companion.games.messages import Joined, Message
from companion.ui.game_screens import GameScreens
from companion.ui.gargon.amulets import questions
from companion.ui.gargon.photo.scans import Scans
from companion.ui.gargon.view import Cell, EntryChoice, EntryMode, TallyOrder, View
from companion.ui.shell.session import Session


class InnerSteps(Protocol):
    def step_back(self) -> bool: ...


class OpenGargon(GameScreens[Table, View]):
    view_type = View

    def __init__(self, session: Session, match_id: str) -> None:
        super().__init__(session, match_id)
        self.choice = session.state.read(EntryChoice)
        self.scans = Scans(self, self.view.scans)
        self.photo_session: InnerSteps | None = None  # see `PhotoSession.of`
        self.round_camera: object = None  # see `RoundCamera.of`
        self.own_seats: list[int] = []  # the piles that this device is asked to count
        self.shown = self.table  # with all that is known about the amulets
        self.asked: list[questions.Question] = []  # about them, once every pile is counted

    def question(self) -> str:
        table = self.table
        return f"{table.stage} {table.round} {table.refereed.turns if table.refereed else ''}"

    def save(self) -> None:
        super().save()
        self.scans.store(self.view.scans)

    @property
    def is_recounting(self) -> bool:
        on_pad = self.screen in ("", "cards") and self.is_entering and self.mode is EntryMode.TALLY
        cell = self.cell if on_pad else None
        if cell is None:
            return False
        return self.is_over or (cell.player, cell.colour) in self.table.counted

    def leave_cell(self) -> None:
        self.view.tallies = []
        self.view.choose(None)

    def take_back(self, place: int) -> None:
        """One colour of the lay being tapped."""
        turn = self.view.turn
        turn.colours = turn.colours[:place] + turn.colours[place + 1 :]
        turn.overruled = turn.any_pattern or (turn.overruled and bool(turn.colours))

    @property
    def preferences(self) -> GargonPreferences:
        """The host's, for the whole table."""
        return self.session.store.preferences.read(GargonPreferences)

    @property
    def is_entering(self) -> bool:
        return self.table.stage is Stage.SCORING or self.screen == "cards"

    @property
    def mode(self) -> EntryMode:
        if self.table.stage is Stage.PLAYING:
            return self.view.mode_in_play
        chosen = self.view.mode_after_play or self.choice.mode
        return chosen or (EntryMode.CARDS if self.table.values_won else EntryMode.TALLY)

    def choose_mode(self, mode: EntryMode) -> None:
        if self.table.stage is Stage.PLAYING:
            self.view.mode_in_play = mode
        else:
            self.view.mode_after_play = mode
            self._remember(replace(self.choice, mode=mode))

    def choose_order(self, order: TallyOrder) -> None:
        self._remember(replace(self.choice, order=order))

    def show_draws(self, shown: bool) -> None:
        self._remember(replace(self.choice, draws=shown))

    def _remember(self, choice: EntryChoice) -> None:
        if choice != self.choice:
            self.session.state.write(choice)
            self.choice = choice

    @property
    def cell(self) -> Cell | None:
        """What the tally pad asks for. None when this device has nothing left to count."""
        view = self.view
        if view.player is not None and view.colour:
            return Cell(view.player, view.colour)
        begun = (draft.cell for draft in view.tallies if view.player in (None, draft.cell.player))
        if (cell := next(begun, None)) or self.table.stage is not Stage.SCORING:
            return cell
        seats = self.own_seats if view.player is None else [view.player]
        cells = [Cell(seat, colour) for seat in seats for colour in COLOURS]
        if self.choice.order is TallyOrder.BY_COLOUR:
            cells.sort(key=lambda cell: COLOURS.index(cell.colour))
        start = cells.index(view.last) if view.last in cells else 0
        in_turn = cells[start:] + cells[:start]
        return next((c for c in in_turn if (c.player, c.colour) not in self.table.counted), None)

    @property
    def player(self) -> int:
        """Whose cards the cards pad and the camera take."""
        view = self.view
        if view.player is not None:
            return view.player
        if self.mode is EntryMode.TALLY and (cell := self.cell):
            return cell.player
        return next(iter([*self.still_to_count, *self.own_seats]), 0)

    @property
    def still_to_count(self) -> list[int]:
        return [seat for seat in self.own_seats if counting.to_count(self.table, seat)]

    def begin_entry(self) -> None:
        """The way in which cards are entered is the one to offer in the next game."""
        if self.table.stage is Stage.SCORING:
            self.choose_mode(self.mode)

    def unconfirmed(self, players: Sequence[int], *, here: bool = False) -> Message | None:
        """Work on these players' piles that is not recorded, on any device or just `here`."""
        names, views = self.table.names, [self.view] if here else self.views_of_all_windows
        lines = [
            Message(
                "{name}'s {colour} tally is only half entered.",
                name=names[draft.cell.player],
                colour=draft.cell.colour,
            )
            for view in views
            for draft in view.tallies
            if draft.cell.player in players and draft.cards is not None
        ]
        lines += [
            Message("The photo of {name}'s cards is not confirmed.", name=names[draft.player])
            for view in views
            for draft in view.photos
            if draft.player is not None and draft.player in players
        ]
        if len(players) > 1 and any(view.table_photo for view in views):
            lines.append(Message("The photo of the whole table is not confirmed."))
        if len(players) > 1 and (round := self.unconfirmed_round(views)):
            lines.append(round)
        return Joined("\n", lines) if lines else None

    def unconfirmed_round(self, views: Sequence[View]) -> Message | None:
        """A window that is closed may hold one that has been recorded since."""
        for draft in (view.pending for view in views if view.pending and view.pending.cards):
            if (forgotten := recorded.standing(self.match, draft)) is not None:
                return Message(
                    "Round {round} is not confirmed", round=forgotten or self.table.round
                )
        return None
