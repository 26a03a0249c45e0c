"""What a photo's other cards say about a card's colour."""

import numpy as np

from vision.colours import Lesson, adjusted_by_lessons, adjusted_by_values, in_one_style
from vision.networks.outputs import COLOURS

WHITE, BLUE, VIOLET, RED, YELLOW, GREEN = np.eye(6)
NONE = np.zeros(6)


def test_yellow_ink_on_white_goes_by_the_decks_style():
    either = np.concatenate([WHITE * 0.6, YELLOW * 0.4])
    in_ink, inked = in_one_style(np.array([either, [*NONE, *RED], [*NONE, *BLUE]]))
    assert (in_ink[0] @ YELLOW > 0.9, inked) == (True, True)
    on_ground, inked = in_one_style(np.array([either, [*RED, *NONE], [*BLUE, *NONE]]))
    assert (on_ground[0] @ WHITE > 0.9, inked) == (True, False)


def test_a_suit_has_each_value_once_but_two_zeros():
    shares = np.array([BLUE, BLUE * 0.6 + VIOLET * 0.4])
    for values, colour in (([7, 7], VIOLET), ([7, 8], BLUE), ([0, 0], BLUE)):
        assert adjusted_by_values(shares, np.array(values))[1] @ colour > 0.5


def test_lessons_allow_for_a_warmer_light():
    tints = np.array([(70, 0, 0), (40, 5, -35), (45, 50, 30), (70, 0, 24), (50, -35, 20)])
    shares = np.array([WHITE, BLUE, RED, YELLOW, GREEN]) * 0.98 + 0.02 / 6
    lessons = [Lesson(tuple(t), COLOURS[s.argmax()]) for t, s in zip(tints, shares, strict=True)]
    warmer = tints + np.array([0, 0, 20])  # white now looks as yellow did
    settled = adjusted_by_lessons(shares, warmer, lessons * 3)
    assert settled.argmax(axis=1).tolist() == shares.argmax(axis=1).tolist()
