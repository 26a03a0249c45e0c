"""All of `flet build` that can be checked without the Flutter SDK."""

import compileall
import os
import shutil
import subprocess
import tomllib
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from flet_cli.utils.app_excludes import find_default_excludes
from flet_cli.utils.project_dependencies import get_project_dependencies
from flet_cli.utils.pyproject_toml import load_pyproject_toml
from flet_platform_assets import render_icons
from PIL import Image

from tests import installs

ROOT = Path(__file__).parents[1]
setting = load_pyproject_toml(ROOT)
ON_THE_PHONE = """
import asyncio, itertools, pathlib, cv2, main
from companion.ui.shell import stale_taps
from headless import HeadlessPage
stale_taps.monotonic = itertools.count(60.0, 60.0).__next__
phone = HeadlessPage(asyncio.new_event_loop(), main.Window().main, {platform!r})
phone.page.data.shared.webcam = "no webcam.mjpeg"
phone.score("Gargon", "Ann", "Ben", "Cleo")
phone.tap("Photo")
phone.pick(pathlib.Path({photo!r}))
phone.tap("Confirm 8 cards", "Enter by hand", "Tally", "1 card", "5 amulets")
phone.tap("Result", "Score anyway", "4 amulets", "Menu")  # the corners of the 3 differ
assert ("Invite phones" in phone.buttons) == ({platform!r} == "windows")
phone.tap("Close")
print(cv2.__version__, phone.words())
phone.tap("Back", "Settings", "Device check")
phone.tap("Start the check")
print(phone.words())
"""


@pytest.mark.parametrize("platform", ["android", "ios", "macos", "windows", "linux"])
def test_every_target_has_opencv_and_an_icon(platform):
    assert "opencv-python-headless" in " ".join(setting(f"tool.flet.{platform}.dependencies"))
    with Image.open(ROOT / "assets/icon.png") as icon:
        rendered = render_icons(icon.convert("RGBA"), platform=platform)
    assert (rendered.assets or rendered.ico) and not rendered.warnings


def test_the_entry_point_camera_and_splash_are_configured():
    assert (ROOT / setting("tool.flet.app.path") / f"{setting('tool.flet.app.module')}.py").exists()
    assert "camera" in setting("tool.flet.permissions")
    assert setting("tool.flet.android.permission") == {"android.permission.RECORD_AUDIO": False}
    assert "cv2" in setting("tool.flet.android.extract_packages")
    assert (ROOT / "assets/splash.png").exists()


def test_ios_has_a_reason_for_each_access_since_it_ends_an_app_without_one():
    for access in ("Camera", "PhotoLibrary", "PhotoLibraryAdd"):
        assert setting("tool.flet.ios.info")[f"NS{access}UsageDescription"]


def test_no_setting_stands_in_both_toml_files():
    at_run_time = tomllib.loads((ROOT / "flet.toml").read_text())
    assert not set(at_run_time) & set(setting("tool.flet"))


def for_target(platform, name, default=None):
    """As flet-cli resolves a setting."""
    found = (setting(f"tool.flet.{platform}.{name}"), setting(f"tool.flet.{name}"), default)
    return next(value for value in found if value is not None)


def copy_sources(file, target):
    (shutil.copy if file.endswith(".py") else os.symlink)(file, target)


def compile_as_the_build_does(folder):
    assert compileall.compile_dir(folder, quiet=1, legacy=True)
    for source in folder.rglob("*.py"):
        source.unlink()


@pytest.mark.parametrize("platform", ["macos", "windows", "linux"])
def test_a_desktops_opencv_survives_its_packaging(tmp_path, platform):
    """The phones' OpenCV is patched to need no sources."""
    site = tmp_path / "site"
    installs.packages(site, ["opencv-python-headless"])
    package = (site / "cv2").resolve()
    (site / "cv2").unlink()
    no_cache = shutil.ignore_patterns("__pycache__")
    shutil.copytree(package, site / "cv2", copy_function=copy_sources, ignore=no_cache)
    if for_target(platform, "compile.packages", True):
        compile_as_the_build_does(site / "cv2")
    ran = subprocess.run(installs.python([site], "import cv2"), capture_output=True, text=True)
    assert not ran.returncode, ran.stderr


def test_an_apk_leaves_out_the_same_when_it_is_built_on_windows():
    """The build compares each entry with the path as its own system writes it."""
    entries = for_target("android", "app.exclude")
    for path in map(PureWindowsPath, entries):
        if (ROOT / path.as_posix()).exists():
            assert str(path) in entries and str(PurePosixPath(*path.parts)) in entries


@pytest.mark.parametrize(
    ("platform", "system", "kept"),
    [("android", "Android", ["companion/host"]), ("ios", "iOS", []), ("windows", "Windows", [])],
)
def test_the_bundle_alone_scores_a_game_and_a_photo(tmp_path, quick, platform, system, kept):
    """A phone must not offer to host, even if the build has `kept` the server."""
    if quick and platform != "android":
        pytest.skip("one bundle is enough for the quick run")
    left_out = [path for path in for_target(platform, "app.exclude") if path not in kept]
    left_out = {ROOT / path for path in left_out + find_default_excludes(ROOT, (), left_out)}
    app = tmp_path / "app"
    shutil.copytree(ROOT, app, ignore=lambda d, names: [n for n in names if Path(d, n) in left_out])
    for unwanted in ("tests", "benchmarks", "vision/training"):
        assert not (app / unwanted).exists()
    assert (app / "companion/host").exists() == (platform != "ios")
    if for_target(platform, "compile.app", True):
        compile_as_the_build_does(app)
    wanted = setting("project.dependencies") + setting(f"tool.flet.{platform}.dependencies")
    site = tmp_path / "site"
    names = installs.packages(site, get_project_dependencies(wanted), platform_system=system)
    servers = {"flet-web", "flet-desktop", "filelock", "uvicorn", "pydantic", "cryptography"}
    assert platform == "windows" or not names & servers
    shutil.copy(ROOT / "tests/ui/headless.py", site)
    code = ON_THE_PHONE.format(platform=platform, photo=str(ROOT / "tests/vision/scenes/pile.jpg"))
    storage = {"FLET_APP_STORAGE_DATA": str(tmp_path / "storage"), "COMPANION_DATA": ""}
    ran = subprocess.run(
        installs.python([app, site], code),
        cwd=app,
        env=os.environ | storage,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert ran.stdout.startswith("5.0."), ran.stderr
    assert "Ann, first, 73 points" in ran.stdout
    assert "8 of 8 cards read right" in ran.stdout, ran.stderr
    assert (tmp_path / "storage/companion.sqlite").exists()
