/** A model's scores on a grid over the view: the lattice times one step's weights. */

/** @import {Box, Model} from "../types.js" */

import { clamp } from "../dom.js";

export class Field {
  #step = -1;

  /**
   * @param {Model} model
   * @param {Box} box
   * @param {number} cells Along each side.
   */
  constructor(model, box, cells) {
    this.model = model;
    this.cells = cells;
    this.columns = model.classifiers.length;
    this.nodes = (cells + 1) ** 2;
    this.basis = resample(model, box, cells);
    /** nodes x classifiers, top row first; NaN where the lattice does not reach. */
    this.scores = new Float32Array(this.nodes * this.columns);
  }

  /** @param {number} step */
  at(step) {
    if (step === this.#step) return this;
    this.#step = step;
    const { basis, scores, columns, nodes } = this;
    const { weights, features } = this.model;
    const start = step * columns * features;
    for (let node = 0, out = 0; node < nodes; node++) {
      const h = node * features;
      for (let j = 0, w = start; j < columns; j++) {
        let sum = 0;
        for (let f = 0; f < features; f++) sum += basis[h + f] * weights[w++];
        scores[out++] = sum;
      }
    }
    return this;
  }
}

/**
 * The lattice interpolated onto the view, which has moved if the user is zooming.
 * @param {Model} model
 * @param {Box} box
 * @param {number} cells
 */
function resample({ lattice, size, features, box: from }, box, cells) {
  const basis = new Float32Array((cells + 1) ** 2 * features);
  const last = size - 1;
  const beyond = (/** @type {number} */ at) => size > 2 && (at < -0.01 || at > last + 0.01);
  for (let row = 0, out = 0; row <= cells; row++) {
    const v = (last * (from[3] - box[3] + ((box[3] - box[2]) * row) / cells)) / (from[3] - from[2]);
    const j = clamp(Math.floor(v), 0, last - 1);
    for (let column = 0; column <= cells; column++) {
      const x = box[0] - from[0] + ((box[1] - box[0]) * column) / cells;
      const u = (last * x) / (from[1] - from[0]);
      const i = clamp(Math.floor(u), 0, last - 1);
      const [s, t] = beyond(u) || beyond(v) ? [NaN, NaN] : [u - i, v - j];
      for (let f = 0, a = (j * size + i) * features; f < features; f++, a++) {
        const b = a + size * features;
        const upper = lattice[a] + (lattice[a + features] - lattice[a]) * s;
        const lower = lattice[b] + (lattice[b + features] - lattice[b]) * s;
        basis[out++] = upper + (lower - upper) * t;
      }
    }
  }
  return basis;
}
