import io
import struct
import sys
import zlib
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from vision import MAX_BYTES, PhotoError, open_photo
from vision.decoding import native
from vision.decoding.formats import checked

RGB = np.zeros((48, 80, 3), np.uint8)
RGB[:24, :40], RGB[:24, 40:], RGB[24:, :40] = (200, 30, 30), (30, 180, 60), (40, 60, 210)
PICTURE = Image.fromarray(RGB)


def saved(picture: Image.Image, format: str, **options: Any) -> bytes:
    file = io.BytesIO()
    if format == "HEIF":
        pytest.importorskip("pillow_heif").register_heif_opener()
    picture.save(file, format, **options)
    return file.getvalue()


def assert_shows(data: bytes, expected: Image.Image) -> None:
    pixels = open_photo(data).pixels
    assert pixels.dtype == np.uint8
    assert pixels.shape == (expected.height, expected.width, 3)
    assert np.abs(pixels[..., ::-1] - np.asarray(expected.convert("RGB"), int)).mean() < 6


@pytest.mark.parametrize(
    ("format", "mode", "options"),
    [
        ("JPEG", "RGB", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "RGB", {"restart_marker_blocks": 1}),
        ("JPEG", "CMYK", {}),
        ("JPEG", "L", {}),
        *(("PNG", mode, {}) for mode in ("RGB", "RGBA", "P", "L", "LA", "1")),
        ("WEBP", "RGB", {}),
        ("WEBP", "RGB", {"lossless": True}),
        *(("HEIF", mode, {}) for mode in ("RGB", "RGBA", "L")),
    ],
)
def test_each_kind_of_file_reads_like_a_plain_photo(
    format: str, mode: str, options: dict[str, Any]
) -> None:
    picture = PICTURE.convert(mode)
    assert_shows(saved(picture, format, **options), picture)


@pytest.mark.parametrize("channels", [3, 4])
def test_sixteen_bits(channels: int) -> None:
    deep = cv2.cvtColor(RGB, cv2.COLOR_RGB2BGRA)[..., :channels].astype(np.uint16) * 257
    assert_shows(cv2.imencode(".png", deep)[1].tobytes(), PICTURE)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("format", "alpha"),
    [("JPEG", 0), ("PNG", 0), ("PNG", 254), ("WEBP", 0), ("WEBP", 254), ("HEIF", 0)],
)
def test_exif_rotation_is_applied(format: str, alpha: int, orientation: int) -> None:
    picture = PICTURE.copy()
    if alpha:
        picture.putalpha(alpha)
    exif = picture.getexif()
    exif[0x0112] = orientation
    assert_shows(saved(picture, format, exif=exif.tobytes()), ImageOps.exif_transpose(picture))


@pytest.mark.parametrize("format", ["PNG", "WEBP", "HEIF"])
def test_what_is_transparent_shows_white(format: str) -> None:
    picture = PICTURE.copy()
    picture.putalpha(0)
    assert open_photo(saved(picture, format)).pixels.min() > 250


def test_a_mirrored_frame_is_flipped_back() -> None:
    photo = open_photo(saved(ImageOps.mirror(PICTURE), "PNG"), mirrored=True)
    assert (photo.width, photo.height) == PICTURE.size
    assert np.array_equal(photo.pixels[..., ::-1], RGB)


def test_a_motion_photo_has_a_video_after_its_end() -> None:
    assert_shows(saved(PICTURE, "JPEG") + b"\0\0\0\x18ftypmp42\xff\xc0" * 50, PICTURE)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("share", [0.3, 0.6, 0.95])
def test_a_truncated_file_is_named_so(format: str, share: float) -> None:
    data = saved(PICTURE, format)
    with pytest.raises(PhotoError, match="truncated"):
        open_photo(data[: int(len(data) * share)])


def test_a_whole_thumbnail_does_not_hide_truncation() -> None:
    data = saved(PICTURE, "JPEG")
    thumbnail = b"\xff\xe1" + struct.pack(">H", len(data) + 2) + data
    for rest in (data[2:-20], data[2:30]):
        with pytest.raises(PhotoError, match="truncated"):
            open_photo(data[:2] + thumbnail + rest)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"red 7, blue 3", "not an image"),
        (b"%PDF-1.7", "PDF"),
        (saved(PICTURE, "GIF"), "GIF"),
        (b"\0\0\0\x18ftypmp42", "video"),
        (saved(PICTURE, "PNG").replace(b"IDAT", b"IDAT\1\2"), "damaged"),
        (saved(PICTURE, "PNG").replace(b"IDAT", b"IDAT" * 2), "damaged"),
        (b"\xff\xd8" + b"\xff\xfe\0\2" * 100_000 + saved(PICTURE, "JPEG")[2:], "damaged"),
        (saved(PICTURE, "JPEG").replace(b"\xff\xda", bytes(400_000) + b"\xff\xda"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named(data: bytes, cause: str) -> None:
    with pytest.raises(PhotoError, match=cause):
        open_photo(data)


def test_paths_that_are_not_files(tmp_path: Path) -> None:
    with pytest.raises(PhotoError, match="no such file"):
        open_photo(tmp_path / "gone.jpg")
    with pytest.raises(PhotoError, match="folder"):
        open_photo(tmp_path)


def test_a_file_over_the_limit_is_refused(tmp_path: Path) -> None:
    path = tmp_path / "huge.jpg"
    with path.open("wb") as file:
        file.write(saved(PICTURE, "JPEG"))
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(PhotoError, match="50 MB"):
        open_photo(path)


def claiming_144_megapixels(format: str) -> bytes:
    data = bytearray(saved(PICTURE, format))
    if format == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, 12_000, 12_000)
    elif format == "PNG":
        struct.pack_into(">II", data, 16, 12_000, 12_000)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif format == "WEBP":
        struct.pack_into("<HH", data, 26, 12_000, 12_000)
    else:
        struct.pack_into(">II", data, data.index(b"ispe") + 8, 12_000, 12_000)
    return bytes(data)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_too_many_pixels_are_refused_undecoded(
    format: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    data = claiming_144_megapixels(format)
    monkeypatch.delattr(native, "_photo")
    with pytest.raises(PhotoError, match=r"12000 x 12000.*110 megapixels"):
        open_photo(data)


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_second_header_does_not_get_round_the_limit(format, monkeypatch):
    small, large = saved(PICTURE, format), claiming_144_megapixels(format)
    data = small[:33] + large[8:] if format == "PNG" else small.split(b"\xff\xc4")[0] + large[2:]
    monkeypatch.delattr(native, "_from_pillow")
    with pytest.raises(PhotoError, match="12000 x 12000"):
        open_photo(data)


def test_a_jpeg_may_carry_a_second_picture_as_an_hdr_photo_does():
    assert_shows(saved(PICTURE, "MPO", save_all=True, append_images=[PICTURE.reduce(4)]), PICTURE)


def test_a_heic_may_give_its_pixels_length_in_64_bits_as_an_iphone_does():
    data = saved(PICTURE, "HEIF")
    at = data.index(b"mdat") - 4
    data = data[:at] + b"\0\0\0\1mdat" + (len(data) - at + 8).to_bytes(8) + data[at + 8 :]
    assert checked(data)[0] == "HEIC"
    with pytest.raises(PhotoError, match="truncated"):
        checked(data[:-1])


def test_a_png_chunk_longer_than_its_file_is_refused_undecoded(monkeypatch):
    data = bytearray(saved(PICTURE, "PNG"))
    struct.pack_into(">I", data, data.index(b"IDAT") - 4, 2**31 - 1)
    monkeypatch.delattr(native, "_from_pillow")
    with pytest.raises(PhotoError, match="damaged"):
        open_photo(bytes(data))


def test_heic_without_a_decoder_says_what_to_do(monkeypatch: pytest.MonkeyPatch) -> None:
    data = saved(PICTURE, "HEIF")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PhotoError, match="pip install pillow-heif"):
        open_photo(data)


@pytest.mark.parametrize(
    ("format", "mode"),
    [("JPEG", "RGB"), ("PNG", "RGB"), ("PNG", "LA"), ("WEBP", "RGB"), ("HEIF", "RGB")],
)
def test_a_mangled_file_gives_a_photo_or_a_photo_error(format: str, mode: str) -> None:
    whole = saved(PICTURE.convert(mode), format)
    edit = st.tuples(st.integers(0, len(whole)), st.integers(0, 4), st.binary(max_size=4))

    @settings(max_examples=250, derandomize=True, database=None, deadline=5000)
    @given(st.lists(edit, min_size=1, max_size=4))
    def mangle(edits: list[tuple[int, int, bytes]]) -> None:
        data = whole
        for at, length, junk in edits:
            data = data[:at] + junk + data[at + length :]
        try:
            photo = open_photo(data)
        except PhotoError as error:
            assert str(error).endswith(".")
        else:
            assert photo.pixels.shape == (photo.height, photo.width, 3)
            assert photo.pixels.size > 0

    mangle()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("trailer", [b"\0" * 99, b"MotionPhoto_Data" * 9, b"\0\0\0\2abcdefgh"])
def test_what_follows_the_picture_is_ignored(format, trailer):
    assert_shows(saved(PICTURE, format) + trailer, PICTURE)


def test_sixteen_bit_grey_is_scaled_not_clipped():
    grey = PICTURE.convert("L")
    assert_shows(cv2.imencode(".png", np.asarray(grey, np.uint16) * 257)[1].tobytes(), grey)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_broken_exif_does_not_spoil_the_picture(format):
    assert_shows(saved(PICTURE, format, exif=b"Exif\0\0junk"), PICTURE)


def test_a_bad_checksum_matters_on_a_pngs_pixels_but_not_on_its_comment():
    data = saved(PICTURE, "PNG")
    assert_shows(data[:33] + b"\0\0\0\3tEXta\0b\0\0\0\0" + data[33:], PICTURE)
    with pytest.raises(PhotoError, match="damaged"):
        open_photo(data[:-16] + b"\0\0\0\0" + data[-12:])


def test_a_heic_that_lacks_its_last_tiles_is_not_read():
    data = saved(PICTURE.resize((256, 256)), "HEIF", tile_size=64)
    assert open_photo(data).width == 256
    with pytest.raises(PhotoError, match="truncated"):
        open_photo(data[:-100])
