import pytest

from companion.games import Match, Refused
from companion.games.gargon import RULES, Amulets, Card, Colour, Pile, Setup, Stage
from companion.games.gargon import events as e
from companion.games.match import Entry

RED = Colour.RED
card = Card.parse


def played(*events, players=3, **setup):
    match = Match(RULES, "ABCDE"[:players], Setup(**setup))
    for event in events:
        match.play(event)
    return match


@pytest.mark.parametrize(("players", "each"), [(3, 36), (4, 31), (5, 26)])
def test_piles_follow_the_player_count(players, each):
    assert list(played(players=players).state.piles.values()) == [each, each]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["A", "B"], "3 to 5 players"),
        (["A", "B", " a "], "Two players are called a"),
        (["A", "B", " \u200b"], "cannot be empty"),
        (["A", "B", "x" * 41], "the limit is 40"),
    ],
)
def test_bad_names_are_refused(names, cause):
    with pytest.raises(Refused, match=cause):
        Match(RULES, names)


def test_the_start_moves_clockwise_until_a_pile_runs_out():
    match = played(e.NextRound(), e.SetPile(Pile.LEFT, 2), start=2)
    assert (match.state.round, match.state.start, match.state.last_round) == (2, 0, False)
    with pytest.raises(Refused, match="only 2 cards left"):
        match.play(e.Draw(Pile.LEFT, 3))
    match.play(e.Draw(Pile.LEFT, 2))
    assert match.state.last_round
    match.play(e.NextRound())
    assert match.state.stage is Stage.SCORING


def test_won_cards_add_and_a_tally_or_count_replaces():
    match = played(e.SetTally(0, RED, 2, 6), e.Win(0, card("red 1")))
    assert match.state.score.players[0].colours[RED].amulets == 11
    match.play(e.SetTally(0, RED, 4, 9, 1))
    assert match.state.score.players[0].total == 28
    match.play(e.Count(0, (card("blue 12"),)))
    assert match.state.score.players[0].total == 11


def test_a_card_can_be_moved_over_but_not_shared():
    match = played(e.Win(0, card("red 7")))
    with pytest.raises(Refused, match="A and B both have it"):
        match.play(e.Win(1, card("red 7")))
    match.play(e.Win(1, card("red 7"), taken_from=0))
    assert match.state.holders(card("red 7")) == [1]
    assert match.log() == ["A wins the red 7", "The red 7 moves from A to B"]


def test_neither_the_result_nor_a_correction_can_rest_on_a_guess():
    match = played(e.Win(0, card("red 2")))
    with pytest.raises(Refused, match="amulets on 2 are not known"):
        match.play(e.Finish())
    match.play(e.CheckAmulets(e.on_values({2: 1})))
    match.play(e.Finish(e.on_values({2: 4, 3: 2})))
    assert match.state.amulets.known == {2: 1, 3: 2}
    with pytest.raises(Refused, match="amulets on 9 are not known"):
        match.play(e.Win(1, card("blue 9")))
    with pytest.raises(Refused, match="amulets on 2 are not known"):
        match.edited({match.entries[1].id: None, match.entries[2].id: e.Finish()})
    assert [placing.score for placing in match.result.placings] == [11, 0, 0]


def test_a_stored_result_stays_provisional_until_its_amulets_are_checked():
    match = played(e.Win(0, card("red 2")))
    match.add(Entry(e.Finish()))
    assert match.result.provisional
    with pytest.raises(Refused, match="amulets on 2 are not known"):
        match.play(e.Win(1, card("blue 1")))
    match.play(e.SetAmulets(Amulets((5, 5, *[1] * 10), confirmed=True)))
    match.play(e.Win(1, card("blue 1")))
    assert (match.result.winners, match.result.provisional) == (("A", "B"), False)


def test_a_seat_or_event_from_elsewhere_is_refused():
    with pytest.raises(Refused, match="no seat 3"):
        played(e.Win(3, card("red 1")))
    with pytest.raises(Refused, match="not an event of Gargon"):
        played("draw")
