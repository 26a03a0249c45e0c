"""The result, one colour a tap, in step on every device. It is stored before this begins."""

import asyncio
from collections.abc import Callable

import flet as ft

from companion.flet_workarounds.components import use_task
from companion.games.gargon.build_up import ScoreStep, build_up
from companion.games.messages import SEMICOLON, Joined, Message, Term
from companion.games.rules import point_count
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.reveal_lanes import GLIDE, Lanes, Player, banner, lane
from companion.ui.gargon.score_sheet import Scored
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, performer, widget
from companion.ui.kit.blocks import (
    column,
    row,
    say,
)
from companion.ui.kit.buttons import button
from companion.ui.kit.frame import Frame
from companion.ui.kit.letters import width_of
from companion.ui.kit.names import shortened
from companion.ui.kit.viewport import grown

SHORTEST_TRACK = 30  # points
FIRST_PAUSE, PAUSE = 0.4, 1.3  # seconds before the amulets, and before each later phase
LAST_PAUSE = 1.7  # before the next colour, where that comes by itself
_AROUND_THE_BARS = 290  # the height of the title bar, the colour's banner and the buttons
_BESIDE_NAME = 130  # the width of a lane's avatar, total and margins
_GAINS = 130  # the width of all three


def page(game: OpenGargon) -> Frame | None:
    """None when no reveal is running."""
    reveals = game.session.store.reveals
    if (reached := reveals.step(game.id)) is None:
        return None
    return step_page(
        game, reached, lambda to: Do(reveals.move_to, game.id, to), Do(reveals.end, game.id)
    )


def step_page(
    game: Scored, reached: int, move_to: Callable[[int], Do], end: Do, *, by_itself: bool = False
) -> Frame | None:
    """At the colour that it has `reached`. None if nobody won a card."""
    score = game.table.score
    if not (colours := build_up(score)):
        return None
    at = min(reached, len(colours) - 1)  # a correction may have emptied a colour
    viewport, won = game.session.viewport, [steps[0].colour for steps in colours]
    width = viewport.full_width
    short = shortened(game.table.names, width - _BESIDE_NAME, 17)
    players = tuple(
        Player(p.name, short[seat], game.avatars[seat], tuple((c, p.colours[c]) for c in won))
        for seat, p in enumerate(score.players)
    )
    # A name keeps its room, so the gains go under it unless both fit on a line.
    scale = viewport.text_scale
    longest = max(map(width_of, short)) * grown(17, scale)
    stacked = longest + _GAINS * scale + 30 * (scale - 1) > width - _BESIDE_NAME
    spare = (viewport.height - _AROUND_THE_BARS) / len(players)
    height = max(70 if stacked else 54, min(100, spare)) + (42 if stacked else 22) * (scale - 1)
    lanes = Lanes(
        width, height, spare >= 84 if stacked else spare >= 78, stacked, scale, viewport.large_text
    )
    last, leave = at == len(colours) - 1, Do(_end, game, end)
    go_on = leave if last else move_to(at + 1)
    onward = button(
        Message("And the winner is…") if last else Message("Next colour"),
        go_on,
        theme.PRIZE if last else theme.PRIMARY,
        size=17,
        height=56,
        grow=3,
    )
    skip = button(Term("the reveal", "Skip"), leave, height=56, grow=2)
    moving = not game.session.reduced_motion
    return Frame(
        Message("The result"),
        [_bars(players, colours[at], at, lanes, moving, go_on if by_itself else None)],
        [row(skip, onward)],
        scene="reveal",
        one_column=True,
    )


def _end(game: Scored, end: Do) -> None:
    end()
    game.session.stale_taps.end_scene()


@widget
def _bars(
    players: tuple[Player, ...],
    steps: tuple[ScoreStep, ...],
    at: int,
    lanes: Lanes,
    moving: bool,
    then: Do | None,
) -> ft.Control:
    width, height = lanes.width, lanes.height
    (timed_for, reached), reach = ft.use_state((at, 0))

    async def run() -> None:
        for index in range(1, len(steps) if moving or then else 0):
            await asyncio.sleep(FIRST_PAUSE if index == 1 else PAUSE)
            reach((at, index))
        if then:
            await asyncio.sleep(LAST_PAUSE)
            await performer().perform(then)

    use_task(run, [at, moving])
    last = len(steps) - 1
    step = steps[min(reached, last) if timed_for == at else 0] if moving else steps[last]
    order = sorted(range(len(players)), key=lambda s: (-step.totals[s], -steps[0].totals[s]))
    # The track always has room left, and knows nothing of the points that are still to come.
    scale = (width - 24) / (SHORTEST_TRACK + max(step.totals))
    placed: list[ft.Control] = [
        ft.Container(
            lane(player, seat, step, at, scale, lanes, moving),
            left=0,
            top=order.index(seat) * height,
            width=width,
            height=height - 6,
            animate_position=GLIDE if moving else None,
        )
        for seat, player in enumerate(players)
    ]
    final = steps[last]
    said = Joined(
        SEMICOLON,
        (
            Message(
                "{name} {points}, now {total}", name=p.name, points=points, total=point_count(n)
            )
            for p, points, n in zip(players, final.points, final.totals, strict=True)
        ),
    )
    return ft.Semantics(
        content=column(
            banner(players, step, at, lanes),
            ft.Stack(placed, width=width, height=height * len(players)),
        ),
        label=say(Message("{colour:title}: {details}", colour=step.colour, details=said)),
        container=True,
        live_region=True,
        exclude_semantics=True,
    )
