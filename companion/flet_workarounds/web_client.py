"""Flet's built web client, and the scripts and fonts that it needs beside it."""

import json
import re
from pathlib import Path

import flet_web

from companion.launch import ASSETS

CLIENT = Path(flet_web.__file__).with_name("web")
SCRIPTS = Path(__file__).with_name("assets")
# Flet's own list adds half a megabyte of maths and Apple icons that the app never shows.
FONT_MANIFEST = [
    {"family": "MaterialIcons", "fonts": [{"asset": "fonts/MaterialIcons-Regular.otf"}]},
    {"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]},
]
_FAMILIES = {font.stem for font in (ASSETS / "fonts/web").glob("*.woff2")}


def stand_in(family: str) -> str:
    """Flutter asks for a Noto family when it lacks a letter, and keeps asking until it gets one.

    Flet has none, a page can use none of the browser's, and there may be no internet.
    """
    if "emoji" in family:
        family = "NotoEmoji"
    elif family.removeprefix("notosans") in ("sc", "tc", "hk", "jp", "kr"):
        family = "WenQuanYiMicroHei"
    elif family not in _FAMILIES:
        family = "DejaVuSans"
    return f"/fonts/web/{family}.woff2"


def fallback_families() -> list[str]:
    """All that Flutter may ask for."""
    client = (CLIENT / "main.dart.js").read_text(encoding="utf-8")
    return sorted(set(re.findall(r'"([a-z0-9]+)/v\d+/', client)))


def flutter_build() -> object:
    """Flet has this only inside a script that also starts the client, and Python, its own way."""
    bootstrap = (CLIENT / "flutter_bootstrap.js").read_text(encoding="utf-8")
    (build,) = re.findall(r"^_flutter\.buildConfig = (.*);$", bootstrap, re.MULTILINE)
    return json.loads(build)
