"""What the reader says to a player."""

import sys
from typing import TYPE_CHECKING

from companion.games.gargon.cards import Colour
from companion.games.messages import Message, Plural

if TYPE_CHECKING:
    import vision

NOT_INSTALLED = (
    Message("This copy of the app came without the card reader. Enter the cards by hand.")
    if sys.platform in ("emscripten", "android", "ios")
    else Message(
        "The card reader needs OpenCV and Pillow, which are not installed. To add them, run this "
        "in the project's folder: {command}",
        command='pip install ".[vision]"',
    )
)


def flaw_words(flaw: str) -> Message:
    """What is wrong with a photo, and what to do about it."""
    return {
        "dark": Message("The photo is dark. More light gives a surer read."),
        "blurred": Message("The photo is blurred. Hold the phone still, a little further away."),
        "mirrored": Message("The photo is mirrored. Use the camera on the back of the phone."),
        "glare": Message("Light glares on the cards. Take the photo from another side."),
        "pale": Message("The colours are washed out. Wipe the lens, and turn off any filter."),
        "colourless": Message("The photo has no colour. Turn off any filter, and take it again."),
        "tinted": Message("The light is strongly coloured. White light gives surer colours."),
        "tilted": Message("The photo is taken at a slant. Hold the phone above the cards."),
    }[flaw]


def unread_words(read: int, unread: int) -> Message:
    return Plural(
        "I see {n} card here and read {read}.",
        "I see {n} cards here and read {read}.",
        read + unread,
        read=read,
    )


class _VisionText(Message):
    """A text of vision/errors.py, where translations/update.py collects it."""


def error_words(error: "vision.PhotoError") -> Message:
    if error.kind == "no HEIC decoder" and sys.platform == "emscripten":
        return Message("This browser cannot open HEIC photos. Take the photo here instead.")
    if error.kind == "no HEIC decoder" and sys.platform in ("android", "ios"):
        return Message("This phone cannot open HEIC photos. Take the photo here instead.")
    values = dict(error.values)
    if "description" in values:
        values["description"] = _VisionText(str(values["description"]))
    for name in {"colour", "other"} & values.keys():
        values[name] = Colour(str(values[name]))
    return _VisionText(error.template, **values)
