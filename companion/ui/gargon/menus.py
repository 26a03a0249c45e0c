"""Gargon's part of the game's menu, and of Settings."""

from dataclasses import replace
from typing import Any

import flet as ft

from companion.games import GAMES
from companion.games.gargon import Stage, events
from companion.games.gargon.preferences import GargonPreferences
from companion.games.gargon.refereeing import referee
from companion.games.messages import Message
from companion.ui.game_screens import Controls
from companion.ui.gargon import house_rules, tracker
from companion.ui.gargon.amulets import rescoring
from companion.ui.gargon.amulets import table as amulet_table
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons
from companion.ui.gargon.rounds import forgotten
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, heading
from companion.ui.kit.buttons import link, switch
from companion.ui.shell.session import Session


def of_game(game: OpenGargon) -> Controls:
    session, table = game.session, game.table
    entries: list[OptionalControl] = []
    if table.stage is Stage.PLAYING:
        end = Do(game.record, events.EndPlay(), Do(game.go))
        correct = Do(session.open, Do(tracker.corrections, game))
        entries = [
            link(ft.Icons.SPORTS_SCORE, Message("End play and score"), None, end),
            link(
                ft.Icons.TUNE,
                Message("Correct the counts"),
                Message("Piles, round, start player."),
                correct,
            ),
        ]
    if table.stage is Stage.PLAYING and not (table.refereed or game.view.pending):
        start = Do(game.record, events.Referee(), Do(game.go))
        about = Message("Step by step, for teaching the game.")
        entries.append(link(ft.Icons.GAVEL, Message("Referee round"), about, start))
    entries.append(forgotten.entry(game))
    if table.refereed:
        is_fought = table.refereed.turns and referee.is_fought(table, table.refereed)
        event = events.NextRound(overruled=True) if is_fought else events.Referee(False)
        leave = Do(game.record, event, Do(game.go))
        entries.append(
            link(
                ft.Icons.LOGOUT,
                Message("Back to plain tracking"),
                Message("Won cards are kept."),
                leave,
            )
        )
    if session.client.is_host:
        entries += [amulet_table.entry(session, game), house_rules.entry(session, game)]
        if table.stage is Stage.SCORING:
            entries.append(_totals_switch(session))
        elif table.stage is Stage.PLAYING:
            entries.append(_unseen_switch(session))
    return entries


def in_settings(session: Session) -> Controls:
    return [
        heading(GAMES["gargon"].title),
        *lessons.settings(session),
        amulet_table.entry(session, None),
        rescoring.offer(session),
        house_rules.entry(session),
        _unseen_switch(session),
        _reveal_switch(session),
        _totals_switch(session),
    ]


def _reveal_switch(session: Session) -> ft.Control:
    about = Message("Colour by colour, on every phone.")
    return _switch(session, "reveal", Message("Reveal the result"), about)


def _totals_switch(session: Session) -> ft.Control:
    about = Message("Show the points while the piles are counted.")
    return _switch(session, "running_totals", Message("Running totals"), about)


def _unseen_switch(session: Session) -> ft.Control:
    about = Message("Show the high cards and zeros that may still come.")
    return _switch(session, "unseen_cards", Message("Cards not seen yet"), about)


def _switch(session: Session, preference: str, title: Message, about: Message) -> ft.Control:
    chosen = session.store.preferences.read(GargonPreferences)
    on = getattr(chosen, preference)
    other: dict[str, Any] = {preference: not on}
    return switch(title, about, on, Do(_remember, session, replace(chosen, **other)))


def _remember(session: Session, preferences: GargonPreferences) -> None:
    session.store.preferences.write(preferences)
    if playing := session.shared.playing():
        session.store.matches.announce(playing)
