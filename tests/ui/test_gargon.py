import flet as ft

from companion.games.messages import Message
from companion.storage import StorageError

PLAYERS = ("Ann", "Ben", "Cleo")


def test_set_up_offers_earlier_players_and_sets_seats_and_start(phone, store):
    phone.start("Gigamon", *PLAYERS)
    phone.tap("Back", "New game of Gargon", "Add Ann", "Add Ben")
    phone.tap("Start game")
    assert "3 to 5 players, not 2" in phone.words()
    phone.type("ann")
    assert "Two players are called Ann" in phone.words()
    assert phone.find(ft.TextField)[0].value == "ann"
    phone.type("Cleo")
    phone.tap("Move Cleo up", "Let Ben start", "Start game")
    match = store.matches.get(store.history.latest("gargon"))
    assert (match.names, match.first) == (("Ann", "Cleo", "Ben"), 2)


def test_hidden_standings_show_no_score(phone):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Ann's cards…", "red 1", "Done")
    assert "Ann's cards: 15 points" in phone.words()
    phone.tap("Hide standings")
    assert "points" not in phone.words()
    assert "red 1" not in phone.words()
    phone.tap("Ben's cards…")
    assert "red 1, taken" in phone.buttons


def test_a_card_that_another_player_holds_can_be_moved_over(phone):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Cards", "red 7", "Player Ben…", "red 7, Ann", "Move it over")
    assert "red 7, won" in phone.buttons
    assert "Player Ann, none yet" in phone.buttons


def test_an_impossible_tally_is_refused_and_what_was_entered_stays(phone):
    phone.score("Gargon", *PLAYERS)
    phone.tap("3 cards", "2 zeros: off", "4 amulets", "2 cards", "1 zero: off", "3 amulets")
    assert "only two white zeros" in phone.words()
    phone.tap("1 zero: on", "3 amulets")
    assert "Ben, white: 2 cards, 3 amulets" in phone.buttons


def test_the_screen_stays_awake_in_a_rematch_too(phone):
    def awake():
        return [name for name, _ in phone.calls if name in ("enable", "disable")][-1] == "enable"

    phone.start("Gargon", *PLAYERS)
    assert awake()
    phone.tap("Menu", "End play and score", "Result", "Score anyway")
    assert not awake()
    phone.tap("Rematch")
    assert awake()
    assert "Round 1, Ben starts. Correct" in phone.buttons


def test_a_failed_write_is_shown(phone, store, monkeypatch):
    def full(*_):
        raise StorageError(Message("Your games could not be saved: database or disk is full."))

    phone.start("Gargon", *PLAYERS)
    monkeypatch.setattr(store._db, "run_many", full)
    phone.tap("Draw 1 left")
    assert "disk is full" in phone.words()
    assert "Left pile: 36 cards" in phone.words()


def test_the_referee_says_why_not_and_logs_an_overruling(phone):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Referee round", "Lay red", "That's all", "Pass and draw 1 left")
    phone.tap("Why not blue?")
    assert "The last seat may lay only colours already on the table" in phone.words()
    phone.tap("Overrule", "Menu", "Log")
    assert "Cleo lays blue (the table overruled the rules)" in phone.words()


def test_androids_back_button_closes_a_sheet_then_goes_up_then_leaves(phone):
    def leaves():
        phone.send(phone.page.views[0], "confirm_pop")
        return [args for name, args in phone.calls if name == "confirm_pop"][-1]["should_pop"]

    phone.start("Gargon", *PLAYERS)
    phone.tap("Menu")
    assert not leaves()
    assert "Tap the cards" in phone.buttons
    assert not leaves()
    assert "New game of Gargon" in phone.buttons
    assert leaves()
    assert phone.find(ft.SafeArea)
