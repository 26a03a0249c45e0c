"""The lesson's pictures. Each is as large as the `width` and `height` that it is given allow."""

from collections.abc import Mapping, Sequence

import flet as ft

from companion.games.gargon import Amulets, Card, Colour, Table
from companion.games.gargon.cards import amulet_count
from companion.games.gargon.refereeing.battles import Battle
from companion.games.gargon.refereeing.laying import MOST_LAID, PATTERN_WORDS, pattern_of
from companion.games.gargon.scoring import MAJORITY
from companion.games.gargon.table import MOST_DRAWN, Laid
from companion.games.messages import SEMICOLON, Joined, Message, Verbatim, listed
from companion.ui.gargon.learning import cards as c
from companion.ui.gargon.learning.questions import FACES, NAMES, Lay, Won, is_allowed
from companion.ui.gargon.pieces import amulet_dot, colour_name, fate, whose
from companion.ui.kit import theme
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import Words, column, emblem, keypad, panel, strong

PADDING = 10
_GAP = 10
_FAINT = ft.Colors.with_opacity(0.3, theme.HAZE)
_HEAD, _NAME = 34, 84  # a face and a name: its height above cards, and its width beside them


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


def _place(content: ft.Control, width: float, height: float, edge: str) -> ft.Container:
    return ft.Container(
        content,
        width=width,
        height=height,
        border=ft.Border.all(2, edge),
        border_radius=10,
        alignment=ft.Alignment.CENTER,
    )


def _by_seat(shown: Mapping[int, ft.Control], width: float) -> ft.Control:
    """A line for each player, with `width` beside their face."""
    lines = (
        c.side_by_side(
            ft.Container(
                _above(avatar(FACES[seat], 36), _caption(NAMES[seat], 13), gap=0), width=_NAME
            ),
            ft.Container(cards, width=width, alignment=ft.Alignment.CENTER_LEFT),
            gap=0,
        )
        for seat, cards in shown.items()
    )
    return _above(*lines, gap=_GAP)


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


def patterns(led: Lay, width: float, height: float) -> ft.Control:
    """The one that is `led`, if any, has the start player's face."""
    lays = sorted(c.PATTERNS, key=lambda lay: (not is_allowed(lay), len(lay)))
    size = c.width_in(_share(width, 2) - 16, _share(height, 3) - 22, 3)
    cells, said = [], []
    for lay in lays:
        words, is_led = PATTERN_WORDS[pattern_of(lay)], pattern_of(led) == pattern_of(lay)
        edge = theme.GOLD if is_led else _FAINT
        backs = c.backs(led if is_led else lay, size)
        cell: ft.Control = _place(backs, _share(width, 2), size * c.TALL + 20, edge)
        if is_led:
            cell = c.with_badge(cell, avatar(FACES[0], 36), 36)
            words = Message("{title}: {value}", title=NAMES[0], value=words)
        elif not is_allowed(lay):
            cell = c.marked(cell, False, 32)
            words = Message("never {pattern}", pattern=words)
        cells.append(cell)
        said.append(words)
    return c.picture(Joined(SEMICOLON, said), _cells(cells, 2))


def seats(table: Table, width: float, height: float) -> ft.Control:
    """What each player has done, once all but the last have laid or passed."""
    round = table.refereed
    assert round
    size = c.width_in(width - _NAME, _share(height, len(NAMES)), MOST_LAID)
    across = (size + c.GAP) * MOST_LAID - c.GAP
    shown, said = dict[int, ft.Control](), []
    for seat, name in enumerate(NAMES):
        if laid := [one.colour for one in round.laid if one.player == seat]:
            words, shown[seat] = listed(laid), c.backs(laid, size)
        else:
            passed = seat < round.turns
            words = Message("passed") if passed else Message("last seat")
            edge = _FAINT if passed else theme.GOLD
            shown[seat] = _place(_caption(words, 14), across, size * c.TALL, edge)
        said.append(Message("{title}: {value}", title=name, value=words))
    return c.picture(Joined(SEMICOLON, said), _by_seat(shown, across))


def _pile(count: int, size: float, top: int = 0) -> ft.Control:
    """Fanned, as it lies on the table."""
    order, step = [*Colour] * 2, size * 0.22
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
    empty = _place(_caption(words, 14), size * 1.9, size * c.TALL, theme.GOLD)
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
    most, alone = max(map(len, won.values())), len(won) == 1
    size = c.width_in(width - _NAME * (not alone), _share(height - _HEAD * alone, len(won)), most)
    piles = {s: c.cards([Laid(s, colour, value) for value in won[s]], size) for s in won}
    said = (whose(NAMES[seat], Card(colour, value)) for seat in won for value in won[seat])
    if alone:
        return c.picture(listed(said), _above(_player(min(won)), *piles.values()))
    return c.picture(listed(said), _by_seat(piles, (size + c.GAP) * most))
