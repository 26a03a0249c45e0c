"""A spoilt photo is read right, or its flaw is named."""

from collections import Counter
from typing import get_args

import cv2
import numpy as np
import pytest

from companion.reader import flaw_words
from tests.vision.drawing import IN_ORDER, LAMP, in_rows
from vision import Flaw, Photo, photo_flaw, read_photo


def read(pixels):
    found = read_photo(Photo(pixels))
    return Counter((card.colour, card.value) for card in found.cards), found.flaw


@pytest.mark.parametrize(
    ("gains", "haze", "flaw"), [((0.4, 0.4, 0.4), 150, "pale"), ((1.2, 0.9, 0.5), 0, "tinted")]
)
def test_a_flaw_that_did_no_harm_is_not_named(pile, pile_cards, gains, haze, flaw):
    pixels = cv2.transform(pile.pixels, np.column_stack([np.diag(gains), [haze] * 3]))
    assert (read(pixels), photo_flaw(Photo(pixels))) == ((pile_cards, None), flaw)


GREY = np.tile([0.114, 0.587, 0.299], (3, 1))
SEPIA = np.array([(0.131, 0.534, 0.272), (0.168, 0.686, 0.349), (0.189, 0.769, 0.393)])


@pytest.mark.parametrize(
    "mix", [GREY, SEPIA, 0.9 * GREY + 0.1 * np.eye(3)], ids=["grey", "sepia", "a tenth"]
)
def test_a_photo_without_colour_is_named_and_sure_of_no_card(pile, pile_cards, mix):
    found = read_photo(Photo(cv2.transform(pile.pixels, mix)))
    assert found.flaw == "colourless"
    assert sorted(c.value for c in found.cards) == sorted(v for _, v in pile_cards.elements())
    assert max(card.confidence for card in found.cards) < 0.5


def test_lamp_light_turns_no_white_card_yellow_and_no_violet_red():
    assert read(in_rows(light=LAMP).pixels) == (Counter(IN_ORDER), None)


@pytest.mark.parametrize("line", [np.eye(11), np.eye(11)[::-1], np.ones((13, 1))], ids="\\/|")
def test_a_shake_in_any_direction_is_called_blurred(pile, line):
    assert photo_flaw(Photo(cv2.filter2D(pile.pixels, -1, line / line.sum()))) == "blurred"


def test_glare_is_named_and_a_white_card_is_not(draw):
    pixels = draw([((250, 250, 250), "4", 300, 360, 0), ("red", "7", 600, 360, 0)]).pixels
    assert photo_flaw(Photo(pixels)) is None
    ys, xs = np.mgrid[:720, :960]
    glare = np.exp(-((xs - 620) ** 2 + (ys - 300) ** 2) / 150**2)[..., None]
    assert photo_flaw(Photo(np.uint8(pixels + (255 - pixels) * glare))) == "glare"


def test_a_steep_view_is_named(draw):
    cards = [("red", str(i + 2), 165 + i % 3 * 315, 180 + i // 3 * 360, 0) for i in range(6)]
    flat = np.float32([(0, 0), (960, 0), (960, 720), (0, 720)])
    steep = np.float32([(260, 0), (1180, 0), (1440, 520), (0, 520)])
    warp = cv2.getPerspectiveTransform(flat, steep)
    assert read(cv2.warpPerspective(draw(cards).pixels, warp, (1440, 520)))[1] == "tilted"


def test_every_flaw_has_words_of_its_own():
    assert len({str(flaw_words(flaw)) for flaw in get_args(Flaw)}) == len(get_args(Flaw))
