import re
import shutil

import pytest

from companion.storage import Store
from companion.ui import app
from companion.ui.kit import frame
from companion.ui.pages.settings import progress
from tests.storage.playing import id_of, log, play, plays, win


@pytest.fixture
def laptop(tmp_path):
    with Store(tmp_path / "laptop") as opened:
        yield opened


def test_a_backup_says_how_many_games_it_holds(store, join):
    play(store)
    store.matches.delete(play(store))
    phone = join(save_file="/chosen/by/the/user")
    phone.tap("Settings", "Save a backup")
    assert "Saved table-companion-" in phone.words()
    assert ".json. The file holds 1 game." in phone.words()


def test_a_restore_shows_its_progress_and_reports_what_changed(
    store, laptop, phone, saved, monkeypatch
):
    play(laptop)
    store.restore(laptop.backup())
    log(laptop, Ann=1, Ben=2, Cleo=3)
    laptop.players.rename(id_of(laptop, "Ann"), "Anna")
    phone.tap("Settings")
    drawn, draw = [], frame.notice_box
    monkeypatch.setattr("companion.storage.jobs.STEP_SECONDS", -1)
    monkeypatch.setattr(progress, "REDRAW_SECONDS", -1)
    monkeypatch.setattr(app, "notice_box", lambda n, x: drawn.append(n.words) or draw(n, x))
    phone.pick(saved(laptop.backup()))
    assert any(re.fullmatch(r"Restoring….*\([1-9]\d%\)\.", words) for words in drawn)
    assert "1 game added, 1 already here.\nAnn is now called Anna." in phone.words()
    phone.tap("Done", after=0.01, at=(180, 600))
    assert "Save a backup" in phone.buttons


def test_a_tap_counts_while_a_backup_is_being_saved(store, join, monkeypatch):
    play(store)
    phone = join(save_file="/chosen/by/the/user")
    phone.tap("Settings")
    monkeypatch.setattr("companion.storage.jobs.STEP_SECONDS", -1)
    monkeypatch.setattr(progress, "_PAUSE_SECONDS", 0.2)
    phone.start_tap("Save a backup")
    assert "Saving…" in phone.words()
    phone.tap("Device check")
    assert "Start the check" in phone.buttons
    phone.until(".json. The file holds 1 game.")


def test_a_refused_file_leaves_no_progress_behind(phone, saved):
    phone.tap("Settings")
    phone.pick(saved("{"))
    assert ("damaged" in phone.words(), "%" in phone.words()) == (True, False)


def test_the_owner_chooses_between_two_versions(store, laptop, phone, saved):
    game = play(laptop)
    store.restore(laptop.backup())
    store.matches.record(game, win(1, "blue 1"))
    laptop.matches.record(game, win(2, "blue 1"))
    phone.tap("Settings")
    phone.pick(saved(laptop.backup()))
    phone.tap("Choose between versions")
    words = phone.words()
    assert words.index("Cleo wins the blue 1") < words.index("Ben wins the blue 1")
    assert "Ann wins the red 2" not in words
    phone.tap("Keep version 2")
    assert [played.winners for played in store.history.games()] == [("Ben",)]
    assert "Save a backup" in phone.buttons
    assert "Choose between versions" not in phone.buttons


def test_a_merge_can_be_undone_at_once_or_later(store, phone):
    play(store)
    play(store, ["Anne", "Ben", "Cleo"])
    phone.tap("History", "Players", "Anne, Gargon…")
    for undoing in (["Undo"], ["Back", "Ann, Gargon…", "Undo the merge with Anne"]):
        phone.tap("Merge into another player", "Ann", "Merge")
        assert plays(store)["Ann"] == 2
        phone.tap(*undoing)
        assert (plays(store)["Ann"], plays(store)["Anne"]) == (1, 1)


def test_only_a_player_without_games_can_be_removed(store, phone):
    play(store)
    store.matches.delete(play(store, ["Ann", "Ben", "Typo"]))
    phone.tap("History", "Players", "Ann, Gargon…")
    assert "Remove this player" not in phone.buttons
    phone.tap("Back", "Typo", "Remove this player")
    assert "Typo" not in phone.buttons
    phone.tap("Undo")
    assert "Typo" in phone.buttons


def test_soon_after_a_tap_a_copy_of_the_database_alone_holds_it(playing, data, tmp_path):
    playing.tap("Draw 2 left")
    playing.until_true(lambda: not (data / "companion.sqlite-wal").stat().st_size)
    (tmp_path / "copy").mkdir()
    shutil.copy(data / "companion.sqlite", tmp_path / "copy")
    with Store(tmp_path / "copy") as copy:
        assert [match.log() for match in copy.matches.every()] == [["2 drawn from the left pile"]]
