// Runs the layers that vision/imaging/layers.py reads from a network's file. Between layers, a
// pixel's channels lie together, and each picture has a border of zeros one pixel wide.
import { keep, scratch, simd } from "./simd.js";

const FLOAT = 4; // bytes

/** `side` is the window's, or 0 for a window that is the whole picture. */
export function layerOf({ data, shape: [eights, length] }, side, stride, rectified, added) {
  return { weights: keep(data), channels: 8 * eights, inputs: length - 1, side, stride, rectified, added };
}

function shapeOf(count, channels, height, width) {
  const line = (width + 2) * channels;
  const at = (picture, y, x) => (picture * (height + 2) + y + 1) * line + (x + 1) * channels;
  return { count, channels, height, width, line, at, floats: count * (height + 2) * line };
}

function shapeAfter({ count, channels, height, width }, layer) {
  if (layer.inputs !== channels * (layer.side ** 2 || height * width)) {
    throw new Error("The picture does not fit the network.");
  }
  const after = (length) => (layer.side ? Math.ceil(length / layer.stride) : 1);
  return shapeOf(count, layer.channels, after(height), after(width));
}

/** From (n, channels, rows, columns) to the same, with the last layer's first `channels`. */
export function run(layers, { data, shape }, channels) {
  const shapes = [shapeOf(...shape)];
  for (const layer of layers) shapes.push(shapeAfter(shapes.at(-1), layer));
  const room = Math.ceil(Math.max(...shapes.map(({ floats }) => floats)) / 8) * 8;
  const pixels = shapes[1].count * shapes[1].height * shapes[1].width;
  // Two pictures that take turns, a spare pixel, and the places of a layer's pixels.
  const spareRoom = Math.max(...layers.map((layer) => layer.channels));
  let from = scratch((2 * room + spareRoom + 2 * (pixels + 3)) * FLOAT) / FLOAT;
  let to = from + room;
  const spare = to + room, places = spare + spareRoom;
  const memory = new Float32Array(simd.memory.buffer);
  memory.fill(0, from, from + shapes[0].floats);
  interleave(data, memory.subarray(from), shapes[0]);
  layers.forEach((layer, index) => {
    const [before, after] = shapes.slice(index);
    if (layer.added) memory.copyWithin(to, from, from + after.floats);
    else memory.fill(0, to, to + after.floats);
    convolve(layer, before, after, from, to, spare, places);
    [from, to] = [to, from];
  });
  return planesOf(memory.subarray(from), shapes.at(-1), channels);
}

function convolve({ weights, side, stride, rectified }, before, after, from, to, spare, places) {
  const [table, reach] = [new Uint32Array(simd.memory.buffer), side >> 1];
  let end = places;
  for (let picture = 0; picture < after.count; picture++) {
    for (let y = 0; y < after.height; y++) {
      const window = from + before.at(picture, y * stride - reach, -reach);
      const pixel = to + after.at(picture, y, 0);
      for (let x = 0; x < after.width; x++) {
        table[end++] = (window + x * stride * before.channels) * FLOAT;
        table[end++] = (pixel + x * after.channels) * FLOAT;
      }
    }
  }
  while (end === places || (end - places) % 8) {
    table[end++] = from * FLOAT;
    table[end++] = spare * FLOAT;
  }
  const window = [side || before.height, (side || before.width) * before.channels * FLOAT];
  const output = [after.channels * FLOAT, rectified ? 0 : -Infinity];
  simd.convolve(places * FLOAT, end * FLOAT, ...window, before.line * FLOAT, weights, ...output);
}

function interleave(planes, memory, { count, channels, height, width, at }) {
  for (let picture = 0, index = 0; picture < count; picture++) {
    for (let channel = 0; channel < channels; channel++) {
      for (let y = 0; y < height; y++) {
        const row = at(picture, y, 0) + channel;
        for (let x = 0; x < width; x++) memory[row + x * channels] = planes[index++];
      }
    }
  }
}

function planesOf(memory, { count, channels, height, width, at }, wanted) {
  const data = new Float32Array(count * wanted * height * width);
  for (let picture = 0, index = 0; picture < count; picture++) {
    for (let channel = 0; channel < wanted; channel++) {
      for (let y = 0; y < height; y++) {
        const row = at(picture, y, 0) + channel;
        for (let x = 0; x < width; x++) data[index++] = memory[row + x * channels];
      }
    }
  }
  return { data, shape: [count, wanted, height, width], dtype: "float32" };
}
