"""A round as one entry."""

from dataclasses import replace

import pytest

from companion.exchange.game_file import read_game
from companion.games import AgainstRules, Match, Refused
from companion.games.gargon import RULES, Amulets, Card, Colour, Pile, Setup, Stage, counting
from companion.games.gargon import events as e
from companion.games.gargon.lead import lead
from companion.games.gargon.majorities import majority, unseen
from companion.games.gargon.refereeing import edits
from tests.simulations.gargon import Gargon
from tests.simulations.played import NAMES, gargon_file

WHITE, BLUE, VIOLET, RED, YELLOW, GREEN = Colour
LEFT, RIGHT = Pile
A, B, C = range(3)


def round_of(*lays, **more):
    """One text for each seat, as "red 7, blue 3"."""
    cards = (e.Shown(s, Card.parse(c)) for s, lay in enumerate(lays) for c in lay.split(",") if c)
    return e.PlayRound(tuple(cards), **more)


def played(*events):
    match = Match(RULES, "ABC", Setup(amulets=Amulets(confirmed=True)))
    for event in events:
        match.play(event)
    return match


def won(match):
    return [sorted(map(str, match.state.cards(seat))) for seat in match.seats]


def in_whole_rounds(refereed):
    events, whole = [entry.event for entry in refereed.entries], []
    for end in (n for n, event in enumerate(events) if isinstance(event, e.NextRound)):
        span = edits.refereed_with(events, end)
        steps = [(refereed.state_before(n), events[n], refereed.state_before(n + 1)) for n in span]
        whole.append(edits.as_one(steps))
    return whole


@pytest.mark.parametrize("seed", range(12))
def test_whole_rounds_give_the_real_decks_cards_piles_and_totals(seed):
    names = NAMES[: 3 + seed % 3]
    real = Gargon(names, seed)
    list(real.moves())
    match = Match(RULES, names, Setup(amulets=Amulets(confirmed=True)))
    for round in in_whole_rounds(read_game(gargon_file(seed, names))):
        match.play(round)
    table = match.state
    assert table.stage is Stage.SCORING and counting.is_followed_throughout(table)
    assert {player.name: player.total for player in table.score.players} == real.totals()
    assert dict(table.piles) == {pile: len(cards) for pile, cards in real.piles.items()}
    assert len(table.discards) == len(real.discards)


def test_a_round_is_fought_and_moves_the_start_on():
    match = played(round_of("red 15, red 3", "red 9, red 8", ""))
    assert won(match) == [["red 15"], ["red 8"], []]
    assert (match.state.round, match.state.start) == (2, B)
    assert match.log() == ["Round 1. Red: A keeps 15, B keeps 8, B loses 9, A loses 3"]


@pytest.mark.parametrize(
    ("lays", "cause"),
    [
        (("red 1, red 2", "red 3, blue 4", ""), "wrong pattern: A laid two of one colour"),
        (("red 1", "", "blue 4"), "last seat may lay only"),
        (("red 1, red 2, red 3", "", ""), "Three cards of one colour"),
    ],
)
def test_a_lay_against_the_rules_can_be_overruled(lays, cause):
    with pytest.raises(AgainstRules, match=cause):
        played(round_of(*lays))
    assert played(round_of(*lays, overruled=True)).state.round == 2


@pytest.mark.parametrize(
    ("lays", "cause"),
    [
        (("red 9", "", ""), "already won by A"),
        (("blue 1", "blue 1", ""), "already on the table"),
        (("blue 0", "blue 0", "blue 0"), "already on the table"),
        (("blue 1, blue 2, red 1, red 2", "", ""), "one to three cards"),
    ],
)
def test_a_round_that_cannot_exist_is_refused(lays, cause):
    with pytest.raises(Refused, match=cause):
        played(round_of("red 9"), round_of(*lays, overruled=True))


@pytest.mark.parametrize("keepers", [(), (A,), (A, B)])
def test_zero_against_zero_is_the_tables_ruling(keepers):
    kept = tuple(e.Shown(seat, Card(RED, 0)) for seat in keepers)
    match = played(round_of("red 0", "red 0", zeros_kept=kept))
    assert match.state.holders(Card(RED, 0)) == list(keepers)


def test_a_card_that_was_entered_alone_counts_once():
    round = round_of("red 0", "blue 4")
    match = played(e.Win(A, Card(RED, 0)), e.Win(B, Card(BLUE, 4)))
    match.play(replace(round, already_won=round.cards))
    assert won(match) == [["red 0"], ["blue 4"], []]
    twin = round_of("red 0", overruled=True)
    match.play(replace(twin, already_won=twin.cards))  # the first is accounted for
    assert won(match)[A] == ["red 0", "red 0"]


def fans(left, right):
    return tuple(
        e.Fan(p, (RED, BLUE) * (n // 2)) for p, n in zip(Pile, (left, right), strict=True) if n
    )


def piles(match):
    table = match.state
    return [f"{'' if table.is_exact(p) else 'about '}{table.likely_left(p)}" for p in Pile]


def test_the_next_photo_settles_the_replacements():
    match = played(round_of("red 9", "red 3", "red 2", fans=fans(36, 36)))
    assert piles(match) == ["about 35", "about 35"]
    match.play(round_of("", "blue 3", "", fans=fans(30, 34)))
    assert piles(match) == ["30", "34"]
    assert match.state.strip(LEFT) == (RED, BLUE) * 15


def test_a_hidden_pile_keeps_its_colours_and_becomes_an_estimate():
    match = played(round_of("red 9", fans=fans(34, 32)), round_of("", "blue 3", fans=fans(30, 0)))
    assert piles(match) == ["30", "about 30"]
    assert len(match.state.strip(RIGHT)) == 32


@pytest.mark.parametrize(
    "events",
    [
        [e.Draw(LEFT, 2), round_of("red 9", "red 3"), e.Draw(RIGHT)],
        [round_of("red 9", "red 3"), e.Draw(LEFT, 2), e.Draw(RIGHT)],
        [round_of("red 9", "red 3", draws=(e.Drawn(C, LEFT), e.Drawn(C, LEFT), e.Drawn(B, RIGHT)))],
    ],
)
def test_draws_that_are_tapped_count_once_wherever_they_are(events):
    assert piles(played(*events)) == ["34", "35"]


def test_a_draw_that_is_no_longer_due_is_not_taken():
    draws = (e.Drawn(B, LEFT), e.Drawn(C, RIGHT))
    assert piles(played(round_of("red 9", "blue 3", draws=draws))) == ["36", "35"]


@pytest.mark.parametrize(("left", "may_be"), [(2, True), (4, False)])
def test_a_pile_may_be_empty_only_if_the_replacements_could_empty_it(left, may_be):
    match = played(round_of("red 9", "red 3", "red 2", fans=fans(left, 8)))
    assert match.state.may_be_empty == may_be and match.state.stage is Stage.PLAYING


def test_a_forgotten_round_moves_the_later_ones_on():
    match = played(round_of("red 1"), round_of("", "", "blue 1"))
    match.play(round_of("", "green 1", forgotten=2))
    assert (match.state.round, match.state.start) == (4, A)
    assert [(n, str(card)) for n, _, card in sorted(match.state.wins)] == [
        (1, "red 1"),
        (2, "green 1"),
        (3, "blue 1"),
    ]


def test_a_skipped_round_is_filled_in_even_after_play():
    match = played(e.Win(A, Card(RED, 1)), e.NextRound(), round_of("", "blue 1", last=True))
    assert not counting.is_followed_throughout(match.state)
    match.play(round_of("red 1", "green 2", forgotten=1, already_won=round_of("red 1").cards))
    assert counting.is_followed_throughout(match.state) and match.state.round == 2
    assert won(match) == [["red 1"], ["blue 1", "green 2"], []]


def test_no_round_is_put_in_behind_a_tally():
    match = played(e.NextRound(), e.EndPlay(), e.SetTally(A, RED, 2, 7))
    with pytest.raises(Refused, match="could count twice"):
        match.play(round_of("red 1", forgotten=1))


@pytest.mark.parametrize(
    ("events", "followed"),
    [
        ([round_of("red 1", last=True)], True),
        ([round_of("red 1"), e.SetPile(LEFT, 0), e.EndPlay()], True),
        ([round_of("red 1"), e.EndPlay()], False),
        ([round_of("red 1"), e.SetRound(4), round_of("", "red 2", last=True)], False),
        ([e.SetPile(LEFT, 0), e.EndPlay()], False),
    ],
)
def test_whether_every_round_was_followed(events, followed):
    assert counting.is_followed_throughout(played(*events).state) == followed


def test_majorities_and_cards_not_seen():
    match = played(round_of("red 15, red 0", "blue 2, blue 3"), round_of("red 12", "red 14"))
    race = majority(match.state, RED)
    assert (race.leaders, race.lead, race.zeros) == ([A], 1, (1, 0, 0))
    assert unseen(match.state, RED) == (13, 11, 10, 0)


CLOSE_GAME = (
    round_of("red 1"),  # A 15
    round_of("", "blue 1, green 13"),  # B 25
    round_of("red 0, red 12", "yellow 13, yellow 14", overruled=True),  # A 22, B 35
    round_of("white 1, violet 13"),  # A 47
    round_of("", "blue 12", last=True),  # B 36
)


def test_the_lead_by_round_and_the_card_that_decided():
    story = lead(played(*CLOSE_GAME, e.Finish()).state)
    assert [totals[:2] for totals in story.totals] == [
        (0, 0),
        (15, 0),
        (15, 25),
        (22, 35),
        (47, 35),
        (47, 36),
    ]
    assert story.decider.message == "Round 4 decided it: A took the lead for good with the white 1."


def test_nothing_is_called_decisive_that_the_count_does_not_bear_out():
    story = lead(played(*CLOSE_GAME, e.Win(B, Card(WHITE, 2)), e.Finish()).state)
    assert (story.decider, story.counted) == (None, (42, 45, 0))


def test_a_card_that_was_taken_back_was_never_in_the_lead():
    story = lead(played(*CLOSE_GAME, e.Remove(A, Card(WHITE, 1)), e.Finish()).state)
    assert story.totals[4] == (32, 35, 0)
    assert (story.decider.round, story.decider.winner) == (2, "B")
