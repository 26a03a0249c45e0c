"""A name is one person, and two people stay two."""

import json
import shutil

import pytest

from companion.games import Refused
from companion.games.words import clean_name, folded
from companion.storage import Store
from tests.simulations.played import gigamon_file
from tests.storage.playing import id_of, log, play, plays, send, swap
from tests.storage.test_damage import damage
from tests.storage.test_faces import faces
from tests.storage.test_released_formats import FIXTURES

CURLY = "O\u2019Neil"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(
            ("O'Neil", f"O{mark}Neil")
            for mark in "\u2019\u2018\u02bc`\u00b4\u2032\uff07\ua78c\u055a"
        ),
        *(
            ("Ann-Marie", f"Ann{mark}Marie")
            for mark in "\u2010\u2011\u2013\u2212\uff0d\u058a\u02d7"
        ),
        *(("Ann", f"A{mark}nn {mark}") for mark in "\u200b\u00ad\ufeff\u200e\u3164\ufe0f\u034f"),
        ("Ann", "\uff21\uff4e\uff4e"),
        ("ガイ", "ｶﾞｲ"),
        ("Zoë", "Zoe\u200d\u0308"),
    ],
)
def test_ways_of_typing_one_name(store, one, other):
    assert store.players.called(one) == store.players.called(other)


@pytest.mark.parametrize("other", ["ONeil", "O Neil", "O-Neil", "Ó'Neil", "O'Neil²", "O'Neil2"])
def test_names_that_can_be_told_apart_are_two(other):
    assert folded(other) not in {folded("O'Neil"), *map(folded, {"O'Neil²", "O'Neil2"} - {other})}


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800", "\ufe0f", "\u200b \u115f", "\uffa0", "\u0301", "\U0001d159"]
)
def test_an_invisible_name_is_refused(name):
    with pytest.raises(Refused, match="invisible"):
        clean_name(name)


def test_a_sheet_adds_up_both_spellings(companion, saved):
    sheet = f"player,colour,values\nO'Neil,red,1\n{CURLY},blue,1\nBen,green,0 1\n"
    assert json.loads(companion("score", saved(sheet), "--json")[1])["winners"] == ["O'Neil"]


@pytest.mark.parametrize("source", ["companion.sqlite", "backup.json"])
def test_names_that_a_release_stored_apart_stay_apart(data, source):
    names = {"Anna": "O'Neil", "Ben": CURLY, "Zoë 🦄": "\u3164"}
    data.mkdir()
    text = (FIXTURES / "v2/backup.json").read_text(encoding="utf-8")
    for old, new in names.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    if source == "companion.sqlite":
        shutil.copy(FIXTURES / "v2" / source, data)
        for old, new in names.items():
            damage(data, f"""UPDATE players SET name = "{new}" WHERE name = '{old}'""")
    with Store(data) as store, Store(data / "new") as new:
        if source == "backup.json":
            store.restore(text.encode())
        send(store, new)
        for device in (store, new):
            assert len(list(device.matches.every())) == 4
            assert {"o'neil", "o'neil (2)", "?"} <= set(map(folded, plays(device)))


def restore(source, target, *two_people):
    merge = target.reading(source.backup()).finish()
    asked = {merge.known_there[pair.there].name: pair for pair in merge.namesakes()}
    merge.merging([asked[name] for name in two_people]).finish()
    return sorted(asked)


@pytest.mark.parametrize("crosswise", [False, True])
def test_namesakes_are_asked_about_once_on_any_device(store, other, tmp_path, crosswise):
    play(store)
    log(other, Ann=1, Ben=2, Dev=3)
    with Store(tmp_path / "old", snapshot=True) as old:
        send(store, old)
        assert restore(other, store, "Ann") == ["Ann", "Ben"]
        assert plays(store) == {"Ann": 1, "Ann (2)": 1, "Ben": 2, "Cleo": 1, "Dev": 1}
        assert store.history.games()[0].winners == ("Ann",)
        if crosswise:
            assert restore(old, other, "Ann") == ["Ann", "Ben"]
    assert restore(other, store) == restore(store, other) == restore(other, store) == []
    assert plays(store) == plays(other) == {"Ann": 1, "Ann (2)": 1, "Ben": 2, "Cleo": 1, "Dev": 1}


def test_the_command_says_whom_it_merged(store, other, companion, saved):
    log(store, Ann=1, Ben=2, Cleo=3)
    log(other, ann=5, Ben=2, Dev=3)
    file = saved(other.backup())
    assert "ann and Ben of the file were merged with" in companion("import", file)[1]
    assert companion("import", file)[1] == "0 games added, 1 already here.\n"


def test_a_crosswise_restore_says_only_what_became_of_the_name(store, other):
    log(store, Zoe=1, Ben=2, Cleo=3)
    log(other, zoe=5, Ben=2, Cleo=3)
    said = swap(store, other)
    assert ("merged into" in said, "own again" in said) == (False, False)
    assert said.endswith("Zoe is now called zoe.")
    assert plays(store) == plays(other) == {"zoe": 2, "Ben": 2, "Cleo": 2}


def test_a_removed_player_who_is_entered_again_is_the_same_player(store):
    game = play(store, ["Tom", "Ann", "Ben"])
    before = faces(store)
    store.matches.delete(game)
    store.players.remove(id_of(store, "Tom"))
    play(store, ["Tom", "Ann", "Ben"])
    store.matches.restore(game)
    assert (plays(store), faces(store)) == ({"Tom": 2, "Ann": 2, "Ben": 2}, before)


def test_undoing_a_merge_gives_each_their_face_back(store, other):
    play(store)
    play(store, ["Anne", "Ben", "Cleo"])
    store.players.set_avatar(anne := id_of(store, "Anne"), "robot")
    before = faces(store)
    store.players.merge(anne, id_of(store, "Ann"))
    send(store, other)
    assert faces(other)["Ann"] == "robot" != before["Ann"]
    store.players.unmerge(anne)
    send(store, other)
    assert faces(store) == faces(other) == before


def test_two_people_stay_two_though_another_device_merges_them_unasked(store, other):
    play(store)
    log(other, Ann=1, Ben=2, Dev=3)
    old = store.backup()
    restore(other, store, "Ann")
    other.restore(old)
    swap(store, other)
    assert plays(store) == plays(other) == {"Ann": 1, "Ann (2)": 1, "Ben": 2, "Cleo": 1, "Dev": 1}
    store.players.merge(id_of(store, "Ann (2)"), id_of(store, "Ann"))
    assert send(store, other).endswith("already here.\nAnn (2) was merged into Ann.")


def test_a_third_ann_is_compared_with_each(store, other, tmp_path):
    play(store)
    log(other, Ann=1, Eli=2, Dev=3)
    restore(other, store, "Ann")
    with Store(tmp_path / "third") as third:
        log(third, Ann=5, Fay=2, Gus=3)
        merge = store.reading(third.backup()).finish()
    first, _ = merge.namesakes()
    merge.merging([first]).finish()
    assert (plays(store)["Ann"], plays(store)["Ann (2)"]) == (1, 2)


def test_players_who_came_from_game_files_are_asked_about_too(store, other):
    for seed, device in enumerate((store, other)):
        device.restore(json.dumps(gigamon_file(seed)).encode())
    assert restore(other, store) == ["Ann", "Ben", "Cleo"]


def test_a_removed_player_is_compared_with_a_namesake_of_the_file(store, other):
    store.matches.delete(game := play(store, ["Tom", "Ann", "Ben"]))
    store.players.remove(id_of(store, "Tom"))
    log(other, Tom=1, Eli=2, Dev=3)
    assert restore(other, store) == ["Tom"]
    store.matches.restore(game)
    assert plays(store)["Tom"] == 2


@pytest.mark.parametrize("way", [1, -1])
def test_two_devices_that_each_took_a_third_ones_ann_for_their_own_have_one(
    store, other, tmp_path, way
):
    with Store(tmp_path / "third", snapshot=True) as third:
        for day, device in enumerate((store, other, third), 1):
            log(device, Ann=1, Ben=2, Cleo=3, day=day)
        for device in (other, third):
            restore(store, device)
        assert [restore(device, store) for device in (other, third)[::way]] == [[], []]
        swap(other, third)
        swap(store, other)
        assert plays(store) == plays(other) == plays(third) == {"Ann": 3, "Ben": 3, "Cleo": 3}


def test_of_two_merges_among_players_whom_both_knew_the_later_counts(store, other):
    for name in ("Ann", "Anna", "Anne"):
        play(store, [name, "Ben", "Cleo"])
    send(store, other)
    for device, name in ((store, "Ann"), (other, "Anna")):
        device.players.merge(id_of(device, "Anne"), id_of(device, name))
    swap(store, other)
    assert plays(store) == plays(other) == {"Ann": 1, "Anna": 2, "Ben": 3, "Cleo": 3}


@pytest.mark.parametrize(("apart", "games"), [("Ann", (1, 2)), ("Ann (2)", (2, 1))])
def test_two_anns_keep_their_names_when_a_third_device_says_which_is_its_own(
    store, other, tmp_path, apart, games
):
    play(store)
    log(other, Ann=1, Eli=2, Dev=3)
    restore(other, store, "Ann")
    with Store(tmp_path / "third") as third:
        log(third, Ann=5, Fay=2, Gus=3)
        restore(store, third, apart)
        send(third, store)
        assert plays(store) == plays(third)
    assert (plays(store)["Ann"], plays(store)["Ann (2)"]) == games
