import pytest

from companion.games import AgainstRules, Match, Refused
from companion.games.gargon import RULES, Card, Colour, Pile, Stage
from companion.games.gargon import events as e
from companion.games.gargon.refereeing.battles import fight

WHITE, BLUE, VIOLET, RED, YELLOW, GREEN = Colour
A, B, C = range(3)


def refereed(*events):
    match = Match(RULES, "ABC")
    for event in (e.Referee(), *events):
        match.play(event)
    return match


def shows(*cards):
    return e.Reveal(tuple(e.Shown(seat, Card.parse(card)) for seat, card in cards))


@pytest.mark.parametrize(
    ("laid", "won", "discarded"),
    [
        ([(A, 11), (A, 4), (B, 7)], {(A, 11), (A, 4)}, {(B, 7)}),
        ([(A, 15), (A, 3), (B, 9), (B, 8)], {(A, 15), (B, 8)}, {(B, 9), (A, 3)}),
        ([(A, 0)], {(A, 0)}, set()),
        ([(A, 6), (A, 0), (B, 12), (C, 2), (C, 1)], {(B, 12), (C, 1)}, {(A, 6), (A, 0), (C, 2)}),
    ],
)
def test_the_battle_table(laid, won, discarded):
    fighters = fight(RED, laid).fighters
    assert {(f.player, f.value) for f in fighters if f.kept} == won
    assert {(f.player, f.value) for f in fighters if not f.kept} == discarded


@pytest.mark.parametrize(
    ("before", "lay", "cause"),
    [
        ([], (A, (RED, RED, RED)), "Three cards of one colour"),
        ([e.Lay(A, (RED, RED))], (B, (RED, BLUE)), "wrong pattern: A laid two of one colour"),
        ([e.Lay(A, (RED,)), e.Pass(B, 1)], (C, (BLUE,)), "last seat may lay only"),
        ([e.SetHand(A, 1)], (A, (RED, BLUE)), "only 1 card in hand"),
    ],
)
def test_an_illegal_lay_is_explained_and_can_be_overruled(before, lay, cause):
    match = refereed(*before)
    with pytest.raises(AgainstRules, match=cause):
        match.play(e.Lay(*lay))
    match.play(e.Lay(*lay, overruled=True))
    assert match.log()[-1].endswith("(the table overruled the rules)")


def test_the_first_to_lay_sets_the_pattern():
    match = refereed(e.Pass(A, 1, 2), e.Lay(B, (RED, BLUE)))
    with pytest.raises(AgainstRules, match="B laid two different colours"):
        match.play(e.Lay(C, (RED,)))
    assert (match.state.hands, list(match.state.piles.values())) == ((13, 8, 10), [35, 34])


def test_the_start_players_colours_are_fought_first():
    match = refereed(e.Lay(A, (RED,)), e.Lay(B, (BLUE,)), e.Pass(C, 1))
    match.play(shows((A, "red 3"), (B, "blue 9")))
    with pytest.raises(AgainstRules, match="A's colours are fought first"):
        match.play(e.Fight((BLUE,)))


@pytest.mark.parametrize(("keepers", "owed"), [((), (A, B)), ((B,), (A,)), ((A, B), ())])
def test_zero_against_zero_is_the_tables_ruling(keepers, owed):
    match = refereed(e.Lay(A, (RED,)), e.Lay(B, (RED,)), e.Pass(C, 1))
    match.play(shows((A, "red 0"), (B, "red 0")))
    match.play(e.Fight((RED,)))
    with pytest.raises(Refused, match="not finished"):
        match.play(e.NextRound())
    match.play(e.SettleZeros(keepers))
    assert match.state.holders(Card(RED, 0)) == list(keepers)
    assert match.state.refereed.owed == owed


def after_one_battle():
    return refereed(
        *(e.Lay(A, (RED,)), e.Lay(B, (RED,)), e.Pass(C, 1), shows((A, "red 9"), (B, "red 4"))),
        *(e.Fight((RED,)), e.Replace(B, Pile.RIGHT), e.NextRound(refereed=True)),
    )


def test_a_card_that_is_gone_cannot_be_turned_up():
    match = after_one_battle()
    for event in (e.Lay(B, (RED,)), e.Pass(C, 1), e.Pass(A, 1)):
        match.play(event)
    with pytest.raises(Refused, match="already won by A"):
        match.play(shows((B, "red 9")))
    with pytest.raises(AgainstRules, match="already discarded"):
        match.play(shows((B, "red 4")))


def test_a_partly_refereed_game_is_completed_with_no_card_counted_twice():
    match = after_one_battle()
    for event in (e.Referee(False), e.SetPile(Pile.LEFT, 0), e.NextRound()):
        match.play(event)
    assert match.state.stage is Stage.SCORING
    with pytest.raises(Refused, match="A has it twice"):
        match.play(e.Win(A, Card(RED, 9)))
    match.play(e.SetTally(A, RED, 2, 7))
    assert match.state.score.players[A].colours[RED].cards == 2
