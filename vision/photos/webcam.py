"""A desktop's camera."""

import threading

from vision.errors import PhotoError
from vision.photos.photo import Photo, shrunk


class Webcam:
    """A camera by its number, or a video file standing in for one. Safe to share among threads."""

    def __init__(self, source: int | str = 0) -> None:
        import cv2  # a browser has none, and imports this module all the same

        self._lock = threading.Lock()
        self._capture = cv2.VideoCapture(source)
        if not self._capture.isOpened():
            raise PhotoError.of("no camera")
        if isinstance(source, int):
            # Cameras start at 640 x 480, too coarse for a table of cards, and queue stale frames.
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
            self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)

    def frame(self, longest: int | None = None) -> Photo:
        """The next frame, shrunk to `longest` pixels if given."""
        with self._lock:
            got, pixels = self._capture.read()
        if not got:
            raise PhotoError.of("no frame")
        return Photo(pixels if longest is None else shrunk(pixels, longest))

    def close(self) -> None:
        with self._lock:
            self._capture.release()
