"""A finished game: the score sheet, and what there is to say about it."""

import flet as ft

from companion.games.gargon import Table
from companion.games.gargon.remarks import remarks
from companion.games.match import AnyMatch
from companion.games.messages import Message
from companion.ui.game_screens import Controls
from companion.ui.gargon.amulets import deck, questions, rescoring
from companion.ui.gargon.lead_chart import lead_chart
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.score_sheet import score_sheet
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatars_of
from companion.ui.kit.blocks import OptionalControl, column, note, row, text
from companion.ui.kit.buttons import icon_button, link
from companion.ui.kit.frame import Frame
from companion.ui.pages.match import summary


def chart(game: OpenGargon) -> Controls:
    """For the shared picture."""
    best = game.session.store.history.best_before(game.match)
    table, width = game.table, game.session.viewport.column - 20
    lead = lead_chart(table, game.avatars, width)
    return [*outcome(game.match, width), lead, remark_lines(table, best)]


def outcome(match: AnyMatch, width: float) -> Controls:
    return [score_sheet(match.state, avatars_of(match.players), width), _house_rules(match.state)]


def page(game: OpenGargon) -> Frame:
    return summary.page(game, _overview(game), Do(game.go, "cards"), _replay(game))


def _overview(game: OpenGargon) -> Controls:
    session, table = game.session, game.table
    best = session.store.history.best_before(game.match)
    has_taught = game.state.read(deck.Taught).answers
    return [
        score_sheet(table, game.avatars, session.viewport.column, game),
        _house_rules(table),
        _provisional(game) if table.score.provisional else None,
        _contradiction(game),
        lead_chart(table, game.avatars, session.viewport.column, session.viewport.text_scale),
        remark_lines(table, best),
        rescoring.offer(session) if session.client.is_host and has_taught else None,
    ]


def _replay(game: OpenGargon) -> OptionalControl:
    if not game.table.has_won_cards:
        return None
    replay = Do(game.session.store.reveals.begin, game.id, secret=False)
    return replay_button(replay)


def replay_button(replay: Do) -> ft.Control:
    return icon_button(ft.Icons.PLAY_CIRCLE_OUTLINE, Message("Replay the reveal"), replay)


def _house_rules(table: Table) -> OptionalControl:
    return note(table.house_rules.message) if table.house_rules else None


@widget
def remark_lines(table: Table, best_before: dict[int, int]) -> ft.Control:
    lines = (
        row(
            ft.Icon(ft.Icons.AUTO_AWESOME, size=16, color=theme.ACCENT),
            text(one.message, 14, grow=True),
        )
        for one in remarks(table, best_before)
    )
    return column(*lines, gap=3)


def _contradiction(game: OpenGargon) -> OptionalControl:
    """From a photo that corrected the game."""
    for question in questions.contradictions(game, game.table.amulets):
        ask = Do(questions.ask_contradictions, game)
        return link(ft.Icons.TOLL, Message("Check your amulets"), question.contradiction, ask)
    return None


def _provisional(game: OpenGargon) -> ft.Control:
    why = Message("It rests on guessed amulets. Check them against your deck.")
    return link(
        ft.Icons.TOLL,
        Message("This score is provisional"),
        why,
        Do(rescoring.settle_provisional, game),
    )
