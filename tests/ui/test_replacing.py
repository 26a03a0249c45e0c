"""Whatever replaces or discards entered work says so first, or keeps it."""

import pytest

from companion.games import gargon, gigamon
from companion.games.gargon import Amulets
from companion.games.gargon.preferences import GargonPreferences
from companion.games.gigamon import events as gigamon_events

PLAYERS = ("Ann", "Ben", "Cleo")
CHECKED = Amulets(confirmed=True)
FIVES = Amulets((5, 5, *CHECKED.table[2:]), confirmed=True)


@pytest.fixture
def tallied(playing):
    """Ann has a red tally with a zero, and won the red 1 after it."""
    playing.tap("Ann's cards…", "Tally", "Ann, red…", "3 cards with a zero", "6 amulets")
    playing.tap("Cards", "red 1", "Done", "Menu", "End play and score", "Cards")
    return playing


def red(table):
    return str(table.match.state.won[0][gargon.Colour.RED].total(CHECKED))


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("Cancel", "4 cards, 11 amulets, 1 zero"),
        ("Add it to the tally", "5 cards, 13 amulets, 1 zero"),
        ("Replace the tally, card by card", "2 cards, 7 amulets"),
    ],
)
def test_a_card_tapped_in_a_tallied_colour(tallied, table, answer, left):
    tallied.tap("red 7")
    assert "Ann has a red tally: 3 cards, 6 amulets, 1 zero" in tallied.words()
    tallied.tap(answer)
    assert red(table) == left


def test_a_tally_smaller_than_what_is_known(tallied, table):
    tallied.tap("Tally", "Ann, red…", "2 cards", "3 amulets")
    assert "Ann already has more in red: 4 cards, 11 amulets, 1 zero" in tallied.words()
    tallied.tap("Replace")
    assert red(table) == "2 cards, 3 amulets, 1 zero"


def test_a_photo_says_what_it_replaces(tallied, table, photograph):
    tallied.tap("Photo")
    photograph(tallied, "blue 2")
    tallied.tap("Confirm 1 card")
    assert "This replaces Ann's red tally" in tallied.words()
    assert "This takes a card out of Ann's pile: red 1." in tallied.words()
    tallied.tap("Keep those cards too", "Replace")
    assert [str(card) for card in table.match.state.cards(0)] == ["blue 2", "red 1"]


def test_a_photo_that_holds_all_known_cards_asks_nothing(playing, photograph):
    playing.tap("Ann's cards…", "red 1", "Photo")
    photograph(playing, "red 1", "red 2")
    playing.tap("Confirm 2 cards")
    assert "Undo: Ann's pile: 2 cards" in playing.buttons


def test_retake_replaces_only_the_last_photo_and_only_once_there_is_a_new_one(playing, photograph):
    playing.tap("Ann's cards…", "Photo")
    photograph(playing, "red 1")
    playing.tap("Add a photo")
    photograph(playing, "red 2")
    playing.tap("Retake last", "Back to review")
    assert "Confirm 2 cards" in playing.buttons
    playing.tap("Retake last")
    photograph(playing, "red 3")
    assert [name for name in sorted(playing.buttons) if name.startswith("Read")] == [
        "Read red 1",
        "Read red 3",
    ]


def test_by_hand_goes_on_from_the_cards_read(playing, photograph):
    playing.tap("Menu", "End play and score", "Photo")
    photograph(playing, "red 1", "blue 2")
    playing.tap("Enter by hand")
    assert {"red 1, won", "blue 2, won", "Ann's cards are in"} <= set(playing.buttons)


@pytest.mark.parametrize("way_out", ["Back to plain tracking", "End play and score"])
@pytest.mark.parametrize(
    ("last", "said"),
    [
        ([], "2 cards on the table are not fought yet"),
        (["Fight red"], "1 replacement draw is still due (Ben)"),
    ],
)
def test_leaving_the_referee_mid_round(playing, table, way_out, last, said):
    playing.tap("Referee round", "Lay red", "That's all", "Lay red", "Pass and draw 1 left")
    playing.tap("Show red 9", "Show red 2", *last, "Menu", way_out)
    assert said in playing.words()
    assert table.match.state.refereed
    playing.tap("Leave the round")
    assert not table.match.state.refereed


def old_game(store, amulets, *, finished):
    match = store.matches.start(gargon.RULES, PLAYERS, gargon.Setup(amulets=amulets))
    store.matches.record(match.id, gargon.events.Win(0, gargon.Card.parse("red 2")))
    if finished:
        store.matches.record(match.id, gargon.events.Finish())
    return match.id


def test_changing_an_old_games_table_leaves_the_owners_newer_one(store, join):
    store.preferences.write(GargonPreferences(FIVES))
    phone = join(route=f"/game/{old_game(store, CHECKED, finished=True)}")
    phone.tap("Menu", "Amulets", "The 2…", "3 amulets")
    assert store.preferences.read(GargonPreferences).amulets == FIVES
    assert "Yours, for new games, are different and stay." in phone.words()


@pytest.mark.parametrize("table_of_the_game", [Amulets(), CHECKED])
def test_an_unfinished_game_gets_the_owners_table_too(store, join, table_of_the_game):
    store.preferences.write(GargonPreferences(FIVES))
    old_game(store, table_of_the_game, finished=False)
    phone = join()
    if table_of_the_game.confirmed:  # else it has no number of its own to replace
        phone.tap("Settings", "Rescore 1 game", "Rescore", "Back")
    phone.tap("Gargon: Round 1…")
    assert "Ann's cards: 15 points; red 1 card, 5 amulets, +10" in phone.buttons


def test_correcting_a_checked_table_offers_to_rescore(store, join):
    store.preferences.write(GargonPreferences(CHECKED))
    old_game(store, CHECKED, finished=True)
    phone = join()
    phone.tap("Settings", "Amulets", "The 2…", "5 amulets", "Done", "Rescore 1 game", "Rescore")
    assert [game.seats[0].score for game in store.history.games()] == [15]


@pytest.mark.parametrize(
    ("answer", "listed"), [("Correct it, and keep it finished", 1), ("Reopen the game", 0)]
)
def test_a_correction_that_would_reopen_a_finished_game(store, join, answer, listed):
    match = store.matches.start(gigamon.RULES, ["Ann", "Ben"], gigamon.Setup(effects=False))
    kinds = gigamon.TileSet.LAVAMON.kinds
    for kind in kinds:
        store.matches.record(match.id, gigamon_events.SetOut(kind, 4 if kind is kinds[0] else 5))
    store.matches.record(match.id, gigamon_events.Pair(0, kinds[0]))
    store.matches.record(match.id, gigamon_events.SetOut(kinds[0], 3))
    phone = join(route=f"/game/{match.id}")
    phone.tap("Correct", "Lavamon: one fewer")
    assert "It leaves History until it ends again." in phone.words()
    phone.tap(answer)
    assert len(store.history.games()) == listed
    assert store.matches.get(match.id).state.elemons(0) == 1
