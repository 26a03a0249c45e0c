"""Why a photo cannot be had or read. The app translates these texts."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, Self

Kind = Literal[
    "missing",
    "folder",
    "unreadable",
    "empty",
    "too many bytes",
    "too many pixels",
    "not an image",
    "other format",
    "video",
    "truncated",
    "damaged",
    "no HEIC decoder",
    "out of memory",
    "no camera",
    "no frame",
    "lesson count",
    "lesson rows",
    "lesson gap",
    "lesson order",
    "lesson colour",
    "lesson alike",
    "lesson small",
    "lesson unclear",
    "lesson colourless",
    "lesson dark",
    "lesson blurred",
    "lesson glare",
]

_USE = "Use a JPEG, PNG, WebP or HEIC photo."
_AGAIN = "Copy it again, or take another photo."
_LAY = "Lay 0 to 3 in the top row, 4 to 7 below, and so on to 15."
SENTENCES: Mapping[Kind, str] = {
    "missing": "There is no such file. Check its name.",
    "folder": "This is a folder. Name the photos in it.",
    "unreadable": "The file cannot be opened: {reason}. Try a copy of it.",
    "empty": "The file is empty. " + _AGAIN,
    "too many bytes": "The file is over {megabytes} MB. Send the photo at a smaller size.",
    "too many pixels": (
        "The photo is {width} x {height}, over {megapixels} megapixels. "
        "Take it at a lower resolution."
    ),
    "not an image": "The file is not an image. " + _USE,
    "other format": "The file is {description}. " + _USE,
    "video": "The file is a video. " + _USE,
    "truncated": "This {format} file is truncated: it ends before the picture does. " + _AGAIN,
    "damaged": "This {format} file is damaged. " + _AGAIN,
    "no HEIC decoder": (
        "HEIC photos need a decoder. Run `pip install pillow-heif`, or send the photo as "
        "JPEG (on an iPhone: Settings, Camera, Formats, Most Compatible)."
    ),
    "out of memory": "There is not enough memory for this photo. Take it at a lower resolution.",
    "no camera": (
        "No camera was found. Connect one and allow this app to use it, or pick a photo instead."
    ),
    "no frame": (
        "The camera gives no picture. Close other apps that use it, or pick a photo instead."
    ),
    "lesson count": "Sixteen cards are needed, but I see {count}. " + _LAY,
    "lesson rows": "The cards are not in order in four rows of four. " + _LAY,
    "lesson gap": "No card was found where the {value} belongs. Uncover it, or move out of glare.",
    "lesson order": "The {found} lies where the {value} belongs. " + _LAY,
    "lesson colour": "No {colour} card is among the sixteen. Swap one in, and take another photo.",
    "lesson alike": (
        "The {colour} and {other} cards look the same. Check their colours, or try whiter light."
    ),
    "lesson small": "The numbers are too small to learn. Go closer, to fill the photo.",
    "lesson unclear": "The cards cannot be made out. Lay them face up, and shoot from above.",
    "lesson colourless": "The photo has no colour, so it cannot be learnt. Turn off any filter.",
    "lesson dark": "The photo is too dark to learn from. Take it again in more light.",
    "lesson blurred": "The photo is too blurred to learn from. Hold the phone still.",
    "lesson glare": "Light glares on the cards, so they cannot be learnt. Shoot from another side.",
}
OTHER_FORMATS = {
    "AVIF": "an AVIF picture",
    "BMP": "a BMP picture",
    "GIF": "a GIF",
    "PDF": "a PDF",
    "TIFF": "a TIFF or raw picture",
    "ZIP": "a ZIP archive",
}


class PhotoError(ValueError):
    """As a string, the cause and the next step in English. `kind` and `values` say the same."""

    kind: Kind
    values: Mapping[str, object] = MappingProxyType({})

    @property
    def template(self) -> str:
        """The English text before `values` are filled in."""
        return SENTENCES[self.kind]

    @classmethod
    def of(cls, kind: Kind, **values: object) -> Self:
        error = cls(SENTENCES[kind].format(**values))
        error.kind, error.values = kind, values
        return error
