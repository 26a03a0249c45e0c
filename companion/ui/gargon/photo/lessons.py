"""What the reader keeps of confirmed photos, and forgetting it."""

from collections.abc import Iterable
from dataclasses import replace

import flet as ft

from companion import reader
from companion.games.gargon import Card
from companion.games.messages import Message, Plural
from companion.reader import CardInPhoto, Lesson, ReaderPreferences
from companion.ui.game_screens import Controls
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.buttons import link
from companion.ui.shell.session import Session

LESSONS_KEPT = 160  # about three tables


def learnt(session: Session) -> ReaderPreferences:
    return session.store.preferences.read(ReaderPreferences)


def of_photo(cards: Iterable[tuple[CardInPhoto, Card]], photo: int) -> tuple[Lesson, ...]:
    """From what was seen of each card, and which it really is."""
    return tuple(
        # A number that was misread may have been half covered, or taken upside down.
        Lesson(seen.tint, card.colour, card.value, seen.look * _is_whole(seen, card), photo)
        for seen, card in cards
        if seen.tint
    )


def _is_whole(seen: CardInPhoto, card: Card) -> bool:
    read, real = seen.card.value, card.value
    return read == real or ({read, real} != {6, 9} and real < 10)


def learn(session: Session, photos: Iterable[Iterable[tuple[CardInPhoto, Card]]]) -> None:
    known = learnt(session)
    first = 1 + max((lesson.photo for lesson in known.all), default=0)
    new = (one for number, cards in enumerate(photos, first) for one in of_photo(cards, number))
    session.store.preferences.write(replace(known, lessons=(*known.lessons, *new)[-LESSONS_KEPT:]))


def invitation(detail: Message, action: Do, look: theme.Look = theme.SOFT) -> ft.Control:
    return link(ft.Icons.GRID_VIEW, Message("Meet your deck"), detail, action, look)


def settings(session: Session) -> Controls:
    known = learnt(session)
    about = (
        Message("The camera knows your deck. A new photo replaces what it has learnt.")
        if known.deck
        else Message("One photo of sixteen cards teaches the camera your deck and its amulets.")
    )
    meet = invitation(about, Do(session.go, "/settings/game/gargon"), theme.PLAIN)
    detail = Plural(
        "The camera has learnt from {n} card. The amulet table stays.",
        "The camera has learnt from {n} cards. The amulet table stays.",
        len(known.all),
    )
    forget = Do(_forget, session, known)
    return [
        meet if reader.installed() else None,
        link(ft.Icons.LAYERS_CLEAR, Message("Forget your deck"), detail, forget)
        if known.all
        else None,
    ]


def _forget(session: Session, known: ReaderPreferences) -> None:
    session.store.preferences.write(ReaderPreferences())
    undo = Do(session.store.preferences.write, known)
    session.tell(Message("The camera has forgotten your deck."), Message("Undo"), undo)
