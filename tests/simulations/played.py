"""Simulated games as game files."""

from tests.simulations.gargon import Gargon
from tests.simulations.gigamon import Gigamon

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eli")


def _game_file(game, names, setup, events):
    head = {"format": "table-companion-game", "version": 1, "game": game}
    return head | {"players": list(names), "setup": setup, "events": list(events)}


def gargon_file(seed, names=NAMES[:4]):
    return _game_file("gargon", names, {}, Gargon(names, seed).moves())


def gigamon_file(seed, tiles="lavamon", names=NAMES[:3]):
    real = Gigamon(names, seed, tiles, stealing=tiles == "polymon")
    return _game_file("gigamon", names, {"tiles": tiles}, real.moves())
