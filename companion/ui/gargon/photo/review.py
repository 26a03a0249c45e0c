"""Checking the cards of one pile before they count."""

import flet as ft

from companion.games.gargon import Card, Colour
from companion.games.gargon.camera.review import Read, Review
from companion.games.gargon.cards import card_count
from companion.games.messages import Joined, Message, Plural, Verbatim
from companion.ui.gargon.photo import card_sheet, pictures
from companion.ui.gargon.photo.questions import questions
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.gargon.view import PhotoDraft
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, emblem, note, row, spoken, strong, wrap
from companion.ui.kit.buttons import button


def controls(
    session: PhotoSession, draft: PhotoDraft
) -> tuple[list[OptionalControl], list[OptionalControl]]:
    """For the body, and for the dock."""
    review = draft.review
    reads = [read for read in review.shown if session.pile in (None, read.pile)]
    doubtful, conflicts = sum(read.doubtful for read in reads), review.conflicts(session.spare)
    photos = pictures.photos(session, review)
    advice = [
        Plural("{n} read marked “?” to check.", "{n} reads marked “?” to check.", doubtful)
        if doubtful
        else None,
        Message("Tap a card to change or remove it."),
        Message("Tap a missed one on the photo to add it.") if photos else None,
    ]
    cards = [
        note(Joined(" ", advice)),
        *(
            _colour(session, review, [r for r in reads if r.card.colour == colour], conflicts)
            for colour in Colour
        ),
    ]
    if session.game.session.viewport.wide:
        return photos, [*questions(session, draft), *cards]
    return [*questions(session, draft), *photos, *cards], []


def _colour(
    session: PhotoSession, review: Review, reads: list[Read], conflicts: list[Card]
) -> OptionalControl:
    if not reads:
        return None
    colour = reads[0].card.colour
    buttons = [
        _read(read, read.card in conflicts, Do(card_sheet.edit, session, review, read))
        for read in reads
    ]
    count = spoken(
        Message("{colour:title}: {details}", colour=colour, details=card_count(len(reads))),
        row(emblem(colour, 30), strong(Verbatim(f"×{len(reads)}"), 14), gap=4),
    )
    return row(ft.Container(count, width=62), ft.Container(wrap(buttons, 4), expand=True), gap=4)


def _read(read: Read, clashes: bool, action: Do) -> ft.Control:
    card, doubtful = read.card, read.doubtful
    look = theme.TROUBLE if clashes else theme.HINT if doubtful else theme.PAINTS[card.colour]
    return button(
        Verbatim(f"{card.value}{'!' if clashes else '?' * doubtful}"),
        action,
        theme.Look(look.fill, look.ink, look.ink) if clashes or doubtful else look,
        label=Message("Read {card}, doubtful", card=card)
        if doubtful
        else Message("Read {card}", card=card),
        size=18,
        width=48,
        height=44,
    )
