"""When something was changed, in microseconds since 1970, by the clock of the device that did it.

A file that does not say so gets a guess: 0, or the time of its newest event in whole seconds.
"""

import time
from datetime import UTC, datetime

REAL_STAMPS = 10**12  # every guess is below this
LATEST = 2**62  # leaves room below SQLite's largest number


def stamp_now() -> int:
    """Later than any guess, even with the clock at 1970."""
    return max(time.time_ns() // 1000, REAL_STAMPS + 1)


def next_mark(previous: int) -> int:
    """For an undo or redo, which must count for more than the one before it."""
    return max(stamp_now(), previous + 1)


def stamp_of(moment: datetime) -> int:
    return max(0, int(moment.timestamp())) * 1_000_000


def moment_of(stamp: int) -> datetime:
    seconds = min(max(stamp // 1_000_000, 0), 2**34)  # a file may say anything
    return datetime.fromtimestamp(seconds, UTC)


def guessed(stamp: int) -> int:
    return max(1, stamp // 1_000_000)
