// The picture operations that a read spends most on. They give what OpenCV.js gives, which has no
// SIMD and would copy each picture twice. An array is { data, shape }, and the first one is filled.
import { scratch, simd } from "./simd.js";

const bytesFrom = (start) => new Uint8Array(simd.memory.buffer, start);

function mixed(a, b, c, d, across, down) {
  const above = a + across * (b - a);
  return above + down * (c + across * (d - c) - above);
}

/** As `remap`, for three channels. */
export function remap({ data }, source, { data: xs }, { data: ys }, ...outside) {
  const to = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length); // which rounds
  const from = source.data, height = source.shape[0] | 0, width = source.shape[1] | 0;
  const line = width * 3;
  const level = (x, y, channel) =>
    x >= 0 && x < width && y >= 0 && y < height ? from[y * line + x * 3 + channel] : outside[channel];
  for (let index = 0, filled = 0; index < xs.length; index++) {
    const x = Math.floor(xs[index]) | 0, y = Math.floor(ys[index]) | 0;
    const across = xs[index] - x, down = ys[index] - y;
    if (x >= 0 && x < width - 1 && y >= 0 && y < height - 1) {
      const a = (y * line + x * 3) | 0, c = (a + line) | 0;
      to[filled++] = mixed(from[a], from[a + 3], from[c], from[c + 3], across, down);
      to[filled++] = mixed(from[a + 1], from[a + 4], from[c + 1], from[c + 4], across, down);
      to[filled++] = mixed(from[a + 2], from[a + 5], from[c + 2], from[c + 5], across, down);
    } else {
      for (let n = 0; n < 3; n++) {
        const above = level(x, y, n), below = level(x, y + 1, n);
        to[filled++] = mixed(above, level(x + 1, y, n), below, level(x + 1, y + 1, n), across, down);
      }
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
