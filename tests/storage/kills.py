"""Killing a writer at a random moment. Run as a module, this is the writer."""

import subprocess
import sys
import time
from pathlib import Path

from companion.games.gargon import RULES, Setup, events
from companion.storage import Store


def _write_until_killed(folder):
    with Store(folder) as store:
        game = store.history.latest("gargon") or store.matches.start(RULES, "ABC", Setup()).id
        while True:
            done = len(store.matches.get(game).entries)
            store.matches.record(game, events.SetRound(done % 99 + 1))
            print(done + 1, flush=True)


def kill_once(folder, dice):
    """Returns how many changes were confirmed, and the rounds that the data then holds."""
    command = [sys.executable, "-m", "tests.storage.kills", str(folder)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as writer:
        said = writer.stdout.readline()
        time.sleep(dice.uniform(0, 0.02))
        writer.kill()
        confirmed = int((said + writer.stdout.read()).split(b"\n")[-2])
    with Store(folder) as store:
        match = store.matches.get(store.history.latest("gargon"))
    return confirmed, [entry.event.round for entry in match.entries]


def is_whole(confirmed, rounds):
    """Everything confirmed is there in order, with at most the one change then under way."""
    in_order = rounds == [index % 99 + 1 for index in range(len(rounds))]
    return in_order and len(rounds) - confirmed in (0, 1)


if __name__ == "__main__":
    _write_until_killed(Path(sys.argv[1]))
