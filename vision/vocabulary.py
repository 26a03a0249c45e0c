"""What the networks' outputs mean. Training and reading both import it."""

from enum import IntEnum

COLOURS = ("white", "blue", "violet", "red", "yellow", "green")
VALUES = 16

# Classes after the sixteen upright values.
SYMBOL = 16
NOTHING = 17
TURNED = 18  # three classes: a number that needs one, two or three more quarter turns
CLASSES = 21


class Role(IntEnum):
    """Where a number sits on its card, with the card turned so that the number is upright."""

    TOP_LEFT = 0
    TOP_RIGHT = 1
    CENTRE = 2
    BOTTOM_LEFT = 3
    BOTTOM_RIGHT = 4


# Columns of the classifier's output.
CLASS = slice(0, 21)
COLOUR = slice(21, 27)
ROLE = slice(27, 32)
NUDGE = slice(32, 36)  # right, down (number heights), log size, angle: from crop to number
REACH = slice(36, 38)  # log of how far across and along the card's centre is, in number heights
OUTPUTS = 38

# The finder answers once for each square of STRIDE pixels, for numbers of about SIZE pixels.
STRIDE = 8
SIZE = 14.0
