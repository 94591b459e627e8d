/** A model's scores on a grid over the view: the lattice times one step's weights. */

/** @import {Box, Model} from "../types.js" */

import { clamp } from "../dom.js";
import { Banding } from "./banding.js";
import { resample } from "./resampling.js";

export class ScoreGrid {
  position = -1;

  /**
   * @param {Model} model
   * @param {Box} box
   * @param {number} cells Along each side.
   */
  constructor(model, box, cells) {
    this.model = model;
    this.box = box;
    this.cells = cells;
    this.columns = model.classifiers.length;
    this.nodes = (cells + 1) ** 2;
    this.basis = model.bands ? model.lattice : resample(model, box, cells);
    /** With bands, scores are worked out on the lattice, and then spread over the grid. */
    this.banding = model.bands && new Banding(model, model.bands, box, cells);
    /** nodes x classifiers, top row first; NaN where the lattice does not reach. */
    this.scores = new Float32Array(this.nodes * this.columns);
  }

  /** @param {number} position A step, or a fraction of the way to the next. */
  at(position) {
    if (position === this.position) return this;
    this.position = position;
    const { basis, columns, banding } = this;
    const { features } = this.model;
    const scores = banding?.scores ?? this.scores;
    const nodes = scores.length / columns;
    const weights = this.#glide();
    for (let node = 0, out = 0; node < nodes; node++) {
      const h = node * features;
      for (let j = 0, w = 0; j < columns; j++) {
        let sum = 0;
        for (let f = 0; f < features; f++) sum += basis[h + f] * weights[w++];
        scores[out++] = sum;
      }
    }
    banding?.spreadOver(this.scores);
    return this;
  }

  /** Restores the scores' true scale. */
  get gain() {
    return this.between(this.model.gain);
  }

  /**
   * A number that the model has for each step, at this position.
   * @param {Float32Array | Float64Array} values steps x `stride`
   */
  between(values, stride = 1, offset = 0) {
    const before = values[Math.floor(this.position) * stride + offset];
    const after = values[Math.ceil(this.position) * stride + offset];
    return before + (after - before) * (this.position % 1);
  }

  /**
   * One classifier's score at a place on the grid, counted in cells from the top left.
   * @param {number} column
   * @param {number} u
   * @param {number} v
   */
  scoreAt(column, u, v) {
    const { scores, columns, cells } = this;
    const [i, j] = [clamp(Math.floor(u), 0, cells - 1), clamp(Math.floor(v), 0, cells - 1)];
    const [upper, lower] = [j, j + 1].map((row) => {
      const at = (row * (cells + 1) + i) * columns + column;
      return scores[at] + (scores[at + columns] - scores[at]) * (u - i);
    });
    return upper + (lower - upper) * (v - j);
  }

  /** The weights at this position: `glide` of core/analysis/pace.py, up to their scale. */
  #glide() {
    const { weights, features, unit } = this.model;
    const [step, part] = [Math.floor(this.position), this.position % 1];
    const size = this.columns * features;
    const before = weights.subarray(step * size, (step + 1) * size);
    if (!part) return before;
    const share = (part * unit[step + 1]) / this.between(unit);
    return before.map((weight, i) => weight + (weights[(step + 1) * size + i] - weight) * share);
  }
}
