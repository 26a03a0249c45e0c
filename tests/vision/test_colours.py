"""What a photo's other cards say about a card's colour."""

import numpy as np

from vision import DOUBTFUL
from vision.colours import in_one_style, judged_together
from vision.values import each_card_once

WHITE, BLUE, VIOLET, RED, YELLOW, GREEN = np.eye(6)
NONE = np.zeros(6)


def test_yellow_ink_on_white_goes_by_the_decks_style():
    either = np.concatenate([WHITE * 0.6, YELLOW * 0.4])
    in_ink, inked = in_one_style(np.array([either, [*NONE, *RED], [*NONE, *BLUE]]))
    assert (in_ink[0] @ YELLOW > 0.9, inked) == (True, True)
    on_ground, inked = in_one_style(np.array([either, [*RED, *NONE], [*BLUE, *NONE]]))
    assert (on_ground[0] @ WHITE > 0.9, inked) == (True, False)


SIX = np.array(
    [
        (0.8, 0.8, 0.8),
        (0.1, 0.4, 0.75),
        (0.45, 0.18, 0.6),
        (0.76, 0.14, 0.16),
        (0.88, 0.76, 0.16),
        (0.16, 0.55, 0.24),
    ]
)
LAMP = np.array([1, 0.83, 0.5])


def judged(shares, rgb, values=None, suits=None):
    values = np.array(values or [0] * len(shares))
    return judged_together(np.array(shares) * 0.994 + 0.001, np.array(rgb), values, suits or {})


def test_a_suit_has_each_value_once_but_two_zeros():
    for value, colour in ((7, VIOLET), (0, BLUE)):
        joint = np.array([BLUE, BLUE * 0.6 + VIOLET * 0.4])[..., None] * np.eye(16)[value]
        assert each_card_once(joint + 1e-15, False)[1, :, value] @ colour > 0.5


def test_the_second_of_one_card_is_doubtful_however_plain():
    for value, sure in ((11, [True, False, False]), (0, [True, True, False])):
        joint = np.array([YELLOW] * 3)[..., None] * np.eye(16)[value] * 0.9999
        settled = each_card_once(joint + 1e-15, True).max(axis=(1, 2))
        assert (np.sort(settled)[::-1] > DOUBTFUL).tolist() == sure


def test_cards_that_are_not_like_the_yellow_ones_are_white():
    shares = [YELLOW] * 3 + [YELLOW * 0.8 + WHITE * 0.2] * 3 + [RED, BLUE]
    settled = judged(shares, SIX[[4, 4, 4, 0, 0, 0, 3, 1]] * LAMP)
    assert settled.argmax(axis=1).tolist() == [4, 4, 4, 0, 0, 0, 3, 1]


def test_a_card_goes_with_those_that_look_like_it():
    shares = [VIOLET] * 3 + [RED * 0.7 + VIOLET * 0.3] + [RED] * 2
    assert judged(shares, SIX[[2, 2, 2, 2, 3, 3]] * LAMP)[3] @ VIOLET > 0.9


def test_lessons_allow_for_a_warmer_light():
    shares = [YELLOW * 0.7 + WHITE * 0.3, BLUE, RED, GREEN]
    rgb = SIX[[0, 1, 3, 5]] * LAMP * 0.7
    assert judged(shares, rgb).argmax(axis=1).tolist() == [4, 1, 3, 5]
    assert judged(shares, rgb, suits=dict(enumerate(SIX))).argmax(axis=1).tolist() == [0, 1, 3, 5]


def test_lessons_do_not_turn_a_card_in_glare_white():
    shares = [WHITE] * 3 + [YELLOW] * 3 + [RED, BLUE, YELLOW]
    glared = SIX[4] * 0.2 + 0.65
    settled = judged(shares, [*SIX[[0, 0, 0, 4, 4, 4, 3, 1]], glared], suits=dict(enumerate(SIX)))
    assert settled[-1] @ YELLOW > 0.5
