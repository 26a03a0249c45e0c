"""A correction in Gigamon changes only what was corrected."""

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
