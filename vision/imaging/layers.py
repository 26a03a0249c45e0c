"""A network's ONNX file as a row of layers, for a browser, which has no quick library to run it.

Only what vision/training/models.py uses is known here, and anything else raises ValueError.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vision.arrays import Floats

# Field numbers of onnx.proto.
_GRAPH, _NODES, _STORED = 7, 1, 5
_INPUTS, _OUTPUTS, _KIND, _OPTIONS = 1, 2, 4, 5
_OPTION_NAME, _FLOAT, _INTEGER, _INTEGERS = 1, 2, 3, 8
_SIDES, _TYPE, _NAME, _VALUES = 1, 2, 8, 9
_FLOAT_TYPE = 1


@dataclass(frozen=True, eq=False)
class Layer:
    weights: Floats  # (values in a window, outputs), a window's by row, column and channel
    bias: Floats
    side: int  # of the window, or 0 for a window that is the whole picture
    stride: int = 1
    rectified: bool = False
    added: bool = False  # to its own input, after it is rectified

    def packed(self) -> Floats:
        """(eights, 1 + values in a window, 8): the bias and the weights of every 8 outputs."""
        rows = np.pad(np.vstack([self.bias, self.weights]), ((0, 0), (0, -len(self.bias) % 8)))
        return np.ascontiguousarray(rows.reshape(len(rows), -1, 8).swapaxes(0, 1), np.float32)


def layers_of(model: bytes) -> list[Layer]:
    graph = _fields(_fields(memoryview(model))[_GRAPH][0])
    stored = dict(map(_tensor, graph[_STORED]))
    layers: list[Layer] = []
    latest = layers_input = None
    for node in map(_fields, graph[_NODES]):
        kind, names = bytes(node[_KIND][0]).decode(), [bytes(name) for name in node[_INPUTS]]
        options = dict(map(_option, node[_OPTIONS]))
        arrays = [stored[name] for name in names if name in stored]
        given = {name for name in names if name not in stored}
        _expect(
            not layers or given == ({latest, layers_input} if kind == "Add" else {latest}), kind
        )
        if kind == "Conv":
            layers.append(_convolution(arrays, options))
            layers_input = names[0]
        elif kind in ("Gemm", "MatMul"):
            layers.append(_dense(arrays, options, len(layers[-1].bias)))
        elif kind != "Flatten":
            layers[-1] = _followed_by(layers[-1], kind, arrays, options)
        latest = bytes(node[_OUTPUTS][0])
    _expect(not any(len(layer.bias) % 8 for layer in layers[:-1]), "hidden layer")
    return layers


def _convolution(arrays: list[Floats], options: dict[str, Any]) -> Layer:
    kernel, bias = arrays
    side, stride = kernel.shape[-1], options["strides"][0]
    plain = {"dilations": [1, 1], "group": [1], "kernel_shape": [side] * 2}
    plain |= {"pads": [side // 2] * 4, "strides": [stride] * 2}
    _expect(side in (1, 3) and options == plain, "Conv")
    return Layer(kernel.transpose(2, 3, 1, 0).reshape(-1, len(bias)), bias, side, stride)


def _dense(arrays: list[Floats], options: dict[str, Any], channels: int) -> Layer:
    _expect(options in ({}, {"alpha": [1], "beta": [1], "transB": [1]}), "Gemm")
    matrix = arrays[0].T if options else arrays[0]
    outputs = matrix.shape[1]
    weights = matrix.reshape(channels, -1, outputs).swapaxes(0, 1).reshape(-1, outputs)
    return Layer(weights, arrays[1] if arrays[1:] else np.zeros(outputs, np.float32), 0)


def _followed_by(layer: Layer, kind: str, arrays: list[Floats], options: dict[str, Any]) -> Layer:
    _expect(not layer.added, kind)
    if kind == "Relu":
        return replace(layer, rectified=True)
    if kind == "Add":
        _expect(layer.side > 0 and layer.stride == 1 and not arrays, kind)
        return replace(layer, added=True)
    _expect(kind == "BatchNormalization" and not layer.rectified, kind)
    gain, shift, mean, variance = arrays
    gain = gain / np.sqrt(variance + options["epsilon"][0])
    return replace(layer, weights=layer.weights * gain, bias=(layer.bias - mean) * gain + shift)


def _expect(known: bool, what: str) -> None:
    if not known:
        raise ValueError(f"A browser cannot run this network's {what}.")


def _tensor(message: memoryview) -> tuple[bytes, Floats]:
    fields = _fields(message)
    _expect(fields[_TYPE] == [_FLOAT_TYPE], "weights")
    return bytes(fields[_NAME][0]), np.frombuffer(fields[_VALUES][0], "<f4").reshape(fields[_SIDES])


def _option(message: memoryview) -> tuple[str, list[float]]:
    fields = _fields(message)
    floats = [float(np.frombuffer(value, "<f4")[0]) for value in fields[_FLOAT]]
    return bytes(fields[_OPTION_NAME][0]).decode(), floats + fields[_INTEGER] + fields[_INTEGERS]


def _fields(message: memoryview) -> dict[int, list[Any]]:
    """Of a Protocol Buffers message, by number: whole numbers, and the bytes of anything else."""
    fields: dict[int, list[Any]] = defaultdict(list)
    while message:
        key, message = _number(message)
        number, kind = divmod(key, 8)
        if kind == 0:
            value, message = _number(message)
            fields[number].append(value)
        else:
            length, message = _number(message) if kind == 2 else ({1: 8, 5: 4}[kind], message)
            fields[number].append(message[:length])
            message = message[length:]
    return fields


def _number(message: memoryview) -> tuple[int, memoryview]:
    length = next(index for index, byte in enumerate(message, 1) if byte < 128)
    value = sum((byte & 127) << 7 * index for index, byte in enumerate(message[:length]))
    return value, message[length:]
