import json
from collections import Counter
from pathlib import Path

import pytest

from tests.vision import drawing
from vision import Photo, open_photo

SCENES = Path(__file__).with_name("scenes")


@pytest.fixture(scope="session")
def draw():
    return drawing.draw


@pytest.fixture(scope="session")
def pile() -> Photo:
    return open_photo(SCENES / "pile.jpg")


@pytest.fixture(scope="session")
def pile_cards() -> Counter[tuple[str, int]]:
    photo = json.loads((SCENES / "labels.json").read_text())["photos"][0]
    return Counter((card["colour"], card["value"]) for card in photo["cards"])
