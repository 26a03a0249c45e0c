"""A game's rules, with the open points marked."""

import flet as ft

from companion.games import GAMES
from companion.games.messages import Message, Term
from companion.ui.game_screens import SCREENS, Rule, open_game
from companion.ui.kit import theme
from companion.ui.kit.blocks import banner, column, emblem, heading, panel, row, strong, text
from companion.ui.kit.frame import Frame
from companion.ui.shell.session import Session

_OPEN_POINTS = Message(
    "These rules were pieced together without the full rulebook. “Open” marks what no source "
    "settles: the app uses the default given, and your table can overrule it."
)


def title(game_name: str) -> Message:
    return Message("{game} rules", game=GAMES[game_name].title)


def page(session: Session, game_name: str) -> Frame:
    screens = SCREENS[game_name]
    body = [banner(_OPEN_POINTS)]
    for section, rules in screens.rules_text.items():
        body += [heading(section), panel(column(*map(_rule, rules), gap=12), padding=14)]
    # In a game, its own house rules are in its menu.
    switches = None if session.game else screens.house_rules(session)
    return Frame(title(game_name), [body[0], switches, *body[1:]], scene="rules")


def of_match(session: Session, _match_id: str) -> Frame:
    return page(session, open_game(session).match.rules.key)


def _rule(rule: Rule) -> ft.Control:
    mark = panel(
        strong(Term("an unsettled rule", "Open"), 12, theme.HINT.ink),
        theme.HINT,
        padding=6,
        radius=8,
    )
    words = row(
        emblem(rule.picture, 40) if rule.picture else mark if rule.open else None,
        text(rule.words, grow=True),
        gap=10,
    )
    return column(words, rule.example(), gap=12)
