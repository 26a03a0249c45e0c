"""Devices change things at random and pass backups around, old ones too."""

import os
import random
import uuid
from collections import defaultdict
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from companion.games import Refused, gigamon
from companion.games.gargon import RULES, Amulets, Card, Colour, HouseRules, Setup, events
from companion.games.gargon.preferences import GargonPreferences
from companion.games.logged import Outcome
from companion.storage import Store
from tests.storage.playing import reseat

SEEDS = int(os.environ.get("EXCHANGE_SEEDS", "20"))
QUICK_SEED = 1  # it has three devices
YEARS_OFF = [0] * 9 + [-60, -7, 4]
NAMES = ["Ann", "Anne", "Ben", "Benny", "Cleo", "Dev"]


def any_event(dice):
    card = Card(dice.choice(list(Colour)), dice.randint(1, 3))
    win = events.Win(dice.randrange(3), card)
    return dice.choice([win, win, win, events.Finish(), events.Cover(dice.random() < 0.5)])


def any_turn(dice):
    seat, kind = dice.randrange(3), dice.choice(list(gigamon.Elemon))
    turns = gigamon.events.Miss(seat), gigamon.events.Pair(seat, kind), gigamon.events.Stop()
    return dice.choice([*turns, gigamon.events.SetElemons(seat, kind, 2)])


def any_outcome(dice):
    totals = tuple(dice.sample(range(4), 3))
    return dice.choice([Outcome(totals), Outcome(winners=(dice.randrange(3),))])


def any_day(dice):
    return datetime(2020, 3, dice.randint(1, 2), tzinfo=UTC)


def change_a_diary(store, game, other, dice):
    dice.choice(
        [
            lambda: store.matches.set_place(game, dice.choice(["", "Home", "The pub"])),
            lambda: store.matches.set_note(game, dice.choice(["", "Close!", "Two\nlines"])),
            lambda: store.matches.set_date(game, any_day(dice)),
            lambda: store.series.join(game, other),
            lambda: store.series.go_on(game, other),
            lambda: store.series.leave(game),
        ]
    )()


def change_a_game(store, game, dice):
    matches, device = store.matches, dice.choice(["host", "host", "guest"])
    entries = [entry.id for entry in matches.get(game).entries] or ["none"]
    event = {"logged": any_outcome, "gargon": any_event, "gigamon": any_turn}[
        matches.get(game).rules.kind
    ]
    new = dice.choice([None, event(dice)])
    dice.choice(
        [
            *[lambda: matches.record(game, event(dice), device)] * 4,
            *[lambda: matches.undo(game, device)] * 2,
            lambda: matches.redo(game, device),
            lambda: matches.edit(game, {dice.choice(entries): new}, device),
            lambda: matches.rate(game, dice.randrange(3), dice.choice([None, 3, 9])),
            lambda: reseat(store, game, dice.randrange(3), dice.choice(NAMES)),
        ]
    )()


def change_a_player(store, dice):
    players = store.players
    one, other = (dice.choice(list(players.known())) for _ in range(2))
    dice.choice(
        [
            lambda: players.rename(one, dice.choice(NAMES)),
            *[lambda: players.merge(one, other)] * 3,
            lambda: players.unmerge(one),
            lambda: players.remove(one),
            lambda: players.set_avatar(one, dice.choice(["cat", "fox", "owl"])),
        ]
    )()


def change_a_setting(store, dice):
    owners = store.preferences.read(GargonPreferences)
    amulets = owners.deck.with_checked({dice.randint(2, 4): dice.randint(1, 5)})
    rules = HouseRules(dice.random() < 0.5, dice.random() < 0.5)
    change = dice.choice([{"amulets": amulets}, {"house_rules": rules}])
    store.preferences.write(replace(owners, **change))


def any_game(store, dice, names):
    """Logged games have few days and results, so that some look alike."""
    match dice.randrange(4):
        case 0:
            return store.matches.start(RULES, names, Setup(amulets=Amulets(confirmed=True))).id
        case 1:
            return store.matches.start(gigamon.RULES, names, gigamon.Setup(effects=False)).id
    return store.matches.log_past(RULES, NAMES[::2], any_outcome(dice), any_day(dice)).id


def change(store, games, dice, deleted):
    """Adds to `games` and to `deleted` what it starts and deletes."""
    chance, game = dice.random(), dice.choice(games or [""])
    if chance < 0.14 or not store.players.known():
        games.append(any_game(store, dice, dice.sample(NAMES, 3)))
    elif chance < 0.18:
        store.matches.delete(game)
        deleted.add(game)
    elif chance < 0.21:
        store.matches.restore(game)
    elif chance < 0.26 and game in store.two_versions.games():
        store.two_versions.choose(game, dice.choice(store.two_versions.offered(game)).fingerprint)
    elif chance < 0.28 and (waiting := store.duplicates.waiting()):
        store.duplicates.answer(*waiting[0], same=(same := dice.random() < 0.7))
        deleted.update(waiting[0][:same])
    elif chance < 0.3:
        change_a_setting(store, dice)
    elif chance < 0.46:
        change_a_player(store, dice)
    elif chance < 0.6:
        change_a_diary(store, game, dice.choice(games or [""]), dice)
    else:
        change_a_game(store, game, dice)


def sums(store, match):
    series = store.series.around(match.id)
    return series and (series.id, {game.id for game in series.games}, set(series.standings))


def shown(store):
    """What a person can see, read through other code than the backup's."""
    games = {
        m.id: (
            m.players,
            m.log(),
            m.ratings,
            m.started,
            m.clock_start,
            m.place,
            m.note,
            sums(store, m),
        )
        for m in store.matches.every()
    }
    records = sorted((r.name, r.plays, r.wins, r.best or 0) for r in store.history.records())
    versions = {
        game: [offer.match.log() for offer in store.two_versions.offered(game)]
        for game in store.two_versions.games()
    }
    deleted, names = sorted(store.history.deleted()), sorted(p.name for p in store.players.all())
    settings = store.preferences.read(GargonPreferences).for_scoring()
    return games, records, deleted, names, versions, settings, store.duplicates.waiting()


def exchange_all(stores, dice):
    hub, *rest = dice.sample(stores, len(stores))
    for store in rest:
        hub.restore(store.backup())
    for store in rest:
        store.restore(hub.backup())


def lines(backup):
    """Games begun in the same second may stand in any order."""
    return sorted(line.rstrip(b",") for line in backup.splitlines())


@pytest.fixture
def devices(tmp_path, monkeypatch, seed, quick, clock):
    """In memory, with seeded ids and time."""
    if quick and seed != QUICK_SEED and "EXCHANGE_SEEDS" not in os.environ:
        pytest.skip("only in the full run")
    dice = random.Random(seed)
    monkeypatch.setattr("companion.games.match.uuid4", lambda: uuid.UUID(int=dice.getrandbits(128)))
    with ExitStack() as stack:
        yield [stack.enter_context(Store(tmp_path / name, snapshot=True)) for name in "abc"]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_once_all_have_exchanged_they_agree_and_a_repeat_changes_nothing(
    devices, seed, quick, clock
):
    dice, games, files, ever_deleted = random.Random(seed), [], [], set()
    stores = devices[: 2 + seed % 2]
    for _ in range(100 if quick else 300):
        store, chance = dice.choice(stores), dice.random()
        clock.years_off = dice.choice(YEARS_OFF)
        if chance < 0.08:
            files.append(store.backup())
        elif chance < 0.2 and files:
            store.restore(dice.choice([*files[-2:], dice.choice(files)]))
        else:
            with suppress(Refused):
                change(store, games, dice, ever_deleted)
    exchange_all(stores, dice)
    seen, backup = shown(stores[0]), stores[0].backup()
    alive, records, deleted, names, *_ = seen
    # A version that was not chosen waits among the deleted games, under an id of its own.
    assert sorted(alive) == sorted(set(games) - set(deleted))
    assert set(games) - set(alive) <= ever_deleted
    finished = sum(match.result is not None for match in stores[0].matches.every())
    assert sum(plays for _, plays, _, _ in records) == 3 * finished
    assert len(set(names)) == len(names)
    for store in stores:
        assert shown(store) == seen
        for file in [backup, *dice.sample(files, 3)]:
            store.restore(file)
        assert lines(store.backup()) == lines(backup)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_game_changed_on_one_device_at_a_time_is_never_doubled_and_loses_nothing(
    devices, seed, quick, clock
):
    dice = random.Random(seed)
    games = [devices[0].matches.start(RULES, NAMES[:3], Setup(amulets=Amulets(confirmed=True))).id]
    files, holder = [], devices[0]
    for _ in range(8 if quick else 20):
        for _ in range(5):
            clock.years_off = dice.choice(YEARS_OFF)
            with suppress(Refused):
                change(holder, games, dice, set())
            with suppress(Refused):  # one game gets a long record of undoing and editing
                change_a_game(holder, games[0], dice)
        expected = shown(holder)
        files.append(holder.backup())
        holder = dice.choice(devices)
        for file in dice.sample([files[-1], dice.choice(files)], 2):
            holder.restore(file)
        assert shown(holder) == expected
        assert not holder.two_versions.games()


def values(store, games, players):
    """Each thing that a person can set, read as the screens read it."""
    found, deleted, known = {}, store.history.deleted(), store.players.known()
    for game in games:
        played = store.history.recalled(game)
        found |= {(game, "deleted"): game in deleted, (game, "note"): played.note}
        found |= {(game, "place"): played.place, (game, "rating"): played.seats[0].rating}
    for player in players:
        found |= {(player, "name"): known[player].name, (player, "face"): known[player].avatar}
    owners = store.preferences.read(GargonPreferences)
    rules = owners.house_rules or HouseRules()
    return found | {("", "amulets"): owners.deck.known.get(7), ("", "rule"): rules.zeros_count}


def set_anew(store, key, old, word, dice):
    """Gives it another value than `old`, and returns that."""
    (subject, name), matches, owners = key, store.matches, store.preferences.read(GargonPreferences)
    number = dice.choice([n for n in range(1, 6) if n != old])
    amulets, rules = owners.deck.with_checked({7: number}), HouseRules(zeros_count=not old)
    new, setting = {
        "deleted": (not old, lambda: (matches.restore if old else matches.delete)(subject)),
        "note": (word, lambda: matches.set_note(subject, word)),
        "place": (word, lambda: matches.set_place(subject, word)),
        "rating": (number, lambda: matches.rate(subject, 0, number)),
        "name": (word, lambda: store.players.rename(subject, word)),
        "face": (word, lambda: store.players.set_avatar(subject, word)),
        "amulets": (number, lambda: store.preferences.write(replace(owners, amulets=amulets))),
        "rule": (not old, lambda: store.preferences.write(replace(owners, house_rules=rules))),
    }[name]
    setting()
    return new


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_change_beats_all_it_has_seen_and_of_the_rest_the_last_made_wins(devices, seed, clock):
    """The expected values come from a record of who had seen what, which the app has no part in."""
    dice = random.Random(seed)
    games = [any_game(devices[0], dice, NAMES[::2]) for _ in range(3)]
    players, files = list(devices[0].players.known()), [(devices[0].backup(), set())]
    for store in devices:
        store.restore(files[0][0])
    at_first, seen = values(devices[0], games, players), {store: set() for store in devices}
    changes, replaced = defaultdict(dict), {}  # by number: time and value; and what it had seen
    for number in range(150):
        store, chance = dice.choice(devices), dice.random()
        clock.years_off = dice.choice([0, 0, 0, -7, 4])
        if chance < 0.15:
            files.append((store.backup(), set(seen[store])))
        elif chance < 0.35:
            file, holds = dice.choice([*files[-2:], dice.choice(files)])
            store.restore(file)
            seen[store] |= holds
        else:
            key, old = dice.choice(list(values(store, games, players).items()))
            with suppress(Refused):  # the game is deleted here
                changes[key][number] = clock.read(), set_anew(store, key, old, f"w{number}", dice)
                replaced[number] = set(seen[store])
                seen[store].add(number)
            continue
        expected = dict(at_first)
        for key, made in changes.items():
            known = made.keys() & seen[store]
            if standing := known.difference(*(replaced[one] for one in known)):
                expected[key] = max(made[one] for one in standing)[1]
        assert values(store, games, players) == expected
