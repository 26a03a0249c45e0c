"""Each of the host's windows has its own half-entered work."""

import pytest


@pytest.fixture
def windows(playing, table):
    playing.tap("Menu", "End play and score", "3 cards")
    second = table.join(route=playing.address)
    second.tap("Ben, red…", "2 cards")
    return playing, second


def finish(table, first, second):
    first.tap("7 amulets")
    second.tap("5 amulets")
    assert table.match.log()[1:] == [
        "Ann, white: 3 cards, 7 amulets",
        "Ben, red: 2 cards, 5 amulets",
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_both_find_their_work_after_a_restart_whichever_is_back_first(windows, table, order):
    table.phones = table.phones[::order]
    table.restart_host()
    finish(table, *windows)


def test_a_window_keeps_its_number_after_the_browsers_back(windows, table):
    _, second = windows
    second.calls.clear()
    second.send(second.page, "route_change", {"route": second.session.address + "?window=2"})
    second.send(second.page, "route_change", {"route": second.session.address})
    table.phones.reverse()
    table.restart_host()
    finish(table, *windows)


def test_a_reload_or_a_dropped_socket_loses_nothing(windows, table):
    first, second = windows
    first.drop_socket()
    second.reload()
    first.reconnect()
    first.reload()
    finish(table, first, second)


def test_a_window_that_comes_back_leaves_the_work_of_the_one_that_took_its_place(windows, table):
    first, _ = windows
    first.drop_socket()
    new = table.join(route=first.address)
    new.tap("Ben, red…", "2 cards")
    first.reconnect()
    table.restart_host()
    finish(table, first, new)


def test_the_result_names_what_is_half_entered_in_the_other_window(windows):
    first, _ = windows
    first.tap("7 amulets", "Result")
    assert "Ben's red tally is only half entered." in first.words()


def test_a_guest_who_scans_the_code_again_goes_on_where_they_were(playing, table):
    playing.tap("Menu", "End play and score")
    table.guest("Ben").tap("2 cards")
    table.join("guest-Ben").tap("5 amulets")
    assert table.match.log()[-1] == "Ben, white: 2 cards, 5 amulets"
