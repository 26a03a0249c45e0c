"""One player's turn: the colours laid, or a pass."""

from dataclasses import dataclass, field

import flet as ft

from companion.games.gargon import Colour, Pile, Table, events
from companion.games.gargon.laying import (
    MOST_LAID,
    PATTERN_WORDS,
    objection,
    pattern_to_follow,
    to_lay,
)
from companion.games.gargon.table import MOST_DRAWN, Round
from companion.games.rules import Refused
from companion.ui.gargon.pieces import colour_key, small_card
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import Maybe, grid, note, prompt, row
from companion.ui.kit.frame import Sheet
from companion.ui.kit.keys import key
from companion.ui.sitting import Sitting


@dataclass
class _Turn:
    """Colours tapped and not yet laid."""

    of: tuple[int, int] = (0, 0)  # the round and the turn in it
    colours: list[Colour] = field(default_factory=list)
    overruled: bool = False


def _turn(sitting: Sitting[Table], round: Round) -> _Turn:
    turn, now = sitting.draft(_Turn), (sitting.table.round, round.turns)
    if turn.of != now:
        turn.of, turn.colours, turn.overruled = now, [], False
    return turn


def dock(sitting: Sitting[Table], round: Round, player: int) -> list[Maybe]:
    table, turn = sitting.table, _turn(sitting, round)
    name, pattern = table.names[player], pattern_to_follow(round)
    keys = []
    for colour in Colour:
        legal = turn.overruled or not objection(table, round, (*turn.colours, colour), whole=False)
        label = f"Lay {colour}" if legal else f"Why not {colour}?"
        keys.append(colour_key(colour, label, Do(_add, sitting, colour), legal))
    detail = "One to three cards. They set the pattern."
    if pattern:
        detail = f"Pattern {'+'.join(map(str, pattern))}: {PATTERN_WORDS[pattern]}."
    asking = prompt(f"{name} lays or passes", detail)
    if not turn.colours:
        drawable = tuple(min(left, MOST_DRAWN) for left in table.piles.values())
        return [asking, row(*keys, gap=4), _passes(sitting, drawable)]
    chosen = [
        small_card(colour, None, f"Take back {colour}", Do(turn.colours.remove, colour))
        for colour in turn.colours
    ]
    lay = key(
        "That's all",
        Do(_lay, sitting),
        theme.PLAIN if pattern else theme.PRIMARY,
        height=56,
    )
    return [asking, row(*keys, gap=4), row(*chosen, lay, gap=4)]


def _due(sitting: Sitting[Table]) -> int:
    """Keys ask whose turn it is when tapped, so that they need no redrawing at each turn."""
    table = sitting.table
    player = to_lay(table, table.refereed) if table.refereed else None
    if player is None:
        raise Refused("Everyone has already laid or passed.")
    return player


def _in_turn(sitting: Sitting[Table], of: tuple[int, int], action: Do) -> None:
    """An offer or a sheet can stay open while another phone plays the turn it was for."""
    table = sitting.table
    if not table.refereed or (table.round, table.refereed.turns) != of:
        sitting.screen.close()
        raise Refused("That turn was played on another phone, so nothing was recorded.")
    action()


def _pass(sitting: Sitting[Table], pile: Pile, count: int) -> None:
    left, right = (count, 0) if pile is Pile.LEFT else (0, count)
    sitting.tap(events.Pass(_due(sitting), left, right))


def _add(sitting: Sitting[Table], colour: Colour, *, overrule: bool = False) -> None:
    table, round = sitting.table, sitting.table.refereed
    if round is None:
        return
    turn = _turn(sitting, round)
    turn.overruled |= overrule
    colours = (*turn.colours, colour)[-MOST_LAID:]
    if not turn.overruled and (rule := objection(table, round, colours, whole=False)):
        overruled = Do(_in_turn, sitting, turn.of, Do(_add, sitting, colour, overrule=True))
        sitting.screen.refuse(rule, "Overrule", overruled)
        return
    turn.colours[:] = colours
    if len(colours) in (MOST_LAID, sum(pattern_to_follow(round))):
        _lay(sitting)


def _lay(sitting: Sitting[Table]) -> None:
    table, round = sitting.table, sitting.table.refereed
    if round and (turn := _turn(sitting, round)).colours:
        colours = tuple(turn.colours)
        overruled = turn.overruled and bool(objection(table, round, colours, whole=True))
        sitting.propose(events.Lay(_due(sitting), colours, overruled), Do(sitting.discard, _Turn))


@widget
def _passes(sitting: Sitting[Table], piles: tuple[int, ...]) -> ft.Control:
    if not any(piles):
        return row(key("Pass", Do(_pass, sitting, Pile.LEFT, 0), height=56))
    keys = [
        key(
            f"+{count}",
            Do(_pass, sitting, pile, count) if count <= left else None,
            label=f"Pass and draw {count} {pile}",
            under=pile,
            height=56,
        )
        for pile, left in zip(Pile, piles, strict=True)
        for count in range(1, MOST_DRAWN + 1)
    ]
    other = Do(_offer_other_draws, sitting)
    both = key(
        "Pass", other, theme.SOFT, label="Pass and draw from both", under="both", size=13, height=56
    )
    return row(*keys[:MOST_DRAWN], both, *keys[MOST_DRAWN:], gap=4)


def _offer_other_draws(sitting: Sitting[Table]) -> None:
    if round := sitting.table.refereed:
        sitting.screen.open(Do(_other_draws, sitting, _turn(sitting, round).of))


def _other_draws(sitting: Sitting[Table], of: tuple[int, int]) -> Sheet:
    def draw(left: int, right: int) -> None:
        sitting.propose(events.Pass(_due(sitting), left, right), Do(sitting.screen.close))

    keys = [
        key(f"{left} left, {right} right", Do(_in_turn, sitting, of, Do(draw, left, right)))
        for left, right in ((1, 1), (2, 1), (1, 2))
    ]
    nothing = key("No draw", Do(_in_turn, sitting, of, Do(draw, 0, 0)))
    return Sheet(
        "Pass and draw",
        [grid([*keys, nothing], 2), note("Choose “No draw” if the draw is already counted.")],
    )
