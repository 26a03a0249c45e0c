"""Games as the first release recorded them, with the results that it gave."""

import json
from pathlib import Path

import pytest

from companion.exchange.game_file import read_game
from companion.games import Match, gigamon
from companion.games.gigamon import Elemon, events

# Random games full of corrections, where a change to the pile's arithmetic would show.
CORRECTED = Path(__file__).parents[1] / "fixtures/v1/corrected-gigamon.jsonl"


@pytest.mark.parametrize("line", CORRECTED.read_text().splitlines(), ids=lambda _: "")
def test_a_much_corrected_game_has_the_same_result(line):
    file = json.loads(line)
    result = read_game(file).result
    assert (result and [result.reason, [[p.rank, p.score] for p in result.placings]]) == file[
        "result"
    ]


@pytest.mark.parametrize(
    ("then", "pile"),
    [
        ([events.Pair(1, Elemon.ZAPMON)], 27),
        ([events.Miss(1)], 29),
        ([events.SetElemons(1, Elemon.ZAPMON, 2)], 29),  # the pair that the correction was for
        ([events.SetElemons(1, Elemon.ZAPMON, 3)], 28),
        ([events.SetPile(33), events.Pair(1, Elemon.ZAPMON)], 31),
    ],
)
def test_a_corrected_pile(then, pile):
    match = Match(gigamon.RULES, "AB", gigamon.Setup(effects=False))
    for event in (events.Pair(0, Elemon.LAVAMON), events.SetPile(29), *then):
        match.play(event)
    assert match.state.pile == pile
