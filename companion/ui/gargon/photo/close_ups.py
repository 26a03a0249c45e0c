"""One card of a photo, large."""

import flet as ft

from companion.flet_workarounds.images import image_source
from companion.games.gargon.camera.review import Read
from companion.games.messages import Message
from companion.ui.gargon.photo.geometry import Area, Spot
from companion.ui.gargon.photo.marked_photo import part_of
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.gargon.pieces import card_face, cut_out
from companion.ui.kit import theme
from companion.ui.kit.actions import widget
from companion.ui.kit.blocks import spoken

SHOWN = 11  # heights of a number, so that a tap anywhere on a card shows its corners


def close_up(session: PhotoSession, read: Read, size: float) -> ft.Control:
    """Without the photo, the card is drawn as it was read."""
    seen, spot = session.seen(read), session.spot(read)
    if seen and seen.close_up:
        return spoken(Message("Close-up of the card"), cut_out(image_source(seen.close_up), size))
    if spot:
        return close_up_at(session, spot, size)
    return ft.Container(
        card_face(read.card.colour, read.card.value),
        width=size * 0.75,
        height=size,
        bgcolor=theme.PAINTS[read.card.colour].fill,
        border_radius=8,
        alignment=ft.Alignment.CENTER,
    )


def close_up_at(session: PhotoSession, spot: Spot, size: float) -> ft.Control:
    scan = session.scans[spot.photo]
    return _around(scan.picture, scan.aspect, spot, size)


@widget
def _around(picture: bytes, aspect: float, spot: Spot, size: float) -> ft.Control:
    area = Area.around(spot.x, spot.y, SHOWN * spot.size, SHOWN * spot.size)
    frame = ft.Container(
        ft.Stack(part_of(picture, aspect, area, size), width=size, height=size),
        border_radius=10,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )
    return spoken(Message("Close-up of the card"), frame)
