import doctest
import json
import re
import tomllib
from pathlib import Path

import pytest

from companion import __version__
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


def test_the_app_the_package_and_the_changelog_have_one_version():
    package = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    latest = re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)
    assert __version__ == package["version"] == latest[1]


def headings(page):
    found = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in found}


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))])
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in headings(target)), (name, anchor)
