import cmath
import json
import math
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.vision.drawing import HEIGHT, LAMP, PAINTS, WIDTH
from vision import Photo, open_photo, read_photo

ROUNDS = Path(__file__).with_name("scenes") / "rounds"
NAMES = {colour[0]: colour for colour in PAINTS}
WOOD, BLACK, WHITE = (70, 110, 150), (20, 20, 20), (250, 250, 250)
LONG = "rbbywgvvvrygwwbr"


def spread(initials, at=1500 + 1100j, angle=0.0, bend=0.0, step=26, pivot=0):
    """From the bottom card up, for initials from the top card down."""
    luck, backs = np.random.default_rng(len(initials)), []
    for initial in reversed(initials):
        own = angle + luck.normal(0, 0.008)
        backs.append((NAMES[initial], at - 1j * cmath.rect(pivot, own), own))
        at += cmath.rect(step * luck.uniform(0.8, 1.2), angle)
        angle += bend
    return backs


def table(backs, border=None, cloth=WOOD, hairline=0.7):
    pixels = np.full((2400, 3200, 3), cloth, np.uint8)
    for colour, at, angle in backs:
        rim = border or np.multiply(PAINTS[colour], hairline).tolist()
        for ink, inset in ((rim, 0), (PAINTS[colour], 6 if border else 1.5)):
            x, y = WIDTH / 2 - inset, HEIGHT / 2 - inset
            corners = np.array([x + y * 1j, -x + y * 1j, -x - y * 1j, x - y * 1j])
            corners = (at + corners * cmath.rect(1, angle)) * 16
            outline = np.column_stack([corners.real, corners.imag]).astype(np.int32)
            cv2.fillConvexPoly(pixels, outline, ink, cv2.LINE_AA, 4)
    return cv2.GaussianBlur(pixels, (0, 0), 0.9)


def read(pixels):
    piles = read_photo(Photo(np.ascontiguousarray(pixels))).draw_piles
    return [("".join(colour[0] for colour in pile.colours), pile.sure) for pile in piles]


@pytest.mark.parametrize("border", [None, BLACK, WHITE])
@pytest.mark.parametrize(("angle", "bend"), [(0, 0), (2, 0.03), (-1.2, -0.04)])
def test_a_fan_is_counted_from_the_top_card_down(border, angle, bend):
    assert read(table(spread(LONG, angle=angle, bend=bend), border)) == [(LONG, True)]


def test_a_fan_turned_about_a_point_below_it_is_counted():
    fan = spread(LONG, at=1600 + 1500j, angle=-0.5, bend=0.065, step=0, pivot=400)
    assert [colours for colours, _ in read(table(fan, BLACK))] == [LONG]


def test_two_fans_side_by_side_come_nearer_first_with_their_place_and_direction():
    near, far = spread(LONG, 1200 + 1300j), spread("ygr", 1400 + 960j, math.pi)
    first, second = read_photo(Photo(table(near + far))).draw_piles
    assert (len(first.colours), second.colours) == (len(LONG), ("yellow", "green", "red"))
    assert complex(first.x, first.y) == pytest.approx((near[0][1] + near[-1][1]) / 2, abs=25)
    assert (math.cos(first.angle), math.cos(second.angle)) == pytest.approx((1, -1), abs=0.02)


def test_colours_are_named_under_a_dim_lamp_and_on_a_cloth_of_one_of_them():
    pixels = table(spread(LONG), cloth=(50, 115, 35)) * np.multiply(LAMP, 0.6)
    assert read(pixels.astype(np.uint8)) == [(LONG, True)]


def test_a_double_width_counts_twice_where_no_edge_shows():
    [(colours, _)] = read(table(spread("rbbywgvvrygwbr"), hairline=1))
    assert colours == "rbbywgvvrygwbr"


@pytest.mark.parametrize("border", [None, BLACK, WHITE])
def test_stacks_are_no_fans(border):
    luck = np.random.default_rng(1)
    stacks = [
        (colour, complex(x, 1200) + complex(*luck.normal(0, 3, 2)), x + luck.normal(0, 0.03))
        for x in range(600, 2800, 450)
        for colour in luck.permutation([*PAINTS])
    ]
    assert read(table(stacks, border)) == []


def test_a_striped_cloth_is_no_fan():
    stripes = spread("wb" * 12)
    assert read(table(stripes, hairline=1)) == []


@pytest.mark.parametrize("card", [0, 7, 15])
def test_a_fan_under_a_hand_is_not_sure(card):
    pixels = table(fan := spread(LONG), BLACK)
    at = fan[card][1] - WIDTH / 2
    cv2.ellipse(
        pixels, (int(at.real), int(at.imag) + 150), (70, 260), 10, 0, 360, (150, 180, 230), -1
    )
    assert not any(sure for _, sure in read(pixels))


def test_a_fan_that_the_photo_cuts_off_is_not_sure():
    without_bottom, without_top = (
        read_photo(Photo(table(spread(LONG, complex(x, 1100)), BLACK))).draw_piles
        for x in (-30, 2830)
    )
    assert [(pile.sure, pile.top_in_view) for pile in without_bottom] == [(False, True)]
    assert [(pile.sure, pile.top_in_view) for pile in without_top] == [(False, False)]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 40), (300, 400)])
def test_noise_of_any_shape_has_no_fans(shape):
    assert read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []


def test_a_mirrored_round_has_its_fans_where_the_photo_shows_them():
    photo = open_photo(ROUNDS / "game0-round01.jpg")
    flipped = read_photo(Photo(np.ascontiguousarray(photo.pixels[:, ::-1])))
    seen = {pile.colours: pile for pile in flipped.draw_piles}
    assert (flipped.flaw, len(seen)) == ("mirrored", 2)
    for pile in read_photo(photo).draw_piles:
        assert seen[pile.colours].x == pytest.approx(photo.width - pile.x, abs=3)
        assert math.cos(seen[pile.colours].angle) == pytest.approx(-math.cos(pile.angle), abs=0.02)


@pytest.mark.parametrize("label", json.loads((ROUNDS / "labels.json").read_text())["photos"])
def test_each_round_of_a_drawn_game_is_read_right(label):
    found = read_photo(open_photo(ROUNDS / label["file"]))
    seats = sorted({card["seat"] for card in label["cards"]})
    true = {(c["colour"], c["value"], seats.index(c["seat"])) for c in label["cards"]}
    # The pile at the bottom of the photo may be any seat's, if the first seat passed.
    assert any(
        {(c.colour, c.value, (c.pile + turn) % len(seats)) for c in found.cards} == true
        for turn in range(len(seats))
    )
    counted = sorted(list(pile.colours) for pile in found.draw_piles if pile.sure)
    assert (counted, found.too_far) == (sorted(f for f in label["fans"] if len(f) > 2), False)


def test_a_round_from_afar_is_too_far():
    pixels = open_photo(ROUNDS / "game0-round01.jpg").pixels
    small = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    assert read_photo(Photo(small)).too_far


def test_a_fan_alone_is_found_from_near_and_far():
    pixels = table(spread(LONG), BLACK)
    assert read(pixels[700:1500, 1100:2300]) == [(LONG, True)]
    small = cv2.resize(pixels, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)
    found = read_photo(Photo(np.pad(small, ((500, 500), (700, 700), (0, 0)), "edge")))
    assert (len(found.draw_piles), found.too_far) == (1, True)
