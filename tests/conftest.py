import gc
import json
import os
from pathlib import Path

import psutil
import pytest
from hypothesis import HealthCheck, settings

from companion.cli import main
from companion.storage import Store

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
LONG = "test_any_taps", "test_fuzz", "test_simulated_games", "test_whole_games"


def _run_with_room(item, run=pytest.Function.runtest):
    run(item)


# Python's stack grows in steps of 16 kB, and a call that crosses one asks the system for memory and
# gives it back, each time. A frame of just over 1 MB makes a step with as much to spare.
_run_with_room.__code__ = _run_with_room.__code__.replace(co_stacksize=2**17)
pytest.Function.runtest = _run_with_room


def pytest_xdist_auto_num_workers(config):
    """A browser test spends much of its time waiting, which leaves room for one more."""
    return (psutil.cpu_count() or 1) + ("not browser" not in config.option.markexpr)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")
    slow = [item for item in items if item.get_closest_marker("browser") or item.path.stem in LONG]
    files = sorted({item.path for item in slow})
    # Each worker gets one stretch of the list. With a share of the slow tests at the start of each,
    # only quick ones are left to even out the end.
    workers, total = int(os.getenv("PYTEST_XDIST_WORKER_COUNT", "1")), len(items)
    items[:] = [item for item in items if item not in slow]
    for n in range(workers):
        start = n * total // workers
        items[start:start] = [item for item in slow if item.path in files[n::workers]]
    gc.freeze()  # or collecting garbage would search all that was imported, again and again
    gc.set_threshold(50_000)


@pytest.fixture
def quick(pytestconfig):
    """The run without the browser is for working with, so it also plays fewer random games."""
    return "not browser" in pytestconfig.option.markexpr


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test ever touches the user's own games."""
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def store(data):
    with Store(data) as opened:
        yield opened


@pytest.fixture
def companion(capsys):
    """Runs the command and returns (exit status, output, errors)."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = Path(tmp_path, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
