"""Fonts and pictures that scenes are made from, unpacked from Debian and Fontsource packages."""

import json
import struct
import subprocess
import tarfile
from collections import Counter
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Floats, Pixels
from vision.training.drawing.glyphs import text_mask
from vision.training.drawing.paint import blend, point, resized

PACKAGES = Path(__file__).parents[1] / "packages.txt"
TYPEFACES = Path(__file__).parents[1] / "typefaces.txt"
_REGULAR_AND_BOLD = ("-latin-400-normal.woff", "-latin-700-normal.woff")
_TOPICS = ("animals", "buildings", "decorations", "food", "people", "plants", "tools")
_GROTESQUES = ("NimbusSans-B", "texgyreheros-b", "LiberationSans-B", "FreeSansBold", "Roboto-B")


def fetch(folder: Path) -> None:
    """Unpack the packages into `folder`, installing nothing, and list the legible fonts."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "usr").exists():
        names = PACKAGES.read_text().split()
        subprocess.run(["apt-get", "download", *names], cwd=folder, check=True)
        for package in sorted(folder.glob("*.deb")):
            subprocess.run(["dpkg", "-x", package, folder], check=True)
            package.unlink()
    if not (folder / "typefaces").exists():
        _fetch_typefaces(folder)
    fonts = [str(path.relative_to(folder)) for path in _legible_fonts(folder)]
    (folder / "fonts.json").write_text(json.dumps(fonts))


def _fetch_typefaces(folder: Path) -> None:
    """Debian has few of the fantasy and display faces that games are lettered in."""
    names = [f"@fontsource/{name}" for name in TYPEFACES.read_text().split()]
    subprocess.run(["npm", "pack", "--loglevel=error", *names], cwd=folder, check=True)
    for package in sorted(folder.glob("*.tgz")):
        with tarfile.open(package) as archive:
            faces = [face for face in archive if face.name.endswith(_REGULAR_AND_BOLD)]
            archive.extractall(folder / "typefaces" / package.stem, faces, filter="data")
        package.unlink()


def _legible_fonts(folder: Path) -> list[Path]:
    """Drop dingbats and the wildest display faces: their digits resemble no others."""
    shapes = {}
    for path in sorted([*folder.rglob("*.[ot]tf"), *folder.glob("typefaces/**/*.woff")]):
        if not path.is_symlink() and (digits := _digit_shapes(path)) is not None:
            shapes[path] = digits
    typical = np.mean(list(shapes.values()), axis=0)
    typical /= np.linalg.norm(typical, axis=1, keepdims=True)
    legible = []
    for path, digits in shapes.items():
        likeness = digits @ typical.T
        if (likeness.argmax(1) == np.arange(10)).sum() >= 8 and likeness.trace() > 5.2:
            legible.append(path)
    return legible


def _digit_shapes(path: Path) -> Floats | None:
    characters = TTFont(path, lazy=True).getBestCmap() or {}
    if "Emoji" in path.name or any(ord(c) not in characters for c in "0123456789+A"):
        return None
    masks = [text_mask(path, digit) for digit in "0123456789"]
    if any(mask.mean() < 35 or not 0.5 < mask.shape[0] / mask.shape[1] < 12 for mask in masks):
        return None
    small = [cv2.resize(mask, (12, 16), interpolation=cv2.INTER_AREA) for mask in masks]
    shapes = np.array([cv2.GaussianBlur(s, (3, 3), 0).ravel() for s in small], np.float32)
    shapes -= shapes.mean(1, keepdims=True)
    return np.asarray(shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-6))


class Materials:
    """Random fonts, photos and cut-out pictures from a folder that `fetch` has filled."""

    def __init__(self, folder: Path) -> None:
        names: list[str] = json.loads((folder / "fonts.json").read_text())
        self.fonts = [folder / name for name in names]
        family = Counter(path.parent for path in self.fonts)
        weights = np.array([family[path.parent] ** -0.55 for path in self.fonts])
        self._font_shares = np.cumsum(weights / weights.sum())
        self._grotesques = [path for path in self.fonts if path.name.startswith(_GROTESQUES)]
        photos = [*folder.rglob("backgrounds/**/*.jpg"), *folder.rglob("story/*.jpg")]
        self._photos = sorted(path for path in photos if not path.is_symlink())
        self._creatures = sorted(folder.rglob("portraits/*/*.png"))
        stamps = sorted(folder.rglob("stamps/**/*.png"))
        self._stamps = [p for p in stamps if "symbols" not in p.parts and "town" not in p.parts]
        drawings = folder / "usr/share/openclipart/png"
        found = (path for topic in _TOPICS for path in sorted(drawings.glob(f"{topic}/**/*.png")))
        self._drawings = [path for path in found if not path.is_symlink() and _is_small(path)]
        self.pips = next(folder.glob("usr/share/fonts/**/DejaVuSans.ttf"))
        self._emoji = next(folder.rglob("NotoColorEmoji.ttf"))
        self.icons = next(folder.rglob("fontawesome-webfont.ttf"))

    def font(self, rng: Generator, grotesque: float = 0.0) -> Path:
        if rng.random() < grotesque:
            return self._grotesques[int(rng.integers(len(self._grotesques)))]
        return self.fonts[int(np.searchsorted(self._font_shares[:-1], rng.random()))]

    def photo(self, rng: Generator, width: int, height: int) -> Pixels:
        """A random part of a random photograph."""
        whole = _picture(self._photos[rng.integers(len(self._photos))], 1400)[..., :3]
        most = min(whole.shape[0] / height, whole.shape[1] / width)
        scale = most * rng.uniform(0.25, 1)
        w, h = max(2, int(width * scale)), max(2, int(height * scale))
        x, y = rng.integers(whole.shape[1] - w + 1), rng.integers(whole.shape[0] - h + 1)
        return cv2.resize(whole[y : y + h, x : x + w], (width, height))

    def collage(self, rng: Generator, width: int, height: int) -> Pixels:
        """Cut-outs pasted over a photograph, for more kinds of fine detail than photos alone."""
        picture = self.photo(rng, width, height)
        side = max(width, height)
        for _ in range(rng.integers(2, 9)):
            thing = np.rot90(self.cutout(rng), int(rng.integers(4)))
            thing = resized(thing, *side * rng.uniform(0.25, 0.9) * rng.uniform(0.8, 1.2, 2))
            x, y = point(*rng.random(2) * (width, height) - np.array(thing.shape[1::-1]) / 2)
            blend(picture, np.ascontiguousarray(thing[..., :3]), thing[..., 3], x, y)
        return picture

    def cutout(self, rng: Generator) -> Pixels:
        """A creature, animal, person or thing, as BGRA."""
        if rng.random() < 0.35:
            return _picture(self._drawings[rng.integers(len(self._drawings))], 300)
        if rng.random() < 0.4:
            return _picture(self._creatures[rng.integers(len(self._creatures))], 400)
        if rng.random() < 0.25:
            first, last = ((0x1F400, 0x1F43E), (0x1F980, 0x1F9AE), (0x1F9D9, 0x1F9DF))[
                rng.integers(3)
            ]
            return _emoji(self._emoji, int(rng.integers(first, last)))
        return _picture(self._stamps[rng.integers(len(self._stamps))], 300)


def _is_small(path: Path) -> bool:
    """Going by a PNG's header, since a few drawings are too large to decode."""
    with path.open("rb") as file:
        width, height = struct.unpack(">16xII", file.read(24))
    return bool(min(width, height) > 60 and width * height < 800_000)


@cache
def _picture(path: Path, longest: int) -> Pixels:
    picture = Image.open(path).convert("RGBA")
    picture.thumbnail((longest, longest))
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA)


@cache
def _emoji(font: Path, code: int) -> Pixels:
    picture = Image.new("RGBA", (136, 128))
    face = ImageFont.truetype(font, 109)
    ImageDraw.Draw(picture).text((0, 0), chr(code), font=face, embedded_color=True)
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA)
