// The functions of companion/publish/simd.wat, and the memory that they work in.
const PAGE = 65536;
const OVERRUN = 32; // bytes
let kept = 0;

export let simd;

export async function loadSimd(wasm) {
  simd = (await WebAssembly.instantiate(wasm)).instance.exports;
}

/** The start of so many bytes, which hold until the next call. Earlier views may end with it. */
export function scratch(bytes) {
  const missing = kept + bytes + OVERRUN - simd.memory.buffer.byteLength;
  try {
    if (missing > 0) simd.memory.grow(Math.ceil(missing / PAGE));
  } catch {
    throw new RangeError("Insufficient memory");
  }
  return kept;
}

/** Copies these floats in for good, and gives their start. */
export function keep(floats) {
  const start = scratch(floats.byteLength);
  new Float32Array(simd.memory.buffer, start).set(floats);
  kept += Math.ceil(floats.byteLength / 16) * 16;
  return start;
}
