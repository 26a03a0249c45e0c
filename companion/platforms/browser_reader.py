"""Answers the screens' calls to the card reader, in a worker of its own."""

import pickle
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from companion import reader
from companion.games.rules import Refused


@dataclass(frozen=True)
class OpenedPhoto:
    """What the screens hold in place of a photo: they have no NumPy, and only hand it back."""

    width: int
    height: int
    id: UUID = field(default_factory=uuid4)  # a count would start again with each new worker


# Each is kept until it is read: the next pile's photo may be opened before that.
_photos: dict[OpenedPhoto, "reader.Photo"] = {}


async def answer(request: Any) -> bytes:
    call = pickle.loads(request.to_bytes())
    try:
        outcome = await _perform(call.func, *call.args, **call.keywords)
    except Refused as refusal:
        outcome = refusal
    return pickle.dumps(outcome)


async def _perform(function: Any, *args: Any, **options: Any) -> object:
    if function is reader.open_photo:
        photo = await reader.open_photo_in_browser(*args, **options)
        opened = OpenedPhoto(photo.width, photo.height)
        _photos[opened] = photo
        return opened
    if function in (reader.scan, reader.scan_deck, reader.scan_round):
        return await reader.scan_in_browser(function(_photos.pop(args[0]), *args[1:]))
    return function(*args, **options)
