"""The summary of a game that was logged afterwards. It has no cards or boards to show."""

import flet as ft

from companion.games.logged import State, score_of
from companion.games.match import AnyMatch
from companion.games.messages import Message, Verbatim
from companion.ui.game_screens import Controls, GameScreens, Subpage
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import avatar, avatars_of
from companion.ui.kit.blocks import (
    bar,
    column,
    emblem,
    panel,
    rank_badge,
    row,
    spoken,
    strong,
)
from companion.ui.kit.buttons import button, icon_button
from companion.ui.kit.frame import Frame
from companion.ui.kit.names import score_line
from companion.ui.pages.links import sending
from companion.ui.pages.match.diary import details
from companion.ui.pages.match.game import delete, undo_and_redo
from companion.ui.pages.match.ratings import rating_button
from companion.ui.pages.match.summary import share_button, verdict
from companion.ui.pages.new_game import past_game
from companion.ui.pages.results.series import series_link
from companion.ui.shell.view_state import MatchView


class LoggedScreens(GameScreens[State, MatchView]):
    _correction: past_game.Correction | None = None

    def page(self) -> Frame:
        return _summary(self)

    def chart(self) -> Controls:
        return _chart(self.match)

    @staticmethod
    def outcome(match: AnyMatch, _width: float) -> Controls:
        return _chart(match)

    def subpages(self) -> dict[str, Subpage]:
        return {"correct": Subpage(self._correction_page, self._correct, self._leave_correction)}

    def _correct(self) -> None:
        self._correction = self._correction or past_game.Correction(self.match)
        self._correction.follow(self.match)

    def _correction_page(self) -> Frame:
        assert self._correction
        return past_game.correction_page(self, self._correction.past)

    def _leave_correction(self) -> None:
        self._correction = None


def _summary(game: LoggedScreens) -> Frame:
    session, match = game.session, game.match
    assert match.result
    actions = row(
        rating_button(game),
        share_button(game),
        button(Message("Correct"), Do(game.go, "correct"), size=14),
        button(Message("Log another"), Do(session.go, "/past"), theme.PRIMARY, size=14),
        gap=6,
    )
    width, large_text = session.viewport.column, session.viewport.large_text
    winner = verdict(match, match.result, width, moving=False, large_text=large_text)
    overview = [winner, series_link(game), *game.chart()]
    wide = session.viewport.wide
    return Frame(
        match.rules.title,
        overview if wide else [*overview, details(game)],
        [actions, details(game)] if wide else [actions],
        tools=[
            sending.tool(sending.of_game(game)),
            icon_button(ft.Icons.DELETE_OUTLINE, Message("Delete this game"), Do(delete, game)),
        ],
        foot=undo_and_redo(game) if game.next_undo() or game.next_redo() else None,
        scene="summary",
    )


def _chart(match: AnyMatch) -> Controls:
    result, faces, lines = match.result, avatars_of(match.players), []
    assert result
    most = max(placing.score for placing in result.placings)
    for seat in result.order:
        placing, name = result.placings[seat], Verbatim(result.names[seat])
        score, won = score_of(match, placing), placing.rank == 1
        if score is None:
            label = (
                Message("{name} won", name=name) if won else Message("{name} played too", name=name)
            )
            line = row(
                avatar(faces[seat], 36),
                strong(name, grow=True),
                emblem("crown", 30) if won else None,
            )
        else:
            label = score_line(name, placing.rank, match.rules.score_words(score))
            length = bar([(score, theme.GOLD if won else theme.ACCENT)], most, 8)
            line = row(
                rank_badge(placing.rank),
                avatar(faces[seat], 36),
                column(strong(name, 15), length, gap=3, grow=True),
                ft.Container(strong(score, 20), width=44, alignment=ft.Alignment.CENTER_RIGHT),
            )
        lines.append(spoken(label, line))
    return [panel(column(*lines))]
