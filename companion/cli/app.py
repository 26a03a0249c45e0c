"""`companion` and `companion serve`."""

import asyncio
import contextlib
import io
import os
import signal
import sys
import webbrowser
from argparse import Namespace
from typing import TYPE_CHECKING

from companion.games.rules import require
from companion.host.lock import FolderLock
from companion.host.phones import PhoneServer
from companion.launch import settings
from companion.storage import Store, data_folder
from companion.ui.shell.shared_app import SharedApp

if TYPE_CHECKING:
    from companion.host.server import Server

_CERTIFICATE = (
    "Browsers warn once that the connection is not private, because this computer made its own\n"
    "certificate. Choose Advanced (or Show details) and go on."
)
_FIREWALL = (
    "If a phone cannot load it, allow Python in this computer's firewall and turn off any VPN.\n"
    "Guest and hotel Wi-Fi often keep devices apart: use a phone's hotspot there."
)
_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m{}\x1b[0m"  # colours that no theme redefines


def open_app(_arguments: Namespace) -> None:
    with FolderLock(data_folder()), Store(data_folder()):
        pass  # a damaged database or a second app is reported here, not behind a window
    if trouble := _open_window():
        print(f"The desktop window cannot start: {trouble}. Using the browser instead.", flush=True)
        asyncio.run(_serve(Namespace(port=None, lan=False, host=None, https=False), browse=True))


def _open_window() -> str | None:
    """Runs until the window closes. Returns why it could not open, if so."""
    if sys.platform == "linux" and not (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        return "there is no display"
    from companion.native import Window

    window = Window()
    try:
        window.run()
    except Exception as error:  # Flet downloads its window on first use, which can fail many ways
        return str(error) or type(error).__name__
    return None if window.opened else "it closed before showing anything"


def serve(arguments: Namespace) -> None:
    require(arguments.lan or arguments.host in (None, "127.0.0.1"), "--host needs --lan.")
    asyncio.run(_serve(arguments, browse=False))


async def _serve(arguments: Namespace, *, browse: bool) -> None:
    with FolderLock(data_folder()) as lock, Store(data_folder()) as store:
        shared = SharedApp(store)
        shared.phones = phones = PhoneServer(shared, arguments.host)
        if arguments.lan:
            port = settings().port if arguments.port is None else arguments.port
            server = await phones.open_for_this_run(https=arguments.https, port=port)
        else:
            server = _own_server(shared, phones, arguments, any_port=browse)
            await server.start()
            await phones.reopen()
        lock.running_at(server.host_link.partition("/?")[0])  # without the key
        _announce(server, phones, https=arguments.https or phones.https)
        if browse:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, server.host_link)
        await _until_stopped()
        await asyncio.gather(server.stop(), phones.stop())


def _own_server(
    shared: SharedApp, phones: PhoneServer, arguments: Namespace, *, any_port: bool
) -> "Server":
    """For this computer's browser alone."""
    from companion.host.server import LOOPBACK, CannotListen, Server  # a window needs none

    port = arguments.port
    if port is None:
        # Phones that were invited from the window expect the usual port.
        invitation, usual = phones.remembered(), settings().port
        port = usual + 1 if invitation and invitation.port == usual else usual
    try:
        return Server(shared, LOOPBACK, port, keyed=False, https=arguments.https)
    except CannotListen:
        if not any_port:
            raise
        return Server(shared, LOOPBACK, 0, keyed=False, https=False)


def _announce(server: "Server", phones: PhoneServer, *, https: bool) -> None:
    print(f"Table Companion is at {server.host_link}")
    if server.keys:
        print("That address is the host's: keep it to yourself.")
    if guests := phones.link():
        print(f"Phones join at {guests}")
        _print_code(guests)
        if others := phones.addresses()[1:]:
            print(f"This computer is also at {', '.join(others)}. Invite phones has their codes.")
        print(_FIREWALL)
    elif phones.is_open:
        print("Phones cannot join yet: connect this computer to the Wi-Fi or to a phone's hotspot.")
    if https:
        print(_CERTIFICATE)
    print("Press Ctrl+C to stop.", flush=True)


def _print_code(link: str) -> None:
    import segno

    code = io.StringIO()
    segno.make(link, error="l", micro=False).terminal(code, compact=True, border=2)
    if os.name == "nt":
        os.system("")  # makes the older Windows console heed colours
    # segno draws the light squares, so on a light background the code would be inverted.
    for line in code.getvalue().splitlines():
        print(_WHITE_ON_BLACK.format(line) if sys.stdout.isatty() else line)


async def _until_stopped() -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    with contextlib.suppress(asyncio.CancelledError):
        await stop.wait()
