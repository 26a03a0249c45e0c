"""One moment of the reveal: the colour's banner, and a lane for each player."""

from dataclasses import dataclass

import flet as ft

from companion.games.gargon import Colour
from companion.games.gargon.build_up import Phase, ScoreStep
from companion.games.gargon.scoring import ColourScore
from companion.games.messages import Message, Verbatim, listed
from companion.ui.gargon.pieces import amulet_dot, colour_name, paint, times
from companion.ui.kit import theme
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    emblem,
    one_line,
    panel,
    row,
    strong,
    text,
)

GLIDE = ft.Animation(700, ft.AnimationCurve.EASE_IN_OUT_CUBIC)


@dataclass(frozen=True)
class Player:
    name: str
    short: Message
    face: str
    parts: tuple[tuple[Colour, ColourScore], ...]  # of the colours that were won, in order


@dataclass(frozen=True)
class Lanes:
    width: float
    height: float  # of each, with its gap
    roomy: bool
    stacked: bool  # the gains stand under the name
    text_scale: float
    large_text: bool


def banner(players: tuple[Player, ...], step: ScoreStep, at: int, lanes: Lanes) -> ft.Control:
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


def _caption(players: tuple[Player, ...], step: ScoreStep, at: int) -> Message:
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


def lane(
    player: Player, seat: int, step: ScoreStep, at: int, scale: float, lanes: Lanes, moving: bool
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
            animate=GLIDE if moving else None,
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
