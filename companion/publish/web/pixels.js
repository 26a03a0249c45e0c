// The picture operations that a read spends most on. They give what OpenCV.js gives, which has no
// SIMD and would copy each picture twice. An array is { data, shape }, and the first one is filled.
import { scratch, simd } from "./simd.js";

const bytesFrom = (start) => new Uint8Array(simd.memory.buffer, start);

/** As `remap`, for three channels. */
export function remap({ data }, source, { data: xs }, { data: ys }, ...outside) {
  const to = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length); // which rounds
  const from = source.data, height = source.shape[0] | 0, width = source.shape[1] | 0;
  const line = width * 3;
  for (let index = 0; index < xs.length; index++) {
    const x = Math.floor(xs[index]) | 0, y = Math.floor(ys[index]) | 0;
    const across = xs[index] - x, down = ys[index] - y;
    const left = x >= 0 && x < width, right = x >= -1 && x < width - 1;
    const top = y >= 0 && y < height, bottom = y >= -1 && y < height - 1;
    for (let channel = 0, place = (y * line + x * 3) | 0; channel < 3; channel++, place++) {
      const a = top && left ? from[place] : outside[channel];
      const b = top && right ? from[place + 3] : outside[channel];
      const c = bottom && left ? from[place + line] : outside[channel];
      const d = bottom && right ? from[place + line + 3] : outside[channel];
      const above = a + across * (b - a);
      to[index * 3 + channel] = above + down * (c + across * (d - c) - above);
    }
  }
}

/** As `convertScaleAbs`. */
export function multiply({ data: to }, { data: from }, gain) {
  const table = Uint8ClampedArray.from({ length: 256 }, (_, level) => Math.fround(level * Math.fround(gain)));
  for (let index = 0; index < from.length; index++) to[index] = table[from[index]];
}

/** As `resize` by area to half of each side, for three channels. */
export function halve({ data: to, shape: [height, width] }, { data: from }) {
  const line = width * 6, start = scratch(2 * line), bytes = bytesFrom(start);
  for (let y = 0; y < height; y++) {
    bytes.set(from.subarray(2 * y * line, 2 * (y + 1) * line));
    simd.halve(start, start + line);
    to.set(bytes.subarray(0, width * 3), y * width * 3);
  }
}

/** From a canvas's RGBA to BGR, starting at this pixel of the target. */
export function pack({ data: to }, rgba, first) {
  const chunk = 1 << 16, start = scratch(chunk), bytes = bytesFrom(start);
  for (let done = 0; done < rgba.length; done += chunk) {
    const part = rgba.subarray(done, done + chunk);
    bytes.set(part);
    simd.pack(start, start + part.length);
    to.set(bytes.subarray(0, (part.length / 4) * 3), (first + done / 4) * 3);
  }
}

/** As the morphological gradient over a square with an odd side. */
export function gradient({ data: to }, { data: from, shape: [height, width, channels = 1] }, side) {
  const [reach, length, line] = [side >> 1, width * channels, (width + side - 1) * channels];
  const size = (height + side) * line + 16;
  const start = scratch(2 * size), bytes = bytesFrom(start);
  // Two copies, each in a margin that cannot win, become the brightest and the darkest.
  for (const [first, margin, pick] of [[0, 0, simd.larger], [size, 255, simd.smaller]]) {
    bytes.fill(margin, first, first + size);
    for (let y = 0; y < height; y++) {
      bytes.set(from.subarray(y * length, (y + 1) * length), first + (y + reach) * line + reach * channels);
    }
    for (const step of [channels, line]) {
      for (let covered = 1; covered < side; covered *= 2) {
        const offset = step * Math.min(covered, side - covered);
        pick(start + first, start + first + size - offset - 16, offset);
      }
    }
  }
  simd.less(start, start + height * line, size);
  for (let y = 0; y < height; y++) to.set(bytes.subarray(y * line, y * line + length), y * length);
}
