import asyncio
import dataclasses
from functools import cache
from types import FunctionType, SimpleNamespace

import pytest
from flet.controls.object_patch import DiffBuilder
from flet.controls.value_types import Prop, _get_raw_descriptor

from companion import reader
from companion.games.gargon import Amulets, Card
from companion.games.gargon.preferences import GargonPreferences
from companion.ui.kit import actions, blocks
from companion.ui.shell import stale_taps
from tests.ui.live_camera import LiveCameras
from tests.ui.round_photos import photo
from tests.ui.screen_checks import remembering
from tests.ui.table import PILE, PIXELS, Clock, PatientLoop, Phone, Table


@cache
def _fields(kind):
    """Each, and whether it is empty unless it was set."""
    return [
        (one, isinstance(_get_raw_descriptor(kind, one.name), Prop) and _is_plain(one.default))
        for one in dataclasses.fields(kind)
    ]


def _is_plain(value):
    return value is None or isinstance(value, int | float | str)


def _has_fields(item):
    return hasattr(item, "__dataclass_fields__")


def _fields_in_use(item):
    values = getattr(item, "_values", ())
    return [one for one, optional in _fields(type(item)) if not optional or one.name in values]


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    """Flet searches each of a control's fifty fields for others, which took a quarter of the time.

    The same code runs here, on those that can hold any.
    """
    sparse = SimpleNamespace(fields=_fields_in_use, is_dataclass=_has_fields)
    for search in (DiffBuilder._configure_dataclass, DiffBuilder._removed_controls):
        names = search.__globals__ | {"dataclasses": sparse}
        quicker = FunctionType(search.__code__, names, argdefs=search.__defaults__)
        monkeypatch.setattr(DiffBuilder, search.__name__, quicker)


@pytest.fixture(scope="session")
def check_list(tmp_path_factory, worker_id):
    """A file of `Phone.checked` for all of pytest's workers, opened to read and to add to."""
    own = tmp_path_factory.getbasetemp()
    path = (own if worker_id == "master" else own.parent) / "checked"
    with path.open("ab", buffering=0) as adding, path.open() as reading:
        yield reading, adding


@pytest.fixture(autouse=True)
def checked_once(check_list):
    reading, adding = check_list
    Phone.checked.update(reading.read().split())
    known = set(Phone.checked)
    yield
    adding.write("".join(f"{key}\n" for key in Phone.checked - known).encode())


@pytest.fixture
def clock(monkeypatch):
    """The screens' time. It moves on by a second before each tap, unless a test says otherwise."""
    clock = Clock()
    for module in (stale_taps, actions):
        monkeypatch.setattr(module, "monotonic", clock)
    return clock


@pytest.fixture
def table(store, clock, monkeypatch):
    monkeypatch.setattr(blocks, "translate", remembering)
    with asyncio.Runner(loop_factory=PatientLoop) as runner:
        table = Table(runner.get_loop(), store, clock)
        yield table
        table.close()


@pytest.fixture
def shared(table):
    return table.shared


@pytest.fixture
def join(table):
    """Opens the app on another device."""
    return table.join


@pytest.fixture
def phone(join):
    return join()


@pytest.fixture
def playing(store, phone):
    """The host's phone in a new game of Gargon, with the amulets checked."""
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
    phone.start("Gargon", "Ann", "Ben", "Cleo")
    return phone


@pytest.fixture
def gigamon(phone):
    phone.start("Gigamon", "Ann", "Ben")
    return phone


@pytest.fixture
def live_camera(monkeypatch):
    """See tests/ui/live_camera.py."""
    return LiveCameras(monkeypatch)


@pytest.fixture
def photograph(monkeypatch):
    """Picks a photo in which the reader sees just these cards: names, or whole `CardInPhoto`s."""

    def pick(phone, *cards, maybe=(), aspect=1.5, flaw=None, **more):
        seen = tuple(
            reader.CardInPhoto(Card.parse(card), tint=(5000, 0, 0))
            if isinstance(card, str)
            else card
            for card in cards
        )
        scan = reader.Scan(seen, PIXELS, aspect, flaw, tuple(maybe), **more)
        with monkeypatch.context() as patch:
            patch.setattr(reader, "open_photo", lambda *_: None)
            patch.setattr(reader, "scan", lambda *_: scan)
            patch.setattr(reader, "scan_round", lambda *_: scan)
            phone.pick(PILE)

    return pick


@pytest.fixture
def scans_as_photos(live_camera, monkeypatch):
    """The live camera sees what the reader would read. It has to come before the phones."""
    monkeypatch.setattr(reader, "scan_round", lambda scan, *_: scan)


@pytest.fixture
def take(live_camera):
    def take(phone, scan):
        phone.tap(*{"Photo", "Retake"} & set(phone.buttons))
        live_camera.sees(phone, scan, looks=0)
        phone.tap("Take photo")

    return take


@pytest.fixture
def seated(playing, take):
    """After a first round."""
    take(playing, photo("red 9", "red 3", "", left=35, right=36))
    assert "Who laid red 9?" in playing.words()
    playing.tap("Ann", "Confirm")
    return playing


@pytest.fixture
def propped(playing, live_camera):
    playing.tap("Photo", "The phone is propped up: off")
    live_camera.sees(playing, photo("red 9", "red 3", ""))
    playing.tap("Ann", "Confirm")
    return playing
