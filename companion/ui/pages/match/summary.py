"""Who won and why, for any game."""

import flet as ft

from companion.games.match import AnyMatch
from companion.games.messages import Capitalised, Joined, Message
from companion.games.rules import Result
from companion.games.words import who_wins
from companion.language import formats
from companion.ui.game_screens import Controls
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar, avatars_of
from companion.ui.kit.blocks import OptionalControl, column, emblem, panel, row, say, text
from companion.ui.kit.buttons import SMALLEST, button, tappable
from companion.ui.kit.celebration import confetti
from companion.ui.kit.frame import Frame
from companion.ui.kit.letters import unbroken_size
from companion.ui.pages.links import sending
from companion.ui.pages.match.diary import details
from companion.ui.pages.match.ratings import rating_button
from companion.ui.pages.new_game.starting import rematch
from companion.ui.pages.results.series import series_link
from companion.ui.shell.open_match import AnyOpenMatch

_CONFETTI, _HEADS = 36, 68  # widths beside the verdict


def page(game: AnyOpenMatch, chart: Controls, correct: Do, tool: OptionalControl = None) -> Frame:
    session, match = game.session, game.match
    result = match.result
    assert result
    again = button(
        Message("Rematch"),
        Do(rematch, session, match),
        theme.PRIMARY,
        icon=ft.Icons.REPLAY,
        grow=4,
    )
    actions = row(
        rating_button(game),
        share_button(game),
        button(Message("Correct"), correct, size=14, grow=3),
        again if session.client.is_host else None,
        gap=6,
    )
    wide = session.viewport.wide
    overview = [
        verdict(
            match,
            result,
            session.viewport.column,
            large_text=session.viewport.large_text,
            moving=game.saw_end and not session.reduced_motion,
        ),
        None if wide else series_link(game),
        *chart,
    ]
    tools = [sending.tool(sending.of_game(game)), tool]
    if wide:
        beside = [actions, series_link(game), details(game)]
        return Frame(match.rules.title, overview, beside, tools=tools, scene="summary")
    body = [*overview, details(game)]
    return Frame(match.rules.title, body, [actions], tools=tools, scene="summary")


def share_button(game: AnyOpenMatch) -> ft.Control:
    sign, share = ft.Icon(ft.Icons.IOS_SHARE, color=theme.INK, size=22), Do(game.go, "share")
    return tappable(Message("Share"), share, sign, padding=0, width=SMALLEST, height=48)


def verdict(
    match: AnyMatch, result: Result, width: float, *, moving: bool, large_text: bool = False
) -> ft.Control:
    line = Joined(" · ", [match.rules.title, formats.day(match.started)])
    reason = (
        Message("{reason} (provisional)", reason=result.reason)
        if result.provisional
        else result.reason
    )
    placed = zip(avatars_of(match.players), result.placings, strict=True)
    faces = tuple(face for face, placing in placed if placing.rank == 1)
    return _verdict(
        who_wins(result.winners), faces, Capitalised(reason), line, width, large_text, moving
    )


@widget
def _verdict(
    winners: Message,
    faces: tuple[str, ...],
    reason: Message,
    line: Message,
    width: float,
    large_text: bool,
    moving: bool,
) -> ft.Control:
    title, inside = say(winners), width - 2 * _CONFETTI
    size = unbroken_size(title, inside - _HEADS - 12, 28 if len(title) < 18 else 20, theme.TITLE)
    # The faces go above a name that is too long to stand beside them.
    above = size < 20 or large_text
    size = unbroken_size(title, inside, 24, theme.TITLE) if above else size
    words = column(
        text(winners, size, theme.CREAM, font=theme.TITLE, centred=above),
        text(reason, 15, theme.GOLD, centred=above),
        text(line, 12.5, theme.HAZE, centred=above),
        gap=1,
        grow=not above,
    )
    heads = _crowned(faces)
    both = column(row(heads, centred=True), words, gap=2) if above else row(heads, words, gap=12)
    front = ft.Container(both, padding=ft.Padding(_CONFETTI, 8, _CONFETTI, 8))
    return panel(ft.Stack([confetti(moving), front]), theme.HERO, padding=0, radius=22)


def _crowned(faces: tuple[str, ...]) -> ft.Control:
    size = 60 if len(faces) == 1 else 40
    step = (_HEADS - size) / max(1, len(faces) - 1)
    heads = [
        ft.Container(avatar(face, size), left=4 if len(faces) == 1 else n * step, top=20)
        for n, face in enumerate(faces)
    ]
    crown = ft.Container(emblem("crown", 32), left=18, top=0)
    return ft.Stack([*heads, crown], width=_HEADS, height=size + 22)
