"""The engine against games played with real decks and grids, compared after every move."""

from collections import Counter

import pytest

from companion.games import codec, gargon, gigamon
from tests.simulations.gargon import DECK, Gargon
from tests.simulations.gigamon import SETS, Gigamon
from tests.simulations.played import NAMES


@pytest.fixture
def games(quick):
    return 100 if quick else 1000


def pairs(cards):
    return sorted((card.colour, card.value) for card in cards)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_refereed_gargon_agrees_with_a_real_deck(players, games):
    names, rules, whole_deck = NAMES[:players], gargon.RULES, sorted(DECK)
    kinds = Counter()
    for seed in range(games):
        real = Gargon(names, seed)
        table = rules.begin(names, gargon.Setup())
        for move in real.moves():
            before, table = table, rules.apply(table, codec.decode_event(rules, move, names))
            kinds[move["type"]] += 1
            assert table.piles == {pile: len(cards) for pile, cards in real.piles.items()}
            assert table.hands == tuple(len(real.hands[name]) for name in names)
            assert names[table.start] == real.starter
            won = [held.values for pile in table.won for held in pile.values()]
            assert sum(map(len, won)) == sum(map(len, real.won.values()))
            assert len(table.discards) == len(real.discards)
            if table.won is not before.won or table.discards is not before.discards:
                for seat, name in enumerate(names):
                    assert pairs(table.cards(seat)) == sorted(real.won[name])
                assert pairs(table.discards) == sorted(real.discards)
            laid = table.refereed.hidden + table.refereed.face_up if table.refereed else []
            known = sum(map(len, won)) + len(table.discards) + len(laid)
            assert known + sum(table.hands) + sum(table.piles.values()) == 102
            assert sorted(real.every_card()) == whole_deck
        assert table.stage is gargon.Stage.SCORING
        result = rules.result(rules.apply(table, gargon.events.Finish()))
        assert [placing.score for placing in result.placings] == list(real.totals().values())
    assert kinds["settle_zeros"], "the simulation never met 0 against 0"


@pytest.mark.parametrize("tiles", SETS)
def test_gigamon_agrees_with_a_real_grid(tiles, games):
    rules, reasons, used = gigamon.RULES, Counter(), set()
    for seed in range(games):
        names = NAMES[: 2 + seed % 3]
        effects, stealing = seed % 10 != 0, (tiles == "polymon") != (seed % 7 == 0)
        real = Gigamon(names, seed, tiles, effects, stealing)
        table = rules.begin(names, gigamon.Setup(0, gigamon.TileSet(tiles), effects, stealing))
        for move in real.moves():
            assert not rules.is_over(table)
            used |= {table.firing} if move["type"] == "use" else set()
            table = rules.apply(table, codec.decode_event(rules, move, names))
            assert (table.pile, table.grid) == (len(real.pile), len(real.grid))
            assert list(map(sorted, table.held)) == [sorted(real.held[name]) for name in names]
            assert list(map(list, table.boards)) == [real.boards[name] for name in names]
            assert names[table.turn] == real.turn
            assert sorted(names[seat] for seat in table.rocks) == sorted(real.rocks.values())
            assert sorted(table.out) == sorted(real.out)
            assert sorted(real.every_tile()) == sorted(SETS[tiles] * 6)
        result = rules.result(table)
        assert result.winners == real.winners()
        reasons[result.reason.split(":")[0].split(" and ")[0].rstrip("s")[:14]] += 1
    assert used == set(SETS[tiles]) - {"polymon"}
    assert {"first to three", "most Gigamon", "level on Gigam"} <= set(reasons)
