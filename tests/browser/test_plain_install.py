"""The wheel with its required packages only, so no OpenCV, run from another folder."""

import os
import subprocess
import sys
import tomllib
import zipfile
from itertools import takewhile

import pytest

from tests import installs
from tests.browser.driver import JUMPING_CLOCK, ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("table_companion-*.whl"))) as wheel:
        assert "vision/models/finder.onnx" in wheel.namelist()
        assert not any("training" in name for name in wheel.namelist())
        wheel.extractall(folder / "wheel")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    installs.packages(folder / "site", project["dependencies"])
    module, function = project["scripts"]["companion"].split(":")
    code = f"import {module}; sys.exit({module}.{function}())"
    return installs.python([folder / "wheel", folder / "site"], code)


def test_the_whole_app_works_without_opencv(installed, serve, join, tmp_path):
    *python, code = installed
    path, _, run = code.partition("\n")
    phone = join(serve(command=[*python, path + JUMPING_CLOCK + run], cwd=tmp_path).link)
    phone.tap("Score a finished game of Gargon")
    phone.seat("Ann", "Ben", "Cleo")
    phone.tap("Score the game")
    phone.sees("How many white cards?")
    assert "Photo" not in phone.button_names()
    phone.tap("1 card", "5 amulets", "Result", "Score anyway")
    phone.sees("Ann wins", "15 points")


def test_scan_says_how_to_install_the_reader(installed, tmp_path):
    ran = subprocess.run(
        [*installed, "scan", "a.jpg"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "[vision]" in ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a window would open")
@pytest.mark.parametrize("display", ["", ":987"])
def test_with_no_window_to_open_it_says_so_and_uses_the_browser(installed, tmp_path, display):
    headless = os.environ | {
        "DISPLAY": display,
        "WAYLAND_DISPLAY": "",
        "BROWSER": "echo opened %s",
        "HOME": str(tmp_path),
        "FLET_CLIENT_URL": (tmp_path / "no window to download").as_uri(),
    }
    with subprocess.Popen(
        installed, cwd=tmp_path, env=headless, stdout=subprocess.PIPE, text=True
    ) as app:
        said = "".join(takewhile(lambda line: "opened http://127.0.0.1:" not in line, app.stdout))
        app.terminate()
    assert "The desktop window cannot start" in said
    assert "Table Companion is at" in said
    assert app.returncode == 0
