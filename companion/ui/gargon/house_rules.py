"""The switches for house rules. They are the host's."""

from dataclasses import replace

import flet as ft

from companion.games.gargon import HouseRules, TieBreak, events
from companion.games.gargon.preferences import GargonPreferences
from companion.games.messages import Capitalised, Message, Term
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import note, row, strong
from companion.ui.kit.buttons import button, choice, link, switch
from companion.ui.kit.frame import Sheet
from companion.ui.shell.session import Session

_TIE_BREAKS = [
    (TieBreak.SHARED, Term("tie-break", "Share the place")),
    (TieBreak.AMULETS, Term("tie-break", "Most amulets")),
    (TieBreak.CARDS, Term("tie-break", "Most cards")),
]


def in_use(session: Session, game: OpenGargon | None = None) -> HouseRules:
    if game:
        return game.table.house_rules
    return session.store.preferences.read(GargonPreferences).house_rules or HouseRules()


def entry(session: Session, game: OpenGargon | None = None) -> ft.Control:
    differences = in_use(session, game).differences
    return link(
        ft.Icons.TUNE,
        Message("House rules"),
        Capitalised(differences) if differences else Message("None: the usual scoring."),
        Do(session.open, Do(_sheet, session, game)),
    )


def _sheet(session: Session, game: OpenGargon | None) -> Sheet:
    rules = in_use(session, game)

    def choose_tie_break(tie_break: TieBreak) -> None:
        _set(session, game, replace(rules, tie_break=tie_break))

    return Sheet(
        Message("House rules"),
        [
            switch(
                Message("Zeros double the bonus"),
                Message("As well as the amulets."),
                rules.bonus_multiplied,
                Do(
                    _set, session, game, replace(rules, bonus_multiplied=not rules.bonus_multiplied)
                ),
            ),
            switch(
                Message("Zeros count as cards"),
                Message("Towards a majority."),
                rules.zeros_count,
                Do(_set, session, game, replace(rules, zeros_count=not rules.zeros_count)),
            ),
            strong(Message("With equal totals"), 15),
            choice(_TIE_BREAKS, rules.tie_break, choose_tie_break),
            note(_reach(game)),
        ],
        [row(button(Message("Done"), Do(session.close), theme.PRIMARY))],
    )


def _reach(game: OpenGargon | None) -> Message:
    if game is None:
        return Message("For new games. Each game keeps the rules that it was played with.")
    if game.is_over:
        return Message("For this game only. It is scored again at once.")
    return Message("For this game, and for new ones.")


def _set(session: Session, game: OpenGargon | None, rules: HouseRules) -> None:
    if game is None:
        preferences = session.store.preferences
        preferences.write(replace(preferences.read(GargonPreferences), house_rules=rules))
    elif rules != game.table.house_rules:
        game.record(events.SetHouseRules(rules))
