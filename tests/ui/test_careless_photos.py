"""Photos at a careless table: reloads, other phones, open discards and wrong names."""

import os
import random
import re
from collections import Counter
from dataclasses import replace
from math import cos, sin, tau

import flet as ft
import pytest

from companion.games.gargon import Amulets, Card
from companion.games.gargon.preferences import GargonPreferences
from companion.reader import CardInPhoto
from tests.simulations.gargon import AMULETS, COLOURS, Gargon
from tests.ui.table import PILE
from tests.ui.test_photos import photo_layers, tap_photo
from tests.ui.test_whole_table import ANN, BEN, CLEO, DEV, NAMES, RIGHT, laid_out, piles

GAMES = int(os.environ.get("RANDOM_REVIEWS", "1"))
DISCARDS = ["white 1", "white 2", "white 4"]


@pytest.fixture
def scoring(phone):
    phone.score("Gargon", *NAMES)
    phone.tap("Photo")
    return phone


@pytest.fixture
def named(scoring, photograph):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("These are Cleo's cards")
    return scoring


def test_a_close_up_is_of_its_pile_though_the_camera_app_reloads_the_page(named, photograph, table):
    named.tap("Ann's pile…", "Retake close up")
    named.reload()
    photograph(named, *ANN, "white 1")
    named.tap("Back to the table", "Confirm 14 cards")
    assert piles(table) == [sorted([*ANN, "white 1"]), *RIGHT[1:]]


def test_a_retake_replaces_though_the_camera_app_reloads_the_page(scoring, photograph):
    photograph(scoring, "red 6", "red 1")
    scoring.tap("Retake")
    scoring.reload()
    photograph(scoring, "red 9", "red 1")
    assert "Confirm 2 cards" in scoring.buttons


def test_a_photo_that_arrives_after_back_replaces_nothing(named, photograph):
    named.tap("Ann's pile…", "Retake close up", "Back", "Back")
    photograph(named, *ANN)
    assert "Confirm 13 cards" in named.buttons and "The file was not used" in named.words()


def test_a_retaken_pile_is_still_found_on_the_photo_also_once_joined(named, photograph):
    named.tap("Ann's pile…", "Retake close up")
    photograph(named, *ANN)
    named.tap("Back to the table")
    tap_photo(named, 0.12, 0.5)
    assert "Read blue 7" in named.buttons
    named.tap("Rename, join, split", "Join with Cleo's pile")
    tap_photo(named, 0.12, 0.5)
    assert {"Read blue 7", "Read red 7"} <= set(named.buttons)


def test_names_that_followed_from_open_discards_are_asked_for_again(scoring, photograph, table):
    photograph(scoring, *laid_out(CLEO, ANN, DISCARDS, BEN))  # Dev won nothing
    scoring.tap("These are Cleo's cards", "Ann's pile…", "Rename, join, split", "Not won cards")
    assert "Whose is the gold pile?" in scoring.words()
    scoring.tap("These are Ann's cards", "These are Ben's cards", "Confirm 10 cards")
    assert piles(table) == [*RIGHT[:3], []]


def test_seat_order_is_promised_only_where_it_can_be_used(scoring, photograph):
    photograph(scoring, *laid_out(CLEO, DEV, [*DISCARDS, "white 0", "blue 2"], ANN, BEN))
    assert "seat order" not in scoring.words()
    scoring.tap("Not won cards")
    assert "The others follow by seat order." in scoring.words()


def test_a_tap_on_a_mark_opens_its_card(scoring, photograph):
    small = [CardInPhoto(Card.parse(f"red {n}"), place=(n / 12, 0.5), size=0.02) for n in (1, 11)]
    photograph(scoring, *small)
    _, image, mark, _ = photo_layers(scoring)
    x, y = mark.left + mark.width / 2 - image.left, mark.top + mark.height / 2 - image.top
    tap_photo(scoring, x / image.width, y / image.height)
    assert "Keep red 1" in scoring.buttons


def test_giving_the_first_name_to_another_pile_turns_all(scoring, photograph, table):
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN))
    scoring.tap("These are Ann's cards", "Cleo's pile…", "Rename, join, split")
    scoring.tap("These are Ann's cards", "Confirm 13 cards")
    assert piles(table) == RIGHT


def test_one_pile_on_the_screen_does_not_offer_to_give_away_the_whole_table(named):
    named.tap("Ann's pile…")
    assert "Wrong photo?" not in named.buttons


def test_cards_that_were_left_out_stay_out_when_the_photo_goes_to_one_player(scoring, photograph):
    photograph(scoring, *laid_out(CLEO, DISCARDS))
    scoring.tap("Pile 2…", "Rename, join, split", "Not won cards")
    scoring.tap("Wrong photo?", "These are Cleo's cards")
    assert "Confirm 4 cards" in scoring.buttons


def test_no_pile_is_missed_for_a_player_who_has_counted(scoring, photograph, table):
    ben = table.guest("Ben")
    ben.tap("Photo")
    photograph(ben, *BEN)
    ben.tap("Confirm 3 cards")
    photograph(scoring, *laid_out(CLEO, DEV, ANN))
    scoring.tap("These are Cleo's cards")
    assert "There is no pile" not in scoring.words()
    scoring.tap("Confirm 10 cards")
    assert piles(table) == RIGHT


def test_a_photo_says_what_it_adds_to_a_pile_that_is_counted(named, table):
    table.guest("Ben").tap("Cards", "yellow 2", "green 7", "My cards are in")
    named.tap("Confirm 13 cards")
    assert "Ben's pile is counted already. This adds a card: yellow 0." in named.words()
    named.tap("Replace")
    assert piles(table) == RIGHT


def test_a_photo_says_that_a_card_was_lost_in_a_battle(phone, photograph):
    phone.start("Gargon", *NAMES[:3])
    phone.tap("Referee round", "Lay red", "That's all", "Lay red", "Pass and draw 1 left")
    phone.tap("Show red 9", "Show red 3", "Fight…", "Menu", "End play and score")
    phone.tap("Leave the round", "Photo")
    photograph(phone, "red 9", "red 3")
    phone.tap("Confirm 2 cards")
    assert "The red 3 was discarded earlier." in phone.words()


def test_a_card_to_move_over_may_be_given_up_on_its_own_phone_first(scoring, photograph, table):
    ben = table.guest("Ben")
    ben.tap("Cards", "red 2")
    photograph(scoring, "red 2")
    scoring.tap("Move from Ben")
    ben.tap("Undo…")
    scoring.tap("Confirm 1 card")
    assert piles(table) == [["red 2"], [], [], []]


def test_a_zero_is_not_moved_over_once_there_is_room_for_it(scoring, photograph, table):
    table.guest("Ben").tap("Cards", "red 0")
    photograph(scoring, "red 0", "red 0")
    scoring.tap("Move from Ben", "Read red 0", "Choose red 8", "Confirm 2 cards")
    assert piles(table) == [["red 0", "red 8"], ["red 0"], [], []]


def test_a_likely_miss_that_is_moved_to_a_pile_counts_there(scoring, photograph):
    missed = CardInPhoto(Card.parse("white 4"), place=(0.5, 0.5))
    photograph(scoring, *laid_out(CLEO, DEV, ANN, BEN), maybe=[missed])
    scoring.tap("These are Cleo's cards", "Choose it", "Other pile", "A new pile")
    scoring.tap("These are Ben's cards")
    assert "Ben's pile: 4 cards, 1 to check" in scoring.buttons


def test_the_tables_photo_waits_unseen_while_play_goes_on(phone, photograph):
    phone.start("Gargon", *NAMES)
    phone.tap("Menu", "End play and score", "Photo")
    photograph(phone, *laid_out(CLEO, DEV, ANN, BEN))
    phone.tap("Back", "Undo…", "Ann's cards…")
    assert "The photo of the whole table is not confirmed." not in phone.buttons


def test_a_rounds_photo_is_not_used_for_a_later_round(playing, table, photograph):
    ben, lays = table.guest("Ben"), ("Lay red", "That's all", *["Pass and draw 1 left"] * 2)
    playing.tap("Referee round", *lays)
    ben.tap("Photo")
    ben.drop_socket()
    playing.tap("Show red 1", "Fight red", "Next round", *lays)
    ben.reconnect()
    photograph(ben, "red 2")
    assert "The file was not used" in ben.words() and "Show red 2" in ben.buttons


def test_a_page_that_comes_back_does_not_open_the_camera_for_the_next_pile(playing, table):
    playing.tap("Menu", "End play and score", "Photo", "Player Ann…")
    address = playing.session.address
    table.guest("Ann").tap(*["0 cards"] * 6)
    playing.leave()
    playing.open(address)
    playing.pick(PILE)
    assert "The file was not used" in playing.words() and not playing.session.game.view.photos


def test_undo_in_a_rounds_review_says_that_it_takes_the_photo_back(playing, table, photograph):
    playing.tap("Referee round", "Lay red", "That's all", *["Pass and draw 1 left"] * 2, "Photo")
    photograph(playing, "red 2")
    playing.tap("Undo: the photo under review")
    assert "Show red 2" in playing.buttons and len(table.match.entries) == 4


def test_the_tables_entry_can_be_changed_in_the_log(named, table):
    named.tap("Confirm 13 cards", "Menu", "Log", "The table's cards…")
    named.tap("Cards: blue 7", "Choose blue 8", "Save")
    assert piles(table) == [["blue 1", "blue 8", "white 12"], *RIGHT[1:]]


def misread(dice, heaps):
    """Cards in heaps round a table, with the reader's kinds of mistake. Also its likely misses."""
    seen, maybe = [], []
    for number, heap in enumerate(heaps):
        angle = tau * number / len(heaps)
        for n, (colour, value) in enumerate(heap):
            card = Card.parse(f"{colour} {value}")
            other = dice.choice(
                [f"{colour} {dice.randrange(3)}", f"{dice.choice(COLOURS)} {value}"]
            )
            place = (0.4 + 0.3 * cos(angle) + n % 4 / 25, 0.4 + 0.3 * sin(angle) + n // 4 / 25)
            one = CardInPhoto(
                card, 0.9, False, (), place, (5000, 0, 0), number, AMULETS[value], 0.02
            )
            wrong = replace(one, card=Card.parse(other), runners_up=(card,), confidence=0.6)
            stray = replace(one, pile=dice.randrange(len(heaps) + 1))
            ways = [[one], [wrong], [replace(wrong, doubtful=True)], [one, one], [stray], []]
            [found] = dice.choices(ways, [20, 1, 2, 0.5, 1, 2])
            seen += found
            maybe += [one] * (not found)
    return seen, [one for one in maybe if any(one.pile == card.pile for card in seen)]


def on_screen(phone):
    """The cards of the pile that is open."""
    labels = (control.label or "" for control in phone.find(ft.Semantics))
    return Counter(found[1] for label in labels if (found := re.match(r"Read (\w+ \d+)", label)))


def confirm_and_compare(phone, table):
    names, shown = table.match.names, {}
    if phone.session.game.photo_session.whole_table:
        for seat, name in enumerate(names):
            if any(label.startswith(f"{name}'s pile:") for label in phone.buttons):
                phone.tap(f"{name}'s pile:…")
                shown[seat] = on_screen(phone)
                phone.tap("Back to the table")
    else:
        [seat] = [
            n for n, name in enumerate(names) if f"{name}'s cards" in phone.words().split("\n")
        ]
        shown[seat] = on_screen(phone)
    [confirm] = [label for label in phone.buttons if label.startswith("Confirm")]
    entries, before = len(table.match.entries), table.match.state
    phone.tap(confirm)
    if "Replace" in phone.buttons:
        phone.tap("Replace")
    if len(table.match.entries) == entries:
        assert phone.session.notice, phone.words()
        return False
    assert int(confirm.split()[1]) == sum(cards.total() for cards in shown.values())
    for seat in range(len(names)):
        recorded = Counter(map(str, table.match.state.cards(seat)))
        if seat in shown:
            assert recorded == shown[seat]
        else:  # it can only have lost cards that were moved over
            had = Counter(map(str, before.cards(seat)))
            assert recorded <= had and had - recorded <= sum(shown.values(), Counter())
    return True


SELDOM = ("Retake", "Wrong photo?", "Discard", "Not won", "Add a", "Choose ", "Read ", "Rename")
NEVER = ("Back", "Menu", "Enter by hand", "Pick a photo", "Take photo", "Try again")


@pytest.mark.parametrize("seed", range(1, GAMES + 1))
def test_whatever_is_tapped_confirm_records_what_was_shown(phone, photograph, table, store, seed):
    dice, names = random.Random(seed), (*NAMES, "Eve")[: 3 + seed % 3]
    game = Gargon(names, seed)
    list(game.moves())
    heaps = [game.won[name][: dice.randrange(9)] for name in names]
    heaps += [game.discards[:4]] * dice.randrange(2)
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
    phone.score("Gargon", *names)
    guest, confirmed = table.guest("Ben"), 0
    guest.tap("Cards")
    for step in range(600):
        review = phone.session.game.photo_session
        buttons = [name for name in phone.buttons if name not in NEVER]
        if review is None:
            phone.tap("Photo")
        elif "Pick a photo" in phone.buttons and not phone.session.sheet:
            if "The whole table" in buttons:
                phone.tap(dice.choice(["The whole table"] * 2 + [f"Player {dice.choice(names)}…"]))
                review = phone.session.game.photo_session
            everyone = review.whole_table and review.pile is None
            seen, maybe = misread(dice, heaps if everyone else [dice.choice(heaps)])
            photograph(phone, *seen, maybe=maybe)
        elif dice.random() < 0.02:
            dice.choice([phone.reload, table.restart_host])()
        elif dice.random() < 0.05:
            card = "{} {}".format(*dice.choice(game.won["Ann"][:3] or game.discards))
            guest.tap(*[name for name in guest.buttons if name.split(",")[0] == card][:1])
        elif dice.random() < 0.1 and phone.words().count("Photo with") == 1:
            tap_photo(phone, dice.random(), dice.random())
        else:
            weights = [0.15 if name.startswith(SELDOM) else 1 for name in buttons]
            [name] = dice.choices(buttons, weights)
            if name.startswith("Confirm"):
                confirmed += confirm_and_compare(phone, table)
            else:
                phone.tap(name)
        if confirmed and step > 80:
            break
    assert confirmed
