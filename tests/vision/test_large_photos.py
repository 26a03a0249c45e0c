"""The thresholds are lowered, so that small files take the path of large ones."""

import io
import platform
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from vision import Photo, PhotoError, open_photo, read_cards
from vision.decoding import native

PILE = Path(__file__).with_name("scenes") / "pile.jpg"


def lying_on_its_side(format, size):
    picture = Image.open(PILE).resize(size).transpose(Image.Transpose.ROTATE_90)
    exif = Image.Exif()
    exif[0x0112] = 6
    if format == "HEIF":
        pytest.importorskip("pillow_heif").register_heif_opener()
    picture.save(file := io.BytesIO(), format, exif=exif.tobytes())
    return file.getvalue()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_reduced_photo_keeps_its_full_upright_size(format, monkeypatch):
    data = lying_on_its_side(format, (403, 301))
    whole = open_photo(data, mirrored=True)
    monkeypatch.setattr(native, "_KEPT_WHOLE", 100_000)
    monkeypatch.setattr(native, "_STRIP_PIXELS", 10_000)
    monkeypatch.setattr(native, "READ_SIDE", 100)
    photo = open_photo(data, mirrored=True)
    assert (photo.width, photo.height) == (403, 301)
    assert photo.pixels.shape == (75, 100, 3)
    expected = Image.fromarray(whole.pixels).resize((100, 75), Image.Resampling.BOX)
    assert np.abs(photo.pixels - np.asarray(expected, int)).mean() < 8


def test_cards_of_a_reduced_photo_are_placed_in_full_size_pixels(pile_cards, monkeypatch):
    monkeypatch.setattr(native, "_KEPT_WHOLE", 2_000_000)
    monkeypatch.setattr(native, "READ_SIDE", 1200)
    photo = open_photo(lying_on_its_side("JPEG", (2400, 1800)))
    assert photo.pixels.shape == (900, 1200, 3)
    cards = read_cards(photo)
    assert Counter((card.colour, card.value) for card in cards) == pile_cards
    as_reduced = read_cards(Photo(photo.pixels))
    assert [(c.x, c.y, c.size) for c in cards] == [
        (2 * c.x, 2 * c.y, 2 * c.size) for c in as_reduced
    ]


def test_photos_are_decoded_one_at_a_time(monkeypatch):
    decode, busy = native._photo, threading.Lock()

    def alone(load):
        assert busy.acquire(blocking=False)
        time.sleep(0.02)
        photo = decode(load)
        busy.release()
        return photo

    monkeypatch.setattr(native, "_photo", alone)
    with ThreadPoolExecutor(4) as pool:
        assert [photo.width for photo in pool.map(open_photo, [PILE] * 4)] == [1200] * 4


def test_a_jpeg_of_endless_scans_is_refused():
    Image.open(PILE).resize((40, 30)).save(file := io.BytesIO(), "JPEG", progressive=True)
    data = file.getvalue()
    last_scan = data[data.rindex(b"\xff\xda") : -2]
    assert open_photo(data[:-2] + last_scan * 5 + data[-2:]).width == 40
    with pytest.raises(PhotoError, match="damaged"):
        open_photo(data[:-2] + last_scan * 100 + data[-2:])


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")
def test_a_lack_of_memory_is_not_taken_for_damage(tmp_path):
    picture = Image.new("RGB", (4000, 4000), "red")
    picture.save(tmp_path / "a.jpg", progressive=True, subsampling=0)
    picture.convert("L").save(tmp_path / "b.png", compress_level=1)
    script = """
import pathlib, resource, sys, vision, vision.decoding.native
mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + 100_000_000,) * 2)
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        vision.open_photo(path)
    except vision.PhotoError as error:
        print(error.kind)
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], cwd=PILE.parents[3])
    assert printed.decode().splitlines() == ["out of memory"] * 2


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="measures glibc's arenas")
@pytest.mark.parametrize(
    ("start", "spared"),
    [
        ("import companion.cli, companion.reader; companion.reader.load()", False),
        ("import companion.cli; companion.cli.main(['scan', 'no such photo'])", True),
    ],
    ids=["importing", "a command"],
)
def test_under_a_cap_only_a_command_makes_threads_spare_address_space(start, spared):
    script = f"""
import os, resource, threading
resource.setrlimit(resource.RLIMIT_AS, (8 * 10**9,) * 2)
{start}
def mapped():
    return int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
before, all_running = mapped(), threading.Barrier(5)
threading.stack_size(2**20)
for _ in range(4):
    threading.Thread(target=lambda: (bytearray(10_000), all_running.wait())).start()
all_running.wait()
print(mapped() - before < 64_000_000, "OPENBLAS_NUM_THREADS" in os.environ)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=PILE.parents[3], env={})
    assert printed.decode().split() == [str(spared)] * 2
