"""The camera of a native desktop, where Flet has none."""

from typing import TYPE_CHECKING

from companion.reader.loading import imported_vision, refusing
from companion.reader.thumbnails import THUMBNAIL_SIDE, Thumbnail, thumbnail_of

if TYPE_CHECKING:
    import vision


class Webcam:
    def __init__(self, source: int | str = 0) -> None:
        with refusing():
            self._camera: vision.Webcam = imported_vision().Webcam(source)

    def photo(self, longest: int | None = None) -> "vision.Photo":
        with refusing():
            return self._camera.frame(longest)

    def preview(self, longest: int = 640) -> bytes:
        return bytes(imported_vision().preview(self.photo(longest)))

    def thumbnail(self) -> Thumbnail:
        return thumbnail_of(self.photo(THUMBNAIL_SIDE))

    def close(self) -> None:
        self._camera.close()
