"""Saying which card one read is, or adding one that was missed."""

from math import dist

import flet as ft

from companion.games.gargon import Card, Colour
from companion.games.gargon.camera import table_photo
from companion.games.gargon.camera.review import Read, Review
from companion.games.messages import Message
from companion.ui.gargon.photo import piles
from companion.ui.gargon.photo.close_ups import close_up, close_up_at
from companion.ui.gargon.photo.geometry import Spot
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.gargon.pieces import ChosenColour, card_chooser, small_card
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import column, grid, note, row, wrap
from companion.ui.kit.buttons import button
from companion.ui.kit.frame import Sheet

LOOKS_THE_SAME = 1200  # a distance between tints, with lightness counted half


def add(session: PhotoSession, review: Review, spot: Spot | None = None) -> None:
    session.game.session.open(Do(_adding, session, review, spot, ChosenColour(Colour.WHITE)))


def edit(session: PhotoSession, review: Review, read: Read) -> None:
    session.game.session.open(Do(_editing, session, review, read, ChosenColour(read.card.colour)))


def _adding(
    session: PhotoSession, review: Review, spot: Spot | None, chosen: ChosenColour
) -> Sheet:
    chooser = card_chooser(
        chosen.colour,
        lambda colour: Do(chosen.choose, colour),
        lambda card: Do(_add, session, review, card, spot),
    )
    picture = row(close_up_at(session, spot, 150), centred=True) if spot else None
    return Sheet(Message("Add a card"), [picture, chooser])


def _add(session: PhotoSession, review: Review, card: Card, spot: Spot | None) -> None:
    read = review.add(card, session.pile or 0)
    if spot:
        session.tapped[read.number] = spot
    session.game.session.close()


def _editing(session: PhotoSession, review: Review, read: Read, chosen: ChosenColour) -> Sheet:
    def choose(card: Card) -> Do:
        return Do(change, session, review, read, card)

    likely = [
        small_card(c.colour, c.value, Message("It is {card}", card=c), choose(c))
        for c in read.alternatives[:4]
    ]
    perhaps = (
        column(note(Message("Perhaps")), wrap(likely, 4), gap=4, grow=True) if likely else None
    )
    move = Do(session.game.session.open, Do(_moving, session, review, read))
    return Sheet(
        Message("Which card is it?"),
        [
            row(close_up(session, read, 128), perhaps, gap=12, centred=True),
            card_chooser(chosen.colour, lambda colour: Do(chosen.choose, colour), choose),
        ],
        [
            row(
                button(Message("Remove"), Do(remove, session, review, read), size=14, grow=2),
                button(Message("Other pile"), move, size=14, grow=2) if review.owners else None,
                button(
                    Message("Keep {card}", card=read.card),
                    choose(read.card),
                    theme.PRIMARY,
                    size=14,
                    grow=3,
                ),
                gap=4,
            )
        ],
    )


def _moving(session: PhotoSession, review: Review, read: Read) -> Sheet:
    others: list[ft.Control] = [
        button(
            piles.short_name(session, review, owner),
            Do(_move, session, review, read, owner.pile),
            label=Message("Move to {pile}", pile=piles.name(session, review, owner)),
        )
        for owner in review.owners
        if owner.pile != read.pile
    ]
    new = button(Message("A new pile"), Do(_move, session, review, read, None))
    return Sheet(
        Message("Which pile is it in?"),
        [row(close_up(session, read, 96), centred=True), grid([*others, new], 2)],
    )


def _move(session: PhotoSession, review: Review, read: Read, pile: int | None) -> None:
    if read.offered:  # whoever gives it a pile says that it is a card, but not which
        read.offered, read.doubtful = False, True
    if pile is None:
        table_photo.split_off(review, [read])
        piles.put_in_order(session, review)
    else:
        review.move(read, pile)
    _done(session, review)


def remove(session: PhotoSession, review: Review, read: Read) -> None:
    review.remove(read)
    _done(session, review)


def change(session: PhotoSession, review: Review, read: Read, card: Card) -> None:
    was = read.card.colour
    review.change(read, card)
    if card.colour != was:
        alike = _look_alikes(session, review, read, was)
        session.recolour = (card.colour, alike) if alike else None
    _done(session, review)


def _look_alikes(session: PhotoSession, review: Review, read: Read, was: Colour) -> list[Read]:
    """Cards that were read in the same wrong colour, and can be of the right one."""

    def tint(one: Read) -> tuple[float, ...]:
        seen = session.seen(one)
        return (seen.tint[0] / 2, *seen.tint[1:]) if seen and seen.tint else ()

    own, cards = tint(read), review.cards
    return [
        other
        for other in review.counted
        if other.card.colour == was
        and not other.settled
        and own
        and tint(other)
        and dist(own, tint(other)) < LOOKS_THE_SAME
        and cards.count(new := Card(read.card.colour, other.card.value)) < session.spare(new)
    ]


def _done(session: PhotoSession, review: Review) -> None:
    table_photo.drop_empty_piles(session.game.table, review)
    if all(owner.pile != session.pile for owner in review.owners):
        session.look_at(None)
    session.game.session.close()
