import pytest

from companion.games import Match, Refused
from companion.games.gigamon import RULES, Elemon, Setup, TileSet, effects, ending, play
from companion.games.gigamon import events as e

LAVA, AQUA, LEAF, STONE, HELIO, FURRY, ZAP = TileSet.LAVAMON.kinds
POLY, FLORA, AERO, PYRO, HYDRO, GEO, ELECTRO = TileSet.POLYMON.kinds
A, B, C = range(3)


def played(*events, names="ABC", **setup):
    match = Match(RULES, names, Setup(**setup))
    for event in events:
        match.play(event)
    return match


def fired(kind, use, *before):
    """A finds `kind` and uses it, while B holds two tiles that cost the pile two."""
    tiles = TileSet.LAVAMON if kind in TileSet.LAVAMON.kinds else TileSet.POLYMON
    theirs = e.SetElemons(B, ZAP if tiles is TileSet.LAVAMON else ELECTRO, 2)
    return played(theirs, *before, e.Pair(A, kind), use, tiles=tiles).state


@pytest.mark.parametrize(
    ("kind", "use", "gained", "theirs", "pile"),
    [
        (LAVA, e.Use(kind=AQUA), [LAVA, LAVA, AQUA], [ZAP, ZAP], 28),
        (AQUA, e.Use(), [AQUA, AQUA], [ZAP, ZAP], 29),
        (LEAF, e.Use(B, ZAP), [LEAF, LEAF, ZAP], [ZAP], 29),
        (STONE, e.Use(), [STONE, STONE], [ZAP, ZAP], 29),
        (HELIO, e.Use(kind=LAVA), [HELIO, HELIO, LAVA, LAVA], [ZAP, ZAP], 27),
        (HELIO, e.Use(), [HELIO, HELIO], [ZAP, ZAP], 29),
        (FURRY, e.Use(B, ZAP, FURRY), [FURRY, ZAP], [ZAP, FURRY], 29),
        (ZAP, e.Use(B), [ZAP, ZAP], [ZAP, ZAP], 29),
        (FLORA, e.Use(kind=GEO), [FLORA, FLORA, GEO], [ELECTRO, ELECTRO], 28),
        (AERO, e.Use(B, ELECTRO, AERO), [AERO, ELECTRO], [ELECTRO, AERO], 29),
        (PYRO, e.Use(B, ELECTRO), [PYRO, PYRO], [ELECTRO], 29),
        (HYDRO, e.Use(), [HYDRO, HYDRO], [ELECTRO, ELECTRO], 29),
        (GEO, e.Use(), [GEO, GEO], [ELECTRO, ELECTRO], 29),
    ],
)
def test_each_effect(kind, use, gained, theirs, pile):
    table = fired(kind, use)
    assert (list(table.held[A]), list(table.held[B]), table.pile) == (gained, theirs, pile)
    assert (table.turn, table.firing, table.effects_used, table.grid) == (B, None, (1, 0, 0), 9)


def test_electromon_takes_another_turn_unless_declined():
    assert fired(ELECTRO, e.Use()).turn == A
    assert fired(ELECTRO, e.Decline()).turn == B


def test_polymon_pairs_with_anything_and_the_partner_does_not_fire():
    table = played(e.Pair(A, POLY, ELECTRO), tiles=TileSet.POLYMON).state
    assert (table.held[A], table.turn, table.firing) == ((POLY, ELECTRO), B, None)
    with pytest.raises(Refused, match="not a pair"):
        played(e.Pair(A, POLY, ELECTRO), tiles=TileSet.POLYMON, effects=False)


def test_a_rock_lifts_on_its_owners_next_turn_even_if_misses_go_unlogged():
    match = played(e.Pair(A, GEO), e.Use(), e.Miss(B), tiles=TileSet.POLYMON)
    assert match.state.rocks == (A,)
    match.play(e.Pair(B, HYDRO))
    assert match.state.rocks == ()


def test_a_fourth_rock_is_skipped():
    rocks = [event for seat in range(3) for event in (e.Pair(seat, GEO), e.Use())]
    match = played(*rocks, e.SetElemons(A, GEO, 0), names="ABCD", tiles=TileSet.POLYMON)
    match.play(e.Pair(3, GEO))
    assert match.state.firing is None
    assert match.log()[-1].endswith("its effect cannot be used")


def test_only_possible_targets_are_offered():
    table = played(e.SetElemons(C, ZAP, 1), e.Pair(A, LEAF)).state
    assert effects.choices(table, LEAF.effect) == [e.Use(C, ZAP)]
    assert played(e.Pair(A, LEAF)).state.firing is None


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([e.SetElemons(B, ZAP, 5), e.Pair(A, ZAP)], "seventh"),
        ([e.SetElemons(B, ZAP, 1), e.Pair(A, LEAF), e.Use(B, LAVA)], "B has no Lavamon"),
        ([e.SetElemons(A, ZAP, 2), e.Trade(A, ZAP)], "A has 2 Zapmon"),
        ([e.Pair(A, GEO)], "Lavamon set has no Geomon"),
        ([e.Pair(A, AQUA), e.Miss(B)], "Use or skip"),
        ([e.FinishNow((e.FinalBoard((ZAP,) * 3), e.FinalBoard(), e.FinalBoard()))], "only two"),
    ],
)
def test_what_cannot_exist_is_refused_and_changes_nothing(events, cause):
    match = played(*events[:-1])
    before = match.state
    with pytest.raises(Refused, match=cause):
        match.play(events[-1])
    assert match.state == before


@pytest.mark.parametrize(("stealing", "boards"), [(False, ((ZAP,), (ZAP,))), (True, ((), (ZAP,)))])
def test_stealing(stealing, boards):
    trades = [event for s in (A, B) for event in (e.SetElemons(s, ZAP, 3), e.Trade(s, ZAP))]
    assert played(*trades, names="AB", stealing=stealing).state.boards == boards


def test_the_third_gigamon_ends_the_game_at_once():
    match = played(e.SetBoard(B, (LAVA, AQUA)), e.SetElemons(B, ZAP, 3), e.Trade(B, ZAP))
    assert (match.result.winners, match.result.reason) == (("B",), "first to three Gigamons")
    with pytest.raises(Refused, match="over"):
        match.play(e.Miss(A))


def nearly_empty(*events):
    """Two Zapmon and one each of the other kinds are all that is left face down."""
    gone = [e.SetOut(kind, 4 if kind is ZAP else 5) for kind in TileSet.LAVAMON.kinds]
    return played(*gone, *events, names="AB", effects=False)


@pytest.mark.parametrize(
    ("before", "winners", "reason"),
    [
        ([e.SetBoard(B, (LAVA,))], ("B",), "most Gigamons: 1 against 0"),
        ([], ("A",), "level on Gigamons, but most Elemons: 2 against 0"),
        (
            [e.SetOut(LAVA, 3), e.SetElemons(B, LAVA, 2)],
            ("A", "B"),
            "level on 0 Gigamons and 2 Elemons each",
        ),
    ],
)
def test_the_game_ends_by_itself_when_no_pair_is_left(before, winners, reason):
    match = nearly_empty(*before)
    assert (match.state.pile, match.result) == (0, None)
    match.play(e.Pair(A, ZAP))
    assert (match.result.winners, match.result.reason) == (winners, reason)


def test_the_last_pair_can_still_be_traded():
    match = nearly_empty(e.SetOut(ZAP, 3), e.SetElemons(A, ZAP, 1), e.Pair(A, ZAP))
    assert match.result is None
    match.play(e.Trade(A, ZAP))
    assert match.result.reason == "most Gigamons: 1 against 0"


def test_finishing_now():
    boards = (e.FinalBoard((ZAP,), 2), e.FinalBoard((LAVA,), 5), e.FinalBoard())
    assert played(e.Pair(A, AQUA), e.FinishNow(boards)).result.winners == ("B",)


def test_all_fourteen_are_explained():
    assert len({kind.explanation for kind in Elemon}) == 14


def test_final_counts_are_known_only_where_they_decided_a_place():
    boards = (e.FinalBoard((ZAP,), 2), e.FinalBoard((LAVA,), 0), e.FinalBoard((), 7))
    match = played(e.Pair(C, AQUA))
    assert ending.known_elemons(match.state) == {}
    match.play(e.FinishNow(boards))
    assert ending.known_elemons(match.state) == {A: 2, B: 0}
    match.play(e.FinishNow((e.FinalBoard((ZAP, AQUA), 2), *boards[1:])))
    assert ending.known_elemons(match.state) == {A: 2, B: 0}


# Corrected piles: one has fallen to 0 since, and one still shows 3 after its cause was put right.
RUN_OUT = (e.SetPile(2), e.Pair(B, AQUA), e.Use())
EXPLAINED = (e.SetPile(3), e.SetElemons(B, ZAP, 5))


def test_no_draw_is_offered_from_a_corrected_pile_that_has_run_out():
    match = played(*RUN_OUT)
    match.play(play.offered_pair(match.state, A, LAVA))
    assert (match.state.pile, match.state.firing, match.state.turn) == (0, None, B)
    assert match.log()[-1] == "A finds two Lavamon; its effect cannot be used"


def test_a_stored_draw_from_such_a_pile_still_counts():
    match = played(*RUN_OUT, e.Pair(A, LAVA))
    assert effects.choices(match.state, LAVA.effect) == []
    match.play(e.Use(kind=ZAP))
    assert match.state.held[A] == (LAVA, LAVA, ZAP)


def test_a_draw_is_offered_while_a_corrected_pile_shows_tiles():
    match = played(*EXPLAINED, e.SetElemons(A, LAVA, 1), e.Pair(A, LAVA), e.Trade(A, LAVA))
    assert match.state.pile == 3
    assert e.Use(kind=AQUA) in effects.choices(match.state, LAVA.effect)
    match.play(e.Use(kind=AQUA))
    assert (match.state.held[A], match.state.pile) == ((AQUA,), 0)


@pytest.mark.parametrize(
    "then", [e.Miss(B), e.Pair(C, LAVA), e.SetTurn(C), e.SetPile(9), e.SetElemons(B, ZAP, 1)]
)
def test_a_stored_game_goes_on_without_that_draw(then):
    skipped = played(*EXPLAINED, e.Pair(A, LAVA, declined=True), then)
    assert played(*EXPLAINED, e.Pair(A, LAVA), then).state == skipped.state


@pytest.mark.parametrize(("kind", "use"), [(AQUA, e.Use()), (HELIO, e.Use(kind=LAVA))])
def test_a_pile_that_was_corrected_upward_leaves_a_grid_to_use(kind, use):
    match = played(e.SetOut(ZAP, 6), e.SetOut(FURRY, 6), e.SetPile(28), e.Pair(A, kind))
    assert match.state.firing is kind
    assert use in effects.choices(match.state, kind.effect)
    match.play(use)
    assert match.state.effects_used == (1, 0, 0)


def test_a_last_pair_ends_a_stored_game_whatever_a_corrected_pile_shows():
    gone = [e.SetOut(kind, 4 if kind is AQUA else 5) for kind in TileSet.LAVAMON.kinds]
    assert played(*gone, e.SetPile(6), e.Pair(A, AQUA)).result.winners == ("A",)


@pytest.mark.parametrize("covered", [False, True])
@pytest.mark.parametrize("kind", [kind for kind in Elemon if kind is not POLY])
def test_an_effect_is_asked_about_only_if_the_answer_matters(kind, covered):
    tiles = TileSet.LAVAMON if kind in TileSet.LAVAMON.kinds else TileSet.POLYMON
    match = played(e.SetElemons(B, tiles.kinds[0], 1), tiles=tiles, covered=covered)
    before, pair = match.state, play.offered_pair(match.state, A, kind)
    match.play(pair)
    unasked = kind in (AQUA, STONE, HYDRO) or (kind is ZAP and not covered)
    assert play.unasked_effect(before, pair) == (kind if unasked else None)
    assert (match.state.firing, match.state.turn) == ((None, B) if unasked else (kind, A))
    assert match.state.effects_used == (0, 0, 0)


def test_a_swap_of_like_for_like_is_not_asked_and_a_skip_is_not_shown():
    table = played(e.SetElemons(B, FURRY, 1)).state
    assert play.unasked_effect(table, play.offered_pair(table, A, FURRY)) is FURRY
    assert play.unasked_effect(table, e.Pair(A, LEAF, declined=True)) is None
    young = played(effects=False).state
    assert play.offered_pair(young, A, AQUA) == e.Pair(A, AQUA)
