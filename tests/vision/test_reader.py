import math
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytest

from vision import Lesson, Photo, read_cards
from vision.networks import MODELS
from vision.networks.outputs import COLOURS

Cards = Counter[tuple[str, int]]
Draw = Callable[..., Photo]


def read(photo: Photo) -> Cards:
    return Counter((card.colour, card.value) for card in read_cards(photo))


@pytest.mark.parametrize("quarters", range(4))
def test_the_pile_reads_any_way_up(pile: Photo, pile_cards: Cards, quarters: int) -> None:
    assert read(Photo(np.rot90(pile.pixels, quarters).copy())) == pile_cards


@pytest.mark.parametrize("gain", [(0.35, 0.35, 0.35), (0.75, 0.92, 1.05)], ids=["dim", "warm"])
def test_the_pile_reads_in_other_light(
    pile: Photo, pile_cards: Cards, gain: tuple[float, ...]
) -> None:
    assert read(Photo(cv2.transform(pile.pixels, np.diag(gain)))) == pile_cards


def test_places_are_in_the_pixels_of_a_twelve_megapixel_photo(draw: Draw) -> None:
    small = draw([("red", "7", 600, 300, 0)])
    (card,) = read_cards(Photo(cv2.resize(small.pixels, None, fx=4.2, fy=4.2)))
    numbers = [(546, 192), (654, 408)]
    assert min(math.dist((card.x / 4.2, card.y / 4.2), at) for at in numbers) < 10
    assert 18 < card.size / 4.2 < 34


@pytest.mark.parametrize("value", range(16))
def test_every_value_in_every_colour(draw: Draw, value: int) -> None:
    cards = [
        (colour, str(value), 165 + i % 3 * 315, 180 + i // 3 * 360, 61 * i + 23 * value)
        for i, colour in enumerate(COLOURS)
    ]
    assert read(draw(cards)) == Counter((colour, value) for colour in COLOURS)


@pytest.mark.parametrize(("corners", "centre"), [(2, False), (4, False), (2, True), (4, True)])
def test_one_card_is_one_result(draw: Draw, corners: int, centre: bool) -> None:
    assert read(draw([("blue", "9", 480, 360, 140)], corners, centre)) == {("blue", 9): 1}


@pytest.mark.parametrize("corners", [2, 4])
@pytest.mark.parametrize("step", [(190, 0), (0, 290), (0, 62), (66, 4)], ids=str)
def test_two_zeros_are_two_results(draw: Draw, corners: int, step: tuple[int, int]) -> None:
    cards = [("green", "0", 350, 200, 0), ("green", "0", 350 + step[0], 200 + step[1], 0)]
    assert read(draw(cards, corners)) == {("green", 0): 2}


@pytest.mark.parametrize("corners", [2, 4])
def test_a_column_shows_only_the_tops(draw: Draw, corners: int) -> None:
    values = [6, 9, 13, 1, 11, 8]
    cards = [("red", str(value), 480, 180 + 64 * i, 0) for i, value in enumerate(values)]
    assert read(draw(cards, corners)) == Counter(("red", value) for value in values)


def test_a_fan_shows_only_one_corner(draw: Draw) -> None:
    held = list(zip(COLOURS, [12, 6, 0, 9, 15, 4], strict=True))
    turns = np.radians(np.linspace(-40, 40, len(held)))
    cards = [
        (colour, str(value), 480 + 170 * np.sin(turn), 520 - 170 * np.cos(turn), np.degrees(turn))
        for (colour, value), turn in zip(held, turns, strict=True)
    ]
    assert read(draw(cards)) == Counter(held)


def test_one_card_filling_the_frame(draw: Draw) -> None:
    card = draw([("violet", "5", 480, 360, 0)], centre=True).pixels[220:500, 390:570]
    assert read(Photo(cv2.resize(card, None, fx=5, fy=5))) == {("violet", 5): 1}


def test_a_card_seen_at_a_steep_angle_is_one_result(draw):
    card = draw([("blue", "3", 480, 360, 0)], centre=True).pixels[210:510, 380:580]
    flat = np.float32([(0, 0), (200, 0), (200, 300), (0, 300)])
    steep = np.float32([(120, 150), (480, 150), (600, 700), (0, 700)])
    warp = cv2.getPerspectiveTransform(flat, steep)
    assert read(Photo(cv2.warpPerspective(card, warp, (600, 720)))) == {("blue", 3): 1}


def test_forty_small_cards(draw):
    deck = [(COLOURS[i % 6], i * 7 % 16) for i in range(40)]
    places = [(130 + i % 4 * 230, 190 + i // 4 * 340, 4 * i - 14) for i in range(8)]
    table = np.full((3000, 4000, 3), (95, 130, 165), np.uint8)
    for patch in range(5):
        cards = zip(deck[8 * patch :], places, strict=False)
        pixels = draw([(colour, str(value), *at) for (colour, value), at in cards]).pixels
        top, left = 700 + patch // 3 * 720, 500 + patch % 3 * 960
        table[top : top + 720, left : left + 960] = pixels
    assert read(Photo(table)) == Counter(deck)


def test_backs_and_symbols_are_not_cards(draw: Draw) -> None:
    texts = ["", "+2", "W", "3"]
    cards = [("red", text, 130 + 230 * i, 360, 5) for i, text in enumerate(texts)]
    assert read(draw(cards, centre=True)) == {("red", 3): 1}


def test_a_keyboard_is_not_cards() -> None:
    desk = np.full((480, 900, 3), 70, np.uint8)
    for row, keys in enumerate(["1234567890", "QWERTYUIOP", "ASDFGHJKL"]):
        for column, key in enumerate(keys):
            x, y = 60 + 76 * column + 20 * row, 120 + 76 * row
            cv2.rectangle(desk, (x, y), (x + 66, y + 66), (25, 25, 25), -1)
            cv2.putText(desk, key, (x + 20, y + 44), cv2.FONT_HERSHEY_SIMPLEX, 1, (230,) * 3, 2)
    assert read_cards(Photo(desk)) == []


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2), (30, 30), (600, 800)], ids=str)
def test_no_cards_is_an_empty_list(shape: tuple[int, int]) -> None:
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert read_cards(Photo(noise)) == []
    assert read_cards(Photo(np.zeros_like(noise))) == []


def test_readings_are_ranked_probabilities(pile: Photo) -> None:
    cards = read_cards(pile)
    assert cards
    for card in cards:
        readings = [card, *card.runners_up]
        shares = [reading.confidence for reading in readings]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) <= 1
        assert len({(reading.colour, reading.value) for reading in readings}) == len(readings) > 1
        assert not card.doubtful


def test_a_colour_between_two_suits_is_doubtful_somewhere(draw: Draw) -> None:
    steps = [((190, 60, red), "4", 480, 360, 0) for red in range(30, 150, 6)]
    cards = [card for step in steps for card in read_cards(draw([step]))]
    assert (cards[0].colour, cards[-1].colour) == ("blue", "violet")
    unsure = [{card.colour, card.runners_up[0].colour} for card in cards if card.doubtful]
    assert {"blue", "violet"} in unsure


def test_a_lesson_mends_its_own_colour_and_no_other(draw: Draw) -> None:
    indigo = (175, 65, 60)
    (first,) = read_cards(draw([(indigo, "3", 480, 360, 20)]))
    assert first.colour == "blue"
    later = draw(
        [(indigo, "12", 200, 200, 70), ("blue", "5", 480, 360, 0), ("red", "8", 760, 500, 0)]
    )
    cards = read_cards(later, [Lesson(first.tint, "violet")])
    assert {card.value: card.colour for card in cards} == {12: "violet", 5: "blue", 8: "red"}


def test_a_lesson_names_a_real_colour() -> None:
    with pytest.raises(ValueError, match="orange"):
        Lesson((50, 0, 0), "orange")


def test_threads_do_not_mix_their_photos(pile: Photo, draw: Draw) -> None:
    photos = [pile, draw([("red", "2", 480, 360, 0)])] * 3
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(read, photos)) == [read(photo) for photo in photos[:2]] * 3


def test_models_fit_in_five_megabytes() -> None:
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) <= 5_000_000


def test_reading_needs_only_opencv_and_numpy() -> None:
    script = (
        "import sys, cv2\n"
        "sys.modules.update(dict.fromkeys(['PIL', 'torch', 'pillow_heif', 'vision.training']))\n"
        "import vision\n"
        "print(len(vision.read_cards(vision.Photo(cv2.imread(sys.argv[1])))))"
    )
    photo = Path(__file__).with_name("scenes") / "pile.jpg"
    printed = subprocess.check_output([sys.executable, "-c", script, photo], cwd=MODELS.parents[1])
    assert int(printed) == 8


@pytest.mark.parametrize("at", [(95, 145), (865, 145), (95, 575), (865, 575)], ids=str)
def test_a_card_alone_in_a_corner_of_a_bare_table_is_read_in_its_place(draw, at):
    (card,) = read_cards(draw([("green", "13", *at, 0)]))
    assert (card.colour, card.value) == ("green", 13)
    numbers = [(at[0] - 54, at[1] - 112), (at[0] + 54, at[1] + 112)]
    assert min(math.dist((card.x, card.y), number) for number in numbers) < 10
