"""When a photo is taken, from made-up thumbnails. Each look stands for half a second."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from companion import reader
from companion.ui.camera.shutter import HELD_PAUSES, RETRY_PAUSES, Shutter, Sight
from tests.browser.video import with_hand

CLOTH, RED, BLUE = (50, 75, 35), (40, 20, 130), (200, 140, 60)  # the red has the cloth's grey
WIDTH, HEIGHT = 1024, 768
CARD = round(0.04 * WIDTH), round(0.06 * WIDTH)


def table(*cards):
    """With a fan of backs. A card is its place, its colour, and whether it is face up."""
    pixels = np.full((HEIGHT, WIDTH, 3), CLOTH, np.uint8)
    for number, colour in enumerate(np.random.default_rng(0).integers(20, 240, (30, 3))):
        pixels[340:400, 420 + 5 * number : 460 + 5 * number] = colour
    for (x, y), colour, face_up in cards:
        pixels[y : y + CARD[1], x : x + CARD[0]] = colour
        if face_up:
            middle = x + CARD[0] // 2, y + CARD[1] // 2
            cv2.ellipse(pixels, middle, (11, 16), 0, 0, 360, [0.7 * part for part in colour], -1)
    return pixels


class Filming:
    def __init__(self):
        self.shutter, self.dice, self.looks = Shutter(), np.random.default_rng(1), 0

    def thumbnail(self, scene, gain=1.0, tremor=0.0):
        shift = np.hstack([np.eye(2), self.dice.uniform(-tremor, tremor, (2, 1))])
        moved = cv2.warpAffine(scene, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        small = cv2.resize(moved, (128, 96), interpolation=cv2.INTER_AREA) * gain
        noisy = np.clip(small + self.dice.normal(0, 1.3, small.shape), 0, 255)
        return reader.Thumbnail(128, noisy.round().astype(np.uint8).tobytes())

    def photos(self, scene, looks=6, **flaws):
        """At which of these looks a photo is taken, counted from 1."""
        taken = []
        for look in range(1, looks + 1):
            self.sight = self.shutter.see(self.thumbnail(scene, **flaws))
            if self.sight is Sight.NEW:
                self.shutter.taking()
                taken.append(look)
        return taken


@pytest.fixture
def filming():
    filming = Filming()
    assert filming.photos(table()) == [3]
    return filming


@pytest.mark.parametrize("colour", [RED, BLUE, (235, 235, 235)])
@pytest.mark.parametrize("place", [(100, 100), (803, 605), (515, 20)])
def test_one_card_counts_when_laid_and_when_turned(filming, colour, place):
    for face_up in (False, True):
        assert filming.photos(table((place, colour, face_up))) == [3]


def test_noise_and_exposure_take_no_photo(filming):
    for gain in [*np.linspace(1, 1.6, 40), *np.linspace(1.6, 0.6, 60)]:
        assert filming.photos(table(), 1, gain=gain * np.array([1, 1, gain**0.2])) == []


def test_a_passing_hand_takes_no_photo(filming):
    for across in (0.2, 0.4, 0.6, 0.8, 0.6):
        assert filming.photos(with_hand(table(), across), 1) == []
        assert filming.sight is Sight.MOVING
    assert filming.photos(table(), 30) == []


def test_a_hand_that_arrives_with_the_shutter_gets_the_table_a_second_photo():
    filming = Filming()
    assert filming.photos(table(), 3) == [3]
    filming.photos(with_hand(table()), 1)
    assert len(filming.photos(table(), 30)) == 1


@pytest.mark.parametrize("tremor", [0.3, 0.6, 1, 2, 4])  # pixels of 1024, either way
def test_a_held_phone_is_soon_steady_and_is_not_read_at_full_rate(tremor):
    taken = Filming().photos(table(((100, 100), BLUE, True)), 120, tremor=tremor)
    assert taken[0] <= 4
    assert len(taken) <= 2 + 120 / HELD_PAUSES[-1]


def test_a_held_phone_sees_a_new_card():
    filming = Filming()
    filming.photos(table(), 40, tremor=3)
    assert filming.photos(table(((100, 100), BLUE, True)), HELD_PAUSES[-1], tremor=3)


def test_fingers_that_never_rest_at_the_edge_do_not_stop_the_photo(filming):
    scenes = [table(((300, 200), RED, True), ((20 + 9 * n, 690), BLUE, False)) for n in range(5)]
    assert [look for scene in scenes for look in filming.photos(scene, 1)]


def test_the_dark_takes_no_photo_but_one_card_on_a_black_cloth_does(filming):
    assert filming.photos(table(), gain=0.12) == []
    assert filming.sight is Sight.DARK
    black = np.full((HEIGHT, WIDTH, 3), 15, np.uint8)
    black[100 : 100 + CARD[1], 100 : 100 + CARD[0]] = RED
    assert filming.photos(black)


def test_tries_come_at_growing_pauses_and_end(filming):
    taken = [0]
    filming.shutter.try_again()
    for look in range(1, 100):
        if filming.photos(table(), 1):
            taken.append(look)
            filming.shutter.try_again()
    assert tuple(b - a for a, b in pairwise(taken)) == RETRY_PAUSES


def test_a_restart_keeps_the_last_table_and_a_turned_phone_is_a_change(filming):
    filming.shutter.restart()
    assert filming.photos(table(), gain=1.2) == []
    upright = reader.Thumbnail(96, filming.thumbnail(table()).pixels)
    assert [filming.shutter.see(upright) for _ in range(3)][-1] is Sight.NEW
