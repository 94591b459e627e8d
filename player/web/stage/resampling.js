/** A model's lattice, interpolated onto an even grid over the part of the plane that is in view. */

/** @import {Box, Model} from "../types.js" */

import { clamp } from "../dom.js";

/**
 * @param {Model} model
 * @param {Box} box
 * @param {number} cells Along each side of the grid.
 * @returns {Float32Array} nodes x features, top row first; NaN where the lattice does not reach.
 */
export function resample({ lattice, size, features, nodes, smooth }, box, cells) {
  const order = Math.min(size, smooth ? 4 : 2);
  const side = cells + 1;
  const columns = stencils(nodes[0], box[0], box[1], cells, order);
  const rows = stencils(nodes[1], box[3], box[2], cells, order);
  const basis = new Float32Array(side * side * features);
  const line = new Float64Array(size * features);
  rows.forEach((row, j) => {
    mix(lattice, row, line, 0, line.length);
    columns.forEach((column, i) => mix(line, column, basis, (j * side + i) * features, features));
  });
  return basis;
}

/** @typedef {{first: number, weights: number[]}} Stencil Some neighbouring nodes, and their shares. */

/**
 * Lagrange's interpolation through the `order` nodes around each of some evenly spaced places.
 * Two nodes in all describe a linear model, which holds beyond them too.
 * @param {ArrayLike<number>} nodes Rising or falling, in the same direction as `from` to `to`.
 * @param {number} from
 * @param {number} to
 * @param {number} cells
 * @param {number} order
 * @returns {Stencil[]}
 */
function stencils(nodes, from, to, cells, order) {
  const fractions = Array.from(nodes, (node) => (node - from) / (to - from));
  const last = fractions.length - 1;
  return Array.from({ length: cells + 1 }, (_, i) => {
    const at = i / cells;
    const next = fractions.findIndex((node) => node > at);
    const first = clamp((next < 0 ? last : next) - order / 2, 0, last + 1 - order);
    const near = fractions.slice(first, first + order);
    const beyond = last > 1 && (at < fractions[0] - 1e-3 || at > fractions[last] + 1e-3);
    const weights = near.map((node, k) => {
      const factors = near.map((other, m) => (m === k ? 1 : (at - other) / (node - other)));
      return beyond ? NaN : factors.reduce((product, factor) => product * factor);
    });
    return { first, weights };
  });
}

/**
 * Writes the weighted sum of some blocks of `length` numbers into `target`, from `start` on.
 * @param {Float32Array | Float64Array} blocks
 * @param {Stencil} stencil
 * @param {Float32Array | Float64Array} target
 * @param {number} start
 * @param {number} length
 */
function mix(blocks, { first, weights }, target, start, length) {
  for (let i = 0; i < length; i++) {
    let sum = 0;
    for (let k = 0; k < weights.length; k++) sum += weights[k] * blocks[(first + k) * length + i];
    target[start + i] = sum;
  }
}
