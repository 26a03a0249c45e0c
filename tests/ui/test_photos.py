from base64 import b64decode
from itertools import product

import cv2
import flet as ft
import numpy as np
import pytest

import vision
from companion import reader
from companion.games.gargon import Card
from companion.reader import CardInPhoto, ReaderPreferences
from tests.ui.table import PILE

PLAYERS = ("Ann", "Ben", "Cleo")


@pytest.fixture
def scoring(phone):
    phone.score("Gargon", *PLAYERS)
    phone.tap("Photo")
    return phone


def test_photo_after_photo_scores_the_game_and_each_is_one_undo(scoring, photograph):
    for cards in (["red 1", "red 0"], ["red 2"], ["blue 12"]):
        photograph(scoring, *cards)
        scoring.tap("Confirm…")
    scoring.tap("4 amulets", "Show the result")
    assert "Ann, first, 20 points" in scoring.words()
    scoring.tap("Undo: Scores are final", "Go ahead", "Undo: The 2…", "Undo: Cleo's pile: 1 card")
    assert "Player Cleo, none yet" in scoring.buttons


def test_a_conflict_with_another_player_must_be_settled(scoring, photograph, store):
    photograph(scoring, "red 7")
    scoring.tap("Confirm 1 card")
    photograph(scoring, "red 7", "red 8")
    scoring.tap("Confirm 2 cards")
    assert "Settle the red 7 first" in scoring.words()
    scoring.tap("Move from Ann", "Confirm 2 cards")
    assert next(store.matches.every()).state.holders(Card.parse("red 7")) == [1]


def test_two_photos_of_one_pile_ask_about_the_zero(scoring):
    scoring.pick(PILE)
    scoring.tap("Add a photo")
    scoring.pick(PILE)
    assert "A red zero shows in two photos. Is it the same one?" in scoring.words()
    scoring.tap("The same card", "Add a card", "Green", "Choose green 8", "Confirm 9 cards")
    assert "Undo: Ann's pile: 9 cards" in scoring.buttons


def test_a_corrected_colour_is_learnt_and_can_be_forgotten(scoring, store):
    scoring.pick(PILE)
    scoring.tap("Read blue 2", "Violet", "Choose violet 2", "Confirm 8 cards")
    assert [lesson.colour for lesson in store.preferences.read(ReaderPreferences).lessons].count(
        "violet"
    ) == 2
    scoring.tap("Back", "Back", "Settings", "Forget your deck")
    assert store.preferences.read(ReaderPreferences).lessons == ()


def encoded(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (lambda pile: encoded(np.full_like(pile, 170)), "No cards were found"),
        (lambda pile: encoded(pile // 30), "More light"),
        (lambda pile: encoded(cv2.GaussianBlur(pile, (0, 0), 9)), "Hold the phone still"),
        (lambda pile: b"a shopping list", "not a"),
        (lambda pile: bytes(51 * 2**20), "the limit is 50 MB"),
    ],
)
def test_a_poor_photo_gets_advice_and_hand_entry_is_one_tap_away(scoring, saved, content, advice):
    scoring.pick(saved(content(cv2.imread(str(PILE))), "photo.jpg"))
    assert advice in scoring.words()
    some_were_read = "Add a card" in scoring.buttons
    scoring.tap("Enter by hand")
    assert ("Ann's cards are in" if some_were_read else "3 cards") in scoring.buttons


def test_a_phone_without_a_camera_is_told_to_pick(scoring):
    scoring.until("No camera was found. Pick a photo instead.")
    assert "Pick a photo" in scoring.buttons


@pytest.mark.parametrize("plugged_in", [True, False])
def test_a_native_desktop_uses_the_webcam(shared, join, saved, tmp_path, plugged_in):
    shared.webcam = str(saved(PILE.read_bytes() * 300 * plugged_in, "webcam.mjpeg"))
    desktop = join(platform="linux", size=(1040, 780))
    desktop.score("Gargon", *PLAYERS)
    desktop.tap("Photo")
    if not plugged_in:
        desktop.until("pick a photo instead")
        assert "Take photo" not in desktop.buttons
        return
    desktop.until_enabled("Take photo")
    desktop.tap("Take photo")
    assert "Confirm 8 cards" in desktop.buttons


def test_leaving_while_the_camera_starts_does_no_harm(scoring):
    scoring.tap("Enter by hand")
    late, answer = [], scoring._client._answer
    scoring._client._answer = late.append
    scoring.tap("Photo", "Enter by hand")
    assert "get_available_cameras" in [call.name for call in late]
    for call in late:
        answer(call)
    scoring.settle(turns=50)
    assert "How many white cards?" in scoring.words()


def test_an_upload_is_refused_at_the_size_the_reader_would_refuse():
    assert reader.MAX_BYTES == vision.MAX_BYTES


def lying(card, x, y=0.5, **more):
    return CardInPhoto(Card.parse(card), place=(x, y), size=0.03, close_up=card.encode(), **more)


def close_ups(phone):
    """Which cards are shown large."""
    images = [c.content for c in phone.find(ft.Semantics) if c.label == "Close-up of the card"]
    return [b64decode(image.src).decode() for image in images if isinstance(image, ft.Image)]


def photo_layers(phone):
    [photo] = [s for s in phone.find(ft.Semantics) if (s.label or "").startswith("Photo with")]
    detector = photo.content.content.content
    return detector, *detector.content.controls


def tap_photo(phone, x, y):
    detector, image, *_ = photo_layers(phone)
    phone.table.clock.now += 1
    at = {"x": image.left + x * image.width, "y": image.top + y * image.height}
    phone.send(detector, "tap_up", {"l": at})


@pytest.mark.parametrize("gap", [0.2, 0.05, 0.035])
def test_no_mark_hides_a_number(scoring, photograph, gap):
    places = [(0.2 + gap * (n % 4), 0.2 + 1.5 * gap * (n // 4)) for n in range(12)]
    photograph(
        scoring, *(lying(f"red {n + 1}", *at, doubtful=n == 0) for n, at in enumerate(places))
    )
    _, image, *marks = photo_layers(scoring)
    half = 0.03 * image.width / 2
    for mark, (x, y) in product(marks, places):
        left, top = image.left + x * image.width, image.top + y * image.height
        assert not (
            mark.left - half < left < mark.left + mark.width + half
            and mark.top - half < top < mark.top + mark.height + half
        )
    rows = [mark.content.controls for mark in marks if isinstance(mark.content, ft.Row)]
    labels = [number.value for sign, number in rows if sign.src == "emblems/red.png"]
    assert labels[0] == "1?" and (len(labels) == 12 or gap < 0.2)


def test_a_portrait_photo_is_cropped_to_its_cards_and_fills_the_width(scoring, photograph):
    photograph(scoring, lying("red 1", 0.4, 0.5), lying("red 2", 0.6, 0.55), aspect=0.75)
    detector, image, *_ = photo_layers(scoring)
    shown = 0.2 + 2 * 7 * 0.03  # the two numbers, and a card's length on either side
    assert detector.content.width == 336 and image.width == pytest.approx(336 / shown)
    scoring.tap("Show the whole photo")
    detector, image, *_ = photo_layers(scoring)
    assert image.width == detector.content.width


def test_a_tap_on_the_photo_opens_that_card_or_adds_a_missed_one(scoring, photograph):
    photograph(scoring, lying("red 1", 0.3), lying("red 2", 0.7))
    tap_photo(scoring, 0.7, 0.51)
    assert close_ups(scoring) == ["red 2"]
    scoring.tap("Keep red 2")
    tap_photo(scoring, 0.5, 0.5)
    assert "Close-up of the card" in scoring.words()
    scoring.tap("Red", "Choose red 2")
    assert "The red 2 is already here." in scoring.words()
    scoring.tap("Choose red 5")
    assert "Photo with 3 cards marked" in scoring.words() and "Confirm 3 cards" in scoring.buttons


def test_no_zero_asks_what_the_card_is_instead(scoring, photograph):
    photograph(scoring, lying("red 0", 0.3, doubtful=True), lying("red 2", 0.7))
    assert close_ups(scoring) == ["red 0"]
    scoring.tap("Confirm 2 cards")
    assert "Say first whether that is a red zero." in scoring.words()
    scoring.tap("No zero", "Choose red 8", "Confirm 2 cards")
    assert list(map(str, scoring.table.match.state.cards(0))) == ["red 2", "red 8"]


def test_a_likely_miss_counts_only_if_a_player_says_so(scoring, photograph):
    offered = [lying("red 4", 0.5), lying("blue 5", 0.6), lying("green 6", 0.7)]
    photograph(scoring, lying("red 1", 0.3), maybe=offered)
    assert "Is this a card?" in scoring.words() and close_ups(scoring) == ["red 4", "blue 5"]
    scoring.tap("It is red 4", "No card", "Confirm 2 cards")
    assert list(map(str, scoring.table.match.state.cards(0))) == ["red 1", "red 4"]


def test_one_colour_correction_is_offered_for_the_cards_that_look_the_same(scoring, photograph):
    violet, blue = (3500, 3000, -4000), (4500, 0, -4500)
    tints = {
        "blue 1": violet,
        "blue 2": violet,
        "blue 3": blue,
        "blue 4": violet,
        "violet 4": violet,
    }
    photograph(scoring, *(lying(c, 0.1 + n / 6, tint=tints[c]) for n, c in enumerate(tints)))
    scoring.tap("Read blue 1", "Violet", "Choose violet 1")
    assert close_ups(scoring) == ["blue 2"]
    scoring.tap("Change the colour", "Confirm 5 cards")
    cards = ["blue 3", "blue 4", "violet 1", "violet 2", "violet 4"]
    assert list(map(str, scoring.table.match.state.cards(0))) == cards


def test_a_corrected_card_does_not_count_twice_after_another_photo(scoring, photograph):
    photograph(scoring, "red 6", "red 1")
    scoring.tap("Read red 6", "Choose red 9", "Add a photo")
    photograph(scoring, "red 6", "red 2")
    assert "Is this the red 9 again, or the red 6?" in scoring.words()
    scoring.tap("The same card", "Confirm 3 cards")
    assert list(map(str, scoring.table.match.state.cards(0))) == ["red 1", "red 2", "red 9"]


def test_a_card_that_was_seen_but_not_read_must_be_named(scoring, photograph):
    unread = CardInPhoto(Card.parse("blue 3"), 0.07, True)
    photograph(scoring, "red 1", "red 2", maybe=[unread], unread=1)
    assert "I see 3 cards here and read 2." in scoring.words()
    assert "It is blue 3" not in scoring.buttons
    scoring.tap("Confirm 2 cards")
    assert "Say first which card was not read." in scoring.words()
    scoring.tap("Choose it", "Choose blue 12", "Confirm 3 cards")
    assert "Undo: Ann's pile: 3 cards" in scoring.buttons


def test_a_photo_with_no_colour_is_refused(scoring, photograph):
    photograph(scoring, *(f"white {value}" for value in range(4)), flaw="colourless")
    assert "has no colour" in scoring.words()
    assert "Confirm 4 cards" not in scoring.buttons
