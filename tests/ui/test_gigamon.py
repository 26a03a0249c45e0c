from companion.games.gigamon import RULES, Setup, events


def test_a_pair_goes_to_any_player_and_only_possible_targets_are_offered(phone):
    phone.start("Gigamon", "Ann", "Ben", "Cleo")
    phone.tap("Cleo's board…", "Pair of Aquamon", "Skip the effect", "Pair of Leafmon")
    assert "Take an Elemon from another player" in phone.words()
    assert [name for name in phone.buttons if name.startswith("Choose")] == ["Choose Aquamon"]
    phone.tap("Choose Aquamon")
    assert "Ann's board. Gigamons: none. 1 Aquamon, 2 Leafmon" in phone.buttons


def test_covered_collections_show_only_counts_until_a_peek(phone):
    phone.tap("New game of Gigamon", "Covered collections: off")
    phone.type("Ann")
    phone.type("Ben")
    phone.tap("Start game", "Pair of Aquamon", "Use it")
    assert "Ann's board. Gigamons: none. 2 Elemons" in phone.buttons
    phone.tap("Pair of Zapmon", "Choose Ann")
    assert "2 Aquamon" in phone.words()


def test_finishing_now_and_a_rematch_with_the_same_set_up(phone):
    phone.tap("New game of Gigamon", "Polymon set")
    phone.type("Ann")
    phone.type("Ben")
    phone.tap("Start game", "Menu", "Finish now", "Ben's place 1: Empty", "Geomon Gigamon")
    phone.tap("Ann's place 1: Empty", "Geomon Gigamon", "See the result")
    assert "There is only one Geomon Gigamon" in phone.words()
    phone.tap("Ann's place 1: Geomon", "Empty", "See the result")
    assert "Ben wins" in phone.words()
    phone.tap("Rematch")
    assert "Ben's turn. 33 tiles in the pile" in phone.words()
    assert "Pair of Polymon" in phone.buttons


def test_final_boards_straight_from_set_up(phone):
    phone.score("Gigamon", "Ann", "Ben")
    assert "Turn the sound off" in phone.buttons, "the result has a chime"
    phone.tap("Ben's place 1: Empty", "Zapmon Gigamon", "See the result", "Ben wins. Tap to go on")
    phone.tap("Undo…", "Go ahead")
    assert "Ben's place 1: Zapmon" in phone.buttons
    phone.tap("See the result", "Ben wins. Tap to go on", "Rematch")
    assert "Ben's place 1: Empty" in phone.buttons
    phone.tap("Back", "New game of Gigamon", "Start game")
    assert "No pair" in phone.buttons


def test_a_corrected_pile_offers_a_draw_only_while_it_shows_tiles(store, join):
    match = store.matches.start(RULES, ["Ann", "Ben"], Setup())
    store.matches.record(match.id, events.SetPile(3))
    phone = join(route=f"/game/{match.id}")
    phone.tap("Pair of Lavamon", "Choose Zapmon", "Pair of Lavamon")
    assert "Ann's turn. 0 tiles in the pile" in phone.words()
    assert "No pair" in phone.buttons
