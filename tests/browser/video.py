"""A fake camera whose scene a test changes while Chromium films it.

    video = Video(folder, first_jpeg)
    browser = launch(playwright, *video.arguments)      # or OwnPhone(..., *video.arguments)
    video.show(jpeg)                                    # from now on
    video.play([(with_hand(jpeg), 1.0), (next_jpeg, 0)])    # each for so many seconds

Chromium reads the file anew for each frame, so it holds one frame, which is overwritten.
"""

import time
from pathlib import Path

import cv2
import numpy as np

FRAMES_A_SECOND = 4  # more would only take the processor from the app


class Video:
    def __init__(self, folder, scene, size=None):
        """A scene is a picture's file, its bytes or BGR pixels. The app sees it as it is given.

        `size` is the camera's width and height, which are even; by default the first scene's.
        """
        self.size = size or tuple(side & ~1 for side in _pixels(scene).shape[1::-1])
        self._file = Path(folder) / "feed.y4m"
        width, height = self.size
        self._header = f"YUV4MPEG2 W{width} H{height} F{FRAMES_A_SECOND}:1 Ip C420\nFRAME\n"
        self._file.write_bytes(self._header.encode())
        self.show(scene)
        self.arguments = (
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-video-capture={self._file}",
        )

    def show(self, scene):
        """A scene of another shape gets a grey margin."""
        pixels = _pixels(scene)
        scale = min(self.size[0] / pixels.shape[1], self.size[1] / pixels.shape[0])
        fitted = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        pixels = np.full((*self.size[::-1], 3), 100, np.uint8)
        pixels[: fitted.shape[0], : fitted.shape[1]] = fitted
        frame = cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).tobytes()
        with self._file.open("r+b") as file:
            file.seek(len(self._header))
            file.write(frame)

    def play(self, timetable):
        """Returns when the last scene's seconds are over. That scene stays."""
        for scene, seconds in timetable:
            self.show(scene)
            time.sleep(seconds)


def with_hand(scene, across=0.5):
    """An arm reaches in from below, at this share of the width."""
    pixels = _pixels(scene).copy()
    height, width = pixels.shape[:2]
    palm, skin = (round(across * width), height // 2), (120, 150, 205)
    cv2.line(pixels, (width // 2, height), palm, skin, width // 18)
    return cv2.circle(pixels, palm, width // 20, skin, -1)


def _pixels(scene):
    if isinstance(scene, np.ndarray):
        return scene
    content = scene.read_bytes() if isinstance(scene, Path) else scene
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
