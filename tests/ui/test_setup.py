import pytest

from companion.games import gigamon


@pytest.fixture
def seated(store, phone):
    phone.start("Gigamon", "Ann", "Ben", "Cleo")
    phone.tap("Back", "New game of Gigamon")
    return phone


def test_the_seats_follow_a_rename_and_a_merge(seated, store):
    store.matches.start(gigamon.RULES, ["Benjamin", "Dev"], gigamon.Setup())
    seated.tap("Let Ben start", "Back", "History", "Players", "Ann", "Rename")
    seated.type("Anna")
    seated.tap("Back", "Ben", "Merge into another player", "Benjamin", "Merge")
    seated.tap("Back", "Back", "New game of Gigamon", "Start game")
    match = store.matches.get(store.matches.on_table())
    assert (match.names, match.first) == (("Anna", "Benjamin", "Cleo"), 1)
    assert {player.name for player in store.players.all()} == {"Anna", "Benjamin", "Cleo", "Dev"}


def test_the_start_flag_stays_with_its_player(seated):
    seated.tap("Move Ben up")
    assert "Ann starts" in seated.buttons
