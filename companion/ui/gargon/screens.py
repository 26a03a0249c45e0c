"""How Gargon plugs into the app's screens."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import flet as ft

from companion import reader
from companion.games import GAMES
from companion.games.gargon import Colour, HouseRules, Setup, Stage, Table, counting, events
from companion.games.gargon.cards import card_count, zero_count
from companion.games.gargon.refereeing import whole_round
from companion.games.gargon.table import HAND, undealt
from companion.games.match import AnyMatch
from companion.games.messages import Message
from companion.games.rules import Unanswered
from companion.ui.game_screens import Controls, Strength, Subpage
from companion.ui.gargon import editing, house_rules, menus, reveal, summary, tracker
from companion.ui.gargon.amulets import deck, questions, rescoring
from companion.ui.gargon.learning import doors
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons, meeting_screen
from companion.ui.gargon.photo import screen as photo
from companion.ui.gargon.pieces import colour_name, paint
from companion.ui.gargon.referee import round as refereed
from companion.ui.gargon.rounds import camera, drafts, photos
from companion.ui.gargon.rounds import screen as round_screen
from companion.ui.gargon.rules_text import RULES
from companion.ui.gargon.scoring import entry
from companion.ui.gargon.view import EntryMode, TallyDraft
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import banner
from companion.ui.kit.frame import Frame
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Seating


def _what_to_deal(seating: Seating, played: bool) -> Controls:
    if played or len(seating.names) not in GAMES["gargon"].players:
        return []
    rest = undealt(len(seating.names))
    words = Message(
        "Deal {hand} cards each. Fan the other {rest} into two piles of {half}.",
        hand=HAND,
        rest=rest,
        half=rest // 2,
    )
    return [banner(words, theme.SOFT, ft.Icons.STYLE)]


class GargonScreens(OpenGargon):
    tagline = Message("amulets and majorities")
    emblems = (Colour.VIOLET, *(colour for colour in Colour if colour is not Colour.VIOLET))
    rules_text = RULES
    can_score_only = True
    field_labels = editing.FIELD_LABELS

    chooser = editing.chooser
    alternatives = editing.alternatives
    chart = summary.chart
    open_camera = entry.open_camera
    outcome = staticmethod(summary.outcome)
    menu = menus.of_game
    options = staticmethod(_what_to_deal)
    above_rules = staticmethod(doors.above_rules)
    house_rules = staticmethod(house_rules.entry)
    settings = staticmethod(menus.in_settings)

    def __init__(self, session: Session, match_id: str) -> None:
        super().__init__(session, match_id)
        self._played_with = self._house_rules_in_play()

    @staticmethod
    def setup(session: Session, _seating: Seating) -> Setup:
        return Setup(amulets=deck.owners(session), house_rules=house_rules.in_use(session))

    @staticmethod
    def settings_page(session: Session) -> Subpage:
        enter = partial(meeting_screen.enter_from_settings, session)
        return Subpage(partial(meeting_screen.page, session), enter)

    @staticmethod
    def strength(key: str) -> Strength:
        colour = Colour(key)
        strongest = Message("Strongest colour: {colour:title}", colour=colour)
        return Strength(colour_name(colour), strongest, paint(colour))

    @staticmethod
    def has_camera() -> bool:
        return reader.installed()

    @staticmethod
    def was_photographed(match: AnyMatch) -> bool:
        return any(isinstance(one.event, events.Count | events.CountTable) for one in match.entries)

    def has_drafts(self) -> bool:
        return bool(self.unconfirmed(self.match.seats))

    def page(self) -> Frame:
        table = self.table
        if self.is_over:
            return reveal.page(self) or summary.page(self)
        if table.stage is Stage.SCORING:
            return entry.page(self)
        return refereed.page(self, table.refereed) if table.refereed else tracker.page(self)

    def subpages(self) -> dict[str, Subpage]:
        def subpage(*functions: Callable[[OpenGargon], Any]) -> Subpage:
            return Subpage(*(partial(function, self) for function in functions))

        return {
            "cards": Subpage(self._cards_page, leave=partial(entry.leave, self)),
            "photo": subpage(photo.page, photo.update_for_pile, photo.leave),
            "round": subpage(round_screen.page, round_screen.update, round_screen.leave),
            "photo-round": subpage(camera.page, camera.update, camera.leave),
            "deck": Subpage(
                partial(meeting_screen.page, self.session),
                partial(meeting_screen.update_in_game, self),
                partial(meeting_screen.leave_in_game, self),
            ),
        }

    def _cards_page(self) -> Frame:
        in_play = self.table.stage is Stage.PLAYING and not self.table.refereed
        return (
            tracker.with_pad(self) if in_play and self.mode is EntryMode.CARDS else entry.page(self)
        )

    def correct(self, entry_id: str) -> bool:
        return drafts.correct(self, entry_id)

    def subject(self) -> object:
        if self.screen == "round":
            return self.question()
        if self.screen not in ("", "cards"):
            return None
        if self.is_entering:
            cell = self.cell if self.mode is EntryMode.TALLY else None
            ready = not (cell or counting.uncounted(self.table))
            held = cell and self.table.won[cell.player].get(cell.colour)
            return self.table.round, self.mode, self.player, cell, held, ready, self.asked[:1]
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

    def seat_changed(self) -> None:
        self.leave_cell()

    def side_effect(self, after: Table) -> Message | None:
        if after.stage is Stage.PLAYING and self.table.counted:
            return Message("Play goes on, and every pile has to be counted again afterwards.")
        if after.stage is not Stage.PLAYING and self.table.stage is Stage.PLAYING:
            return Message("Round {round} becomes the last, so play ends.", round=after.round)
        rounds = [{(seat, card): n for n, seat, card in one.wins} for one in (self.table, after)]
        if any(rounds[0].get(won, n) != n for won, n in rounds[1].items() if won[1].value):
            return Message("The later rounds get other numbers and start players.")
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
            view.stage, view.last, view.recounts = stage, None, False
        drafts.keep_up(self)
        if view.propped and stage is Stage.PLAYING:
            camera.ready(self)
        photos.keep_up(self)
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

    def state_of_play(self) -> Message | None:
        draft = self.view.round if self.screen == "round" else None
        if draft and draft.due is not None:
            return Message("{name}'s cards", name=self.table.names[draft.due])
        return super().state_of_play()

    def last_unrecorded(self) -> tuple[Message, Do] | None:
        if colours := self.view.turn.colours:
            return Message("{colour} in this lay", colour=colours[-1]), Do(
                self.take_back, len(colours) - 1
            )
        if step := round_screen.last_unrecorded(self):
            return step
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

    def undo_words(self, event: Any, label: Message) -> Message:
        """A round's battles are too long for that line."""
        entries = self.match.entries
        if isinstance(event, events.PlayRound) and entries and entries[-1].event is event:
            before = self.match.state_before(len(entries) - 1)
            return Message("Round {round}", round=whole_round.number(before, event))
        return label

    def step_back(self) -> bool:
        if self.photo_session:
            return self.photo_session.step_back()
        if round_screen.step_back(self):
            return True
        if recounting := self.is_recounting:
            self.leave_cell()
        return recounting

    def undone(self, event: Any) -> None:
        """The pad asks again for what was taken back."""
        lessons.unlearn(self, event)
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
            case events.PlayRound():
                return Message("Go ahead")
            case events.Counted():
                return Message("They are in")
            case events.Count() | events.CountTable() | events.SetTally():
                return Message("Replace")
        return Message("Leave the round")
