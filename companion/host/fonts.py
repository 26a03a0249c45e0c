"""The fonts that a browser gets. It can use none of its own, and there may be no internet."""

import json
from functools import cache
from pathlib import Path

from flet_web import get_package_web_dir

from companion.launch import ASSETS

MANIFEST = "/assets/FontManifest.json"
FALLBACK = "/fallback/"  # index.html names it too


@cache
def manifest() -> list[object]:
    """Flet's own list, less half a megabyte of maths and Apple icons that the app never shows."""
    fonts = json.loads(Path(get_package_web_dir() + MANIFEST).read_bytes())
    return [font for font in fonts if not font["family"].startswith("packages/")]


def stand_in(path: str) -> str:
    """Flutter asks for a Noto family when it lacks a letter, and keeps asking until it gets one."""
    family = path.removeprefix(FALLBACK).partition("/")[0]
    if "emoji" in family:
        family = "NotoEmoji"
    elif family.removeprefix("notosans") in ("sc", "tc", "hk", "jp", "kr"):
        family = "WenQuanYiMicroHei"
    elif not (family.isalpha() and (ASSETS / f"fonts/web/{family}.woff2").exists()):
        family = "DejaVuSans"
    return f"/fonts/web/{family}.woff2"
