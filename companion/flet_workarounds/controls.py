"""Makes controls quicker to build and to read. They come out the same."""

from dataclasses import MISSING, fields
from functools import wraps
from typing import Any

import flet as ft
from flet.controls.base_control import BaseControl
from flet.controls.id_counter import ControlId

_COMMON = ft.Column, ft.Container, ft.Icon, ft.Image, ft.Row, ft.Semantics, ft.Stack, ft.Text


def speed_up_controls() -> None:
    """Call once."""
    # Each kind of control holds on to this very function, so only its code can be replaced.
    BaseControl.__post_init__.__code__ = _post_init.__code__
    for kind in _COMMON:
        _set_only_what_is_given(kind)


def _post_init(self: BaseControl, ref: Any) -> None:
    """Flet writes to the class each time, so that Python forgets where its attributes are."""
    if type(self).__hash__ is not BaseControl.__hash__:
        type(self).__hash__ = BaseControl.__hash__  # type: ignore[method-assign]
    self._i = ControlId.next()
    if getattr(self, "_c", None) is None:
        raise ValueError(f"{type(self).__qualname__} needs a @control with a type name.")
    if ref is not None:
        ref.current = self
    self.init()
    self._dirty.clear()


def _set_only_what_is_given(kind: Any) -> None:
    """Flet sets each of a control's fifty fields, only to find that it has its default."""
    plain, every = kind.__init__, fields(kind)
    made = [(one.name, one.default_factory) for one in every if one.default_factory is not MISSING]
    order = {one.name: place for place, one in enumerate(every) if one.init}
    needed = {one.name for one in every if one.init and one.default is MISSING} - dict(made).keys()

    @wraps(plain)
    def init(self: Any, *values: Any, ref: Any = None, **named: Any) -> None:
        given = dict(zip(kind.__match_args__, values, strict=False), **named)
        if len(given) != len(values) + len(named) or not needed <= given.keys() <= order.keys():
            plain(self, *values, ref=ref, **named)  # which says what is wrong
            return
        for name, make in made:
            setattr(self, name, make())
        for name in sorted(given, key=order.__getitem__):
            setattr(self, name, given[name])
        self.__post_init__(ref)

    kind.__init__ = init
