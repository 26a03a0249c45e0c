"""A game keeps its day wherever it travels."""

import json
import shutil
from datetime import UTC, date, datetime

import pytest

from companion.games.gargon import RULES
from companion.games.logged import Outcome
from companion.games.match import local, now
from companion.storage import Store
from companion.storage.history import Period
from companion.ui.pages.dates import moved
from tests.simulations.played import gigamon_file
from tests.storage.playing import play, send, swap
from tests.storage.test_diary import results
from tests.storage.test_released_formats import FIXTURES

EVE = date(2026, 12, 31)


@pytest.mark.parametrize("how", ["played", "logged", "moved", "2026-12-31", "2026-12-31T21:00-05"])
def test_new_years_eve_in_new_york_is_that_day_in_berlin(store, other, clock, travel, how):
    travel("New York")
    clock.seconds = datetime(2027, 1, 1 if how == "played" else 5, 2, tzinfo=UTC).timestamp()
    if how == "logged":
        store.matches.log_past(RULES, "ABC", Outcome(winners=(0,)), moved(local(now()), EVE))
    elif how == "moved":
        store.matches.set_date(game := play(store), moved(store.matches.get(game).started, EVE))
    elif how == "played":
        play(store)
    else:
        store.restore(json.dumps(gigamon_file(1) | {"started": how}).encode())
    travel("Berlin")
    send(store, other)
    for device in (store, other):
        [game] = device.history.games(period=Period(EVE, EVE))
        assert (game.when[:11], results(device)[0]["date"][:10]) == ("31 Dec 2026", "2026-12-31")
        assert device.history.records(period=Period(date(2027, 1, 1))) == []


def test_a_releases_games_keep_the_day_that_they_showed_at_the_upgrade(data, travel):
    data.mkdir()
    shutil.copy(FIXTURES / "v2/companion.sqlite", data)
    travel("New York")
    with Store(data) as store:
        upgraded = results(store)
        assert [row["date"] for row in upgraded[:4:3]] == ["2026-12-20 13:00", "2026-12-20 14:00"]
        travel("Berlin")
        assert "brought up to date" not in str(
            store.restore((FIXTURES / "v2/backup.json").read_bytes())
        )
        assert results(store) == upgraded


def test_of_two_upgrades_in_different_zones_the_western_day_stands(tmp_path, travel):
    def upgraded(zone):
        (tmp_path / zone).mkdir()
        shutil.copy(FIXTURES / "v2/companion.sqlite", tmp_path / zone)
        travel(zone)
        return Store(tmp_path / zone)

    with upgraded("New York") as west, upgraded("Berlin") as east:
        before = results(west)
        assert results(east) != before
        swap(west, east)
        assert results(west) == results(east) == before
