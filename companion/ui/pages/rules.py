"""A game's rules, with the open points marked."""

import flet as ft

from companion.games import GAMES
from companion.ui.game_screens import Rule, screens_of
from companion.ui.kit import theme
from companion.ui.kit.blocks import banner, column, emblem, heading, panel, row, strong, text
from companion.ui.kit.frame import Frame

_OPEN_POINTS = (
    "These rules were pieced together without the full rulebook. “Open” marks what no source "
    "settles: the app uses the default given, and your table can overrule it."
)


def page(game: str) -> Frame:
    body = [banner(_OPEN_POINTS)]
    for title, rules in screens_of(game).rules.items():
        body += [heading(title), panel(column(*map(_rule, rules), gap=12), padding=14)]
    return Frame(f"{GAMES[game].title} rules", body, scene="rules")


def _rule(rule: Rule) -> ft.Control:
    mark = panel(strong("Open", 12, theme.HINT.ink), theme.HINT, padding=6, radius=8)
    return row(
        emblem(rule.picture, 40) if rule.picture else mark if rule.open else None,
        text(rule.words, grow=True),
        gap=10,
    )
