/** From scores on a grid to a class for every pixel. */

/** @import {ScoreGrid} from "./score-grid.js" */
/** @import {Decoder} from "./decoders.js" */

import { CLASS_BITS, UNKNOWN } from "./decoders.js";

const MOST_PIXELS = 3e6;

/**
 * @param {{width: number, height: number}} plot In CSS pixels.
 * @param {number} wanted Pixels to a CSS pixel, which a very large plot does not get.
 */
export function rasterSize({ width, height }, wanted) {
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / width / height));
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale), scale };
}

/**
 * The pixels that have another class `reach` pixels to their right or below.
 * @param {Uint8Array} map
 * @param {number} width
 * @param {number} reach
 */
export function edgesOf(map, width, reach) {
  const edges = [];
  const below = reach * width;
  for (let line = 0; line < map.length - below; line += width) {
    for (let i = line; i < line + width - reach; i++) {
      const differ = (map[i] ^ map[i + reach]) | (map[i] ^ map[i + below]);
      if (differ & CLASS_BITS && !(differ & UNKNOWN)) edges.push(i);
    }
  }
  return edges;
}

/**
 * Cells whose corners agree are filled. In the rest, scores are interpolated along each row of
 * pixels, and the row is halved until the ends of each piece agree.
 * @param {ScoreGrid} grid
 * @param {Decoder} decode
 * @param {Uint8Array} map Receives the low byte of each pixel's key.
 * @param {number} width
 * @param {number} height
 */
export function rasterize({ scores, columns, cells, nodes }, decode, map, width, height) {
  const side = cells + 1;
  const keys = new Int32Array(nodes);
  for (let node = 0; node < nodes; node++) {
    keys[node] = decode(scores, node * columns, node * columns, 0);
  }
  // The first pixel whose centre lies in each column of cells.
  const edges = Int32Array.from({ length: side }, (_, i) => Math.ceil((i * width) / cells - 0.5));
  const ends = new Float32Array(2 * columns);
  let cell = 0;
  let line = 0;

  const keyAt = (/** @type {number} */ x) =>
    decode(ends, 0, columns, ((x + 0.5) * cells) / width - cell);

  /** @type {(from: number, fromKey: number, to: number, toKey: number) => void} */
  const halve = (from, fromKey, to, toKey) => {
    if (fromKey === toKey || to - from < 2) {
      for (let x = from; x < to; x++) map[line + x] = fromKey;
      map[line + to] = toKey;
      return;
    }
    const middle = (from + to) >> 1;
    const key = keyAt(middle);
    halve(from, fromKey, middle, key);
    halve(middle, key, to, toKey);
  };

  const agrees = (/** @type {number} */ node, /** @type {number} */ key) =>
    keys[node + 1] === key && keys[node + side] === key && keys[node + side + 1] === key;

  for (let y = 0; y < height; y++) {
    const v = ((y + 0.5) * cells) / height;
    const first = Math.floor(v) * side;
    const t = v % 1;
    line = y * width;
    for (cell = 0; cell < cells; cell++) {
      const key = keys[first + cell];
      const from = edges[cell];
      if (agrees(first + cell, key)) {
        while (cell + 1 < cells && agrees(first + cell + 1, key)) cell++;
        map.fill(key, line + from, line + edges[cell + 1]);
      } else if (from < edges[cell + 1]) {
        for (let j = 0, a = (first + cell) * columns; j < 2 * columns; j++, a++) {
          ends[j] = scores[a] + (scores[a + side * columns] - scores[a]) * t;
        }
        const to = edges[cell + 1] - 1;
        halve(from, keyAt(from), to, keyAt(to));
      }
    }
  }
}
