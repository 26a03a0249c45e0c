"""A device's clock and time zone, set as its owner might have them."""

import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest


class Clock:
    """It ticks with each reading, so that no two changes are made at the same time."""

    def __init__(self):
        self.seconds, self.years_off = datetime(2027, 1, 1, 20, tzinfo=UTC).timestamp(), 0

    def read(self):
        self.seconds += 0.01
        return max(0, self.seconds + self.years_off * 365 * 86400)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    stamps = SimpleNamespace(time_ns=lambda: int(clock.read() * 10**9))
    dates = SimpleNamespace(now=lambda zone: datetime.fromtimestamp(clock.read(), zone))
    monkeypatch.setattr("companion.exchange.stamps.time", stamps)
    monkeypatch.setattr("companion.games.match.datetime", dates)
    return clock


@pytest.fixture
def travel():
    """Moves this process to a time zone."""
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone")
    with pytest.MonkeyPatch.context() as patch:

        def to(zone):
            patch.setenv("TZ", {"New York": "EST5", "Berlin": "CET-1"}[zone])
            time.tzset()

        yield to
    time.tzset()
