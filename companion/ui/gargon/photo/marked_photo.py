"""A part of a photo, with a mark beside each card that was read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import flet as ft

from companion.flet_workarounds.images import image_source
from companion.games.gargon import Card
from companion.games.messages import Message, Plural, Verbatim
from companion.ui.gargon.photo import geometry
from companion.ui.gargon.photo.geometry import Area, Point, Spot
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, handler, widget
from companion.ui.kit.blocks import emblem, row, say, spoken, strong

MOST_ZOOM = 6
_LABEL, _EMBLEM, _DOT = 17, 13, 7  # heights


@dataclass(frozen=True)
class Mark:
    spot: Spot
    card: Card | None  # None where there may be a card
    doubtful: bool


@dataclass(frozen=True)
class Outline:
    """Around one pile."""

    spots: tuple[Spot, ...]
    name: Message
    marked: bool


def part_of(picture: bytes, aspect: float, area: Area, width: float) -> list[ft.Control]:
    """For a stack of that width, which clips it."""
    scale = width / area.width
    return [
        ft.Image(
            image_source(picture),
            width=scale,
            height=scale / aspect,
            left=-area.left * scale,
            top=-area.top * scale,
            fit=ft.BoxFit.FILL,
            gapless_playback=True,
        )
    ]


@widget
def marked_photo(
    picture: bytes,
    aspect: float,
    area: Area,
    width: float,
    marks: tuple[Mark, ...],
    outlines: tuple[Outline, ...],
    tapped: Callable[[Point, float], Do] | None,
) -> ft.Control:
    """`tapped` gives the action for a tap, from its place and a finger's reach."""
    scale = width / area.width
    height = area.height * scale
    drawn, placed = markings(area, scale, marks, outlines, only_doubts=bool(outlines))
    layers = [*part_of(picture, aspect, area, width), *drawn]

    async def tap(event: ft.TapEvent[ft.GestureDetector]) -> None:
        if tapped and (at := event.local_position):
            point = (area.left + at.x / scale, area.top + at.y / scale)
            finger = Area.around(*point, 4 / scale, 4 / scale)  # a mark stands for its number
            point = next((s.point for place, s in placed.items() if place.overlaps(finger)), point)
            await handler(tapped(point, 16 / scale))(event)

    photo = ft.GestureDetector(ft.Stack(layers, width=width, height=height), on_tap_up=tap)
    viewer = ft.InteractiveViewer(photo, min_scale=1, max_scale=MOST_ZOOM)
    frame = ft.Container(
        viewer,
        width=width,
        height=height,
        border_radius=12,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )
    cards = sum(mark.card is not None for mark in marks)
    label = Plural("Photo with {n} card marked", "Photo with {n} cards marked", cards)
    return row(spoken(label, frame), centred=True)


def markings(
    area: Area,
    scale: float,
    marks: Sequence[Mark],
    outlines: tuple[Outline, ...],
    *,
    only_doubts: bool = False,
) -> tuple[list[ft.Control], dict[Area, Spot]]:
    """The layers over a picture, and which number each mark stands for."""
    taken = [geometry.number_area(mark.spot) for mark in marks]
    layers = _outlines(outlines, area, scale, taken)
    placed: dict[Area, Spot] = {}
    for mark in sorted(marks, key=lambda mark: not mark.doubtful):
        if (mark.doubtful or not only_doubts) and (drawn := _mark(mark, area, scale, taken)):
            layers += drawn
            placed[taken[-1]] = mark.spot
    return layers, placed


def _mark(mark: Mark, area: Area, scale: float, taken: list[Area]) -> list[ft.Control]:
    """A label if there is room, else an emblem, a dot or nothing: no mark may hide a number."""
    look = theme.PAINTS[mark.card.colour] if mark.card else theme.PRIZE
    words = f"{mark.card.value if mark.card else ''}{'?' * mark.doubtful}"
    edge = theme.GOLD if mark.doubtful else theme.CREAM
    sign, number = mark.card and mark.card.colour, strong(Verbatim(words), 10.5, look.ink, lines=1)
    plain = 9 + 7 * len(words)
    forms: list[tuple[ft.Control | None, float, float]] = [
        (number, plain, _LABEL),
        (None, _DOT, _DOT),
    ]
    if sign:
        whole = row(emblem(sign, _EMBLEM), number, gap=0, centred=True)
        forms[:1] = [(whole, plain + _EMBLEM - 3, _LABEL), (emblem(sign, _EMBLEM), _LABEL, _LABEL)]
    for face, width, height in forms:
        if place := geometry.free_place(mark.spot, width / scale, height / scale, taken, area):
            taken.append(place)
            return [
                ft.Container(
                    face,
                    width=width,
                    height=height,
                    left=(place.left - area.left) * scale,
                    top=(place.top - area.top) * scale,
                    bgcolor=look.fill,
                    border=ft.Border.all(1.5 if mark.doubtful else 1, edge),
                    border_radius=height / 2,
                    alignment=ft.Alignment.CENTER,
                )
            ]
    return []


def _outlines(
    outlines: tuple[Outline, ...], area: Area, scale: float, taken: list[Area]
) -> list[ft.Control]:
    if not outlines:
        return []
    from flet import canvas  # only here, to keep it out of the start

    shapes: list[canvas.Shape] = []
    tags: list[ft.Control] = []
    for pile in outlines:
        line = geometry.outline(pile.spots)
        first, *rest = (((x - area.left) * scale, (y - area.top) * scale) for x, y in line)
        path = [
            canvas.Path.MoveTo(*first),
            *(canvas.Path.LineTo(*p) for p in rest),
            canvas.Path.Close(),
        ]
        bright = (theme.GOLD, 4) if pile.marked else (theme.CREAM, 2)
        for colour, thickness in ((theme.NIGHT, bright[1] + 2), bright):
            stroke = ft.Paint(colour, stroke_width=thickness, style=ft.PaintingStyle.STROKE)
            shapes.append(canvas.Path(list(path), paint=stroke))
        tags += _tag(pile, line, area, scale, taken)
    return [canvas.Canvas(shapes, width=area.width * scale, height=area.height * scale), *tags]


def _tag(
    pile: Outline, line: list[Point], area: Area, scale: float, taken: list[Area]
) -> list[ft.Control]:
    """The pile's name, on its outline: as near to the middle of its top as hides no number."""
    width, height = 16 + 8.5 * len(say(pile.name)), 22
    left, top = geometry.middle(pile.spots)[0], min(y for _, y in line)
    highest = sorted([(left, top), *line], key=lambda p: abs(p[0] - left) + 2 * (p[1] - top))
    places = [
        Area.around(
            min(max(x, area.left + width / scale / 2), area.left + area.width - width / scale / 2),
            min(max(y, area.top + height / scale / 2), area.top + area.height - height / scale / 2),
            width / scale,
            height / scale,
        )
        for x, y in highest
    ]
    place = min(places, key=lambda place: sum(map(place.overlaps, taken)))
    taken.append(place)
    look = theme.PRIZE if pile.marked else theme.HERO
    return [
        ft.Container(
            strong(pile.name, 13, look.ink, lines=1),
            width=width,
            height=height,
            left=(place.left - area.left) * scale,
            top=(place.top - area.top) * scale,
            bgcolor=look.fill,
            border_radius=11,
            alignment=ft.Alignment.CENTER,
        )
    ]
