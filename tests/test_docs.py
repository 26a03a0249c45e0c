import doctest
import json
import re
from pathlib import Path

import pytest

from companion.exchange.game_file import read_game
from companion.games import GAMES

ROOT = Path(__file__).parents[1]
FORMATS = (ROOT / "docs/formats.md").read_text(encoding="utf-8")


def test_the_library_example_runs():
    outcome = doctest.testfile(str(ROOT / "docs/architecture.md"), False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_game_file_example_replays_and_every_event_is_listed():
    example = json.loads(re.search(r"```json(.*?)```", FORMATS, re.DOTALL)[1])
    assert len(read_game(example).log()) == 2
    assert [n for rules in GAMES.values() for n in rules.events if f"`{n}`" not in FORMATS] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
