"""What dropped sockets leave behind: python -m benchmarks.dropped_sockets [--plain-flet]

With --plain-flet, Flet's own socket handler stands in for ours.
"""

import asyncio
import logging
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

import psutil
from flet.messaging.protocol import MessageAction
from flet_web.fastapi import FletApp, app_manager

from benchmarks.players import unfold_draws
from companion.flet_workarounds.web_sessions import WebSessions
from companion.games.gargon import RULES, Setup
from companion.storage import Store
from companion.ui.shell.shared_app import SharedApp
from tests.host.tabs import Tab, drop_a_socket, pages_in_memory, serving

DROPS = 200
TAPS = 40
PAUSE_SECONDS = 0.3  # or the next would be a double tap
SETTLING_SECONDS = 1


async def plain_flet(_sessions, websocket, main, _device):
    await FletApp(asyncio.get_running_loop(), app_manager.executor, main, None).handle(websocket)


async def tap_cost(tab):
    """The process's CPU time from a tap until every page has been redrawn, in ms."""
    began = time.process_time()
    await tab.tap("Draw 1 left" if tab.button("Nothing to undo") else "Undo…")
    await tab.next(MessageAction.PATCH_CONTROL)
    await asyncio.sleep(PAUSE_SECONDS)
    return 1000 * (time.process_time() - began)


def memory():
    pages, resident = pages_in_memory(), psutil.Process().memory_info().rss / 2**20
    return f"{pages} pages, {sys.getallocatedblocks():,} Python blocks, {resident:.0f} MB resident"


async def table(store, server):
    unfold_draws(store)
    route = f"/game/{store.matches.start(RULES, ('Ann', 'Ben', 'Cleo'), Setup()).id}"
    return route, await (await Tab.connect(server)).open(route)


async def measure(folder):
    # A second table that has no drops takes turns with the first, so that load hits both alike.
    with Store(folder / "drops") as store, Store(folder / "calm") as calm_store:
        async with serving(SharedApp(store)) as server, serving(SharedApp(calm_store)) as calm:
            (route, tab), (_, calm_tab) = await table(store, server), await table(calm_store, calm)
            for drops in (0, DROPS, 2 * DROPS):
                for number in range(DROPS if drops else 0):
                    await drop_a_socket(server, route, number)
                await asyncio.sleep(SETTLING_SECONDS)
                costs = [(await tap_cost(tab), await tap_cost(calm_tab)) for _ in range(TAPS)]
                ours, undisturbed = map(mean, zip(*costs, strict=True))
                print(
                    f"{drops} drops: a tap takes {ours:.1f} ms against {undisturbed:.1f} ms"
                    f" = {ours / undisturbed:.2f}; {memory()}",
                    flush=True,
                )
            await server._sessions.close()  # as when their ten minutes are over
            await asyncio.sleep(SETTLING_SECONDS)
            print(f"once no page waits for a reload: {memory()}")


if __name__ == "__main__":
    if "--plain-flet" in sys.argv:
        WebSessions.serve, TAPS = plain_flet, 10
        logging.disable()  # it prints a traceback for most drops
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder)))
