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
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  const length = Number(new DataView(buffer).getBigUint64(0, true));
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 8, length)), (_, value) =>
    value?.dtype ? new ARRAYS[value.dtype](buffer, 8 + length + value.at, value.length) : value,
  );
}
