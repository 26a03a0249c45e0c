"""What the reader keeps of confirmed photos, and forgetting it."""

import zlib
from collections.abc import Iterable

import flet as ft

from companion import reader
from companion.games.gargon import Card
from companion.games.messages import Message, Plural
from companion.games.rules import require
from companion.reader import CardInPhoto, Lesson, ReaderPreferences
from companion.ui.game_screens import Controls
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.buttons import link
from companion.ui.shell.session import Session

_PHOTOS = 100  # of one review, at most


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


def learn(game: OpenGargon, photos: Iterable[Iterable[tuple[CardInPhoto, Card]]]) -> None:
    """Call when their cards are recorded."""
    first = _number(game, [entry.event for entry in game.match.entries[-1:]]) * _PHOTOS
    new = [one for number, cards in enumerate(photos, first) for one in of_photo(cards, number)]
    known = learnt(game.session)
    game.session.store.preferences.write(known.with_later([*known.later, *new]))


def unlearn(game: OpenGargon, undone: object) -> None:
    known, number = learnt(game.session), _number(game, [undone])
    kept = [one for one in known.later if one.photo // _PHOTOS != number]
    if len(kept) < len(known.later):
        game.session.store.preferences.write(known.with_later(kept))


def _number(game: OpenGargon, events: list[object]) -> int:
    return zlib.crc32(f"{game.id} {events}".encode())


def put_back(session: Session, known: ReaderPreferences, since: ReaderPreferences) -> None:
    """Undoes the change from `known` to `since`."""
    require(learnt(session).met == since.met, "The deck has been met or forgotten again since.")
    session.store.preferences.write(known)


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
        "The camera has learnt from {n} card. The amulets stay.",
        "The camera has learnt from {n} cards. The amulets stay.",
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
    undo = Do(put_back, session, known, ReaderPreferences())
    session.tell(Message("The camera has forgotten your deck."), Message("Undo"), undo)
