import os
import sys

import flet as ft
import flet_desktop
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are faults on Linux")


@pytest.mark.parametrize(
    "variables",
    [{"WAYLAND_DISPLAY": "wayland-0"}, {"DISPLAY": ":0", "FLET_FORCE_WEB_SERVER": "true"}],
)
def test_flet_serves_a_page_when_it_is_asked_for_a_window(monkeypatch, variables):
    def stopping(kind):
        async def before_it_binds(**_):
            raise RuntimeError(kind)

        return before_it_binds

    launcher = sys.modules[ft.run.__module__]
    monkeypatch.setattr(launcher, "__run_web_server", stopping("web server"))
    monkeypatch.setattr(launcher, "__run_socket_server", stopping("window"))
    monkeypatch.setattr(launcher.signal, "signal", lambda *_: None)
    monkeypatch.setattr(os, "environ", dict(variables))
    with pytest.raises(RuntimeError, match="web server"):
        ft.run(print, view=ft.AppView.FLET_APP)


def test_flets_window_for_linux_is_the_one_without_a_player(monkeypatch):
    monkeypatch.delenv("FLET_DESKTOP_FLAVOR", raising=False)
    assert "light" in flet_desktop.get_artifact_filename()
