"""Devices change things at random and pass backups around, old ones too."""

import os
import random
import uuid
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace

import pytest

from companion.games import Refused
from companion.games.gargon import RULES, Amulets, Card, Colour, Setup, events
from companion.games.logged import Outcome, is_logged
from companion.storage import Store

SEEDS = int(os.environ.get("EXCHANGE_SEEDS", "20"))
QUICK_SEED = 1  # it has three devices
NAMES = ["Ann", "Anne", "Ben", "Benny", "Cleo", "Dev"]


def any_event(dice):
    card = Card(dice.choice(list(Colour)), dice.randint(1, 3))
    win = events.Win(dice.randrange(3), card)
    return dice.choice([win, win, win, events.Finish(), events.Cover(dice.random() < 0.5)])


def any_outcome(dice):
    totals = tuple(dice.sample(range(40), 3))
    return dice.choice([Outcome(totals), Outcome(winners=(dice.randrange(3),))])


def any_day(dice):
    return datetime(2020, 3, dice.randint(1, 9), tzinfo=UTC)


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
    event = any_outcome if is_logged(matches.get(game)) else any_event
    new = dice.choice([None, event(dice)])
    dice.choice(
        [
            *[lambda: matches.record(game, event(dice), device)] * 4,
            *[lambda: matches.undo(game, device)] * 2,
            lambda: matches.redo(game, device),
            lambda: matches.edit(game, {dice.choice(entries): new}, device),
            lambda: matches.rate(game, dice.randrange(3), dice.choice([None, 3, 9])),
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


def change(store, games, dice):
    chance, game = dice.random(), dice.choice(games or [""])
    if chance < 0.1 or not store.players.known():
        games.append(
            store.matches.start(
                RULES, dice.sample(NAMES, 3), Setup(amulets=Amulets(confirmed=True))
            ).id
        )
    elif chance < 0.14:
        store.matches.delete(game)
    elif chance < 0.17:
        store.matches.restore(game)
    elif chance < 0.22 and game in store.two_versions.games():
        store.two_versions.choose(game, dice.choice(store.two_versions.offered(game)).fingerprint)
    elif chance < 0.24:
        names = dice.sample(NAMES, 3)
        games.append(store.matches.log_past(RULES, names, any_outcome(dice), any_day(dice)).id)
    elif chance < 0.42:
        change_a_player(store, dice)
    elif chance < 0.58:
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
    deleted = sorted(game.id for game in store.history.deleted())
    return games, records, versions, deleted, sorted(p.name for p in store.players.all())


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
def devices(tmp_path, monkeypatch, seed, quick):
    """In memory, with seeded ids and a clock that now and then falls back to 1970."""
    if quick and seed != QUICK_SEED and "EXCHANGE_SEEDS" not in os.environ:
        pytest.skip("only in the full run")
    dice, ticks = random.Random(seed), count(1_790_000_000 * 10**9, 10**6)
    clock = SimpleNamespace(time_ns=lambda: next(ticks) * (dice.random() > 0.05))
    monkeypatch.setattr("companion.exchange.stamps.time", clock)
    monkeypatch.setattr("companion.games.match.uuid4", lambda: uuid.UUID(int=dice.getrandbits(128)))
    with ExitStack() as stack:
        yield [stack.enter_context(Store(tmp_path / name, snapshot=True)) for name in "abc"]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_once_all_have_exchanged_they_agree_and_a_repeat_changes_nothing(devices, seed, quick):
    dice, games, files = random.Random(seed), [], []
    stores = devices[: 2 + seed % 2]
    for _ in range(100 if quick else 300):
        store, chance = dice.choice(stores), dice.random()
        if chance < 0.08:
            files.append(store.backup())
        elif chance < 0.2 and files:
            store.restore(dice.choice([*files[-2:], dice.choice(files)]))
        else:
            with suppress(Refused):
                change(store, games, dice)
    exchange_all(stores, dice)
    seen, backup = shown(stores[0]), stores[0].backup()
    alive, records, _, deleted, names = seen
    # A version that was not chosen waits among the deleted games, under an id of its own.
    assert sorted(alive) == sorted(set(games) - set(deleted))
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
    devices, seed, quick
):
    dice = random.Random(seed)
    games = [devices[0].matches.start(RULES, NAMES[:3], Setup(amulets=Amulets(confirmed=True))).id]
    files, holder = [], devices[0]
    for _ in range(8 if quick else 20):
        for _ in range(5):
            with suppress(Refused):
                change(holder, games, dice)
            with suppress(Refused):  # one game gets a long record of undoing and editing
                change_a_game(holder, games[0], dice)
        expected = shown(holder)
        files.append(holder.backup())
        holder = dice.choice(devices)
        for file in dice.sample([files[-1], dice.choice(files)], 2):
            holder.restore(file)
        assert shown(holder) == expected
        assert not holder.two_versions.games()
