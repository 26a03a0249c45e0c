"""How Gigamon plugs into the app's screens."""

from functools import partial

import flet as ft

from companion.games.gigamon import Elemon, Table, TileSet, corrections, events
from companion.games.match import AnyMatch
from companion.games.messages import Message
from companion.ui.game_screens import Controls, Strength, Subpage
from companion.ui.gigamon import (
    counts,
    editing,
    final_boards,
    final_draft,
    live,
    scenes,
    seating,
    speech,
    summary,
    walk_through,
)
from companion.ui.gigamon.rules_text import RULES
from companion.ui.gigamon.view import OpenGigamon
from companion.ui.kit.actions import Do
from companion.ui.kit.buttons import link
from companion.ui.kit.frame import Frame
from companion.ui.pages.match.summary import page as summary_page


class GigamonScreens(OpenGigamon):
    tagline = Message("memory, from age 5")
    emblems = TileSet.LAVAMON.kinds
    rules_text = RULES
    can_score_only = True
    seats_by_face = rates_with_faces = True
    field_labels = editing.FIELD_LABELS

    chooser = editing.chooser
    alternatives = editing.alternatives
    amended = editing.amended
    cover = scenes.cover
    seat = staticmethod(seating.seat)
    setup = staticmethod(seating.chosen)
    options = staticmethod(seating.options)
    pictured_options = staticmethod(seating.effects_choice)
    enter_setup = staticmethod(seating.enter)
    seat_look = staticmethod(seating.seat_look)
    seat_mark = staticmethod(seating.colour_button)

    @staticmethod
    def strength(key: str) -> Strength:
        kind = Elemon(key)
        return Strength(kind.message, Message("Favourite Gigamon: {kind}", kind=kind))

    def page(self) -> Frame:
        if self.is_over:
            return summary_page(self, self.chart(), Do(self.go, "correct"))
        return final_boards.page(self) if self.table.setup.score_only else live.page(self)

    def chart(self) -> Controls:
        return summary.chart(self.match)

    @staticmethod
    def outcome(match: AnyMatch, _width: float) -> Controls:
        return summary.chart(match)

    def subpages(self) -> dict[str, Subpage]:
        return {
            "finish": Subpage(
                partial(final_boards.page, self), leave=partial(final_boards.leave, self)
            ),
            "correct": Subpage(partial(counts.page, self), partial(counts.update, self)),
        }

    def menu(self) -> Controls:
        finish = link(
            ft.Icons.SPORTS_SCORE,
            Message("Finish now"),
            Message("Enter the final boards."),
            Do(self.go, "finish"),
        )
        return [
            None if self.is_over or self.table.setup.score_only else finish,
            link(
                ft.Icons.TUNE,
                Message("Correct the counts"),
                Message("Elemons, boards, the pile."),
                Do(self.go, "correct"),
            ),
            link(
                ft.Icons.SCHOOL_OUTLINED, walk_through.TITLE, None, Do(walk_through.show, self, 0)
            ),
        ]

    def keep_up(self) -> None:
        self.offers_walk_through &= not self.match.entries
        if not self.is_over:
            self.sound.prepare(self._lines)
        self.celebration.follow(self.match)

    def _lines(self) -> list[speech.Line]:
        """What a move may have to say."""
        table = self.table
        if table.setup.score_only:
            return []
        effects = map(speech.effect, table.kinds if table.setup.effects else ())
        players = zip(self.avatars, table.names, strict=True)
        return [*(say(*one) for one in players for say in (speech.turn, speech.call)), *effects]

    def question(self) -> str:
        """A trade leaves it open, so that a player whose board was tapped stays in turn."""
        for entry in reversed(self.match.entries):
            if not isinstance(entry.event, events.Trade) or self.is_over:
                return str(entry.id)
        return "first turn"

    def has_drafts(self) -> bool:
        return final_draft.is_changed(self)

    def last_unrecorded(self) -> tuple[Message, Do] | None:
        if self.view.answering:
            return Message("the choice just made"), Do(self._drop_choice)
        return None

    def _drop_choice(self) -> None:
        self.view.drop_answer()
        self.sound.stop()

    def side_effect(self, after: Table) -> Message | None:
        if self.table.final_held and after.final_held:
            return Message(
                "The final boards were entered by hand, so this leaves the result as it is."
            )
        return None

    def ways_to_stay_finished(self, after: Table) -> list[tuple[Message, Do]]:
        finish = Do(self.record, corrections.keeping_finished(after), Do(self.go))
        return [(Message("Correct it, and keep it finished"), finish)]
