"""Without a browser.

python -m benchmarks.at_scale [history|exchange|long_game|kills|restore|memory]
"""

import asyncio
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from benchmarks.players import unfold_draws
from companion.exchange.backup import FORMAT
from companion.exchange.diary import NOTE, PLACE, RATING, SERIES
from companion.exchange.fields import Fields
from companion.games.gargon import RULES, Card, Colour, Setup, events
from companion.storage import Store, mergeable
from companion.ui.kit import actions
from companion.ui.shell import stale_taps
from tests.simulations.played import NAMES, gargon_file, gigamon_file
from tests.storage.kills import is_whole, kill_once
from tests.ui.table import Clock, Phone, Table

PEOPLE = [*NAMES, "Fay", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lou"]
CLOCK = Clock()  # it moves on before each tap, so that none is taken for a double tap
for module in (actions, stale_taps):
    module.monotonic = CLOCK
Phone.check_screen = lambda _: None  # the checks of wording need the tests' fixtures


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def timed_tap(screen, name):
    """The server's side of a tap: the write, the redraw and the message."""
    CLOCK.now += 1
    return timed(screen.send, screen.button(name), "click")


@contextmanager
def opened(folder, loop):
    with Store(folder) as store:
        unfold_draws(store)
        screen = Table(loop, store, CLOCK).join()
        yield screen
        screen.leave()


def backup_of(count):
    """Whole simulated games: half refereed Gargon, half Gigamon."""
    dice, first = random.Random(1), datetime(2000, 1, 1, tzinfo=UTC)
    played = [(gargon_file if n % 2 else gigamon_file) for n in range(100)]
    played = [play(n, names=dice.sample(PEOPLE, 4)) for n, play in enumerate(played)]
    games = [
        played[n % 100] | {"id": f"game-{n}", "started": (first + timedelta(n / 2)).isoformat()}
        for n in range(count)
    ]
    head = {"format": FORMAT, "version": 1, "preferences": {}, "players": []}
    return json.dumps(head | {"games": games}).encode()


def exchange(folder, _loop):
    for count in (100, 1000, 10_000):
        with Store(folder / f"source {count}") as store:
            store.restore(backup_of(count))
            export = timed(lambda store=store: (folder / "backup").write_bytes(store.backup()))
        backup = (folder / "backup").read_bytes()
        with Store(folder / str(count)) as store:
            restore = timed(store.restore, backup)
        print(
            f"{count} games, {len(backup) / 2**20:.0f} MB: export {export / count * 1000:.1f} ms"
            f" and import {restore / count * 1000:.1f} ms a game",
            flush=True,
        )


def fill(folders):
    """Stores the same 100 games over and over, in evenings of four with a place and ratings."""
    with Store(Path(next(iter(folders.values())), "none"), snapshot=True) as source:
        source.restore(backup_of(100))
        players = source.players.people()
        games = [mergeable.replayed(mergeable.find(source._db, f"game-{n}")) for n in range(100)]
    games.sort(key=lambda game: game.versions[0].game)
    tonight = datetime.now(UTC).replace(microsecond=0)
    for count, folder in folders.items():
        with Store(folder) as store, store._db.transaction():
            store.players.settle(players)
            for n in reversed(range(count)):
                evening, game = n // 4, games[n // 4 % 2 * 50 + (n // 8 * 4 + n % 4) % 50]
                started = tonight - timedelta(days=2 * evening, hours=n % 4)
                noted = {
                    SERIES: f"evening-{evening}",
                    PLACE: f"Table {evening % 9}",
                    NOTE: "Close!",
                } | {RATING + key: 1 + (n + seat) % 10 for seat, key in enumerate(game.seats)}
                copy = replace(
                    game,
                    id=f"game-{n}",
                    versions=[replace(game.versions[0], started=started.isoformat())],
                    fields=Fields().changed(noted),
                )
                mergeable.write(store._db, store.players, copy, None)
            store.matches.start(RULES, NAMES, Setup())


def history(folder, loop):
    fill({count: folder / str(count) for count in (100, 10_000)})

    def visit(count):
        began = time.perf_counter()
        with opened(folder / str(count), loop) as screen:
            times = {"start-up": time.perf_counter() - began}
            times["history"] = timed_tap(screen, "History")
            times["a series"] = timed_tap(screen, "4 games…")
            screen.tap("Back")
            times["records"] = timed_tap(screen, "Records")
            times["statistics"] = timed_tap(screen, "Players")
            times["one player's statistics"] = timed_tap(screen, "Ann, Gargon…")
            screen.tap("Back", "Period…")
            times["statistics of this year"] = timed_tap(screen, "This year")
            screen.tap("Back", "Gargon: Round 1…")
            times["tap"] = timed_tap(screen, "Draw 1 left")
            screen.tap("Undo…")
        return times

    few, many = zip(*[(visit(100), visit(10_000)) for _ in range(21)], strict=True)
    few, many = ({name: median(t[name] for t in ts) for name in ts[0]} for ts in (few, many))
    for name, seconds in many.items():
        print(
            f"{name}: {seconds * 1000:.1f} ms with 10,000 games"
            f" = {seconds / few[name]:.2f} times that with 100 = {seconds / many['tap']:.1f} taps"
        )


def long_game(folder, loop):
    card = Card(Colour.RED, 7)
    for count in (50, 5000):
        with Store(folder / str(count)) as store:
            game = store.matches.start(RULES, NAMES, Setup()).id
            for number in range(count):
                store.matches.record(game, (events.Remove if number % 2 else events.Win)(0, card))
    with opened(folder / "50", loop) as short, opened(folder / "5000", loop) as long:
        for screen in (short, long):
            screen.tap("Gargon: Round 1…")
        times = [
            (timed_tap(short, name), timed_tap(long, name))
            for name in ["Draw 1 left", "Undo…"] * 200
        ]
    early, late = (median(column) * 1000 for column in zip(*times, strict=True))
    print(f"a tap: {late:.1f} ms after 5,000 events, {early:.1f} ms after 50 = {late / early:.2f}")


def restore(folder, _loop):
    """Taps during an import of 1,000 games: in the same process, and from another."""
    backup = backup_of(1000)
    (folder / "backup").write_bytes(backup)
    with Store(folder / "same") as store:
        steps, began = [], time.perf_counter()
        reading = store.reading(backup)
        for job in (lambda: reading, lambda: reading.result.merging()):
            for _ in job():
                steps.append(time.perf_counter() - began)
                began = time.perf_counter()
    print(f"a step of a restore: median {median(steps):.3f} s, longest {max(steps):.3f} s")
    with Store(folder / "other") as store:
        game, taps = store.matches.start(RULES, NAMES, Setup()).id, []
        with importing(folder / "backup", store.folder) as process:
            while process.poll() is None:
                taps.append(timed(store.matches.record, game, events.Cover(len(taps) % 2 == 0)))
                time.sleep(0.05)
    print(
        f"{len(taps)} taps beside an import: median {median(taps):.3f} s, longest {max(taps):.3f} s"
    )


def memory(folder, _loop):
    """Imports a backup of nearly 256 MB under a cap of 2 GB."""
    count = int(255e6 / len(backup_of(100)) * 100)
    (folder / "backup").write_bytes(backup_of(count).replace(b'"Ann"', '"🦄"'.encode()))

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))

    began = time.perf_counter()
    status = importing(folder / "backup", folder / "data", preexec_fn=cap).wait()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"exit status {status} after {time.perf_counter() - began:.0f} s, with {peak:.0f} MB")


def importing(file, data, **options):
    command = [sys.executable, "-m", "companion", "import", file]
    return subprocess.Popen(command, env=os.environ | {"COMPANION_DATA": str(data)}, **options)


def kills(folder, _loop):
    dice = random.Random(1)
    whole = sum(is_whole(*kill_once(folder / str(n // 10), dice)) for n in range(200))
    print(f"killed 200 times: the data opened with every confirmed change {whole} times")


MEASURES = {f.__name__: f for f in (history, exchange, long_game, kills, restore, memory)}

if __name__ == "__main__":
    for name in sys.argv[1:] or MEASURES:
        with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
            MEASURES[name](Path(folder), runner.get_loop())
