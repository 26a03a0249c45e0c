"""A game's rules, and at their end the points that no source settles."""

import flet as ft

from companion.games import GAMES
from companion.games.messages import Message
from companion.ui.game_screens import SCREENS, Rule, open_game
from companion.ui.kit import theme
from companion.ui.kit.blocks import column, emblem, heading, note, panel, row, strong, text
from companion.ui.kit.frame import Frame
from companion.ui.shell.session import Session

_OPEN_POINTS = Message(
    "These rules were compiled without a full rulebook, and no source settles the points below. "
    "The app uses the default given, and your table can overrule it."
)


def title(game_name: str) -> Message:
    return Message("{game} rules", game=GAMES[game_name].title)


def page(session: Session, game_name: str) -> Frame:
    screens = SCREENS[game_name]
    body, edge_cases = [screens.above_rules(session)], []
    for section, rules in screens.rules_text.items():
        if settled := [_rule(rule) for rule in rules if not rule.open]:
            body += [heading(section), panel(column(*settled, gap=12), padding=14)]
        if unsettled := [_rule(rule) for rule in rules if rule.open]:
            about = strong(section, 15, theme.MUTED)
            edge_cases.append(panel(column(about, *unsettled, gap=12), padding=14))
    if edge_cases:
        body += [heading(Message("Edge cases")), note(_OPEN_POINTS), *edge_cases]
    # In a game, its own house rules are in its menu.
    switches = None if session.game else screens.house_rules(session)
    return Frame(title(game_name), [*body, switches], scene="rules")


def of_match(session: Session, _match_id: str) -> Frame:
    return page(session, open_game(session).match.rules.key)


def _rule(rule: Rule) -> ft.Control:
    sign = emblem(rule.picture, 40) if rule.picture else None
    return column(row(sign, text(rule.words, grow=True), gap=10), rule.example(), gap=12)
