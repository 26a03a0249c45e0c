"""A crown means the same when a game is logged and when it is corrected."""

import pytest


def enter(phone, *totals):
    phone.tap("History", "Log a past game")
    for name in ("Ann", "Ben", "Cleo"):
        phone.type(name)
    for name, total in zip(("Ann", "Ben", "Cleo"), totals, strict=True):
        phone.tap(f"{name}'s total: none", str(total), "Close")


def lit(phone):
    return [name for name, key in phone.buttons.items() if " won" in name and key.content.selected]


def winners(store):
    return store.history.games()[0].winners


@pytest.mark.parametrize("way_in", [[], ["Save", "Correct"]])
def test_a_tap_on_a_crown_in_a_tie_says_that_she_won(phone, store, way_in):
    enter(phone, 9, 9, 1)
    phone.tap(*way_in)
    assert lit(phone) == []
    assert "The win is shared unless you crown a winner." in phone.words()
    phone.tap("Ann won")
    assert lit(phone) == ["Ann won"]
    phone.tap("Save")
    assert winners(store) == ("Ann",)


@pytest.mark.parametrize(
    ("totals", "crowns", "won"),
    [
        ((9, 9, 1), ["Ben won"], ("Ben",)),
        ((9, 9, 1), [], ("Ann", "Ben")),
        ((9, 8, 1), [], ("Ann",)),
    ],
)
def test_correcting_a_losers_total_leaves_the_winners(phone, store, totals, crowns, won):
    enter(phone, *totals)
    phone.tap(*crowns, "Save", "Correct", "Cleo's total: 1", "2", "Done", "Save")
    assert (winners(store), store.history.games()[0].seats[2].score) == (won, 2)


def test_a_corrected_total_that_makes_a_tie_does_not_break_it_too(phone, store):
    enter(phone, 9, 8, 1)
    phone.tap("Save", "Correct", "Ben's total: 8", "9", "Done", "Save")
    assert winners(store) == ("Ann", "Ben")


def test_two_windows_that_correct_one_game_keep_both_changes(phone, store, table):
    enter(phone, 4, 3, 1)
    phone.tap("Save", "Correct")
    other = table.join(route=phone.address)
    other.tap("Cleo's total: 1", "2", "Done")
    phone.tap("Ben's total: 3", "5", "Done", "Save")
    store.players.rename(store.players.find("Cleo").id, "Cleopatra")
    other.tap("Save")
    assert [seat.score for seat in store.history.games()[0].seats] == [4, 5, 2]
    assert winners(store) == ("Ben",)
