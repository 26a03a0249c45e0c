"""One session's place at a game of Gargon: whose cards it is entering, and in which way."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.games.gargon import HouseRules, Stage, Table, counting, events
from companion.games.gargon.cards import COLOURS, card_count, zero_count
from companion.games.gargon.preferences import GargonPreferences
from companion.games.messages import Joined, Message
from companion.games.rules import Unanswered
from companion.ui.gargon.amulets import deck, questions, rescoring
from companion.ui.gargon.photo.scans import Scans
from companion.ui.gargon.view import Cell, EntryChoice, EntryMode, TallyDraft, TallyOrder, View
from companion.ui.kit.actions import Do
from companion.ui.shell.open_match import OpenMatch
from companion.ui.shell.session import Session

if TYPE_CHECKING:
    from companion.ui.gargon.photo.session import PhotoSession


class OpenGargon(OpenMatch[Table, View]):
    view_type = View

    def __init__(self, session: Session, match_id: str) -> None:
        super().__init__(session, match_id)
        self.choice = session.store.devices.read(session.client.device, EntryChoice)
        self.scans = Scans(session.store.devices, session.client.device, match_id, self.view.scans)
        self.photo_session: PhotoSession | None = None
        self.own_seats: list[int] = []  # the piles that this device is asked to count
        self._played_with = self._house_rules_in_play()
        self.shown = self.table  # with all that is known about the amulets
        self.asked: list[questions.Question] = []  # about them, once every pile is counted

    def question(self) -> str:
        table = self.table
        return f"{table.stage} {table.round} {table.refereed.turns if table.refereed else ''}"

    def subject(self) -> object:
        if self.screen not in ("", "cards"):
            return None
        if self.is_entering:
            cell = self.cell if self.mode is EntryMode.TALLY else None
            ready = not (cell or counting.uncounted(self.table))
            held = cell and self.table.won[cell.player].get(cell.colour)
            return self.mode, self.player, cell, held, ready, self.asked[:1]
        if self.is_over:
            return "over", self.session.store.reveals.step(self.id)
        return self.question()

    def ask_first(self, missing: Unanswered, retry: Do) -> None:
        if self.is_over and self.table.score.provisional:
            rescoring.settle_provisional(self, missing.about, retry)
        else:
            questions.ask_unknown(self, missing.about, partial(questions.record, self, then=retry))

    def changed(self, before: Table) -> None:
        """What is set in a game holds for new ones too, and so does taking it back."""
        if self.table.stage is not Stage.PLAYING or self.table.amulets != before.amulets:
            deck.follow(self, before.amulets)
        was, now = asdict(self._played_with), asdict(self._house_rules_in_play())
        if was != now and (not self.is_over or self.session.shared.playing() == self.id):
            switched = {name: value for name, value in now.items() if value != was[name]}
            rules = replace(self.preferences.house_rules or HouseRules(), **switched)
            self.session.store.preferences.write(replace(self.preferences, house_rules=rules))

    def _house_rules_in_play(self) -> HouseRules:
        """A switch after the result is for that game only."""
        states = map(self.match.state_before, range(len(self.match.entries), -1, -1))
        table: Table = next(state for state in states if state.stage is not Stage.OVER)
        return table.house_rules

    def save(self) -> None:
        super().save()
        self.scans.store(self.view.scans)

    def seat_changed(self) -> None:
        self.leave_cell()

    def side_effect(self, after: Table) -> Message | None:
        if after.stage is Stage.PLAYING and self.table.counted:
            return Message("Play goes on, and every pile has to be counted again afterwards.")
        if after.stage is not Stage.PLAYING and self.table.stage is Stage.PLAYING:
            return Message("Round {round} becomes the last, so play ends.", round=after.round)
        return None

    def keep_up(self) -> None:
        view, table, stage = self.view, self.table, self.table.stage
        if view.stage is not stage:
            # Whoever is entering one player's cards stays with that player, and on that pad.
            if self.screen not in ("cards", "photo"):
                view.choose(None)
            elif view.stage is Stage.PLAYING:
                view.mode_after_play = view.mode_in_play
            elif view.mode_after_play:
                view.mode_in_play = view.mode_after_play
            view.stage, view.last = stage, None
        if stage is not Stage.PLAYING:
            view.mode_after_play = self.mode
        if stage is not Stage.SCORING or not self.session.client.is_host:
            self.own_seats = [] if self.own_seat is None else [self.own_seat]
        else:
            taken = self.seats_with_phones
            self.own_seats = [seat for seat in self.match.seats if seat not in taken]
        view.tallies = [draft for draft in view.tallies if self._is_current(draft)]
        self._played_with = self._house_rules_in_play()
        amulets = deck.known(self)
        self.shown = table if amulets is table.amulets else replace(table, amulets=amulets)
        ready = stage is Stage.SCORING and not counting.uncounted(table)
        self.asked = questions.still_open(self, amulets) if ready else []

    def _is_current(self, draft: TallyDraft) -> bool:
        """Once the pad has asked something else, a number of cards would only mislead."""
        if self.is_entering:
            return self.mode is EntryMode.TALLY and draft.cell == self.cell
        return draft.question == self.question()

    def last_unrecorded(self) -> tuple[Message, Do] | None:
        if colours := self.view.turn.colours:
            return Message("{colour} in this lay", colour=colours[-1]), Do(
                self.take_back, len(colours) - 1
            )
        if self.view.turn.photo:  # it would go with the last lay
            return Message("the photo under review"), Do(self.view.set_photo, None, None)
        draft = (
            self.view.tally(self.cell)
            if self.is_entering and self.mode is EntryMode.TALLY
            else None
        )
        if draft and (draft.cards is not None or draft.zeros):
            name, cell = self.table.names[draft.cell.player], draft.cell
            typed = zero_count(draft.zeros) if draft.cards is None else card_count(draft.cards)
            label = Message("{name}, {colour}: {tally}", name=name, colour=cell.colour, tally=typed)
            return label, Do(self.view.drop_tally, cell)
        return None

    def step_back(self) -> bool:
        if self.photo_session:
            return self.photo_session.step_back()
        if recounting := self.is_recounting:
            self.leave_cell()
        return recounting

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

    def undone(self, event: Any) -> None:
        """The pad asks again for what was taken back."""
        if not self.is_entering:
            return
        match event:
            case events.SetTally(player, colour):
                self.view.choose(player, colour)
            case (
                events.Counted((player,))
                | events.Count(player)
                | events.Win(player)
                | events.Remove(player)
            ):
                self.view.choose(player)

    def redone(self) -> None:
        if self.view.colour:
            self.view.choose(None)

    def is_hosts(self, event: Any) -> bool:
        return isinstance(event, events.SetAmulets | events.SetHouseRules)

    def consent(self, event: Any) -> Message:
        match event:
            case events.Finish():
                return Message("Score anyway")
            case events.Counted():
                return Message("They are in")
            case events.Count() | events.CountTable() | events.SetTally():
                return Message("Replace")
        return Message("Leave the round")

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

    def _remember(self, choice: EntryChoice) -> None:
        if choice != self.choice:
            self.session.store.devices.write(self.session.client.device, choice)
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
        names, views = self.table.names, [self.view] if here else self.views_of_all_devices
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
        return Joined("\n", lines) if lines else None
