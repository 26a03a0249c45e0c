"""The reader's worker in a browser, with stand-ins for the browser's picture codecs."""

import asyncio
import gc
import pickle
import weakref
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

from companion import reader
from companion.games import Refused
from companion.platforms import browser_reader


@dataclass(eq=False)
class Photo:
    file: bytes
    width: int = 4
    height: int = 3


def file_of(photo, _lessons):
    return photo.file


def ask(function, *arguments, frame=None):
    request = SimpleNamespace(to_bytes=lambda: pickle.dumps(partial(function, *arguments)))
    return pickle.loads(asyncio.run(browser_reader.answer(request, frame)))


def test_photos_that_wait_together_are_each_read_and_then_forgotten(monkeypatch):
    kept = weakref.WeakSet()

    async def open_photo(file):
        kept.add(photo := Photo(file))
        return photo

    async def with_jpegs(scanned):
        return scanned

    monkeypatch.setattr(reader, "open_photo_in_browser", open_photo)
    monkeypatch.setattr(reader, "scan", file_of)
    monkeypatch.setattr(reader, "scan_in_browser", with_jpegs)
    photos = [ask(reader.open_photo, file) for file in (b"Ann's", b"Ben's")]
    assert [ask(reader.scan, photo, ()) for photo in photos] == [b"Ann's", b"Ben's"]
    gc.collect()
    assert not kept


def frame_as_photo(frame):
    return Photo(frame)


def test_frames_that_nobody_reads_are_not_kept_for_ever(monkeypatch):
    async def with_jpegs(scanned):
        return scanned

    monkeypatch.setattr(reader, "open_frame", frame_as_photo)
    monkeypatch.setattr(reader, "scan_round", file_of)
    monkeypatch.setattr(reader, "scan_in_browser", with_jpegs)
    frames = [b"frame %d" % number for number in range(browser_reader.MOST_KEPT + 1)]
    photos = [ask(reader.open_frame, frame=frame) for frame in frames]
    oldest, *kept = [ask(reader.scan_round, photo, ()) for photo in photos]
    assert isinstance(oldest, Refused) and kept == frames[1:]
