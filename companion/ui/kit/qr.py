"""QR codes."""

import io

import flet as ft

from companion.flet_workarounds.images import image_source
from companion.games.messages import Message
from companion.ui.kit.actions import widget
from companion.ui.kit.blocks import banner, row, say


@widget
def qr_code(address: str, label: Message, size: float) -> ft.Control:
    import segno  # most evenings never need it

    picture = io.BytesIO()
    try:
        segno.make(address, error="l", micro=False).save(picture, kind="png", scale=6, border=4)
    except segno.DataOverflowError:
        return banner(Message("This is too long for a QR code. Use the link instead."))
    image = ft.Image(
        image_source(picture.getvalue()),
        width=size,
        height=size,
        fit=ft.BoxFit.FILL,
        border_radius=12,
    )
    image.semantics_label = say(label)
    return row(image, centred=True)
