"""A correction in Gigamon changes only what was corrected."""

import pytest

from companion.games.gigamon import Elemon, events


def test_another_gigamon_on_a_tracked_board_leaves_the_elemons_and_the_ranks(phone, table, store):
    phone.start("Gigamon", "Ann", "Ben", "Cleo")
    store.matches.record(table.match.id, events.Pair(2, Elemon.FURRYMON, declined=True))
    trades = [(1, "aquamon"), (2, "zapmon"), (0, "lavamon"), (0, "leafmon"), (0, "heliomon")]
    for seat, kind in trades:
        store.matches.record(table.match.id, events.SetElemons(seat, Elemon(kind), 3))
        store.matches.record(table.match.id, events.Trade(seat, Elemon(kind)))
    phone.reload()
    phone.tap("Correct", "Ben", "Ben's place 1: Aquamon", "Stonemon Gigamon")
    assert table.match.state.boards[1] == (Elemon.STONEMON,)
    assert [placing.rank for placing in table.match.result.placings] == [1, 3, 2]


def test_a_correction_that_was_left_is_not_saved_with_the_next(gigamon, table):
    ben = table.guest("Ben")
    gigamon.tap("Menu", "Finish now", "See the result", "2 Elemons", "5 Elemons")
    for phone in table.phones:
        phone.reload()
    ben.tap("Correct", "Ann's place 1: Empty", "Leafmon Gigamon", "Back")
    gigamon.tap("Correct", "Ben's Elemons: 5", "6 Elemons", "See the result")
    assert (table.match.result.winners, table.match.state.boards) == (("Ben",), ((), ()))
    ben.tap("Go back to it")
    assert "Ann's place 1: Leafmon" in ben.buttons


def test_a_drawn_tile_does_not_become_a_second_pair(gigamon, table):
    gigamon.tap("Pair of Lavamon", "Choose Zapmon", "No pair", "Menu", "Log")
    gigamon.tap("Ann finds two Lavamon", "Elemon: Lavamon", "Choose Heliomon", "Save")
    assert "This also removes" in gigamon.words()
    gigamon.tap("Go ahead")
    assert table.match.state.held[0] == (Elemon.HELIOMON,) * 2


def change(phone, entry, *taps):
    phone.tap("Menu", "Log", entry, *taps, "Save")
    phone.tap(*["Go ahead"] * ("Go ahead" in phone.buttons), "Back")


@pytest.mark.parametrize("taps", [["Pair of Aquamon"], ["Pair of Heliomon", "No second pair"]])
def test_the_last_pair_changed_to_a_draw_asks_for_the_tile(gigamon, table, taps):
    gigamon.tap(*taps)
    change(gigamon, "Ann finds two…", "Elemon: …", "Choose Lavamon")
    gigamon.tap("Choose Zapmon")
    assert sorted(table.match.state.held[0]) == [*[Elemon.LAVAMON] * 2, Elemon.ZAPMON]


def test_a_waiting_pair_changed_to_a_look_asks_nothing(gigamon):
    gigamon.tap("Pair of Lavamon")
    change(gigamon, "Ann finds two…", "Elemon: …", "Choose Aquamon")
    assert "Look at three" in gigamon.words() and "No pair" in gigamon.buttons


def test_an_earlier_pair_that_gains_an_effect_says_that_it_is_skipped(gigamon, table):
    gigamon.tap("Pair of Aquamon", "No pair", "Menu", "Log", "Ann finds two Aquamon")
    gigamon.tap("Elemon: …", "Choose Lavamon")
    skips = "Ann finds two Lavamon and skips the effect"
    assert skips in gigamon.words()
    gigamon.tap("Save")
    assert table.match.log() == [skips, "Ben misses"]


@pytest.mark.parametrize("later", [[], ["No pair"]])
def test_a_pair_given_to_another_player_may_gain_a_target(gigamon, table, later):
    gigamon.tap("Pair of Aquamon", "No pair", "Pair of Leafmon", *later)
    change(gigamon, "Ann finds two Leafmon…", "Player: Ann", "Ben")
    assert table.match.state.held[1] == (Elemon.LEAFMON,) * 2
    assert ("Choose Aquamon" in gigamon.buttons) == (not later)


def test_a_correction_may_give_a_later_pair_a_target(phone):
    phone.start("Gigamon", "Ann", "Ben")
    phone.tap("Pair of Aquamon", "No pair", "Pair of Leafmon", "Pair of Stonemon", "Menu", "Log")
    assert "Ann finds two Leafmon; its effect cannot be used" in phone.words()
    phone.tap("Ann finds two Aquamon", "Player: Ann", "Ben", "Save")
    assert phone.session.game.match.log() == [
        "Ben finds two Aquamon",
        "Ben misses",
        "Ann finds two Leafmon and skips the effect",
        "Ben finds two Stonemon",
    ]
