"""A browser tells a picture's size only after decoding it, so the header is read first."""

import io

import pytest
from PIL import Image

from vision import PhotoError
from vision.decoding.formats import checked


def file_of(format, **options):
    file = io.BytesIO()
    Image.new("RGB", (300, 200)).save(file, format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        file_of("JPEG"),
        file_of("JPEG", progressive=True),
        file_of("JPEG", comment=b"\xff\xc0\0\x11\x08\0\1\0\1"),
        file_of("PNG"),
        file_of("WebP"),
    ],
    ids=["jpeg", "progressive", "with a thumbnail's header", "png", "webp"],
)
def test_the_size_is_read_and_a_cut_file_is_named(data):
    assert checked(data)[1] == (300, 200)
    for length in (30, len(data) - 14):
        with pytest.raises(PhotoError, match="truncated"):
            checked(data[:length])
