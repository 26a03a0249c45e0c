import json
from dataclasses import dataclass, field
from typing import ClassVar

import pytest

from companion.exchange.preferences import AppPreferences, Theme
from companion.games.gargon import RULES, Amulets, Card, HouseRules, Setup
from companion.games.gargon.preferences import GargonPreferences
from companion.storage import Store
from companion.storage.view_state import Scope
from tests.storage.playing import send, swap

CHECKED, OTHER = Amulets(confirmed=True), Amulets((1,) * 12, confirmed=True)


@dataclass
class Draft:
    stored_as: ClassVar[str] = "draft"
    scope: ClassVar[Scope] = Scope.WINDOW
    cards: list[Card] = field(default_factory=list)
    place: tuple[float, float] = (0, 0)
    counts: dict[str, int] = field(default_factory=dict)


@dataclass
class LaterDraft:
    stored_as: ClassVar[str] = "draft"
    scope: ClassVar[Scope] = Scope.WINDOW
    cards: int = 0


def backup_with(preferences):
    head = {"format": "table-companion-backup", "version": 1, "players": [], "games": []}
    return json.dumps(head | {"preferences": preferences}).encode()


@pytest.mark.parametrize(
    ("scope", "seen_from"),
    [
        (Scope.WINDOW, []),
        (Scope.DEVICE, ["another window", "another match"]),
        (Scope.MATCH, ["another window", "another device"]),
        (Scope.APP, ["another window", "another device", "another match"]),
    ],
)
def test_view_state_outlasts_a_restart_within_its_scope(data, store, monkeypatch, scope, seen_from):
    monkeypatch.setattr(Draft, "scope", scope)
    game, other = (store.matches.start(RULES, "ABC", Setup()).id for _ in range(2))
    before, draft = store.backup(), Draft([Card.parse("red 7")], (0.5, 1.0), {"red": 2})
    store.view_state.of("phone").at(game).write(draft)
    with Store(data) as again:
        here = again.view_state.of("phone").at(game)
        places = {
            "another window": here.of("phone", 2),
            "another device": here.of("tablet"),
            "another match": here.at(other),
        }
        assert here.read(Draft) == draft
        assert [name for name, there in places.items() if there.read(Draft) != Draft()] == seen_from
    assert store.backup() == before


def test_view_state_that_is_gone_or_unreadable_gives_the_defaults(store):
    here = store.view_state.of("phone").at(store.matches.start(RULES, "ABC", Setup()).id)
    here.write(Draft([Card.parse("red 7")]))
    assert here.at("no such game").read(Draft) == Draft()
    assert here.read(LaterDraft) == LaterDraft()


def test_a_match_keeps_what_a_release_filed_under_the_table(store, monkeypatch):
    monkeypatch.setattr(Draft, "scope", Scope.MATCH)
    here = store.view_state.of("phone").at(store.matches.start(RULES, "ABC", Setup()).id)
    with here._db.transaction():
        here._db.run(
            """INSERT INTO device_state VALUES ('table', 'draft', 1, '{"place": [1, 2]}')"""
        )
    assert here.read(Draft) == Draft(place=(1, 2))
    here.write(Draft(place=(3, 4)))
    assert here.read(Draft) == Draft(place=(3, 4))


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
    [(Amulets(), CHECKED, CHECKED), (CHECKED, Amulets(), CHECKED), (CHECKED, OTHER, OTHER)],
)
def test_a_checked_amulet_table_beats_an_unchecked_or_earlier_one(
    store, tmp_path, ours, theirs, kept
):
    store.preferences.write(GargonPreferences(ours))
    with Store(tmp_path / "other") as other:
        other.preferences.write(GargonPreferences(theirs))
        store.restore(other.backup())
    assert store.preferences.read(GargonPreferences).amulets == kept


def test_a_corrected_amulet_or_house_rule_travels_and_an_old_backup_leaves_it(store, other):
    store.preferences.write(GargonPreferences(CHECKED, HouseRules(zeros_count=False)))
    other.restore(old := store.backup())
    corrected = GargonPreferences(CHECKED.with_checked({7: 3}), HouseRules(tie_break="cards"))
    store.preferences.write(corrected)
    assert send(store, other).splitlines()[2:] == [
        "The 7 now has 3 amulets.",
        "House rules: most cards breaks a tie.",
    ]
    other.restore(old)
    undated = backup_with({"amulets": {"table": [1] * 12, "confirmed": True}})
    assert "Those here were kept." in str(other.restore(undated))
    assert other.preferences.read(GargonPreferences) == corrected


def test_each_amulet_count_and_house_rule_merges_on_its_own(store, other):
    for device, counts, rules in (
        (store, {2: 5}, HouseRules(zeros_count=False)),
        (other, {3: 1}, HouseRules(bonus_multiplied=True)),
    ):
        device.preferences.write(GargonPreferences(Amulets().with_checked(counts), rules))
    swap(store, other)
    for device in (store, other):
        owners = device.preferences.read(GargonPreferences)
        assert (owners.deck.known, owners.house_rules) == ({2: 5, 3: 1}, HouseRules(True, False))


def test_a_device_keeps_its_own_language(store, other):
    store.preferences.write(AppPreferences(language="de"))
    other.preferences.write(AppPreferences(language="fr"))
    send(other, store)
    assert store.preferences.read(AppPreferences).language == "de"
