import inspect

import flet as ft
import pytest
from flet.controls import base_control
from flet.controls.value_types import Prop

import companion.ui.app  # noqa: F401  (which speeds the controls up)
from companion.flet_workarounds.controls import _COMMON


def plain(kind, *values, **named):
    control = object.__new__(kind)
    kind.__init__.__wrapped__(control, *values, **named)
    return control


def test_flet_writes_to_the_class_of_each_new_control():
    assert "self.__class__.__hash__ = " in inspect.getsource(base_control)


def test_flet_sets_the_fields_that_were_not_given(monkeypatch):
    written = []
    monkeypatch.setattr(Prop, "__set__", lambda field, *_: written.append(field.name))
    ft.Text("Ann")
    assert written == ["value"]
    plain(ft.Text, "Ann")
    assert len(written) > 50


@pytest.mark.parametrize("kind", _COMMON)
def test_a_control_comes_out_the_same(kind):
    named = {"opacity": 0.5, "data": 7, "visible": True, "key": "k", "ref": ft.Ref()}
    usual, quick = plain(kind, "first", **named), kind("first", **named)
    assert quick == usual and list(quick._values.items()) == list(usual._values.items())
    assert vars(quick) == vars(usual) | {"_i": quick._i} and quick._i > usual._i
    assert named["ref"].current is quick and len({quick, usual}) == 2


@pytest.mark.parametrize(
    ("values", "named"), [((), {}), (("a",), {"src": "b"}), (("a",), {"no": 1}), (range(99), {})]
)
def test_wrong_arguments_are_still_refused(values, named):
    with pytest.raises(TypeError):
        ft.Image(*values, **named)
