import json
from pathlib import Path

import pytest

from companion.games.gargon import Amulets
from companion.games.gargon.preferences import GargonPreferences

SHEET = (Path(__file__).parents[2] / "examples/gargon-sheet.csv").read_text().replace("Cleo", "Zoë")
HEAD = "player,colour,values\n"
TALLY = "player,colour,cards,amulets,zeros\n"


def totals(output):
    return {player["name"]: player["total"] for player in json.loads(output)["players"]}


def test_the_json_report(companion, saved):
    status, output, errors = companion("score", saved(SHEET), "--json")
    report = json.loads(output)
    assert (status, report["winners"], report["provisional"]) == (0, ["Ben"], False)
    assert [(p["total"], p["rank"]) for p in report["players"]] == [(37, 2), (58, 1), (35, 3)]
    assert report["players"][0]["colours"]["white"] == {
        "cards": 4,
        "amulets": 7,
        "zeros": 1,
        "multiplier": 2,
        "bonus": 10,
        "points": 24,
    }
    assert errors == ""


def test_the_text_report_gives_reasons(companion, saved):
    output = companion("score", saved(SHEET))[1]
    assert output.startswith("Ben wins\n")
    assert "most violet cards: 5 against 4" in output


@pytest.mark.parametrize(
    "content",
    [
        SHEET.encode("utf-8-sig"),
        SHEET.encode("utf-16"),
        SHEET.encode("utf-16-le"),
        SHEET.encode("cp1252"),
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t"),
        SHEET.replace("\n", "\r\n"),
        SHEET.replace("\n", "\r"),
        SHEET.replace("\n", "\n,,,,\n\n"),
        SHEET.replace(",", " ,  "),
        SHEET.replace(",0", ","),
        SHEET.replace("colour", "COLOR").replace("zeros", "Zeroes"),
        SHEET.replace("white", "Grey").replace("violet", "PURPLE").replace("red", "phoenix"),
        SHEET.replace("Zoë", "Zoe\u0308"),
        "sep=;\n" + SHEET.replace(",", ";"),
        f"```csv\n{SHEET}```\n",
        "Gargon, Friday night\n\n" + SHEET,
        "".join(",".join(line.split(",")[::-1]) + "\n" for line in SHEET.splitlines()),
    ],
)
def test_a_sheet_as_people_save_it_reads_the_same(companion, saved, content):
    output = companion("score", saved(content), "--json")[1]
    assert totals(output) == {"Ann": 37, "Ben": 58, "Zoë": 35}


def test_values_need_the_given_table_or_else_the_owners(companion, saved, store):
    sheet = saved(HEAD + "Ann,red,2 0\nBen,red,1\nCleo,blue,15 7\n")
    store.preferences.write(GargonPreferences(Amulets().with_checked({2: 1})))
    status, output, errors = companion("score", sheet, "--json")
    assert (status, output) == (2, "")
    assert "The amulets on 7 are not known" in errors and "--amulets A1,...,A12" in errors
    store.preferences.write(GargonPreferences(Amulets().with_checked({2: 1, 7: 4})))
    owners = companion("score", sheet, "--json")[1]
    given = companion("score", sheet, "--json", "--amulets", "5,5,4,4,3,3,2,2,1,1,1,1")[1]
    assert totals(owners) == {"Ann": 12, "Ben": 5, "Cleo": 14}
    assert (totals(given)["Ann"], json.loads(given)["provisional"]) == (20, False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEAD + "A,red,7\nB,red,7", "row 3: There is only one red 7"),
        (HEAD + "A,red,0 0\n\nB,red,0", "row 4: There are only two red zeros"),
        (HEAD + "A,red,16", "row 2: Card values run from 0 to 15"),
        (HEAD + "A,red,1.5", "row 2: A value must be a whole number"),
        (HEAD + "A,red,1,2", "row 2: It has more cells"),
        (HEAD + "A,pink,1", "row 2: 'pink' is not a colour"),
        (HEAD + ",red,1", "row 2: A player's name cannot be empty"),
        (HEAD + "x" * 41 + ",red,1", "the limit is 40"),
        (HEAD + "A,red,1\na,red,2", "row 3: A already has a red row"),
        (TALLY + "A,red,9,0,0\nB,red,9,0,0", "row 3: There are only 17 red cards"),
        (TALLY + "A,red,1,0,2", "row 2: That is more zeros"),
        (TALLY + "A,red,2,6,1", "row 2: 1 card other than zeros can show at most 5"),
        (HEAD, "no players"),
        ("a,b\n1,2", "No header row"),
        ("", "empty"),
        (b"PK\x03\x04", "workbook"),
        pytest.param(HEAD + " " * 2**20, "the limit is 1 MB", id="large"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_row_and_cause(companion, saved, content, cause):
    status, output, errors = companion("score", saved(content))
    assert (status, output) == (2, "")
    assert cause in errors


@pytest.mark.parametrize("table", ["1,2", "a", "6,1,1,1,1,1,1,1,1,1,1,1"])
def test_a_bad_amulet_table_is_refused(companion, saved, table):
    status, _, errors = companion("score", saved(SHEET), "--amulets", table)
    assert (status, "--amulets" in errors) == (2, True)


def test_an_unlikely_tally_gets_a_hint_and_a_score(companion, saved):
    status, output, errors = companion("score", saved(TALLY + "A,red,3,15,0\nB,,\nC,,"), "--json")
    assert (status, totals(output)) == (0, {"A": 25, "B": 0, "C": 0})
    assert "hint: row 2" in errors


@pytest.mark.parametrize(
    ("language", "one", "several"),
    [
        ("en", "  1 amulet  x1", " 12 amulets x1"),
        ("de", "  1 Amulett  x1", " 12 Amulette x1"),
        ("fr", "  1 amulette  x1", " 12 amulettes x1"),
    ],
)
def test_amulets_are_counted_in_words_that_line_up(companion, saved, language, one, several):
    sheet = saved("player,colour,cards,amulets,zeros\nAnn,red,1,1,0\nAnn,blue,3,12,0")
    lines = companion("score", sheet, "--language", language)[1].splitlines()
    [first], [second] = ([line for line in lines if part in line] for part in (one, several))
    assert first.index("=") == second.index("=")
