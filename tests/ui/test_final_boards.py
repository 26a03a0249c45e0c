"""No place in a game that was finished by hand comes from a count that nobody stated."""

import pytest

from companion.games.gigamon import RULES, Elemon, Setup, events

QUESTION = "How many Elemons?"


def give(phone, **gigamons):
    for name, kind in gigamons.items():
        phone.tap(f"{name}'s place 3: Empty", f"{kind} Gigamon")


def asked_of(phone):
    assert QUESTION in phone.words()
    [whose] = [line for line in phone.words().splitlines() if line.endswith("'s Elemons")]
    return whose.removesuffix("'s Elemons")


def stored_ranks(store):
    [game] = store.history.games()
    return [seat.rank for seat in game.seats]


@pytest.fixture
def level(gigamon):
    """Tracking stopped with two Stonemon for Ann, and both have a Gigamon on their final board."""
    gigamon.tap("Pair of Stonemon", "Menu", "Finish now")
    give(gigamon, Ann="Aquamon", Ben="Zapmon")
    return gigamon


def test_a_tie_is_broken_by_counts_that_are_asked_for(level, table, store):
    level.tap("See the result")
    assert asked_of(level) == "Ann"
    assert not any(key.content.selected for key in level.buttons.values())
    level.tap("2 Elemons")
    assert (asked_of(level), table.match.result) == ("Ben", None)
    level.tap("3 Elemons")
    assert stored_ranks(store) == [2, 1]


def test_a_corrected_gigamon_leaves_the_stated_counts(level, table, store):
    level.tap("See the result", "4 Elemons", "3 Elemons", "Ann wins…", "Correct")
    level.tap("Ann's place 1: Aquamon", "Stonemon Gigamon", "See the result")
    assert table.match.state.boards == (("stonemon",), ("zapmon",))
    assert (table.match.state.final_held, stored_ranks(store)) == ((4, 3), [1, 2])


def test_stated_counts_outlast_a_correction_in_which_they_decide_nothing(level, table):
    level.tap("See the result", "0 Elemons", "3 Elemons", "Ben wins…", "Correct")
    level.tap("Ann's place 2: Empty", "Leafmon Gigamon", "See the result", "Correct")
    level.tap("Ann's place 2: Leafmon", "Empty", "See the result")
    assert (table.match.state.final_held, table.match.result.winners) == ((0, 3), ("Ben",))


def test_one_count_is_corrected_alone(level, table):
    level.tap("See the result", "4 Elemons", "3 Elemons", "Ann wins…", "Correct")
    level.tap("Ben's Elemons: 3", "More", "25 Elemons", "See the result")
    assert (table.match.state.final_held, table.match.result.winners) == ((4, 25), ("Ben",))


def test_counts_that_decide_nothing_are_not_asked_for_or_shown_until_they_do(level, table):
    give(level, Ben="Leafmon")
    level.tap("See the result", "Ben wins…")
    assert "Elemon" not in level.words()
    level.tap("Correct", "Ben's place 2: Leafmon", "Empty", "See the result")
    assert asked_of(level) == "Ann"
    level.tap("1 Elemon", "0 Elemons")
    assert table.match.result.winners == ("Ann",)


def test_a_tie_for_a_lower_place_asks_only_those_who_are_in_it(phone, store):
    phone.start("Gigamon", "Ann", "Ben", "Cleo")
    phone.tap("No pair", "Pair of Stonemon", "Menu", "Finish now")
    give(phone, Ann="Aquamon")
    phone.tap("See the result")
    assert asked_of(phone) == "Ben"
    phone.tap("2 Elemons", "5 Elemons")
    assert stored_ranks(store) == [1, 3, 2]


@pytest.mark.parametrize("way_in", [["Start game", "Menu", "Finish now"], ["Score"]])
def test_untouched_boards_are_no_result(phone, store, way_in):
    (phone.score if way_in[0] == "Score" else phone.start)("Gigamon", "Ann", "Ben")
    phone.tap(*way_in[1:], "See the result")
    assert "Level without a Gigamon" in phone.words()
    phone.tap("Close")
    assert not store.history.games()
    phone.tap("See the result", "4 Elemons", "4 Elemons")
    assert stored_ranks(store) == [1, 1]


def test_a_game_that_was_never_tracked_has_only_its_final_boards_to_correct(phone):
    phone.score("Gigamon", "Ann", "Ben")
    phone.tap("Menu", "Correct the counts")
    assert "See the result" in phone.buttons


def test_a_stated_count_is_shared_and_stored_until_play_goes_on(level, table):
    ben = table.guest("Ben")
    level.tap("See the result", "4 Elemons", "Close")
    table.restart_host()
    ben.tap("Menu", "Finish now", "See the result")
    assert asked_of(ben) == "Ben"
    ben.tap("Close")
    level.tap("Back", "Pair of Aquamon", "Menu", "Finish now", "See the result")
    assert asked_of(level) == "Ann"


def test_a_count_that_cannot_be_is_refused_and_asked_for_again(level, table):
    level.tap("See the result", "20 Elemons", "17 Elemons")
    assert "That takes 43 tiles" in level.words()
    level.tap("Close", "See the result", "16 Elemons")
    assert table.match.state.final_held == (20, 16)


def test_counts_that_were_tracked_to_the_end_need_no_question(store, join):
    match = store.matches.start(RULES, ["Ann", "Ben"], Setup())
    for event in (
        events.SetElemons(1, Elemon.ZAPMON, 2),
        events.SetBoard(1, (Elemon.STONEMON,)),
        events.SetBoard(0, (Elemon.LAVAMON, Elemon.AQUAMON, Elemon.LEAFMON)),
    ):
        store.matches.record(match.id, event)
    phone = join(route=f"/game/{match.id}")
    phone.tap("Correct", "Ann's place 3: Leafmon", "Empty", "Correct it, and keep it finished")
    assert "2 Elemons left" in phone.words()
    phone.tap("Correct", "Ann's place 2: Aquamon", "Empty", "See the result")
    assert stored_ranks(store) == [2, 1]


def test_a_look_at_the_final_boards_records_nothing(level, table):
    level.tap("See the result", "4 Elemons", "3 Elemons", "Ann wins…")
    log = table.match.log()
    level.tap("Correct", "See the result")
    assert table.match.log() == log
    assert "Rematch" in level.buttons


def test_a_correction_that_was_undone_does_not_come_back_with_the_next(phone, store, table):
    phone.score("Gigamon", "Ann", "Ben")
    give(phone, Ann="Aquamon")
    phone.tap("See the result", "Ann wins…", "Correct")
    phone.tap("Ann's place 1: Aquamon", "Leafmon Gigamon", "See the result")
    store.matches.undo(table.match.id, "host")
    phone.reload()
    phone.tap("Correct")
    assert "Ann's place 1: Aquamon" in phone.buttons
