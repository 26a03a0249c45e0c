"""The host's choices about how a result is shown."""

from dataclasses import replace

import flet as ft

from companion.games.gargon.preferences import GargonPreferences
from companion.games.messages import Message
from companion.ui.kit.actions import Do
from companion.ui.kit.buttons import switch
from companion.ui.shell.session import Session


def reveal_switch(session: Session) -> ft.Control:
    chosen = session.store.preferences.read(GargonPreferences)
    return switch(
        Message("Reveal the result"),
        Message("Colour by colour, on every phone."),
        chosen.reveal,
        Do(_remember, session, replace(chosen, reveal=not chosen.reveal)),
    )


def totals_switch(session: Session) -> ft.Control:
    chosen = session.store.preferences.read(GargonPreferences)
    return switch(
        Message("Running totals"),
        Message("Show the points while the piles are counted."),
        chosen.running_totals,
        Do(_remember, session, replace(chosen, running_totals=not chosen.running_totals)),
    )


def _remember(session: Session, preferences: GargonPreferences) -> None:
    session.store.preferences.write(preferences)
    if playing := session.shared.playing():
        session.store.matches.announce(playing)
