"""What the reader learns about a deck's colours from the host's corrections."""

import flet as ft

from companion.games.gargon.camera.review import Review
from companion.games.messages import Message, Plural
from companion.reader import Lesson, ReaderPreferences
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl
from companion.ui.kit.buttons import link
from companion.ui.shell.session import Session

LESSONS_KEPT = 200


def learn(photos: PhotoSession, review: Review) -> None:
    session = photos.game.session
    new = [Lesson(seen.tint, r.card.colour) for r in review.instructive if (seen := photos.seen(r))]
    if session.client.is_host and new:
        lessons = (*session.store.preferences.read(ReaderPreferences).lessons, *new)
        session.store.preferences.write(ReaderPreferences(lessons[-LESSONS_KEPT:]))


def setting(session: Session) -> OptionalControl:
    learnt = session.store.preferences.read(ReaderPreferences)
    if not learnt.lessons:
        return None
    detail = Plural(
        "The camera has learnt your deck's colours from {n} card.",
        "The camera has learnt your deck's colours from {n} cards.",
        len(learnt.lessons),
    )
    return link(
        ft.Icons.PALETTE_OUTLINED,
        Message("Forget learnt colours"),
        detail,
        Do(_forget, session, learnt),
    )


def _forget(session: Session, learnt: ReaderPreferences) -> None:
    session.store.preferences.write(ReaderPreferences())
    session.tell(
        Message("The colours are forgotten."),
        Message("Undo"),
        Do(session.store.preferences.write, learnt),
    )
