import pytest


@pytest.fixture
def guest(phone, join):
    guest = join("guest-1", platform="web")
    assert "as soon as the host opens one" in guest.words()
    phone.start("Gargon", "Ann", "Ben", "Cleo")
    guest.tap("I am Ben")
    guest.until("Round 1")
    return guest


@pytest.mark.parametrize(
    "route", ["/", "/history", "/settings", "/players", "/invite", "/new/gargon"]
)
def test_a_guest_reaches_only_the_game_being_played(guest, route):
    guest.send(guest.page, "route_change", {"route": route})
    assert "Tap the cards" in guest.buttons
    guest.tap("Menu")
    assert not {"Delete this game", "Invite phones"} & set(guest.buttons)


def test_a_guest_follows_the_host_and_cannot_go_back_to_an_earlier_game(phone, guest, store):
    earlier = store.matches.on_table()
    phone.tap("Back")
    phone.start("Gigamon", "Dev", "Eli")
    guest.tap("Just watching")
    guest.send(guest.page, "route_change", {"route": f"/game/{earlier}/log"})
    assert "Dev's turn" in guest.words()


def test_two_phones_ending_the_round_at_once_end_it_once(phone, guest):
    guest.unfold("Next round")
    phone.tap("Next round")
    guest.tap("Next round", after=0.4)
    assert "Another phone has just moved on, so this tap did not count." in guest.words()
    assert "Round 2, Ben starts. Correct" in phone.buttons


@pytest.mark.parametrize(
    ("way_in", "first", "same", "other"),
    [
        (["Left pile…"], "Draw 2 left", "Draw 1 left", "Draw 1 right"),
        (["Round 1…"], "Left pile: one fewer", "Left pile: one fewer", "Right pile: one fewer"),
        (["Ann's cards…"], "red 9", "red 9, won", "blue 9"),
    ],
)
def test_two_phones_conflict_only_over_the_same_thing(
    phone, guest, table, way_in, first, same, other
):
    phone.tap(*way_in)
    guest.tap(*way_in)
    phone.tap(first)
    guest.tap(same, after=0.2)
    assert "this tap did not count" in guest.words() and len(table.match.entries) == 1
    guest.tap(other, after=0.2)
    assert len(table.match.entries) == 2
    guest.tap(same)
    assert len(table.match.entries) == 3


def test_a_tally_that_has_just_come_in_is_not_wiped_unseen(phone, guest, table):
    phone.tap("Menu", "End play and score", "Ben, white…")
    guest.tap("Ben, white…", "2 cards", "5 amulets")
    phone.tap("0 cards", after=0.3)
    assert table.match.log()[-1] == "Ben, white: 2 cards, 5 amulets"


def test_a_warning_left_open_does_not_end_the_next_round_too(phone, guest, table):
    phone.tap("Referee round", "Lay red", "That's all", "Lay red", "Pass and draw 1 left")
    phone.tap("Show red 1", "Show red 2", "Fight red")
    for one in (phone, guest):
        one.tap("Menu", "End play and score")
    phone.tap("Leave the round")
    assert "Leave the round" not in guest.buttons


def test_a_double_tap_counts_once(phone, guest):
    guest.tap("Draw 2 left", "Draw 2 left", after=0.1, at=(60, 560))
    assert "looked like a double tap" in guest.words()
    guest.tap("Draw 1 left")
    assert "Left pile: 33 cards" in phone.words()


def test_a_tally_overtaken_by_another_phone_asks_first(phone, guest):
    phone.tap("Menu", "End play and score")
    guest.tap("2 cards")
    phone.tap("Ben, white…", "1 card", "5 amulets")
    guest.tap("4 amulets")
    assert "This replaces Ben's white tally: 1 card, 5 amulets" in guest.words()
    guest.tap("Replace")
    assert "Ben, white: 2 cards, 4 amulets" in phone.buttons


def test_a_guests_phone_stays_with_its_player_in_a_rematch(phone, guest):
    phone.tap("Menu", "End play and score")
    phone.tap("Result", "Score anyway", "Rematch", "Menu", "End play and score")
    assert "Ben\nHow many white cards?" in guest.words()


@pytest.mark.parametrize(
    ("opened", "late"),
    [
        (["Other turns"], "No draw"),
        (["Lay red", "Lay red", "Why not red?"], "Overrule"),
    ],
)
def test_an_offer_left_open_does_not_play_the_next_players_turn(phone, guest, store, opened, late):
    phone.tap("Referee round")
    guest.tap(*opened)
    phone.tap("Pass and draw 1 left")
    assert late not in guest.buttons
    assert "That turn was played on another phone" in guest.words()
    assert "Ben lays or passes" in guest.words()
    assert "Take back red" not in guest.buttons
