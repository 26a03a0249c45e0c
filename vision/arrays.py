"""Array types and sums shared across the package."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs return loosely typed arrays, so the names document what the dtype cannot.
Pixels = NDArray[Any]
"""An 8-bit picture: height x width, then BGR or BGRA channels unless it is a mask."""

Floats = NDArray[Any]
Mask = NDArray[np.bool]
Indices = NDArray[np.intp]


def softmax(logits: Floats) -> Floats:
    return normalised(np.exp(logits - logits.max(axis=-1, keepdims=True)))


def normalised(weights: Floats) -> Floats:
    """Each row as shares of its sum."""
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
