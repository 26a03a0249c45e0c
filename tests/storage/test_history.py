import pytest

from companion.games import Refused, gargon, gigamon
from companion.games.gargon import Card, events
from companion.storage.history import PAGE, Rivalry
from tests.storage.playing import id_of


def play(store, **cards):
    """Each named player wins one card."""
    game = store.matches.start(
        gargon.RULES, list(cards), gargon.Setup(amulets=gargon.Amulets(confirmed=True))
    ).id
    for seat, card in enumerate(cards.values()):
        store.matches.record(game, events.Win(seat, Card.parse(card)))
    store.matches.record(game, events.Finish())
    return game


@pytest.fixture
def evening(store):
    play(store, Ann="red 1", Ben="blue 1", Cleo="green 12")
    play(store, Ann="red 12", Benny="blue 1", Cleo="green 15")
    store.matches.start(gigamon.RULES, ["Ann", "Dev"], gigamon.Setup())
    return store


def test_a_shared_win_counts_for_everyone_who_shares_it(evening):
    records = {r.name: (r.plays, r.wins, r.best, r.average) for r in evening.history.records()}
    assert records["Ann"] == (2, 1, 15, 13)
    assert records["Ben"] == (1, 1, 15, 15)
    assert "Dev" not in records


def test_head_to_head_and_strongest_colour(evening):
    ann = id_of(evening, "Ann")
    assert evening.history.rivalries(ann)[:2] == [Rivalry("Cleo", 2, 0, 0), Rivalry("Ben", 0, 1, 0)]
    assert evening.history.strengths(ann, "gargon") == [("red", 26)]


def test_filters(evening):
    assert len(evening.history.games()) == 2
    assert len(evening.history.games(player=id_of(evening, "Benny"))) == 1
    assert evening.history.games(game="gigamon") == []
    assert [game.game for game in evening.history.games(finished=False)] == ["gigamon"]


def test_pages_run_newest_first(store):
    games = [play(store, A="red 1", B="red 2", C="red 3") for _ in range(PAGE + 2)]
    listed = store.history.games()[:PAGE] + store.history.games(page=1)
    assert [game.id for game in listed] == games[::-1]


def test_a_correction_changes_the_statistics(store):
    game = play(store, Ann="red 1", Ben="blue 12", Cleo="green 15")
    store.matches.record(game, events.Win(1, Card.parse("white 1")))
    assert store.history.games()[0].winners == ("Ben",)
    assert store.history.records()[0].name == "Ben"


def test_merging_keeps_every_game(evening):
    evening.players.merge(id_of(evening, "Benny"), id_of(evening, "Ben"))
    [ben] = evening.history.records(id_of(evening, "Ben"))
    assert (ben.plays, ben.wins, evening.players.find("Benny")) == (2, 2, None)
    with pytest.raises(Refused, match="same game"):
        evening.players.merge(id_of(evening, "Ann"), id_of(evening, "Ben"))


def test_renaming_reaches_past_games_and_keeps_the_name_whole(evening):
    name, game = "Zoë'); DROP-- 🦄 李 Ж", evening.history.games()[0].id
    evening.matches.get(game)
    evening.players.rename(id_of(evening, "Ann"), name)
    assert evening.matches.get(game).names[0] == name
    with pytest.raises(Refused, match="already a player called"):
        evening.players.rename(id_of(evening, "Ben"), "cleo")


def test_ratings_run_from_1_to_10(evening):
    game = evening.history.games()[0].id
    evening.matches.rate(game, 1, 10)
    with pytest.raises(Refused, match="1 to 10"):
        evening.matches.rate(game, 0, 11)
    assert [seat.rating for seat in evening.history.games()[0].seats] == [None, 10, None]


def test_the_best_score_before_a_game_leaves_out_later_and_deleted_ones(evening):
    second, first = (evening.matches.get(game.id) for game in evening.history.games())
    third = evening.matches.get(play(evening, Dev="red 1", Ben="blue 12", Ann="green 1"))
    assert evening.history.best_before(first) == {}
    assert evening.history.best_before(second) == {0: 15, 2: 11}
    assert evening.history.best_before(third) == {1: 15, 2: 15}
    evening.matches.delete(first.id)
    assert evening.history.best_before(third) == {2: 11}


def test_an_avatar_reaches_open_games_and_outlasts_a_merge(evening):
    game = evening.history.games()[0].id
    first, _, third = (player.avatar for player in evening.matches.get(game).players)
    evening.players.set_avatar(id_of(evening, "Benny"), "fox")
    assert [player.avatar for player in evening.matches.get(game).players] == [first, "fox", third]
    evening.players.merge(id_of(evening, "Benny"), id_of(evening, "Ben"))
    assert evening.players.find("Ben").avatar == "fox"
    with pytest.raises(Refused, match="avatar"):
        evening.players.set_avatar(id_of(evening, "Ben"), "../fox")
