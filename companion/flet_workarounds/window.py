"""Flet's own window."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import flet as ft
from flet.utils import get_bool_env_var


def run_in_window(main: Callable[[ft.Page], None], assets: Path) -> None:
    """In two cases `ft.run` would serve a web page instead, on every interface and with no gate."""
    if get_bool_env_var("FLET_FORCE_WEB_SERVER"):
        raise RuntimeError("FLET_FORCE_WEB_SERVER is set, but only `companion serve` may serve")
    if sys.platform == "linux":
        os.environ.setdefault("DISPLAY", "")  # Wayland needs none, but Flet takes that for a server
    ft.run(main, assets_dir=str(assets))


def has_player(page: ft.Page) -> bool:
    """Flet's usual window for Linux has none, and fails if it is asked for one. A build has."""
    built, full = os.getenv("FLET_PLATFORM"), os.getenv("FLET_DESKTOP_FLAVOR") == "full"
    return page.platform is not ft.PagePlatform.LINUX or bool(built or full)
