"""Choosing the language, for the host in Settings and for a guest in the menu."""

import flet as ft

from companion.games.messages import Message, Verbatim
from companion.language import LANGUAGES
from companion.ui.kit.blocks import heading
from companion.ui.kit.buttons import choice
from companion.ui.shell.session import Session


def language_choice(session: Session) -> list[ft.Control]:
    options: list[tuple[str | None, Message]] = [(None, Message("As on this device"))]
    options += [(code, Verbatim(name)) for code, name in LANGUAGES.items()]
    return [
        heading(Message("Language")),
        choice(options, session.preferences.language, session.choose_language, columns=2),
    ]
