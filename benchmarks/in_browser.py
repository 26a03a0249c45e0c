"""In real Chromium: python -m benchmarks.in_browser [taps|start|memory]

TAPS and SCREENS in the environment shorten a run.
"""

import asyncio
import json
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import flet as ft
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.players import Host, Phone, unfold_draws
from companion.exchange.preferences import AppPreferences
from companion.games import gigamon
from companion.games.gargon import RULES, Amulets, Card, Colour, Setup, events
from companion.games.gargon.preferences import GargonPreferences
from companion.platforms import for_page
from companion.storage import Store
from companion.ui import app
from companion.ui.shell.shared_app import Client, SharedApp
from tests.browser.driver import launch
from tests.simulations.played import NAMES, gargon_file
from tests.ui.headless import HeadlessPage, children, is_button

PLAIN = (sys.executable, "-m", "benchmarks.plain_page")
TAPS = int(os.environ.get("TAPS", "96"))
SPARING = {"reduced_motion": "reduce", "device_scale_factor": 0.5}  # five pages on two cores
# From the touch to the first frame after the page says something else.
STOPWATCH = """() => {
    const page = document.querySelector('flt-semantics-host');
    window.stopwatch = new Promise((resolve) => addEventListener('pointerdown', (touch) => {
        const before = page.textContent;
        const watcher = new MutationObserver(() => {
            if (page.textContent === before) return;
            watcher.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - touch.timeStamp));
        });
        watcher.observe(page, {subtree: true, childList: true, characterData: true});
    }, {once: true, capture: true}));
}"""


def late_game(folder):
    """Five players, at the start of the last round."""
    game = gargon_file(3, NAMES)
    rounds = [n for n, event in enumerate(game["events"]) if event["type"] == "next_round"]
    game["events"] = game["events"][: rounds[-2] + 1]
    with Store(folder) as store:
        store.restore(json.dumps(game).encode())
        store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
        unfold_draws(store)
        match = store.matches.get(store.history.latest("gargon"))
        store.matches.record(match.id, events.Referee(False))
        store.matches.start(gigamon.RULES, NAMES[:4], gigamon.Setup())
    return match


def controls_on(folder, taps):
    """How many keys, texts and other controls the app has after `taps`."""

    def every(control):
        return [control, *(inner for child in children(control) for inner in every(child))]

    with Store(folder) as store, asyncio.Runner() as runner:
        screen = HeadlessPage(
            runner.get_loop(),
            lambda page: app.start(page, SharedApp(store), Client(), for_page(page)),
        )
        for n, name in enumerate(taps):
            screen.tap(name, at=(100, 100 * n))  # apart, so that none is a double tap
        shown = [control for control in every(screen.page) if isinstance(control, ft.Control)]
        screen.leave()
    keys, texts = sum(map(is_button, shown)), sum(isinstance(c, ft.Text) for c in shown)
    return keys, texts, len(shown) - keys - texts


def timed_tap(phone, name, pause=500):
    """The pause lets a ripple end. Only the yardstick has one at this size."""
    phone.page.evaluate(STOPWATCH)
    phone.tap(name)
    milliseconds = phone.page.evaluate("stopwatch")
    phone.page.wait_for_timeout(pause)
    return milliseconds


def taps(browser, folder):
    table = late_game(folder / "sample").state
    known = {*table.discards, *(card for seat in range(5) for card in table.cards(seat))}
    card = next(Card(Colour.WHITE, v) for v in range(1, 16) if Card(Colour.WHITE, v) not in known)
    gargon = "Gargon:…"
    screens = {
        "tracker": ([gargon], ["Draw 1 left", "Undo…"]),
        "cards": ([gargon, "Ann's cards…"], [str(card), f"{card}, won"]),
        "round": ([gargon, "Tap the cards"], [str(card), f"{card}, laid"]),
        "referee": ([gargon, "Menu", "Referee round"], ["Pass and draw 1 left", "Undo…"]),
        "tally": (
            [gargon, "Menu", "End play and score", "Tally"],
            ["4 cards", "9 amulets", "Undo…"],
        ),
        "gigamon": (["Gigamon:…"], ["No pair", "Pair of Aquamon", "Undo…", "Undo…"]),
    }
    for name in os.environ.get("SCREENS", " ".join(screens)).split():
        way_in, cycle = screens[name]
        for data in (folder / name, folder / f"{name} count"):
            late_game(data)
        with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop
            counts = apart.submit(controls_on, folder / f"{name} count", way_in).result()
        hosts = Host(folder / name), Host(folder / "plain", *map(str, counts), command=PLAIN)
        ours, plain = (Phone(browser, host.link) for host in hosts)
        ours.tap(*way_in)
        ours.page.wait_for_timeout(2000)
        times = [
            (timed_tap(ours, cycle[n % len(cycle)], 100), timed_tap(plain, "Count"))
            for n in range(TAPS)
        ]
        a, b = (quantiles(column, n=20) for column in zip(*times, strict=True))
        print(
            f"{name}, {sum(counts)} controls: 95th percentile {a[-1]:.0f} ms against {b[-1]:.0f} ms"
            f" = {a[-1] / b[-1]:.2f} (medians {a[9]:.0f} and {b[9]:.0f} = {a[9] / b[9]:.2f})",
            flush=True,
        )
        for phone, host in zip((ours, plain), hosts, strict=True):
            phone.close()
            host.kill()


def start(browser, folder):
    def once(key, *flags, **options):
        phone, began = Phone(browser), time.perf_counter()
        host = Host(folder, *flags, **options)
        phone.open(host.link)
        phone.button(key).wait_for()
        seconds = time.perf_counter() - began
        assert not any("cv2" in m.path for m in psutil.Process(host.process.pid).memory_maps())
        phone.close()
        host.kill()
        return seconds

    with Store(folder) as store:
        store.preferences.write(AppPreferences(language="de"))  # so that a catalogue is loaded
    times = [(once("Verlauf"), once("Count", "0", "0", "0", command=PLAIN)) for _ in range(11)]
    ours, bare = map(median, zip(*times, strict=True))
    print(f"start: {ours:.2f} s against {bare:.2f} s = {ours / bare:.2f}; OpenCV not loaded")


def memory(browser, folder):
    with Store(folder) as store:
        store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
        store.matches.start(RULES, NAMES, Setup(score_only=True))
    server, dice = Host(folder, "--lan", "--host", "127.0.0.1"), random.Random(1)
    host = Phone(browser, server.link, **SPARING)
    host.tap("Gargon:…")
    guests = [Phone(browser, server.guest_link, **SPARING) for _ in range(4)]
    for guest, name in zip(guests, NAMES[1:], strict=True):
        guest.tap(f"I am {name}")
    for game in range(1, 51):
        guest = dice.choice(guests)
        guest.sees("How many white cards?", "Nothing to undo")
        guest.tap("1 card", "5 amulets")
        host.tap(
            *["Cards"] * (game == 1),
            f"blue {dice.randint(1, 15)}",
            "Result",
            "Score anyway",
            "Rematch",
        )
        host.sees("Nothing to undo")
        if game in (1, 10, 20, 30, 40, 50):
            megabytes = psutil.Process(server.process.pid).memory_info().rss / 2**20
            print(f"memory with five phones after game {game}: {megabytes:.0f} MB", flush=True)
    server.kill()


if __name__ == "__main__":
    with sync_playwright() as playwright:
        for name in sys.argv[1:] or ["taps", "start", "memory"]:
            with tempfile.TemporaryDirectory() as folder:
                measure = {"taps": taps, "start": start, "memory": memory}[name]
                measure(launch(playwright), Path(folder))
