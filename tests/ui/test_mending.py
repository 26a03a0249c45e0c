"""Any earlier entry can be changed or removed, and the later ones stay."""


def test_an_early_entry_is_changed_in_one_undoable_step(playing, table):
    playing.tap("Draw 1 left", "Draw 2 right", "Next round", "Draw 3 right")
    before = table.match.log()
    playing.tap("Menu", "Log", "1 drawn from the left pile", "Count: 1", "Count: one more", "Save")
    assert table.match.log() == ["2 drawn from the left pile", *before[1:]]
    table.restart_host()
    playing.tap("Undo…")
    assert table.match.log() == before
    playing.tap("2 drawn from the right pile", "Remove entry")
    assert table.match.log() == [before[0], *before[2:]]


def test_a_later_entry_that_cannot_stay_is_named(playing, table):
    playing.tap("Ann's cards…", "red 7", "blue 1", "Ben's cards…", "red 7, Ann", "Move it over")
    before = table.match.log()
    playing.tap("Menu", "Log", "Ann wins the red 7", "Card: red 7", "Choose red 8", "Save")
    assert "“The red 7 moves from Ann to Ben”" in playing.words()
    assert table.match.log() == before
    playing.tap("Remove that entry")
    assert table.match.log() == ["Ann wins the red 8", "Ann wins the blue 1"]
    playing.tap("Undo…")
    assert table.match.log() == before


def test_the_eye_leaves_redo_alone(playing):
    playing.tap("Draw 2 left", "Undo…", "Hide standings", "Redo")
    assert "Left pile: 34 cards" in playing.words()


def test_a_laid_colour_and_a_revealed_card_are_tapped_and_changed(playing, table):
    playing.tap("Referee round", "Lay red", "That's all", "Lay blue", "Ann's red card", "Blue")
    playing.tap("Pass and draw 1 left", "Show blue 3", "Show blue 9", "Ann's blue 3")
    playing.tap("Choose blue 13", "Fight blue")
    assert "Ann keeps the 13" in playing.words()
    playing.tap("Replace from the left pile", "Ann's blue 13", "blue 1")
    assert "Ben's blue 9, won, beats 1" in playing.buttons
    playing.tap("Enter draws", "Ann draws 0 left", "Confirm")
    state = table.match.state
    assert ([*map(str, state.cards(1))], state.round) == (["blue 9"], 2)
    assert "Left pile: 34 cards" in playing.words()


def test_a_changed_colour_that_breaks_a_later_lay_can_be_overruled(playing, table):
    playing.tap("Referee round", "Lay red", "That's all", "Pass and draw 1 left", "Lay red")
    playing.tap("Ann's red card", "Blue", "Overrule")
    assert table.match.log()[-1] == "Cleo lays red (the table overruled the rules)"


def test_a_deleted_game_waits_under_recently_deleted(playing, table):
    playing.tap("Draw 2 left", "Menu", "Delete this game", "Settings")
    table.restart_host()
    playing.tap("Back", "History", "Recently deleted", "Gargon: Round 1…", "Open it")
    assert "Left pile: 34 cards" in playing.words()


def test_a_pair_of_another_kind_takes_its_effect_with_it(gigamon, table):
    gigamon.tap("Pair of Lavamon", "Choose Zapmon", "No pair", "Menu", "Log")
    gigamon.tap("Ann finds two Lavamon", "Elemon: Lavamon", "Choose Aquamon", "Save")
    assert "This also removes “Ann draws one Zapmon”." in gigamon.words()
    gigamon.tap("Go ahead")
    assert table.match.log() == ["Ann finds two Aquamon", "Ben misses"]
    gigamon.tap("Ben misses", "It was a pair", "Save")
    assert table.match.log()[-1] == "Ben finds two Lavamon"


def test_a_corrected_pile_goes_on_falling_and_can_be_corrected_upward(gigamon):
    gigamon.tap("Pair of Aquamon", "Menu", "Correct the counts", "Table")
    gigamon.tap(*["Tiles in the pile: one fewer"] * 2, "Done", "Pair of Aquamon")
    assert "27 tiles in the pile" in gigamon.words()
    gigamon.tap("Menu", "Correct the counts", *["Tiles in the pile: one more"] * 4, "Done")
    gigamon.tap("Pair of Aquamon")
    assert "29 tiles in the pile" in gigamon.words()


def test_a_forgotten_trade_uses_the_players_three_tiles(gigamon):
    gigamon.tap("Pair of Lavamon", "Choose Lavamon", "No pair", "Menu", "Correct the counts")
    gigamon.tap("Ann's place 1: Empty", "Lavamon Gigamon", "Done")
    assert "Ann's board. Gigamons: Lavamon. 0 Elemons" in gigamon.buttons
    assert "30 tiles in the pile" in gigamon.words()
    gigamon.tap("Menu", "Correct the counts", "Ann's place 1: Lavamon", "Empty", "Done")
    assert "Ann's board. Gigamons: none. 3 Lavamon" in gigamon.buttons


def test_finishing_now_is_not_refused_for_its_own_counts(phone):
    kinds = ["Lavamon", "Aquamon", "Leafmon", "Stonemon", "Heliomon", "Furrymon"]
    phone.tap("New game of Gigamon", "Without effects")
    phone.type("Ann")
    phone.type("Ben")
    phone.tap("Start game", *(f"Pair of {kind}" for kind in kinds * 3), "Menu", "Finish now")
    for place, kind in enumerate(["Lavamon", "Leafmon", "Zapmon"], 1):
        phone.tap(f"Ann's place {place}: Empty", f"{kind} Gigamon")
    phone.tap("Ben's place 1: Empty", "Aquamon Gigamon", "See the result")
    assert "Ann, first. Gigamons: Lavamon, Leafmon and Zapmon" in phone.words().splitlines()
    assert "pairs found" not in phone.words()


def test_a_lay_of_another_size_than_the_pattern(playing, table):
    playing.tap("Referee round", "Lay red", "That's all", "Other turns", "Lay against the rules")
    playing.tap("Lay blue", "Lay green", "That's all")
    assert table.match.log()[-1] == "Ben lays blue and green (the table overruled the rules)"


def test_undo_in_a_half_tapped_lay_takes_back_only_its_last_colour(playing, table):
    playing.tap("Referee round", "Lay red", "Lay blue", "That's all", "Lay green", "Undo…")
    assert "Ben lays or passes" in playing.words()
    assert "Take back green" not in playing.buttons
    assert table.match.log()[-1] == "Ann lays red and blue"


def test_hidden_standings_are_not_given_away_by_undo_or_the_log(playing):
    playing.tap("Hide standings", "Ann's cards…", "red 1", "Done")
    assert "Undo: A change to Ann's cards" in playing.buttons
    playing.tap("Menu", "Log")
    assert "red 1" not in playing.words()
