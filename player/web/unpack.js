/** Reads what player/scenes/packing.py writes: a deflated JSON header followed by raw arrays. */

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => object>} */
const ARRAYS = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int8: Int8Array,
  uint8: Uint8Array,
};

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<import("./types.js").Scene>}
 */
export async function unpack(bytes) {
  const buffer = await inflate(bytes);
  const length = Number(new DataView(buffer).getBigUint64(0, true));
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 8, length)), (_, value) =>
    value?.dtype ? new ARRAYS[value.dtype](buffer, 8 + length + value.at, value.length) : value,
  );
}

/**
 * A `Response` would do this in a line, but waits its turn behind the page's other tasks.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function inflate(bytes) {
  const source = new ReadableStream({ start: (queue) => (queue.enqueue(bytes), queue.close()) });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let next; !(next = await reader.read()).done;) chunks.push(next.value);
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole.buffer;
}
