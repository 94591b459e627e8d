/** Scores on a stage with an axis of categories, along which they are level within each band. */

/** @import {Box, Model} from "../types.js" */

import { clamp } from "../dom.js";

/** Along each side of the grid. A jump from one band to the next is blurred over one cell. */
export const BANDED_CELLS = 256;

export class Banding {
  /**
   * @param {Model} model
   * @param {[number, number]} bands
   * @param {Box} box The part of the plane in view.
   * @param {number} cells
   */
  constructor({ size, box: from, classifiers }, bands, box, cells) {
    const [across, up] = bands.map((count) => count || size);
    this.columns = classifiers.length;
    this.stride = across * this.columns;
    /** The lattice's nodes x classifiers, top row first. */
    this.scores = new Float32Array(up * this.stride);
    const shares = Array.from({ length: cells + 1 }, (_, i) => i / cells);
    this.across = shares.map((share) => {
      const x = box[0] + share * (box[1] - box[0]);
      return bands[0] ? inBand(x, across) : onLine((x - from[0]) / (from[1] - from[0]), size);
    });
    this.down = shares.map((share) => {
      const y = box[3] - share * (box[3] - box[2]);
      return bands[1] ? inBand(up - 1 - y, up) : onLine((from[3] - y) / (from[3] - from[2]), size);
    });
  }

  /** @param {Float32Array} grid Receives the grid's nodes x classifiers. */
  spreadOver(grid) {
    const { scores, columns, stride } = this;
    const line = new Float32Array(stride);
    let out = 0;
    for (const row of this.down) {
      for (let i = 0; i < stride; i++) {
        const upper = scores[row.before * stride + i];
        line[i] = upper + (scores[row.after * stride + i] - upper) * row.part;
      }
      for (const { before, after, part } of this.across) {
        for (let j = 0; j < columns; j++) {
          const left = line[before * columns + j];
          grid[out++] = left + (line[after * columns + j] - left) * part;
        }
      }
    }
  }
}

/**
 * The node of the band that holds a place.
 * @param {number} place
 * @param {number} count
 */
function inBand(place, count) {
  const node = clamp(Math.round(place), 0, count - 1);
  return { before: node, after: node, part: 0 };
}

/**
 * The nodes on either side of a place. A curved model is not known beyond its lattice.
 * @param {number} share Of the way along the lattice.
 * @param {number} size
 */
function onLine(share, size) {
  const before = clamp(Math.floor(share * (size - 1)), 0, size - 2);
  const unknown = size > 2 && (share < -0.001 || share > 1.001);
  return { before, after: before + 1, part: unknown ? NaN : share * (size - 1) - before };
}
