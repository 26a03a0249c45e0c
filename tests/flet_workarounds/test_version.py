import tomllib
from pathlib import Path

import flet as ft

from companion import flet_workarounds

ROOT = Path(__file__).parents[2]


def test_the_workarounds_were_written_for_the_pinned_flet():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f"flet=={flet_workarounds.WRITTEN_FOR}" in needed
    assert ft.__version__ == flet_workarounds.WRITTEN_FOR
