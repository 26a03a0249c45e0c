"""The site's own picture operations and networks, run by Node.js, against OpenCV's."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from companion.publish import packs
from companion.publish.downloads import HERE, tool
from vision import imaging
from vision.imaging.layers import layers_of
from vision.networks import MODELS

RUN = """
import { readFileSync } from "node:fs";
import * as networks from "./networks.js";
import * as pixels from "./pixels.js";
import { loadSimd } from "./simd.js";

await loadSimd(readFileSync(new URL("simd.wasm", import.meta.url)));
const array = (_, value) => value.hex === undefined ? value : {
  data: new (value.floats ? Float32Array : Uint8Array)(
    Uint8Array.from(Buffer.from(value.hex, "hex")).buffer),
  shape: value.shape,
};
const operations = {
  ...pixels,
  pack: (target, rgba) => pixels.pack(target, rgba.data, 0),
  network(target, layers, batch) {
    const loaded = layers.map((about) => networks.layerOf(...about));
    target.data = networks.run(loaded, batch, target.shape[1]).data;
  },
};
const calls = JSON.parse(readFileSync(0), array);
for (const [name, ...values] of calls) operations[name](...values);
console.log(JSON.stringify(calls.flatMap(([, target]) => [...target.data])));
"""
SIZES = [(1, 1), (2, 3), (7, 5), (16, 33), (131, 150)]
BATCHES = {
    "finder": [(1, 3, 8, 8), (1, 3, 72, 104), (2, 3, 21, 43)],
    "classifier": [(1, 3, 48, 48), (7, 3, 48, 48)],
    "counter": [(3, 3, 80, 64)],
}


@pytest.fixture
def errors(tmp_path):
    """For cases of (the right answer, a name, arguments): by how much each value is off."""
    for file in (*HERE.glob("web/*.js"), packs.simd() / "simd.wasm"):
        shutil.copy(file, tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "run.js").write_text(RUN)

    def plain(array):
        floats = array.dtype == np.float32
        return {"hex": array.tobytes().hex(), "shape": array.shape, "floats": floats}

    def run(cases):
        calls = [(name, np.zeros_like(right), *rest) for right, name, *rest in cases]
        said = subprocess.check_output(
            [tool("node"), tmp_path / "run.js"], input=json.dumps(calls, default=plain).encode()
        )
        return np.abs(np.array(json.loads(said)) - np.hstack([c[0].ravel() for c in cases]))

    return run


def noise(*shape):
    return np.random.default_rng(shape).integers(0, 256, shape, np.uint8)


def test_whole_pictures_come_out_the_same(errors):
    cases = []
    for rows, columns in SIZES:
        small, large = noise(rows, columns, 3), noise(2 * rows, 2 * columns, 3)
        cases.append((imaging.resized(large, (columns, rows), averaged=True), "halve", large))
        rgba = noise(rows, columns, 4)
        cases.append((rgba[..., 2::-1], "pack", rgba))
        cases += [(imaging.multiplied(small, g), "multiply", small, g) for g in (0.93, 1.5, 5.875)]
        for picture in (small, small // 8 + 112, noise(rows, columns)):
            cases += [(imaging.contrast(picture, s), "gradient", picture, s) for s in (3, 5, 7)]
    assert not errors(cases).any()


def test_crops_differ_only_in_a_rare_rounding_also_beyond_the_edge(errors):
    cases, beyond = [], (114, 20, 250)
    for rows, columns in SIZES:
        picture, dice = noise(rows, columns, 3), np.random.default_rng(rows)
        xs, ys = (dice.uniform(-3, n + 2, (40, 50)).astype(np.float32) for n in (columns, rows))
        cases.append((imaging.remapped(picture, xs, ys, beyond), "remap", picture, xs, ys, *beyond))
    off = errors(cases)
    assert off.max() <= 1 and off.mean() < 0.001


@pytest.mark.parametrize("path", sorted(MODELS.glob("*.onnx")), ids=lambda path: path.stem)
def test_every_shipped_network_gives_what_it_gives_in_opencv(errors, path):
    model, cases = path.read_bytes(), []
    layers = [(x.packed(), x.side, x.stride, x.rectified, x.added) for x in layers_of(model)]
    for shape in BATCHES[path.stem]:
        batch = noise(*shape).astype(np.float32) / 100 - 1.2
        cases.append((imaging.load_network(model)(batch), "network", layers, batch))
    assert errors(cases).max() < 1e-4


def test_a_network_with_an_unknown_step_is_refused():
    with pytest.raises(ValueError, match="cannot run this network's Tanh"):
        layers_of((MODELS / "finder.onnx").read_bytes().replace(b"Relu", b"Tanh"))
