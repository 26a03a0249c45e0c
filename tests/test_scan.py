import json
from pathlib import Path

import cv2
import numpy as np

from tests.vision.drawing import draw, in_rows, jpeg

SCENES = Path(__file__).parent / "vision/scenes"


def test_each_photo_gets_a_line_and_a_bad_one_does_not_stop_the_rest(companion, saved):
    blank = saved(cv2.imencode(".png", np.zeros((300, 400), np.uint8))[1].tobytes(), "blank.png")
    photos = [saved(b"", "empty.jpg"), SCENES / "pile.jpg", blank]
    status, output, errors = companion("scan", *photos, "--json")
    empty, pile, none = lines = [json.loads(line) for line in output.splitlines()]
    assert (status, [line["file"] for line in lines]) == (2, list(map(str, photos)))
    assert ("empty" in empty["error"], none["cards"], "[3/3]" in errors) == (True, [], True)
    drawn = json.loads((SCENES / "labels.json").read_text())["photos"][0]["cards"]
    assert {(c["colour"], c["value"]) for c in pile["cards"]} == {tuple(c.values()) for c in drawn}
    assert set(pile["cards"][0]) == {"colour", "value", "confidence", "x", "y", "pile", "amulets"}
    assert (pile["flaw"], none["flaw"], {c["pile"] for c in pile["cards"]}) == (None, "dark", {0})


def test_a_marked_copy_never_replaces_the_photo(companion, saved, tmp_path):
    original = (SCENES / "pile.jpg").read_bytes()
    photo = saved(original, "pile.jpg")
    status, output, _ = companion("scan", photo, "--annotate", tmp_path)
    assert (status, "8 cards" in output, photo.read_bytes()) == (0, True, original)
    assert cv2.imread(str(tmp_path / "pile-2.jpg")) is not None


def test_a_marked_copy_replaces_only_its_own_earlier_copy(companion, saved, tmp_path):
    unrelated = saved(b"a holiday photo", "pile.jpg")
    for _ in range(2):
        assert companion("scan", SCENES / "pile.jpg", "--annotate", tmp_path)[0] == 0
    assert unrelated.read_bytes() == b"a holiday photo"
    assert sorted(path.name for path in tmp_path.glob("*.jpg")) == ["pile-2.jpg", "pile.jpg"]


def test_a_lesson_is_used_for_every_photo_and_a_bad_one_stops_them(companion, saved):
    odd = {7: "odd 7"}
    lesson = saved(jpeg(in_rows(texts=odd)), "lesson.jpg")
    photo = saved(jpeg(draw([("red", odd[7], 300, 360, 0), ("blue", "4", 600, 360, 0)])), "a.jpg")
    assert "red 7" not in companion("scan", photo)[1]
    status, output, _ = companion("scan", "--deck", lesson, photo, photo)
    assert (status, output.count("red 7")) == (0, 2)
    status, output, errors = companion("scan", "--deck", photo, lesson, "--language", "de")
    assert (status, output, "a.jpg: Es braucht sechzehn Karten" in errors) == (2, "", True)


def test_a_round_has_its_draw_piles(companion):
    photo = SCENES / "rounds/game0-round01.jpg"
    fans = json.loads((SCENES / "rounds/labels.json").read_text())["photos"][0]["fans"]
    piles = json.loads(companion("scan", photo, "--json")[1])["draw_piles"]
    assert [set(pile) for pile in piles] == [{"x", "y", "colours", "sure"}] * 2
    assert sorted(pile["colours"] for pile in piles) == sorted(fans)
    line = f"Draw pile of {len(fans[0])}, from the top: {', '.join(fans[0])}"
    assert line.lower() in companion("scan", photo)[1].lower()
