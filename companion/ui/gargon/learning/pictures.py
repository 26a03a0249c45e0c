"""The lesson's pictures. Each is as large as the `width` and `height` that it is given allow."""

from collections.abc import Sequence

import flet as ft

from companion.games.gargon import Amulets, Card, Colour, Table
from companion.games.gargon.cards import amulet_count
from companion.games.gargon.refereeing.battles import Battle
from companion.games.gargon.refereeing.laying import PATTERN_WORDS, pattern_of
from companion.games.gargon.scoring import MAJORITY
from companion.games.gargon.table import MOST_DRAWN, Laid
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim, listed
from companion.ui.gargon.draw_piles import EDGES
from companion.ui.gargon.learning import cards as c
from companion.ui.gargon.learning.questions import FACES, NAMES, Lay, Won, is_allowed
from companion.ui.gargon.pieces import amulet_dot, colour_name, fate, whose
from companion.ui.kit import theme
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import Words, column, emblem, keypad, panel, strong

PADDING = 10
_GAP = 10
_HEAD = 34  # a face and a name, above cards


def on_table(content: ft.Control, height: float | None = None) -> ft.Control:
    table = panel(content, theme.HERO, padding=PADDING)
    table.height, table.alignment = height, ft.Alignment.CENTER
    return table


def _caption(words: Words, size: float = 15) -> ft.Control:
    return strong(words, size, theme.CREAM, centred=True)


def _player(seat: int) -> ft.Control:
    return c.side_by_side(avatar(FACES[seat], _HEAD - 4), _caption(NAMES[seat], 14), gap=4)


def _above(*parts: ft.Control | None, gap: float = 4) -> ft.Control:
    return column(*parts, gap=gap, centred=True)


def _cells(cells: Sequence[ft.Control], columns: int) -> ft.Control:
    boxed = [ft.Container(cell, expand=1, alignment=ft.Alignment.CENTER) for cell in cells]
    return keypad(boxed, columns, _GAP)


def _share(room: float, parts: int) -> float:
    return (room - _GAP * (parts - 1)) / parts


def goal(won: Sequence[Card], width: float, height: float) -> ft.Control:
    size = c.width_in(width * 0.9, height * 0.42, len(won))
    amulets, most = Message("Amulets"), Message("Most cards of a colour")
    bonus = strong(Verbatim(f"+{MAJORITY}"), 28, theme.GOLD)
    ways = [
        _above(ft.Container(sign, height=38, alignment=ft.Alignment.CENTER), _caption(words, 14))
        for sign, words in ((amulet_dot(30), amulets), (bonus, most))
    ]
    whole = _above(
        emblem("crown", max(24, min(110, height - size * c.TALL - 110))),
        c.side_by_side(*(c.card(one.colour, one.value, size) for one in won)),
        _cells(ways, 2),
        gap=_GAP,
    )
    return c.picture(Joined(SEMICOLON, [listed(won), amulets, most]), whole)


def colours(width: float, height: float) -> ft.Control:
    size = c.width_in(_share(width, 3), _share(height, 2) - 24, 1)
    named = [_above(c.card(one, None, size), _caption(colour_name(one))) for one in Colour]
    return c.picture(listed(Colour), _cells(named, 3))


def patterns(led: Lay | None, width: float, height: float) -> ft.Control:
    """The one that is `led` has the start player's face."""
    lays = sorted(c.PATTERNS, key=lambda lay: (not is_allowed(lay), len(lay)))
    size = c.width_in(_share(width, 2) - 44 * bool(led), _share(height, 3) - 10, 3)
    cells, said = [], []
    for lay in lays:
        words, cell = PATTERN_WORDS[pattern_of(lay)], c.backs(lay, size)
        if led and pattern_of(led) == pattern_of(lay):
            own = c.side_by_side(avatar(FACES[0], 30), c.backs(led, size))
            ring = theme.Look(theme.NIGHT, theme.CREAM, theme.GOLD)
            cells.append(panel(own, ring, padding=4, radius=10))
            words = Message("{title}: {value}", title=NAMES[0], value=words)
        elif is_allowed(lay):
            cells.append(cell)
        else:
            cells.append(c.marked(cell, False, 26))
            words = Message("never {pattern}", pattern=words)
        said.append(words)
    return c.picture(Joined(SEMICOLON, said), _cells(cells, 2))


def seats(table: Table, width: float, height: float) -> ft.Control:
    """What each player has done in this round so far."""
    round = table.refereed
    assert round
    size = c.width_in(_share(width, 2), _share(height, 2) - _HEAD, 3)
    cells, said = [], []
    for seat, name in enumerate(NAMES):
        laid = [one for one in round.laid if one.player == seat]
        is_last = seat == len(NAMES) - 1
        words = listed(one.colour for one in laid) or (
            Message("passed") if seat < round.turns else Message("last seat") if is_last else None
        )
        shown = c.cards(laid, size) if laid else _caption(words or Verbatim("?"))
        place = ft.Container(shown, height=size * c.TALL, alignment=ft.Alignment.CENTER)
        if not laid:
            place.width, place.border_radius = _share(width, 2), 10
            place.border = ft.Border.all(1, theme.GOLD if seat == round.turns else theme.HAZE)
        cells.append(_above(_player(seat), place))
        said.append(Message("{title}: {value}", title=name, value=words) if words else None)
    return c.picture(Joined(SEMICOLON, said), _cells(cells, 2))


def _pile(count: int, size: float, top: int = 0) -> ft.Control:
    """Fanned, as it lies on the table."""
    order, step = [*EDGES] * 3, size * 0.22
    fan: list[ft.Control] = [
        ft.Container(c.card(colour, None, size), left=n * step)
        for n, colour in enumerate(order[top : top + count])
    ]
    return ft.Stack(fan, width=size + step * (count - 1), height=size * c.TALL)


def passing(seat: int, width: float, height: float) -> ft.Control:
    size = min(_share(width, 2) / 2.4, (height - _HEAD - 50) / c.TALL)
    words = Message("draws 1 to {most}", most=MOST_DRAWN)
    up = ft.Icon(ft.Icons.ARROW_UPWARD, color=theme.GOLD, size=28)
    whole = _above(
        _player(seat),
        c.side_by_side(up, _caption(words, 17)),
        _cells([_pile(7, size), _pile(7, size, 3)], 2),
        gap=_GAP,
    )
    return c.picture(Joined(" ", [NAMES[seat], words]), whole)


def ending(width: float, height: float) -> ft.Control:
    size = min(_share(width, 2) / 1.9, height * 0.5 / c.TALL)
    words = Message("a pile is empty")
    empty = ft.Container(
        _caption(words, 14),
        width=size * 1.9,
        height=size * c.TALL,
        border=ft.Border.all(2, theme.GOLD),
        border_radius=10,
        padding=6,
        alignment=ft.Alignment.CENTER,
    )
    flag = ft.Icon(ft.Icons.SPORTS_SCORE, color=theme.GOLD, size=min(110, height * 0.35))
    return c.picture(words, _above(flag, _cells([_pile(5, size), empty], 2), gap=_GAP))


def battle(fight: Battle, shown: int, decided: int, width: float, height: float) -> ft.Control:
    """The first `shown` clashes, of which the first `decided` have their ticks and crosses."""
    players = [fighter.player for fighter in fight.clashes[0]]
    size = c.width_in(_share(width, len(players)), _share(height - _HEAD - _GAP, shown), 1)
    cells, said = [_player(seat) for seat in players], []
    for place, clash in enumerate(fight.clashes[:shown]):
        by_seat = {fighter.player: fighter for fighter in clash}
        for seat in players:
            if (fighter := by_seat.get(seat)) is None:
                cells.append(ft.Container())
            elif place < decided:
                face = c.card(fight.colour, fighter.value, size)
                cells.append(c.marked(face, fighter.kept, max(20, size * 0.36)))
                said.append(fate(NAMES[seat], fighter, clash, place)[0])
            else:
                cells.append(c.card(fight.colour, fighter.value, size))
                said.append(whose(NAMES[seat], Card(fight.colour, fighter.value)))
    return c.picture(Joined(SEMICOLON, said), _cells(cells, len(players)))


def strength(rising: Sequence[Card], width: float, height: float) -> ft.Control:
    size = c.width_in(_share(width, len(rising)), height - 110, 1)
    counts = [amulet_count(Amulets().on(one.value)) for one in rising]
    cells = [
        _above(c.card(one.colour, one.value, size), _caption(count, 14))
        for one, count in zip(rising, counts, strict=True)
    ]
    left, right = (ft.Icon(way, color=theme.GOLD) for way in (ft.Icons.WEST, ft.Icons.EAST))
    whole = _above(
        c.side_by_side(_caption(Message("stronger in battle"), 17), right, gap=8),
        _cells(cells, len(cells)),
        c.side_by_side(left, _caption(Message("more amulets"), 17), gap=8),
        gap=14,
    )
    said = (
        Message("{title}: {value}", title=one, value=count)
        for one, count in zip(rising, counts, strict=True)
    )
    return c.picture(Joined(SEMICOLON, said), whole)


def won_cards(colour: Colour, won: Won, width: float, height: float) -> ft.Control:
    count = sum(map(len, won.values()))
    size = c.width_in(width - 20 * (len(won) - 1), height - _HEAD, count)
    piles = [
        _above(_player(seat), c.cards([Laid(seat, colour, value) for value in values], size))
        for seat, values in won.items()
    ]
    said = (whose(NAMES[seat], Card(colour, value)) for seat in won for value in won[seat])
    return c.picture(listed(said), c.side_by_side(*piles, gap=20))
