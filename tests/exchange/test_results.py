import csv
import json
from urllib.parse import unquote

import pytest

from companion.exchange.game_file import read_game
from companion.exchange.results import bg_stats_link
from tests.simulations.played import gargon_file


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(1)"])
def test_results_open_as_text_in_a_spreadsheet(companion, saved, tmp_path, name):
    game = gargon_file(1, [name, 'Zoë "Z", Jr', "李"])
    companion("import", saved(game))
    companion("import", saved(game | {"events": []}))
    assert companion("export", tmp_path / "results.CSV")[0] == 0
    with (tmp_path / "results.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["player"] for row in rows] == [f"'{name}", 'Zoë "Z", Jr', "李"]
    placings = read_game(game).result.placings
    assert [int(row["score"]) for row in rows] == [placing.score for placing in placings]


def test_the_bg_stats_link():
    game = gargon_file(1, ["Ann Lee", "B&B", "Zoë"]) | {"started": "2026-03-14T19:30:00+01:00"}
    game["events"][-1]["at"] = "2026-03-14T19:15:00Z"
    match = read_game(game)
    address, data = bg_stats_link(match, match.result).split("?data=")
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    assert "Ann%20Lee" in data
    assert not set(data) & set("+ &")
    play = json.loads(unquote(data))
    assert (play["playDate"], play["durationMin"]) == ("2026-03-14 19:15:00", 45)
    assert (play["sourceName"], play["sourcePlayId"]) == ("Table Companion", match.id)
    assert play["game"] == {
        "name": "Gargon",
        "sourceGameId": "gargon",
        "bggId": 2542,
        "highestWins": True,
        "noPoints": False,
    }
    assert [player["startPlayer"] for player in play["players"]] == [True, False, False]
    for player, placing in zip(play["players"], match.result.placings, strict=True):
        assert (player["score"], player["rank"]) == (placing.score, placing.rank)
        assert player["winner"] == (player["name"] in match.result.winners)
        assert player["sourcePlayerId"]
