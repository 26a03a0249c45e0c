import json
from dataclasses import dataclass, field
from typing import ClassVar

import pytest

from companion.exchange.preferences import AppPreferences, Theme
from companion.games.gargon import RULES, Amulets, Card, Setup
from companion.games.gargon.preferences import GargonPreferences
from companion.storage import Store

CHECKED, OTHER = Amulets(confirmed=True), Amulets((1,) * 12, confirmed=True)


@dataclass
class Draft:
    stored_as: ClassVar[str] = "draft"
    cards: list[Card] = field(default_factory=list)
    place: tuple[float, float] = (0, 0)
    counts: dict[str, int] = field(default_factory=dict)


@dataclass
class LaterDraft:
    stored_as: ClassVar[str] = "draft"
    cards: int = 0


def backup_with(preferences):
    head = {"format": "table-companion-backup", "version": 1, "players": [], "games": []}
    return json.dumps(head | {"preferences": preferences}).encode()


def test_a_devices_state_outlasts_a_restart_and_stays_out_of_backups(data, store):
    game = store.matches.start(RULES, "ABC", Setup()).id
    before, draft = store.backup(), Draft([Card.parse("red 7")], (0.5, 1.0), {"red": 2})
    store.devices.write("phone", draft, game)
    store.devices.write("phone", Draft(place=(1, 1)))
    with Store(data) as again:
        assert again.devices.read("phone", Draft, game) == draft
        assert again.devices.read("phone", Draft) == Draft(place=(1, 1))
        assert again.devices.read("other", Draft, game) == Draft()
        assert again.devices.read("phone", Draft, "no such game") == Draft()
        assert again.devices.read("phone", LaterDraft, game) == LaterDraft()
    assert store.backup() == before


def test_what_this_build_cannot_read_is_kept_and_ignored(store):
    store.restore(backup_with({"sound": {"on": True}, "theme": "sepia"}))
    assert store.preferences.read(AppPreferences) == AppPreferences()
    store.preferences.write(AppPreferences(language="de"))
    kept = json.loads(store.backup())["preferences"]
    assert kept == {"sound": {"on": True}, "theme": "sepia", "language": "de"}
    store.preferences.write(AppPreferences(Theme.DARK))
    assert store.preferences.read(AppPreferences) == AppPreferences(Theme.DARK, None)


@pytest.mark.parametrize(
    ("ours", "theirs", "kept"),
    [(Amulets(), CHECKED, CHECKED), (CHECKED, Amulets(), CHECKED), (CHECKED, OTHER, CHECKED)],
)
def test_a_checked_amulet_table_beats_an_unchecked_one(store, tmp_path, ours, theirs, kept):
    store.preferences.write(GargonPreferences(ours))
    with Store(tmp_path / "other") as other:
        other.preferences.write(GargonPreferences(theirs))
        store.restore(other.backup())
    assert store.preferences.read(GargonPreferences).amulets == kept
