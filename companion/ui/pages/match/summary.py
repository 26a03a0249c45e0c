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
from companion.ui.kit.buttons import button
from companion.ui.kit.celebration import confetti
from companion.ui.kit.frame import Frame
from companion.ui.pages.match.diary import diary
from companion.ui.pages.match.ratings import ratings
from companion.ui.pages.new_game.setup import rematch
from companion.ui.pages.results.series import series_link
from companion.ui.shell.open_match import AnyOpenMatch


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
        button(Message("Correct"), correct, size=14, grow=3),
        button(Message("Share"), Do(game.go, "share"), size=14, grow=3),
        again if session.client.is_host else None,
        gap=6,
    )
    overview = [
        verdict(match, result, moving=game.saw_end and not session.reduced_motion),
        *chart,
    ]
    details = [series_link(game), *diary(game)]
    dock, tools = [ratings(game), actions], [tool]
    if session.viewport.wide:
        return Frame(match.rules.title, overview, [*dock, *details], tools=tools, scene="summary")
    return Frame(match.rules.title, [*overview, *details], dock, tools=tools, scene="summary")


def verdict(match: AnyMatch, result: Result, *, moving: bool) -> ft.Control:
    line = Joined(" · ", [match.rules.title, formats.day(match.started)])
    reason = (
        Message("{reason} (provisional)", reason=result.reason)
        if result.provisional
        else result.reason
    )
    placed = zip(avatars_of(match.players), result.placings, strict=True)
    faces = tuple(face for face, placing in placed if placing.rank == 1)
    return _verdict(who_wins(result.winners), faces, Capitalised(reason), line, moving)


@widget
def _verdict(
    winners: Message, faces: tuple[str, ...], reason: Message, line: Message, moving: bool
) -> ft.Control:
    words = column(
        text(winners, 28 if len(say(winners)) < 18 else 20, theme.CREAM, font=theme.TITLE),
        text(reason, 15, theme.GOLD),
        text(line, 12.5, theme.HAZE),
        gap=1,
        grow=True,
    )
    front = ft.Container(row(_crowned(faces), words, gap=12), padding=ft.Padding(36, 8, 36, 8))
    return panel(ft.Stack([confetti(moving), front]), theme.HERO, padding=0, radius=22)


def _crowned(faces: tuple[str, ...]) -> ft.Control:
    size = 60 if len(faces) == 1 else 40
    step = (68 - size) / max(1, len(faces) - 1)
    heads = [
        ft.Container(avatar(face, size), left=4 if len(faces) == 1 else n * step, top=20)
        for n, face in enumerate(faces)
    ]
    crown = ft.Container(emblem("crown", 32), left=18, top=0)
    return ft.Stack([*heads, crown], width=68, height=size + 22)
