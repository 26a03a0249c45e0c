import pytest

from companion.storage import Store
from tests.storage.clock import clock, travel  # noqa: F401


@pytest.fixture
def other(tmp_path):
    """A second device."""
    with Store(tmp_path / "other", snapshot=True) as opened:
        yield opened
