"""Roughly where a control lies on the screen. Flet reports no position with a button's tap."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import flet as ft

from companion.ui.kit.theme import LINE_HEIGHT

Span = tuple[float, float]
_TALLEST_KEY = 130
_LETTER_WIDTH = 0.56  # of the font size


@dataclass(frozen=True)
class Box:
    across: Span
    down: Span

    @property
    def is_exact(self) -> bool:
        """It is a button's own, and not that of the list in which the button lies somewhere."""
        return self.down[1] - self.down[0] <= _TALLEST_KEY

    def overlaps(self, other: "Box") -> bool:
        spans = ((self.across, other.across), (self.down, other.down))
        return all(max(a[0], b[0]) < min(a[1], b[1]) for a, b in spans)


def box_of(control: ft.BaseControl, width: float, height: float) -> Box:
    """Where the place is uncertain, as in a list that scrolls, the box is all that it may be."""
    chain = [control]
    while chain[-1].parent:
        chain.append(chain[-1].parent)
    across, down = (0.0, width), (0.0, height)
    for parent, child in pairwise(reversed(chain)):
        if isinstance(parent, ft.Row) and not parent.wrap:
            across = _share(parent, child, across, "width")
        elif isinstance(parent, ft.Column):
            down = _share(parent, child, down, "height")
        elif isinstance(parent, ft.Container | ft.TextButton):
            across, down = _inside(parent, across, "width"), _inside(parent, down, "height")
    return Box(across, down)


def _share(line: ft.Row | ft.Column, child: ft.BaseControl, span: Span, axis: str) -> Span:
    """The part of a row or column that `child` takes."""
    shares = [int(getattr(rendered(control), "expand", 0) or 0) for control in line.controls]
    sizes = [0 if share else _size(c, axis) for c, share in zip(line.controls, shares, strict=True)]
    free = span[1] - span[0] - sum(sizes) - line.spacing * (len(sizes) - 1)
    index = next((n for n, control in enumerate(line.controls) if control is child), None)
    if index is None or (free < 0 and line.scroll):
        return span
    start = span[0]
    if any(shares):
        sizes = [
            size + free * share / sum(shares) for size, share in zip(sizes, shares, strict=True)
        ]
    elif line.alignment is not ft.MainAxisAlignment.START:
        start += free if line.alignment is ft.MainAxisAlignment.END else free / 2
    start += sum(sizes[:index]) + line.spacing * index
    return start, start + sizes[index]


def _inside(control: ft.Control, span: Span, axis: str) -> Span:
    spare = max(0, span[1] - span[0] - size) / 2 if (size := getattr(control, axis)) else 0
    before, after = _padding(control, axis)
    return span[0] + spare + before, span[1] - spare - after


def _padding(control: Any, axis: str) -> Span:
    padding = getattr(
        control.style if isinstance(control, ft.TextButton) else control, "padding", 0
    )
    if not isinstance(padding, ft.Padding):
        return padding or 0, padding or 0
    return (padding.left, padding.right) if axis == "width" else (padding.top, padding.bottom)


def _size(control: Any, axis: str) -> float:
    """The room that a control asks for. Text counts as one line."""
    control = rendered(control)
    if not getattr(control, "visible", True):
        return 0
    if (size := getattr(control, axis, None)) is not None:
        return float(size)
    if isinstance(control, ft.Text):
        along = len(control.value) * _LETTER_WIDTH if axis == "width" else LINE_HEIGHT
        return along * (control.size or 15)
    if isinstance(control, ft.Icon):
        return control.size or 24
    if isinstance(control, ft.TextField):
        return 52
    sizes = [_size(inner, axis) for inner in getattr(control, "controls", ())]
    if isinstance(control, ft.Row if axis == "width" else ft.Column):
        return sum(sizes) + control.spacing * max(0, len(sizes) - 1)
    if isinstance(content := getattr(control, "content", None), ft.BaseControl):
        return _size(content, axis) + sum(_padding(control, axis))
    return max(sizes, default=0)


def rendered(control: Any) -> Any:
    """What a component drew. Flet keeps that in a private field."""
    while isinstance(control, ft.Component):
        control = control._b
    return control
