"""Who a guest is, their way of entry and their unconfirmed work outlast every interruption."""

from base64 import b64encode
from types import SimpleNamespace

import pytest

from companion.games.gargon import Amulets
from companion.games.gargon.preferences import GargonPreferences
from tests.ui.table import PIXELS

PLAYERS = ("Ann", "Ben", "Cleo")


def reload(table, guest):
    guest.reload()


def dropped_socket(table, guest):
    guest.drop_socket()
    guest.reconnect()


def restart(table, guest):
    table.restart_host()


def another_game(table, guest):
    host = table.phones[0]
    host.tap("Back")
    host.start("Gigamon", "Ben", "Eli")
    assert "Ben's turn" in guest.words()
    host.tap("Back", "Gargon:…")


@pytest.fixture(params=[reload, dropped_socket, restart, another_game])
def interrupt(request, table):
    return lambda guest: request.param(table, guest)


@pytest.fixture
def ben(store, phone, table):
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
    phone.start("Gargon", *PLAYERS)
    return table.guest("Ben")


def test_the_player_and_the_way_of_entry(ben, interrupt):
    ben.tap("Menu", "End play and score", "Cards")
    interrupt(ben)
    ben.tap("red 7")
    assert "Undo: Ben wins the red 7" in ben.buttons


def test_a_half_typed_tally(ben, interrupt):
    ben.tap("Menu", "End play and score", "3 cards", "1 zero: off")
    interrupt(ben)
    ben.tap("7 amulets")
    assert "Ben, white: 3 cards, 7 amulets, 1 zero" in ben.buttons


def test_a_half_tapped_lay(ben, interrupt):
    ben.tap("Referee round", "Lay red", "Lay blue")
    interrupt(ben)
    ben.tap("That's all")
    assert "Undo: Ann lays red and blue" in ben.buttons


def test_a_photo_and_its_reviewed_cards_until_they_are_confirmed(
    ben, interrupt, photograph, data, table
):
    ben.tap("Menu", "End play and score", "Photo")
    photograph(ben, "red 3", "blue 9")
    ben.tap("Read blue 9", "Choose blue 6")
    interrupt(ben)
    if "The photo of Ben's cards is not confirmed." in ben.buttons:
        ben.tap("The photo of Ben's cards is not confirmed.")
    assert "Read blue 6" in ben.buttons and "Photo with 2 cards marked" in ben.words()
    assert b64encode(PIXELS) not in table.shared.store.backup()
    ben.tap("Confirm 2 cards")
    table.shared.store.checkpoint()
    assert "Undo: Ben's pile: 2 cards" in ben.buttons
    stored = b"".join(file.read_bytes() for file in data.glob("companion.*"))
    assert PIXELS not in stored and b64encode(PIXELS) not in stored


def test_a_guest_is_asked_again_only_where_their_player_has_no_seat(ben, phone):
    phone.tap("Back")
    phone.start("Gigamon", "Dev", "Eli")
    assert {"I am Dev", "I am Eli", "Just watching"} <= set(ben.buttons)


def test_a_guest_can_say_that_they_are_someone_else(ben, phone):
    ben.tap("Menu", "Who are you?", "I am Cleo", "Menu", "End play and score", "0 cards")
    assert "Undo: Cleo, white: no cards" in ben.buttons
    phone.tap("0 cards")
    assert "Ben\nHow many white cards?" in phone.words()


def test_the_whole_amulet_table_and_the_house_rules_are_the_hosts(phone, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Menu", "House rules", "Most cards")
    ben = table.guest("Ben")
    ben.tap("Menu")
    assert "Amulets" not in ben.buttons
    ben.tap("Log", "House rules…")
    assert "Only the host can change that." in ben.words()


def test_the_host_counts_the_pile_of_a_guest_whose_invitation_has_ended(ben, phone, table):
    phone.tap("Menu", "End play and score", "0 cards")
    assert "Cleo\nHow many white cards?" in phone.words()
    table.shared.phones = SimpleNamespace(is_invited=lambda device: False)
    table.shared.store.matches.announce()
    phone.settle()
    assert "Ben\nHow many white cards?" in phone.words()


@pytest.mark.parametrize("screen", ["Correct the counts", "Finish now"])
def test_two_phones_fill_two_places_of_one_board(phone, table, screen):
    phone.start("Gigamon", "Ann", "Ben")
    ben = table.guest("Ben")
    phone.tap("Menu", screen, "Ann's place 2: Empty")
    ben.tap("Menu", "Correct the counts", "Ann's place 1: Empty", "Zapmon Gigamon")
    phone.tap("Aquamon Gigamon")
    assert {"Ann's place 1: Zapmon", "Ann's place 2: Aquamon"} <= set(phone.buttons)


def test_guests_come_back_to_a_game_that_was_deleted_and_brought_back(ben, phone):
    phone.tap("Menu", "Delete this game")
    assert "You have joined" in ben.words()
    phone.tap("Undo", "Gargon: Round 1…")
    assert "Tap the cards" in ben.buttons
