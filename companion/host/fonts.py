"""The fonts that a browser gets. It can use none of its own, and there may be no internet."""

from companion.launch import ASSETS

FALLBACK = "/fallback/"  # index.html names it too
MANIFEST_PATH = "/assets/FontManifest.json"
# Flet's own list adds half a megabyte of maths and Apple icons that the app never shows.
MANIFEST = [
    {"family": "MaterialIcons", "fonts": [{"asset": "fonts/MaterialIcons-Regular.otf"}]},
    {"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]},
]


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
