/**
 * Moving a straight boundary by hand. A row of weights is a constant and two slopes, and a place
 * is its three features.
 */

/** @import {Model} from "../types.js" */

import { dot, mixed } from "./geometry.js";

/** @typedef {number[][]} Weights */

/**
 * Shifts a boundary by as much as `to` lies from `from`. Only biases change.
 * @param {Weights} weights
 * @param {ArrayLike<number>} mix
 * @param {number[]} from
 * @param {number[]} to
 */
export function shifted(weights, mix, from, to) {
  const line = mixed(mix, weights);
  return changed(weights, mix, [dot(line, from) - dot(line, to), 0, 0]);
}

/**
 * Turns a boundary about a place on it, by the angle between two others. Its steepness stays.
 * @param {Weights} weights
 * @param {ArrayLike<number>} mix
 * @param {number[]} pivot
 * @param {number[]} from
 * @param {number[]} to
 */
export function rotated(weights, mix, [, x, y], from, to) {
  const angle = Math.atan2(to[2] - y, to[1] - x) - Math.atan2(from[2] - y, from[1] - x);
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const [constant, a, b] = mixed(mix, weights);
  const [newA, newB] = [a * cos - b * sin, a * sin + b * cos];
  return changed(weights, mix, [-newA * x - newB * y - constant, newA - a, newB - b]);
}

/**
 * A straight model with other boundaries, for the stage to paint. The four corners stand in as
 * features, so that 32-bit floats hold data in any units.
 * @param {Model} model
 * @param {number[]} scores classifiers x 4: at the corners of the model's box, top row first.
 * @param {number} [scale] Multiplies the scores.
 * @returns {Model}
 */
export function withCornerScores(model, scores, scale = 1) {
  const [left, right, bottom, top] = model.box;
  const largest = Math.max(...scores.map(Math.abs)) || 1;
  return {
    ...model,
    steps: 0,
    nodes: [
      [left, right],
      [top, bottom],
    ],
    features: 4,
    lattice: Float32Array.from({ length: 16 }, (_, i) => +(i % 5 === 0)),
    weights: Float32Array.from(scores, (score) => score / largest),
    gain: Float64Array.of(largest * scale),
    batches: null,
    layers: {}, // Their numbers belong to the run.
  };
}

/**
 * The rows that make up a boundary share its change equally. Seven digits keep links short.
 * @param {Weights} weights
 * @param {ArrayLike<number>} mix
 * @param {number[]} change
 */
function changed(weights, mix, change) {
  const share = 1 / dot(mix, mix);
  return weights.map((row, j) =>
    row.map((weight, i) => Number((weight + mix[j] * share * change[i]).toPrecision(7))),
  );
}
