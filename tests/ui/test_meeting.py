"""Meeting the owner's deck, from Settings and from the camera."""

import pytest

from companion import reader
from companion.games.gargon import Amulets, Card, Colour
from companion.games.gargon.preferences import GargonPreferences
from companion.reader import CardInPhoto, ReaderPreferences
from companion.storage import Store
from tests.ui.table import PILE
from tests.vision.drawing import AMULETS, IN_ORDER, in_rows, jpeg

PLAYERS = ("Ann", "Ben", "Cleo")
INDIGO = {"violet": (175, 65, 60)}
TABLE = Amulets(AMULETS[1:13], confirmed=True)


@pytest.fixture
def lesson(saved):
    return saved(jpeg(in_rows()), "lesson.jpg")


@pytest.fixture
def meeting(phone):
    phone.tap("Settings", "Meet your deck")
    return phone


def learnt(store):
    return store.preferences.read(ReaderPreferences)


def owners(store):
    return store.preferences.read(GargonPreferences).deck


def test_one_tap_learns_the_deck_and_one_takes_it_back(meeting, lesson, store):
    meeting.pick(lesson)
    assert "Read violet 8, 4 amulets" in meeting.buttons
    assert learnt(store).all == ()
    meeting.tap("Confirm")
    assert [(one.colour, one.value) for one in learnt(store).deck] == IN_ORDER
    assert (owners(store), meeting.address) == (TABLE, "/settings")
    meeting.tap("Undo")
    assert (learnt(store).all, owners(store).known) == ((), {})


def test_a_card_can_be_corrected_but_no_colour_left_out(meeting, lesson, store):
    meeting.pick(lesson)
    meeting.tap("Read green 5…", "Red", "Read green 11…", "Red", "Confirm")
    assert "Missing colours: green" in meeting.words()
    assert learnt(store).all == ()
    meeting.tap("Read red 5…", "Green", "Read red 11…", "Green")
    meeting.tap("Read violet 8…", "2 amulets", "Confirm")
    assert owners(store).on(8) == 2


def test_a_count_that_differs_from_the_owners_table_is_asked(meeting, lesson, store):
    meeting.pick(lesson)
    store.preferences.write(GargonPreferences(amulets=Amulets().with_checked({3: 2, 4: 4})))
    meeting.tap("Confirm")
    assert "How many amulets are on the 3?" in meeting.words()
    assert "The photo shows 4, and the app has 2." in meeting.words()
    assert learnt(store).all == ()
    meeting.tap("4 amulets")
    assert (owners(store), len(learnt(store).deck)) == (TABLE, 16)


def test_a_wrong_photo_is_named_and_not_learnt(meeting, store):
    meeting.pick(PILE)
    assert "Sixteen cards are needed, but I see 8." in meeting.words()
    assert "Confirm" not in meeting.buttons


def test_it_is_offered_at_the_camera_and_leads_back_there(phone, lesson, table):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Photo", "Meet your deck", "Back", "Meet your deck")
    phone.pick(lesson)
    phone.tap("Back")
    phone.pick(lesson)
    phone.tap("Confirm")
    assert ("The whole table" in phone.words(), "Meet your deck" in phone.buttons) == (True, False)


def test_many_doubts_offer_it_and_the_review_waits(phone, photograph):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Photo")
    photograph(phone, "red 1")
    assert "Meet your deck" not in phone.buttons
    phone.tap("Confirm 1 card")
    assert "Meet your deck" not in phone.buttons
    photograph(phone, *(CardInPhoto(Card.parse(f"blue {n}"), 0.6, True) for n in range(1, 5)))
    phone.tap("Meet your deck", "Not now")
    assert "Confirm 4 cards" in phone.buttons


def test_a_guests_photo_uses_the_deck_and_goes_on_teaching(meeting, saved, table, store):
    meeting.pick(saved(jpeg(in_rows(paints=INDIGO)), "lesson.jpg"))
    for value in (2, 8, 14):
        name = next(b for b in meeting.buttons if b.split(",")[0].endswith(f" {value}"))
        meeting.tap(name, "Violet")
    meeting.tap("Confirm", "Back")
    meeting.score("Gargon", *PLAYERS)
    guest = table.guest("Ben")
    guest.tap("Photo")
    assert "Meet your deck" not in guest.buttons
    pile = [("blue", 1), ("violet", 3), ("red", 4), ("white", 7)]
    guest.pick(saved(jpeg(in_rows(pile, paints=INDIGO)), "pile.jpg"))
    guest.tap("Confirm 4 cards")
    assert {(card.colour, card.value) for card in table.match.state.cards(1)} == set(pile)
    assert {(one.colour, one.value) for one in learnt(store).later} == set(pile)
    guest.leave()
    guest.open(f"/game/{table.match.id}/deck")
    assert "Meet your deck" not in guest.words()


def test_it_travels_in_a_backup_and_can_be_forgotten(meeting, lesson, store, tmp_path):
    meeting.pick(lesson)
    meeting.tap("Confirm")
    own = (reader.Lesson((5000, 0, 0), IN_ORDER[0][0]),)
    with Store(tmp_path / "other") as other:
        other.preferences.write(ReaderPreferences(lessons=own))
        other.restore(store.backup())
        assert (learnt(other).all, owners(other)) == (learnt(store).all, TABLE)
    meeting.tap("Forget your deck")
    assert (learnt(store).all, owners(store)) == ((), TABLE)
    meeting.tap("Undo")
    assert len(learnt(store).deck) == 16


def test_a_restore_mixes_no_other_decks_lessons_into_it(meeting, lesson, store, tmp_path):
    meeting.pick(lesson)
    meeting.tap("Confirm")
    met = learnt(store).all
    with Store(tmp_path / "other") as other:
        other.preferences.write(ReaderPreferences(lessons=met[:3]))
        store.restore(other.backup())
    assert learnt(store).all == met


def test_an_undone_photo_teaches_nothing(phone, photograph, store):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Photo", "Player Ann…")
    photograph(phone, "red 1")
    phone.tap("Confirm 1 card")
    photograph(phone, "blue 13", "blue 14")
    phone.tap("Confirm 2 cards")
    assert [one.value for one in learnt(store).all] == [1, 13, 14]
    phone.tap("Undo…")
    assert [one.value for one in learnt(store).all] == [1]


def test_undoing_an_earlier_answer_leaves_the_table_whole(phone, lesson, table, store):
    phone.start("Gargon", *PLAYERS)
    phone.tap("Ben's cards…", "blue 4", "Done", "Points need the amulets…", "4 amulets")
    phone.tap("Ben's cards…", "Photo", "Meet your deck")
    phone.pick(lesson)
    phone.tap("Confirm", "Undo: The 4…")
    assert (owners(store), table.match.state.amulets.is_checked(4)) == (TABLE, False)


def test_a_late_undo_does_not_wipe_a_deck_that_was_met_since(phone, join, lesson, store):
    store.preferences.write(ReaderPreferences(lessons=(reader.Lesson((5000, 0, 0), Colour.RED),)))
    phone.tap("Settings", "Forget your deck")
    other = join()
    other.tap("Settings", "Meet your deck")
    other.pick(lesson)
    other.tap("Confirm")
    phone.tap("Undo")
    assert (len(learnt(store).deck), "again since" in phone.words()) == (16, True)


def test_the_checked_cards_wait_while_another_screen_is_visited(meeting, lesson):
    meeting.pick(lesson)
    meeting.tap("Read green 5…", "Red", "Back", "Meet your deck")
    assert "Read red 5, 3 amulets" in meeting.buttons


def test_a_few_white_cards_are_no_colourless_photo(phone, photograph):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Photo")
    photograph(phone, "white 13", flaw="colourless")
    assert "Confirm 1 card" in phone.buttons
