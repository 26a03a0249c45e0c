"""The shipped networks, loaded on first use."""

import threading
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

MODELS = Path(__file__).with_name("models")


class Network:
    """An ONNX file behind a lock, since an OpenCV network holds its input as state."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._net: cv2.dnn.Net | None = None

    def __call__(self, batch: Floats) -> Floats:
        with self._lock:
            if self._net is None:
                # From bytes, because OpenCV cannot open every path that Python can on Windows.
                model = np.frombuffer(self._path.read_bytes(), np.uint8)
                self._net = cv2.dnn.readNetFromONNX(model)
            self._net.setInput(np.ascontiguousarray(batch, np.float32))
            return np.array(self._net.forward())


FINDER = Network(MODELS / "finder.onnx")
CLASSIFIER = Network(MODELS / "classifier.onnx")
