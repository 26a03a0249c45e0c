"""What the networks' outputs mean. Training and reading both import it."""

from enum import IntEnum

COLOURS = ("white", "blue", "violet", "red", "yellow", "green")
VALUES = 16

# Classes after the sixteen upright values.
SYMBOL = 16  # an action card's sign, or the like
NOTHING = 17  # nothing that is printed where a card has its number
TURNED = 18  # three classes: a number that needs one, two or three more quarter turns
MIRRORED = 21  # a number in mirror writing, any way up
CLASSES = 22
UNLIKE_MIRRORED = (2, 4, 5, 6, 7, 9, 12, 14, 15)  # the others look the same, or turned over


class Position(IntEnum):
    """Where a number sits on its card, with the card turned so that the number is upright."""

    TOP_LEFT = 0
    TOP_RIGHT = 1
    CENTRE = 2
    BOTTOM_LEFT = 3
    BOTTOM_RIGHT = 4


# Columns of the classifier's output. The first three groups are logits.
CLASS = slice(0, 22)
COLOUR = slice(22, 34)  # each colour as the card's own, then each as only its number's ink
POSITION = slice(34, 39)
NUDGE = slice(39, 43)  # right, down (number heights), log size, angle: from crop to number
TO_CENTRE = slice(43, 45)  # log distance to the card's centre, across and along (number heights)
OUTPUTS = 45

MOST_AMULETS = 5
COVERED = MOST_AMULETS + 1  # the class after the counts from 0 up

# Columns of the amulet counter's output, all logits. It sees more of the card, so it judges the
# colour too, as COLOUR does.
COUNT = slice(0, 7)
WIDE_COLOUR = slice(7, 19)
COUNTER_OUTPUTS = 19

# In pixels: the side of each cell that the finder answers for, and the height it looks for.
FINDER_STRIDE = 8
FINDER_SIZE = 14.0
