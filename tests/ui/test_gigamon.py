import pytest

from companion.games.gigamon import RULES, Setup, events


def test_a_pair_goes_to_any_player_and_only_possible_targets_are_offered(phone):
    phone.start("Gigamon", "Ann", "Ben", "Cleo")
    phone.tap("Cleo's board…", "Pair of Aquamon", "Pair of Leafmon")
    assert "Take an Elemon from another player" in phone.words()
    assert [name for name in phone.buttons if name.startswith("Choose")] == ["Choose Aquamon"]
    phone.tap("Choose Aquamon")
    assert "Ann's board. Gigamons: none. 1 Aquamon, 2 Leafmon" in phone.buttons


def test_covered_collections_show_only_counts_until_a_peek(phone):
    phone.tap("New game of Gigamon", "Covered collections: off")
    phone.type("Ann")
    phone.type("Ben")
    phone.tap("Start game", "Pair of Aquamon")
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


def test_an_effect_that_changes_nothing_is_shown_and_not_asked(gigamon, table):
    gigamon.tap("Pair of Aquamon")
    assert "Look at three face-down tiles" in gigamon.words() and "Ben's turn" in gigamon.words()
    assert "Use it" not in gigamon.buttons and table.match.state.effects_used == (0, 0)
    gigamon.tap("No pair")
    assert "Look at three" not in gigamon.words()
    gigamon.tap("Undo…", "Undo: Ann finds two Aquamon")
    assert not table.match.entries and "Look at three" not in gigamon.words()


def test_the_board_of_whoever_has_the_effect_comes_first_on_a_small_screen(phone):
    def boards():
        return [name[:3] for name in phone.button_names() if "'s board" in name]

    phone.start("Gigamon", "Ann", "Ben", "Cleo", "Dev")
    for pair, done in (("Pair of Lavamon", "Skip the effect"), ("Pair of Stonemon", "No pair")):
        phone.tap("Dev's board…", pair)
        assert boards() == ["Dev", "Ann", "Ben", "Cle"]
        phone.tap(done)
        assert boards() == ["Ann", "Ben", "Cle", "Dev"]


def test_heliomon_has_one_way_to_say_no(gigamon):
    gigamon.tap("Pair of Heliomon")
    assert "No second pair" in gigamon.buttons and "Skip the effect" not in gigamon.buttons


def test_an_unasked_effect_shows_its_owners_face_large(gigamon):
    gigamon.tap("Pair of Aquamon")
    face = f"avatars/{gigamon.session.game.avatars[0]}"
    drawn = [one.width for one in gigamon.every_control() if face in getattr(one, "src", "")]
    assert max(drawn) >= 75


@pytest.mark.parametrize(
    ("size", "turn", "order"),
    [((360, 640), 1, "ABCD"), ((360, 640), 3, "CDAB"), ((1180, 820), 3, "ABCD")],
)
def test_the_board_in_turn_moves_up_only_if_a_gold_bar_would_cut_it(store, join, size, turn, order):
    match = store.matches.start(RULES, ["Ann", "Ben", "Cleo", "Dev"], Setup())
    for seat, kind in enumerate(Setup().tiles.kinds[:4]):
        store.matches.record(match.id, events.SetElemons(seat, kind, 3))
    store.matches.record(match.id, events.SetTurn(turn))
    phone = join(route=f"/game/{match.id}", size=size)
    assert "".join(name[0] for name in phone.button_names() if "'s board" in name) == order


def test_on_a_wide_screen_the_picture_stands_with_the_keys(join):
    phone = join(size=(1180, 820))
    phone.start("Gigamon", "Ann", "Ben", "Cleo")
    phone.tap("Pair of Lavamon")
    names = [name.split()[0] for name in phone.button_names()]
    assert names[names.index("Lavamon:") + 1] == "Choose"
