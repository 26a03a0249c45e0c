"""Whole games through the screens, with restarts, dropped sockets and double taps thrown in."""

import os
import re

import pytest

from tests.simulations.gargon import AMULETS, COLOURS, Gargon
from tests.simulations.played import NAMES
from tests.ui import truthful_table
from tests.ui.truthful_table import TruthfulTable, counted

GAMES = int(os.environ.get("WHOLE_GAMES", "4"))

PLACES = ("first", "second", "third", "fourth", "fifth")


@pytest.mark.parametrize("seed", range(GAMES))
def test_the_result_is_the_real_decks_and_waits_for_the_last_pile(table, photograph, seed, quick):
    if quick and seed != 1:
        pytest.skip("the quick run plays one game")
    players = TruthfulTable(table, photograph, seed, phones=1 + seed % 4)
    players.play()
    for _ in players.count():
        assert table.match.result is None
        assert not any(", first" in phone.words() for phone in table.phones)
    players.answer_amulets()
    players.tap(players.anyone(), "Show the result")
    check_summaries(table, players.real.totals(truthful_table.AMULETS))
    players.find_a_forgotten_card()
    check_summaries(table, players.real.totals(truthful_table.AMULETS))
    assert players.happened["double tap"]


def check_summaries(table, totals):
    for phone in table.phones:
        for name, total in totals.items():
            rank = 1 + sum(other > total for other in totals.values())
            assert f"{name}, {PLACES[rank - 1]}, {counted(total, 'point')}" in phone.words()


def tally_taps(pile, colour):
    values = [value for other, value in pile if other == colour]
    cards, zeros = counted(len(values), "card"), values.count(0)
    if zeros == 1 and len(values) <= 6:
        taps = [f"{cards} with a zero"]
    else:
        taps = [f"{counted(zeros, 'zero')}: off"] * bool(zeros) + [cards]
    amulets = counted(sum(AMULETS[value] for value in values), "amulet")
    return taps + [amulets] * (len(values) > zeros)


def test_four_players_are_tallied_in_52_taps_at_most(phone):
    games = []
    for seed in range(100):
        real = Gargon(NAMES[:4], seed)
        list(real.moves())
        taps = [tap for c in COLOURS for pile in real.won.values() for tap in tally_taps(pile, c)]
        games.append((len(taps), seed, taps, real.totals()))
    _, _, longest, totals = max(games)
    phone.score("Gargon", *NAMES[:4])
    phone.taps = 0
    phone.tap(*longest, "Show the result")
    assert all(
        re.search(rf"{name}, \w+, {total} points", phone.words()) for name, total in totals.items()
    )
    assert phone.taps <= 52
