import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games import Refused
from companion.games.gargon import Amulets, Colour, Tally, score

WHITE, BLUE, VIOLET, RED, YELLOW, GREEN = Colour
WORKED_EXAMPLE = {
    "A": {WHITE: Tally(4, 7, 1), BLUE: Tally(3, 3, 0), RED: Tally(2, 0, 0)},
    "B": {WHITE: Tally(2, 5), BLUE: Tally(3, 9), VIOLET: Tally(4, 6, 2), RED: Tally(2, 5, 1)},
    "C": {BLUE: Tally(1, 0, 1), VIOLET: Tally(5, 4), RED: Tally(2, 6), YELLOW: Tally(1, 0, 1)},
}


def test_the_worked_example():
    scored = score(WORKED_EXAMPLE)
    assert [[part.points for part in player.colours.values()] for player in scored.players] == [
        [24, 8, 0, 5, 0, 0],
        [5, 14, 24, 15, 0, 0],
        [0, 0, 14, 11, 10, 0],
    ]
    assert [(player.total, player.rank) for player in scored.players] == [(37, 2), (58, 1), (35, 3)]
    assert scored.winners == ("B",)
    assert not scored.provisional


def test_each_bonus_has_its_reason():
    _, b, c = score(WORKED_EXAMPLE).players
    assert c.colours[VIOLET].reason == "most violet cards: 5 against 4"
    assert b.colours[VIOLET].reason == "fewer violet cards: 4 against 5"
    assert b.colours[BLUE].reason == "tied for most blue cards: 3 each"
    assert b.colours[GREEN].reason == "no green cards"


def test_equal_totals_share_the_win():
    scored = score({"A": {RED: [1]}, "B": {BLUE: [1]}, "C": {}})
    assert [player.rank for player in scored.players] == [1, 1, 3]
    assert scored.winners == ("A", "B")


@pytest.mark.parametrize("table", [None, Amulets(), Amulets().with_checked({3: 1})])
def test_no_score_comes_from_a_guess(table):
    with pytest.raises(Refused, match=r"amulets on 2 and 9 are not known.*confirmed=True"):
        score({"A": {RED: [1, 2]}, "B": {RED: [9]}}, table)


def test_a_score_needs_only_the_amulets_that_it_uses():
    assert score({"A": {RED: [2]}}, Amulets((1,) * 12)).players[0].total == 11
    assert score({"A": {RED: [2]}}, Amulets().with_checked({2: 5})).players[0].total == 15
    assert not score({"A": {RED: [0, 1, 12, 13, 15]}}).provisional
    assert not score({"A": {RED: [2]}}, Amulets(confirmed=True)).provisional


@pytest.mark.parametrize(
    ("won", "cause"),
    [
        (lambda: {"A": {RED: [7]}, "B": {RED: [7]}}, "only one red 7, and A and B both"),
        (lambda: {"A": {RED: [7, 7]}}, "A has it twice"),
        (lambda: {"A": {RED: [0, 0]}, "B": {RED: Tally(1, 0, 1)}}, "only two red zeros"),
        (lambda: {"A": {RED: Tally(10)}, "B": {RED: Tally(8)}}, "only 17 red cards"),
        (lambda: {"A": {RED: Tally(1, 0, 2)}}, "more zeros"),
        (lambda: {"A": {RED: Tally(2, 6, 1)}}, "at most 5 amulets"),
        (lambda: {"A": {RED: Tally(-1)}}, "negative"),
        (lambda: {"A": {RED: [16]}}, "0 to 15"),
    ],
)
def test_what_cannot_exist_is_refused(won, cause):
    with pytest.raises(Refused, match=cause):
        score(won())


def test_an_unlikely_tally_gets_a_hint():
    assert "unusual" in Tally(3, 15).hint(Amulets())
    assert Tally(3, 8).hint(Amulets()) is None


@given(
    owners=st.lists(st.integers(0, 5), min_size=102, max_size=102),
    table=st.lists(st.integers(0, 5), min_size=12, max_size=12),
)
def test_tallies_and_values_agree(owners, table):
    on = [0, *table, 0, 0, 0]
    deck = [(colour, value) for colour in Colour for value in (0, *range(16))]
    values = {name: {colour: [] for colour in Colour} for name in "ABCDE"}
    for owner, (colour, value) in zip(owners, deck, strict=True):
        if owner < 5:
            values["ABCDE"[owner]][colour].append(value)
    tallies = {
        name: {c: Tally(len(vs), sum(on[v] for v in vs), vs.count(0)) for c, vs in pile.items()}
        for name, pile in values.items()
    }
    assert score(values, Amulets(tuple(table), confirmed=True)) == score(tallies)
