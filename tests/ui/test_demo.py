"""The drawn table that a newcomer can see being scored."""

import asyncio
import sqlite3
import threading
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion import reader
from companion.games.gargon import Amulets, Card, Colour, HouseRules
from companion.games.gargon.preferences import GargonPreferences
from companion.games.rules import Refused
from companion.storage.store import FILE_NAME
from companion.ui.gargon import reveal
from companion.ui.gargon.demo.drawn_table import PILES
from tests.ui.table import PIXELS

DOOR, START = "See it score a table…", "Start the reveal"
RESULT = ("Cleo wins", "50 points, 1 ahead")


def dump(store):
    with closing(sqlite3.connect(store.folder / FILE_NAME)) as db:
        return list(db.iterdump())


def shows(phone, *phrases):
    return all(phrase in phone.words() for phrase in phrases)


@pytest.fixture(autouse=True)
def example_names(table):
    table.typed += ["Ann", "Ben", "Cleo"]


class StandIn:
    """A reader that sees `piles`, once it `may_answer`."""

    def __init__(self):
        self.piles, self.calls, self.may_answer = PILES, [], threading.Event()
        self.may_answer.set()

    def scan(self, _photo, *told):
        self.calls.append(told)
        self.may_answer.wait(30)
        if isinstance(self.piles, Exception):
            raise self.piles
        cards = tuple(
            reader.CardInPhoto(card, place=(0.05 + n / 15, 0.2 + pile / 4), pile=pile)
            for pile, cards in enumerate(self.piles)
            for n, card in enumerate(cards)
        )
        return reader.Scan(cards, PIXELS, 0.75, None)


@pytest.fixture
def stand_in(monkeypatch):
    stand_in = StandIn()
    monkeypatch.setattr(reader, "open_photo", lambda _: None)
    monkeypatch.setattr(reader, "scan", stand_in.scan)
    return stand_in


def see_it(phone):
    phone.tap("Menu", DOOR)
    phone.until_enabled(START)
    phone.check_screen()


def test_two_taps_lead_from_the_real_reader_to_the_summary_and_store_nothing(
    phone, store, monkeypatch
):
    for pause in ("FIRST_PAUSE", "PAUSE", "LAST_PAUSE"):
        monkeypatch.setattr(reveal, pause, 0.01)
    before = dump(store)
    phone.tap(DOOR)
    phone.until("37 cards read")
    phone.check_screen()
    assert shows(phone, "This is a drawing", "Ann: 13 cards") and "wins" not in phone.words()
    scan = phone.session.view.demo.scan
    drawn = Counter((pile, card) for pile, cards in enumerate(PILES) for card in cards)
    assert Counter((seen.pile, seen.card) for seen in scan.reads) == drawn
    assert not any(seen.doubtful for seen in scan.cards)

    phone.tap(START)
    assert "White: Cleo 0" in phone.words()
    phone.until("Cleo wins")
    phone.check_screen()
    assert phone.taps == 2
    assert shows(phone, *RESULT, "Ben's white zero was worth 4.", "those of the drawing")
    phone.tap("Ann, red…")
    assert "5 amulets × 2 (1 zero) + 10 bonus = 20" in phone.words()
    phone.tap("Close", "Back")
    assert phone.address == "/" and dump(store) == before


def test_the_result_is_of_what_was_read(phone, stand_in):
    stand_in.piles = (PILES[0], (*PILES[1], Card(Colour.WHITE, 3)), PILES[2])
    see_it(phone)
    assert "38 cards read" in phone.words()
    phone.tap(START, "Skip")
    assert shows(phone, "Ann wins", "53 points")


def test_it_leaves_a_game_alone_and_ignores_the_owners_deck(playing, table, store, stand_in):
    deck, rules = Amulets((1,) * 12, confirmed=True), HouseRules(bonus_multiplied=True)
    store.preferences.write(GargonPreferences(deck, rules, reveal=False))
    store.preferences.write(reader.ReaderPreferences((), (reader.Lesson((1, 2, 3), Colour.RED),)))
    guest = table.guest("Ben")
    playing.tap("Back")
    before, on_guests_phone = dump(store), guest.words()
    see_it(playing)
    playing.tap(START, "Next colour")
    assert "Blue: Cleo 17" in playing.words() and guest.words() == on_guests_phone
    playing.tap("Skip")
    assert shows(playing, *RESULT) and stand_in.calls == [((), None, 3)]
    assert dump(store) == before
    assert table.join("stranger", route="/demo").address == guest.address


def test_it_can_be_replayed_reloaded_and_followed_by_a_real_game(phone, stand_in):
    for door, address in (("Score your own table", "/score/gargon"), ("New game", "/new/gargon")):
        see_it(phone)
        phone.tap(START, "Skip", "Replay the reveal")
        assert "White: Cleo 0" in phone.words()
        phone.reload()
        phone.until_enabled(START)
        phone.tap(START, "Skip", door)
        assert phone.address == address
        phone.tap("Back")


def test_it_can_be_left_during_the_read_and_the_reveal(phone, table, stand_in, monkeypatch):
    monkeypatch.setattr(reveal, "FIRST_PAUSE", 0.05)
    monkeypatch.setattr(reveal, "PAUSE", 0)
    monkeypatch.setattr(reveal, "LAST_PAUSE", 0)
    home = phone.words()
    stand_in.may_answer.clear()
    phone.tap(DOOR)
    left = phone.session.view.demo
    assert "Reading the cards…" in phone.words() and START not in phone.buttons
    phone.tap("Back")
    stand_in.may_answer.set()
    phone.until_true(lambda: left.match)
    assert phone.words() == home

    see_it(phone)
    left = phone.session.view.demo
    phone.tap(START, "Back")
    table.loop.run_until_complete(asyncio.sleep(0.15))
    assert left.colour == 0 and phone.words() == home


def test_on_a_first_visit_to_the_site_it_says_what_it_waits_for(phone, stand_in):
    stand_in.may_answer.clear()
    phone.tap(DOOR)
    phone.session.platform.installation = SimpleNamespace(offline="loading")
    phone.scale_text(2)
    phone.check_screen()
    assert shows(phone, "Downloading the card reader…", "This is a drawing")
    stand_in.may_answer.set()
    phone.until("37 cards read")


@pytest.mark.parametrize("read", [Refused(reader.NOT_INSTALLED), (), PILES[:2]])
def test_when_the_reader_fails_it_says_so_and_starts_from_the_cards(phone, stand_in, read):
    stand_in.piles = read
    see_it(phone)
    assert shows(phone, "The picture could not be read", "Ben: 12 cards")
    phone.tap(START, "Skip")
    assert shows(phone, *RESULT)


def test_without_the_reader_it_starts_from_the_cards(phone, stand_in, monkeypatch):
    monkeypatch.setattr(reader, "installed", lambda: False)
    phone.tap(DOOR)
    assert shows(phone, "This is a drawing of the won cards.", "Ann: 13 cards")
    assert not any(word in phone.words() for word in ("read", "photo"))
    phone.tap(START, "Skip")
    assert shows(phone, *RESULT) and not stand_in.calls
