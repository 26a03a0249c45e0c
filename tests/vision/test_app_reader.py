"""companion.reader, through which the app uses this package."""

import pickle
import sys
from pathlib import Path
from types import ModuleType
from typing import get_args

import pytest

import vision
from companion import reader
from companion.games.gargon.cards import Colour
from companion.games.messages import Message
from companion.games.rules import Refused
from companion.language import translate
from vision.errors import Kind, PhotoError


def test_installed_while_another_thread_is_importing_opencv(monkeypatch):
    half_imported = ModuleType("cv2")
    assert half_imported.__spec__ is None
    monkeypatch.setitem(sys.modules, "cv2", half_imported)
    assert reader.installed()


@pytest.mark.parametrize("missing", ["cv2", "PIL", "imagesize"])
def test_a_missing_library_is_refused_with_the_command_that_adds_it(missing, monkeypatch):
    monkeypatch.setitem(sys.modules, missing, None)
    assert not reader.installed()
    with pytest.raises(Refused, match=r'pip install "\.\[vision\]"'):
        reader.open_photo(b"")


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_error_is_a_message_in_each_language(kind, monkeypatch):
    values = {"format": "PDF", "description": "a PDF", "reason": "No", "megabytes": 1}
    values |= {"count": 5, "value": 6, "found": 7, "colour": "red", "other": "blue"}
    error = PhotoError.of(kind, **values, width=2, height=3, megapixels=4)

    def fail(*_, **__):
        raise error

    monkeypatch.setattr(vision, "open_photo", fail)
    with pytest.raises(Refused) as caught:
        reader.open_photo(b"")
    assert isinstance(caught.value.args[0], Message)
    assert str(caught.value) == str(error)
    sent = pickle.loads(pickle.dumps(caught.value))  # as from a browser's worker
    wordings = [translate(sent.message, language) for language in ("en", "de", "fr")]
    assert len(set(wordings)) == 3 and "a PDF" not in " ".join(wordings[1:])


@pytest.mark.parametrize(
    "start", [b"GIF89a", b"BM", b"II*\0", b"MM\0*", b"%PDF", b"PK\3\4", b"\0\0\0\x18ftypavif"]
)
def test_every_other_format_is_named(start):
    with pytest.raises(PhotoError) as error:
        vision.open_photo(start)
    with pytest.raises(Refused) as refusal:
        reader.open_photo(start)
    assert error.value.values["format"] in str(refusal.value) == str(error.value)


def test_a_scan_places_cards_by_shares_and_its_tints_teach(draw):
    photo = draw([((175, 65, 60), "3", 720, 180, 0)])
    scan = reader.scan(photo, ())
    (seen,) = scan.cards
    assert (seen.card.colour, seen.card.value, scan.aspect) == (Colour.BLUE, 3, 4 / 3)
    assert seen.place == pytest.approx((0.75, 0.25), abs=0.17)
    (taught,) = reader.scan(photo, [reader.Lesson(seen.tint, Colour.VIOLET)]).cards
    assert taught.card.colour == Colour.VIOLET


@pytest.mark.parametrize("tint", [(1, 2), (0, 0, 100_000)])
def test_a_lesson_needs_a_real_tint(tint):
    with pytest.raises(Refused, match="three Lab numbers"):
        reader.Lesson(tint, Colour.RED)


def test_the_two_limits_on_bytes_agree():
    assert reader.MAX_BYTES == vision.MAX_BYTES


def test_only_a_round_is_searched_for_fans():
    photo = reader.open_photo(Path(__file__).with_name("scenes") / "rounds/game0-round01.jpg")
    scanned = pickle.loads(pickle.dumps(reader.scan_round(photo, ())))
    assert [(len(fan.colours), fan.sure) for fan in scanned.fans] == [(26, True)] * 2
    assert all(card.close_up for card in scanned.cards)
    assert reader.scan(photo, ()).fans == ()
