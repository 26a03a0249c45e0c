"""Each player's points while the game is on. A tap enters cards that they have won."""

from functools import partial

import flet as ft

from companion.games.gargon import Table, events
from companion.games.gargon.cards import card_count
from companion.games.gargon.scoring import PlayerScore
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim
from companion.games.rules import point_count
from companion.ui.gargon.amulets import questions
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.scoring import entry
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import OptionalControl, column, row, strong, text
from companion.ui.kit.buttons import button, icon_button, tappable
from companion.ui.kit.names import shortened

HEIGHT = 56
_HIDDEN = Message("hidden")
_Total = int | Message  # the points, or what stands in their place


def cover_button(game: OpenGargon) -> ft.Control:
    covered = game.table.covered
    return icon_button(
        ft.Icons.VISIBILITY_OFF if covered else ft.Icons.VISIBILITY_OUTLINED,
        Message("Show standings") if covered else Message("Hide standings"),
        Do(game.record, events.Cover(not covered)),
    )


def players(game: OpenGargon, width: float, chosen: int | None = None) -> ft.Control:
    table, score = game.shown, game.shown.score
    each = width / len(table.names) - 4
    roomy = each >= 220  # for a name between the face and the figure
    short = shortened(table.names, each - (134 if roomy else 4), 17 if roomy else 12.5)
    tabs = []
    for seat, player in enumerate(score.players):
        total: _Total = player.total
        if table.covered or score.provisional:
            total = _HIDDEN if table.covered else card_count(player.cards)
        action = Do(game.go) if seat == chosen else Do(entry.open_for, game, seat)
        label = _label(table, seat, player, total)
        tabs.append(
            _player(label, short[seat], game.avatars[seat], total, roomy, seat == chosen, action)
        )
    return row(*tabs, gap=4)


def _label(table: Table, seat: int, player: PlayerScore, total: _Total) -> Message:
    def held() -> list[Message]:
        return [
            Joined(
                " ",
                [
                    colour,
                    Joined(
                        ", ",
                        [
                            table.won[seat][colour].figures(table.amulets),
                            Verbatim(f"+{part.bonus_points}") if part.bonus else None,
                        ],
                    ),
                ],
            )
            for colour, part in player.colours.items()
            if part.cards
        ]

    points = point_count(total) if isinstance(total, int) else total
    score = Joined(SEMICOLON, [points, *([] if table.covered else held())])
    return Message("{name}'s cards: {score}", name=player.name, score=score)


@widget
def _player(
    label: Message, name: Message, face: str, total: _Total, roomy: bool, chosen: bool, action: Do
) -> ft.Control:
    look = theme.Look(theme.SOFT.fill, theme.SOFT.ink, theme.ACCENT) if chosen else theme.PLAIN
    figure: ft.Control
    if total == _HIDDEN:
        figure = ft.Icon(ft.Icons.LOCK_OUTLINE, color=theme.MUTED, size=18)
    elif isinstance(total, int):
        figure = strong(total, 42 if roomy else 21 if total < 100 else 16, look.ink)
    else:
        figure = text(total, 12, look.ink, lines=1)
    if roomy:
        content: ft.Control = row(
            avatar(face, 38), strong(name, 17, look.ink, lines=1, grow=True), figure, gap=6
        )
    else:
        is_short = isinstance(total, int) or total == _HIDDEN
        line = row(avatar(face, 24) if is_short else None, figure, gap=2, centred=True)
        content = column(line, strong(name, 12.5, look.ink, lines=1), gap=0, centred=True)
    return tappable(
        label,
        action,
        content,
        look,
        padding=ft.Padding.symmetric(horizontal=8 * roomy),
        height=HEIGHT,
        grow=1,
        edge=2 if chosen else 1,
        selected=chosen,
    )


def amulets_offer(game: OpenGargon) -> OptionalControl:
    if game.table.covered or not game.shown.score.provisional:
        return None
    return row(
        button(
            Message("Points need the amulets"),
            Do(_ask, game),
            theme.SOFT,
            icon=ft.Icons.TOLL,
            size=14,
            height=44,
        )
    )


def _ask(game: OpenGargon) -> None:
    unknown = game.shown.amulets.unchecked(game.table.values_won)
    questions.ask(game, [*map(questions.Question, unknown)], partial(questions.record, game), {})
