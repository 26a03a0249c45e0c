"""How the live table shares its height among the boards, an effect's picture and the keys."""

import math
from dataclasses import dataclass
from itertools import accumulate

from companion.games.gigamon.elemons import BOARD
from companion.games.rules import clockwise
from companion.ui.gigamon import boards, effect
from companion.ui.gigamon.view import OpenGigamon
from companion.ui.kit.letters import width_of
from companion.ui.kit.viewport import Viewport

# Heights, with their gaps.
_BARS = 130  # the title bar, the undo bar and the page's margins
_TRADE = 66
_NOTICE = 84
_SMALL_PICTURE = 110


@dataclass(frozen=True)
class Layout:
    size: int  # of a Gigamon's place
    seats: list[int]  # the boards, from the top
    cut: bool  # some are out of sight
    picture: float = 0  # its height


def key_height(viewport: Viewport) -> int:
    return (92 if viewport.column > 450 else 80) if viewport.tall else 62


def banner_height(game: OpenGigamon) -> int:
    return (112 if len(game.table.names) == 2 else 88) if game.session.viewport.tall else 60


def key_columns(count: int) -> int:
    """Eight keys take two rows, as the pad does."""
    return min(count, max(4, math.ceil(count / 2)))


def picture_apart(viewport: Viewport) -> bool:
    """It stands over the boards, as the keys leave it no room."""
    return viewport.large_text or (viewport.wide and not viewport.tall)


def board_width(game: OpenGigamon) -> float:
    return game.session.viewport.column - 40 - 56 * game.table.setup.covered


def arrange(game: OpenGigamon, owner: int, shown: effect.Prompt | None, trades: int) -> Layout:
    """The board of `owner` is whole in sight. The first gold bar is with the keys."""
    viewport, players = game.session.viewport, len(game.table.names)
    keys: float = 2 * (key_height(viewport) + 5)
    if shown and shown.keys:
        keys = math.ceil(len(shown.keys) / key_columns(len(shown.keys))) * (shown.key_height + 5)
    page = viewport.height - _BARS
    beside_keys = page - banner_height(game) - keys - _TRADE * bool(trades)
    room = (page + 50 if viewport.wide else beside_keys) - _TRADE * max(0, trades - 1)
    caption = effect.CAPTION * (2 * viewport.text_scale - 1)
    shares = shown and (picture_apart(viewport) or not viewport.wide)
    least = _SMALL_PICTURE + caption if shares else 0
    size = _place_size(game, room - least)
    heights = [_board_height(game, seat, size) for seat in range(players)]
    cut = sum(heights) > room - least
    if shares and cut:
        first = owner
    else:  # the boards keep their places if they can
        first = next((n for n in range(owner) if sum(heights[n : owner + 1]) <= room), owner)
    seats = clockwise(first, players)
    if not shown:
        return Layout(size, seats, cut)
    free = beside_keys - caption
    if shares:  # the picture has what is left by the boards that fit whole
        room -= _NOTICE * bool(game.session.notice)
        ends = accumulate(heights[seat] for seat in seats)
        used = max((end for end in ends if end <= room - least), default=heights[owner])
        free = room - caption - used
    widest = (min(viewport.column, 480) - 16) / shown.picture.aspect
    return Layout(size, seats, cut, max(40 * viewport.text_scale, min(free, widest)))


def _place_size(game: OpenGigamon, room: float) -> int:
    # Beside the name stand the avatar and the three places, and under them the Elemons.
    names = game.table.names
    name = max(76, 16 * max(map(width_of, names)) + 1)
    fitting = min((board_width(game) - name) / (BOARD + 0.85), (room / len(names) - 36) / 1.64)
    return max(boards.SMALLEST_PLACE, int(min(72, fitting)))


def _board_height(game: OpenGigamon, seat: int, size: int) -> float:
    table = game.table
    has_tiles = not table.setup.covered and (table.held[seat] or size > boards.SMALLEST_PLACE)
    return 1.64 * size + 34 if has_tiles or seat in table.rocks else size + 26
