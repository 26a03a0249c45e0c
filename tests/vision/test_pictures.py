from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from vision import Photo, PhotoError, SeenCard, Webcam, annotate, open_photo, photo_flaw, preview


def test_a_preview_shrinks_and_never_grows(pile: Photo) -> None:
    small = open_photo(preview(pile, 400))
    assert (small.width, small.height) == (400, 300)
    assert open_photo(preview(small)).width == 400


def test_annotation_marks_the_place_and_shows_doubt() -> None:
    photo = Photo(np.full((3000, 4000, 3), 128, np.uint8))
    sure = SeenCard("red", 7, 0.99, 1000, 2000, 80, (), (50, 60, 40))
    pixels = open_photo(annotate(photo, [sure, replace(sure, confidence=0.5, x=3000)])).pixels
    amber = pixels[..., 2].astype(int) - pixels[..., 0] > 150
    white = (pixels.min(axis=2) > 240) & (np.arange(pixels.shape[1]) < 1000)
    assert np.argwhere(white).mean(axis=0) == pytest.approx((1000, 500), abs=60)
    assert np.argwhere(amber).mean(axis=0) == pytest.approx((1000, 1500), abs=60)
    assert photo.pixels.min() == photo.pixels.max() == 128


def test_a_good_photo_has_no_flaw(pile: Photo, draw: Callable[..., Photo]) -> None:
    assert photo_flaw(pile) is None
    assert photo_flaw(draw([])) is None
    assert photo_flaw(Photo(pile.pixels[:1, :1] | 128)) is None


def test_one_lit_card_on_a_black_table_is_not_dark(draw: Callable[..., Photo]) -> None:
    pixels = np.full((720, 960, 3), 8, np.uint8)
    pixels[220:500, 390:570] = draw([("red", "4", 480, 360, 0)]).pixels[220:500, 390:570]
    assert photo_flaw(Photo(pixels)) is None


def test_dark(pile: Photo) -> None:
    assert photo_flaw(Photo(pile.pixels // 8)) == "dark"


def test_out_of_focus_and_shaken(pile: Photo) -> None:
    assert photo_flaw(Photo(cv2.GaussianBlur(pile.pixels, (0, 0), 7))) == "blurred"
    assert photo_flaw(Photo(cv2.blur(pile.pixels, (31, 1)))) == "blurred"


def test_a_webcam_gives_frames_until_it_stops(pile: Photo, tmp_path: Path) -> None:
    path = str(tmp_path / "feed.avi")
    video = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 5, (pile.width, pile.height))
    for _ in range(3):
        video.write(pile.pixels)
    video.release()
    webcam = Webcam(path)
    assert np.abs(webcam.frame().pixels.astype(int) - pile.pixels).mean() < 6
    assert webcam.frame(320).width == 320
    webcam.close()
    with pytest.raises(PhotoError, match="no picture"):
        webcam.frame()


def test_no_camera(tmp_path: Path) -> None:
    with pytest.raises(PhotoError, match="No camera"):
        Webcam(str(tmp_path / "missing.avi"))
