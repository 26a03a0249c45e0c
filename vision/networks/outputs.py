"""What the networks' outputs mean. Training and reading both import it."""

from enum import IntEnum

COLOURS = ("white", "blue", "violet", "red", "yellow", "green")
VALUES = 16

# Classes after the sixteen upright values.
SYMBOL = 16  # an action card's sign, or the like
NOTHING = 17  # nothing that is printed where a card has its number
TURNED = 18  # three classes: a number that needs one, two or three more quarter turns
MIRRORED = 21  # a number in mirror writing, any way up
UNREADABLE = 22  # a card's number that is smeared, glared over or half covered
CLASSES = 23
UNLIKE_MIRRORED = (2, 4, 5, 6, 7, 9, 12, 14, 15)  # the others look the same, or turned over


class Position(IntEnum):
    """Where a number sits on its card, with the card turned so that the number is upright."""

    TOP_LEFT = 0
    TOP_RIGHT = 1
    CENTRE = 2
    BOTTOM_LEFT = 3
    BOTTOM_RIGHT = 4


# Columns of the classifier's output. The first three groups are logits.
CLASS = slice(0, 23)
COLOUR = slice(23, 35)  # each colour as the card's own, then each as only its number's ink
POSITION = slice(35, 40)
NUDGE = slice(40, 44)  # right, down (number heights), log size, angle: from crop to number
TO_CENTRE = slice(44, 46)  # log distance to the card's centre, across and along (number heights)
SHAPE = slice(46, 190)  # the number's ink alone, as a square picture whose values have length 1
OUTPUTS = 190
SHAPE_SIDE, SHAPE_SPAN = 12, 1.6  # of that picture, in pixels and in number heights

MOST_AMULETS = 5
COVERED = MOST_AMULETS + 1  # the class after the counts from 0 up

# Columns of the amulet counter's output, all logits. It sees more of the card, so it judges the
# colour too, as COLOUR does.
COUNT = slice(0, 7)
WIDE_COLOUR = slice(7, 19)
ON_CARD = 19  # whether a card has its number there, legible or not
COUNTER_OUTPUTS = 20

# In pixels: the side of each cell that the finder answers for, and the height it looks for.
FINDER_STRIDE = 8
FINDER_SIZE = 14.0
