"""The shipped networks, loaded on first use. Beside them: what goes in, and what comes out."""

import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np

from vision import imaging
from vision.arrays import Floats

MODELS = Path(__file__).parents[1] / "models"


class Network:
    """An ONNX file behind a lock, since an OpenCV network holds its input as state."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._run: Callable[[Floats], Floats] | None = None

    def __call__(self, batch: Floats) -> Floats:
        with self._lock:
            self._run = self._run or imaging.load_network(self._path.read_bytes())
            return self._run(np.ascontiguousarray(batch, np.float32))


FINDER = Network(MODELS / "finder.onnx")
CLASSIFIER = Network(MODELS / "classifier.onnx")
COUNTER = Network(MODELS / "counter.onnx")
