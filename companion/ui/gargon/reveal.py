"""The result, one colour a tap, in step on every device. It is stored before this begins."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from companion.flet_workarounds.components import use_task
from companion.games.gargon import Colour
from companion.games.gargon.build_up import Phase, ScoreStep, build_up
from companion.games.gargon.scoring import ColourScore
from companion.games.messages import SEMICOLON, Joined, Message, Term, Verbatim, listed
from companion.games.rules import point_count
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import amulet_dot, colour_name, paint, times
from companion.ui.gargon.score_sheet import Scored
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, performer, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    emblem,
    one_line,
    panel,
    row,
    say,
    strong,
    text,
)
from companion.ui.kit.buttons import button
from companion.ui.kit.frame import Frame
from companion.ui.kit.letters import width_of
from companion.ui.kit.names import shortened
from companion.ui.kit.viewport import grown

SHORTEST_TRACK = 30  # points
FIRST_PAUSE, PAUSE = 0.4, 1.3  # seconds before the amulets, and before each later phase
LAST_PAUSE = 1.7  # before the next colour, where that comes by itself
_GLIDE = ft.Animation(700, ft.AnimationCurve.EASE_IN_OUT_CUBIC)
_AROUND_THE_BARS = 290  # the height of the title bar, the colour's banner and the buttons
_BESIDE_NAME = 130  # the width of a lane's avatar, total and margins
_GAINS = 130  # the width of all three


@dataclass(frozen=True)
class _Player:
    name: str
    short: Message
    face: str
    parts: tuple[tuple[Colour, ColourScore], ...]  # of the colours that were won, in order


@dataclass(frozen=True)
class _Lanes:
    width: float
    height: float  # of each, with its gap
    roomy: bool
    stacked: bool  # the gains stand under the name
    text_scale: float
    large_text: bool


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
        _Player(p.name, short[seat], game.avatars[seat], tuple((c, p.colours[c]) for c in won))
        for seat, p in enumerate(score.players)
    )
    # A name keeps its room, so the gains go under it unless both fit on a line.
    scale = viewport.text_scale
    longest = max(map(width_of, short)) * grown(17, scale)
    stacked = longest + _GAINS * scale + 30 * (scale - 1) > width - _BESIDE_NAME
    spare = (viewport.height - _AROUND_THE_BARS) / len(players)
    height = max(70 if stacked else 54, min(100, spare)) + (42 if stacked else 22) * (scale - 1)
    lanes = _Lanes(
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
    players: tuple[_Player, ...],
    steps: tuple[ScoreStep, ...],
    at: int,
    lanes: _Lanes,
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
            _lane(player, seat, step, at, scale, lanes, moving),
            left=0,
            top=order.index(seat) * height,
            width=width,
            height=height - 6,
            animate_position=_GLIDE if moving else None,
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
            _banner(players, step, at, lanes),
            ft.Stack(placed, width=width, height=height * len(players)),
        ),
        label=say(Message("{colour:title}: {details}", colour=step.colour, details=said)),
        container=True,
        live_region=True,
        exclude_semantics=True,
    )


def _banner(players: tuple[_Player, ...], step: ScoreStep, at: int, lanes: _Lanes) -> ft.Control:
    look = theme.PAINTS[step.colour]
    text_scale = lanes.text_scale
    large, small = (48, 14) if lanes.width < 330 else (64, 18)
    signs = (emblem(colour, small, faint=n > at) for n, (colour, _) in enumerate(players[0].parts))
    title = text(colour_name(step.colour), 28, look.ink, font=theme.TITLE, grow=True)
    caption = strong(_caption(players, step, at), 15, look.ink)
    if lanes.large_text:  # as high as a long caption, so that the lanes stay in place
        lines = 2 if text_scale < 1.7 else 3
        head = one_line(emblem(step.colour, 44), title, gap=8)
        whole = column(head, ft.Container(caption, height=19 * text_scale * lines), gap=0)
        return panel(whole, look, padding=10, radius=22)
    line = ft.Container(caption, height=40 * text_scale)
    words = column(one_line(title, *signs, gap=2), line, gap=0, grow=True)
    return panel(row(emblem(step.colour, large), words, gap=12), look, padding=10, radius=22)


def _caption(players: tuple[_Player, ...], step: ScoreStep, at: int) -> Message:
    parts = [(player.short, player.parts[at][1]) for player in players]
    if step.phase is Phase.ZEROS:
        doubling = [name for name, part in parts if part.zeros]
        if sum(part.zeros for _, part in parts) == 1:
            return Message("A zero for {name}: doubled!", name=doubling[0])
        if len(doubling) == 1:
            return Message("Both zeros for {name}: four times!", name=doubling[0])
        return Message("A zero each for {names}!", names=listed(doubling))
    if step.phase is not Phase.MAJORITY:
        return Message("The amulets come in…")
    most = [name for name, part in parts if part.bonus]
    if not most:
        return Message("Nobody has the majority.")
    if len(most) > 2:
        return Message("{count} players share the majority.", count=len(most))
    if len(most) == 2:
        return Message("{names} share the majority.", names=listed(most))
    most_cards = max(part.cards for _, part in parts)
    if any(part.cards == most_cards and not part.bonus for _, part in parts):
        return Message("Without the zeros, {name} has the most cards.", name=most[0])
    return Message("{name} has the most cards.", name=most[0])


def _lane(
    player: _Player, seat: int, step: ScoreStep, at: int, scale: float, lanes: _Lanes, moving: bool
) -> ft.Control:
    roomy = lanes.roomy
    points = [part.points for _, part in player.parts[:at]] + [step.points[seat]]
    pieces = [
        ft.Container(
            emblem(colour, 16) if roomy and n <= at and points[n] * scale >= 18 else None,
            alignment=ft.Alignment.CENTER,
            width=(points[n] if n <= at else 0) * scale,
            height=18 if roomy else 10,
            bgcolor=paint(colour),
            animate=_GLIDE if moving else None,
        )
        for n, (colour, _) in enumerate(player.parts)
    ]
    name = strong(player.short, 17, lines=1, grow=not lanes.stacked)
    gains = _gains(player.parts[at][1], step)
    # The gains' line is there from the start, so that the name does not jump.
    under = row(*gains, ft.Container(height=4 + 19 * lanes.text_scale), gap=4)
    total = strong(step.totals[seat], 28 if roomy else 22)
    head = row(
        avatar(player.face, 44 if roomy else 28),
        *([column(name, under, gap=0, grow=True)] if lanes.stacked else [name, *gains]),
        ft.Container(total, width=24 + 30 * lanes.text_scale, alignment=ft.Alignment(1, 0)),
        gap=4,
    )
    track = ft.Container(
        row(*pieces, gap=0),
        bgcolor=theme.WELL,
        border_radius=9,
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
    )
    leads = step.totals[seat] == max(step.totals) > 0
    return ft.Container(
        column(head, track, gap=6 if roomy else 1),
        bgcolor=theme.PANEL,
        border=ft.Border.all(2, theme.GOLD if leads else theme.LINE),
        border_radius=16,
        padding=ft.Padding.symmetric(horizontal=10),
        alignment=ft.Alignment.CENTER,
    )


def _gains(part: ColourScore, step: ScoreStep) -> list[OptionalControl]:
    """What this colour has brought so far."""
    if step.phase is Phase.BEFORE or not part.cards:
        return []
    doubled = part.zeros and step.phase is not Phase.AMULETS
    bonus = part.bonus and step.phase is Phase.MAJORITY
    return [
        _pill(row(amulet_dot(9), strong(part.amulets, 15), gap=3), theme.tinted(step.colour)),
        _pill(strong(times(part.zeros), 15, theme.GOLD), theme.HERO) if doubled else None,
        _pill(strong(Verbatim(f"+{part.bonus_points}"), 15, theme.PRIZE.ink), theme.PRIZE)
        if bonus
        else None,
    ]


def _pill(content: ft.Control, look: theme.Look) -> ft.Control:
    return panel(content, look, padding=ft.Padding(6, 2, 6, 2), radius=10)
