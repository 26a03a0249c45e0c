"""One session's place at one match. Every change to a match from a screen goes through here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from companion.exchange.people import root
from companion.games.match import Entry, Match, with_changes
from companion.games.messages import Joined, Message
from companion.games.rules import AgainstRules, Refused, Result, StateT, Unanswered, require
from companion.games.words import who_wins
from companion.storage.matches import HOST, Missing
from companion.storage.view_state import Piece, ViewState, as_text
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import avatars_of
from companion.ui.shell import consequences
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Claim, Claims, MatchView

ViewT = TypeVar("ViewT", bound=MatchView)
MOST_ANNOUNCED = 5  # of the entries that one tap makes


class OpenMatch(Generic[StateT, ViewT]):
    view_type: ClassVar[type[MatchView]] = MatchView  # that of `view`

    def __init__(self, session: Session, match_id: str) -> None:
        self.session, self.id = session, match_id
        self._matches, self._device = session.store.matches, session.client.device
        self.match: Match[Any, StateT, Any]
        self._refresh()
        self.view = self._view_in(self.state)
        self._question, self._saved = self.view.question, (self.state, as_text(self.view))
        self._was_over, self._only_scored = self.is_over, self.match.is_only_scored
        self.saw_end = False  # it ended while this session had it open
        self.own_seat: int | None = None
        self._announced: tuple[int, object, Message | None] | None = None

    # What a game may supply.

    def question(self) -> str:
        """Names what the game is waiting for. `MatchView` says what expires with it."""
        return ""

    def subject(self) -> object:
        """What a tap is about now. No tap counts just after another phone has changed this."""
        return None if self.screen else self.question()

    def ask_first(self, missing: Unanswered, retry: Do) -> None:
        """Asks the table for what a result needs, and then does `retry`."""
        raise missing

    def changed(self, before: StateT) -> None:
        """This device has recorded, edited, undone or redone something."""

    def seat_changed(self) -> None:
        """The guest has said that they are someone else."""

    def side_effect(self, after: StateT) -> Message | None:
        """A warning of the game's own about a change to earlier entries."""
        return None

    def keep_up(self) -> None:
        """Bring the view into line with the match, before each redraw."""

    def last_unrecorded(self) -> tuple[Message, Do] | None:
        """A step of unrecorded work, which Undo takes back before it touches the record."""
        return None

    def state_of_play(self) -> Message | None:
        """A screen reader says it whenever it changes."""
        result = self.is_over and self.visible_result
        return who_wins(result.winners) if result else None

    def undo_words(self, event: Any, label: Message) -> Message:
        return label

    def step_back(self) -> bool:
        """Whether Back has led somewhere within the present screen."""
        return False

    def leave(self) -> None:
        """The session goes on to another match, or to a page that is no match's."""

    def undone(self, event: Any) -> None:
        pass

    def redone(self) -> None:
        pass

    def is_hosts(self, event: Any) -> bool:
        return False

    def ways_to_stay_finished(self, after: StateT) -> list[tuple[Message, Do]]:
        return []

    def consent(self, event: Any) -> Message:
        """The button that accepts the warning about `event`."""
        return Message("Go ahead")

    # Reading.

    @property
    def state(self) -> ViewState:
        return self.session.state.at(self.id)

    @property
    def table(self) -> StateT:
        return self.match.state

    @property
    def avatars(self) -> tuple[str, ...]:
        return avatars_of(self.match.players)

    @property
    def screen(self) -> str:
        """As given to `go`."""
        return self.session.address.partition(self.id)[2].strip("/")

    @property
    def visible_result(self) -> Result | None:
        return self.session.store.history.visible_result(self.match)

    @property
    def is_over(self) -> bool:
        return self.match.rules.is_over(self.table)

    @property
    def seats_with_phones(self) -> set[int | None]:
        invited = self.session.shared.is_invited
        return {claim.seat for claim in self.state.read(Claims).seats if invited(claim.device)}

    @property
    def views_of_all_windows(self) -> list[ViewT]:
        state = self.state
        hosts = (state.of(HOST, window) for window in sorted({1, *self.session.shared.windows}))
        guests = (state.of(claim.device) for claim in state.read(Claims).seats)
        return [self.view, *(self._view_in(other) for other in (*hosts, *guests) if other != state)]

    def _view_in(self, state: ViewState) -> ViewT:
        return cast(ViewT, state.read(self.view_type))

    def share(self, piece: Piece) -> None:
        """Store what everyone at the match shares, and have it drawn."""
        self.state.write(piece)
        self._matches.announce(self.id)

    def label(self, index: int) -> Message:
        event = self.match.entries[index].event
        return self.match.rules.concealed(self.table, event) or self.match.label(index)

    def next_undo(self) -> tuple[Message, Do] | None:
        if step := self.last_unrecorded():
            return step[0], Do(self._undo_unrecorded, *step)
        words = self._undo_label()
        return (words, Do(self._undo)) if words else None

    def _undo_label(self) -> Message | None:
        label = self._matches.undo_label(self.id, self._device)
        if label is None:
            return None
        event = self._matches.undo_event(self.id, self._device)
        return self.match.rules.concealed(self.table, event) or self.undo_words(event, label)

    def next_redo(self) -> Do | None:
        return Do(self._redo) if self._matches.can_redo(self.id, self._device) else None

    # Following the match.

    def before_draw(self) -> None:
        self._refresh()
        session, question = self.session, self.question()
        if question != self._question:
            self._drop_answer()
            self._question = question
        if self.is_over and not self._was_over:
            self.saw_end = True
            self.go()  # every phone reaches the summary together
        elif self._only_scored and not self.match.is_only_scored:
            self.go()  # it is followed now, so every phone leaves its scoring
        self._was_over, self._only_scored = self.is_over, self.match.is_only_scored
        if not session.client.is_host:
            self._claim_seat()
        self.keep_up()
        self._announce_news()
        session.keep_awake(not self.is_over)
        self.save()

    def _announce_news(self) -> None:
        """Entries from any phone, and this one's steps towards an entry."""
        count, step, state = len(self.match.entries), self.last_unrecorded(), self.state_of_play()
        before, self._announced = self._announced, (count, step, state)
        if before is None:
            return
        for index in range(max(before[0], count - MOST_ANNOUNCED), count):
            self.session.announce(self.label(index))
        if step and step != before[1]:
            self.session.announce(step[0])
        if state and state != before[2]:
            self.session.announce(state)

    def _announce(self, words: Message) -> None:
        """In place of the news."""
        self._announced = None
        self.session.announce(words)

    def save(self) -> None:
        self.view.question = self._question if self.view.answering else ""
        # A guest's tabs share one view, so one that lies idle must not write.
        if (saving := (self.state, as_text(self.view))) != self._saved:
            self.state.write(self.view)
            self._saved = saving

    def _claim_seat(self) -> None:
        """Tell the other devices which seat, if any, this guest's phone enters cards for."""
        guest, ids = self.session.guest, [player.id for player in self.match.players]
        player = guest.player
        if player and player not in ids and player in (known := self.session.store.players.known()):
            player = root(known, player)  # they may have been merged
        self.own_seat = ids.index(player) if player in ids and guest.watching != self.id else None
        claims, own = self.state.read(Claims).seats, Claim(self._device, self.own_seat)
        if own not in claims:
            self.share(Claims([*(c for c in claims if c.device != self._device), own]))

    def _refresh(self) -> None:
        self.match = self._matches.get(self.id)

    def _drop_answer(self) -> None:
        session = self.session
        offered = session.notice and session.notice.trouble and session.notice.action
        if (self.view.answering or offered or session.sheet_is_answer) and not session.tapping:
            session.refuse(
                Message("That turn was played on another phone, so nothing was recorded.")
            )
        if session.sheet_is_answer:
            session.close()
        self.view.drop_answer()

    # Changing the match.

    def go(self, view: str = "") -> None:
        self.session.go(f"/game/{self.id}/{view}".rstrip("/"))

    def record(
        self,
        event: Any,
        then: Do | None = None,
        *,
        unsaved: Message | None = None,
        instead: Sequence[tuple[Message, Do]] = (),
        accepted: Message | None = None,
    ) -> None:
        """Record `event` and do `then`, or first ask what the table has to decide.

        `unsaved` names unrecorded work that the event leaves behind, `instead` are other answers to
        a warning, and `accepted` is a warning that has been agreed to.
        """
        self._check_access(event)
        try:
            after = self.match.state_after(event)
        except AgainstRules as rule:
            overruled = Do(self.record, replace(event, overruled=True), then)
            self.session.refuse(rule.message, Message("Overrule"), overruled)
            return
        rules = self.match.rules
        reopens = self.is_over and not rules.is_over(after)
        reopening = consequences.REOPENS if reopens else None
        lines = [rules.warning(self.table, event, after), unsaved, reopening]
        if (warning := Joined("\n", lines)) and warning != accepted:
            agree = Do(self.record, event, then, unsaved=unsaved, accepted=warning)
            label = Message("Reopen the game") if reopens else self.consent(event)
            others = self.ways_to_stay_finished(after) if reopens else instead
            title = Message("Before you go on")
            self.session.ask(title, warning, *others, (label, agree), is_answer=True)
            return
        with self._changing():
            self._matches.record(self.id, event, self._device)
        if then:
            then()

    def edit(self, changes: Mapping[str, Any], also: Sequence[Message] = ()) -> None:
        """Replace or remove earlier entries, by their ids, as one step. `also` are warnings."""
        old = (entry.event for entry in self.match.entries if entry.id in changes)
        self._check_access(*old, *changes.values())
        entries = with_changes(self.match.entries, changes)
        self._after_asking(entries, Do(self._edit, changes), also)

    def _edit(self, changes: Mapping[str, Any]) -> None:
        with self._changing():
            self._matches.edit(self.id, changes, self._device)
        if words := self._undo_label():
            self._announce(words)
        self.session.close()

    def _after_asking(
        self, entries: Sequence[Entry[Any]], action: Do, also: Sequence[Message] = ()
    ) -> None:
        """`action` leaves these `entries`. The table is asked first if that has consequences."""
        try:
            secret = self.visible_result is None
            warnings = consequences.of_entries(self.match, entries, self.side_effect, secret=secret)
        except Refused:
            warnings = []  # the store refuses it with the reason
        if lines := [*also, *warnings]:
            agree = Do(self._unless_changed, list(self.match.entries), action)
            self.session.ask(
                Message("Before you go on"), Joined("\n", lines), (Message("Go ahead"), agree)
            )
        else:
            action()

    def _unless_changed(self, entries: Sequence[Entry[Any]], action: Do) -> None:
        """What was agreed to holds only for the game as it was then."""
        self._check_access()
        require(
            self.match.entries == entries,
            "Another phone has just moved on, so this tap did not count.",
        )
        action()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._check_access()
        before = self.table
        yield
        self._refresh()
        self.changed(before)

    def rate(self, seat: int, rating: int | None) -> None:
        self._check_access()
        self._matches.rate(self.id, seat, rating)

    def _undo(self) -> None:
        self._check_access()
        entries = self._matches.entries_after_undo(self.id, self._device)
        self._after_asking(entries, Do(self._take_back))

    def _undo_unrecorded(self, words: Message, undo: Do) -> None:
        undo()
        self._announce(Message("Undone: {entry}", entry=words))

    def _take_back(self) -> None:
        event, words = self._matches.undo_event(self.id, self._device), self._undo_label()
        with self._changing():
            self._matches.undo(self.id, self._device)
        self.undone(event)
        self._announce(Message("Undone: {entry}", entry=words))

    def _redo(self) -> None:
        self._check_access()
        entries = self._matches.entries_after_redo(self.id, self._device)
        self._after_asking(entries, Do(self._take_again))

    def _take_again(self) -> None:
        with self._changing():
            self._matches.redo(self.id, self._device)
        self.redone()
        self._announce(Message("Redone: {entry}", entry=self._undo_label()))

    def _check_access(self, *events: Any) -> None:
        if not self.session.client.is_host:
            if self.session.shared.playing() != self.id:
                raise Missing(Message("The host has moved on to another game."))
            require(not any(map(self.is_hosts, events)), "Only the host can change that.")
        self._refresh()


AnyOpenMatch = OpenMatch[Any, Any]
