"""The QR code that brings other phones to the table."""

import asyncio
from urllib.parse import urlsplit

import flet as ft

from companion.flet_workarounds.components import use_task
from companion.games.messages import Message, Verbatim
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import OptionalControl, banner, note, row, text
from companion.ui.kit.buttons import button, choice, link, switch
from companion.ui.kit.copying import copy_button
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.kit.qr import qr_code
from companion.ui.shell.session import Session
from companion.ui.shell.shared_app import Phones

NETWORK_SECONDS = 3
_TITLE = Message("Invite phones")
_HTTPS = Message(
    "Each phone warns once that the connection is not private, because this computer made its "
    "own certificate. Choose Advanced (or Show details) and go on."
)
_NO_NETWORK = Message(
    "This computer is on no network. Connect it to the Wi-Fi, or to a phone's hotspot."
)
_HELP = Message(
    "If the page does not load, allow this app (or Python) in the computer's firewall, and turn "
    "off any VPN. Guest and hotel Wi-Fi often keep devices apart: use a phone's hotspot there."
)


def page(session: Session) -> Frame:
    return Frame(_TITLE, _body(session))


def sheet(session: Session) -> Sheet:
    return Sheet(_TITLE, _body(session))


def _body(session: Session) -> list[OptionalControl]:
    phones = session.shared.phones
    if phones is None:
        return [note(Message("Phones can join a game that runs on a computer."))]
    if not phones.is_open:
        return _offer(phones)
    stop = link(
        ft.Icons.WIFI_OFF,
        Message("Stop inviting"),
        Message("It ends by itself six hours after the last entry."),
        Do(phones.close),
    )
    address, addresses = phones.link(), phones.addresses()
    following = _follow_network(session, phones, addresses)
    if address is None:
        return [banner(_NO_NETWORK, theme.TROUBLE), stop if phones.can_close else None, following]
    options = [(one, Verbatim(one)) for one in addresses]
    others = [
        note(Message("This computer has several addresses. If one fails, try another.")),
        choice(options, urlsplit(address).hostname or "", phones.choose, 2),
    ]
    return [
        text(Message("Scan this with a phone on the same Wi-Fi."), 16, centred=True),
        qr_code(address, Message("QR code to join"), 260),
        text(Verbatim(address), 13.5, theme.MUTED, centred=True),
        *(others if len(addresses) > 1 else ()),
        banner(_HTTPS) if phones.https else None,
        row(
            copy_button(Message("Copy address"), address, Do(session.tell, Message("Copied."))),
            button(Message("Renew the key"), Do(_renew, session, phones), icon=ft.Icons.KEY),
        ),
        note(_HELP),
        _live_camera(phones) if phones.can_close else None,
        stop if phones.can_close else None,
        following,
    ]


@widget
def _follow_network(session: Session, phones: Phones, shown: list[str]) -> ft.Control:
    """Draws nothing. It keeps the code right when the computer changes networks."""

    async def follow() -> None:
        while phones.addresses() == shown:
            await asyncio.sleep(NETWORK_SECONDS)
        session.redraw()

    use_task(follow, [shown])
    return ft.Container(height=0)


def _offer(phones: Phones) -> list[OptionalControl]:
    invite = Do(phones.open, https=phones.https)
    return [
        ft.Icon(ft.Icons.DEVICES, color=theme.ACCENT, size=96),
        text(
            Message(
                "Phones on your Wi-Fi can follow the game and enter their own cards. "
                "They need no app and no internet, and see only the game being played."
            ),
            centred=True,
        ),
        ft.Container(height=4),
        row(button(Message("Let phones join"), invite, theme.PRIMARY, icon=ft.Icons.WIFI)),
    ]


def _live_camera(phones: Phones) -> ft.Control:
    about = Message("It uses HTTPS, and keeps their screens on. Phones must scan the new code.")
    reopen = Do(_reopen, phones, https=not phones.https)
    return switch(Message("Live camera on the phones"), about, phones.https, reopen)


async def _reopen(phones: Phones, *, https: bool) -> None:
    await phones.close()
    await phones.open(https=https)


async def _renew(session: Session, phones: Phones) -> None:
    await phones.renew()
    session.tell(Message("The old code no longer works. Phones must scan this one."))
