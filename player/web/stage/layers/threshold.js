/** Once a threshold has moved the boundary: the usual one, dashed, and a name on each. */

/** @import {Model, Place, Threshold} from "../../types.js" */
/** @import {Pen} from "../pen.js" */
/** @import {Drawing} from "../stage.js" */

import { clamp, number } from "../../dom.js";
import { zeroCurve } from "../overlays.js";
import { ScoreGrid } from "../score-grid.js";

/** The length of a dash with its gap, and how far a name stands from its line. */
const [DASH, GAP] = [11, 7];
const LONGEST_NAME = 14;

/** @type {WeakMap<ScoreGrid, ScoreGrid>} For each grid of the regions, that at the usual threshold. */
const usualGrids = new WeakMap();

/** @type {(threshold: Threshold, value: number, of?: string) => string} */
export const thresholdName = ({ name }, value, of = "") => `${name}${of} = ${number(value, 6)}`;

/**
 * The same model with another threshold.
 * @param {Model} model
 * @param {Pick<Threshold, "cut" | "value" | "shown">} moved
 * @returns {Model}
 */
export function withCut(model, moved) {
  const threshold = /** @type {Threshold} */ (model.threshold);
  const weights = model.weights.slice();
  threshold.perCut.forEach((change, row) => {
    weights[row * model.features] += (moved.cut - threshold.cut) * change;
  });
  return { ...model, weights, threshold: { ...threshold, ...moved } };
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintThreshold(pen, drawing) {
  const { scene, grid, viewport, position, theme, alone } = drawing;
  const threshold = grid?.model.threshold;
  if (!grid || !threshold?.cut || alone !== null) return;
  if (!scene.panels.some(({ model }) => model === grid.model)) return; // It is set by hand.
  const atUsual = { cut: 0, value: threshold.usual, shown: threshold.usual };
  const usual =
    usualGrids.get(grid) ?? new ScoreGrid(withCut(grid.model, atUsual), grid.box, grid.cells);
  usualGrids.set(grid, usual);
  const [moved, unmoved] = [grid, usual].map((each) => boundaryOf(each.at(position), viewport));

  pen.save();
  pen.beginPath();
  for (const { from, to } of unmoved) addDashes(pen, from, to);
  Object.assign(pen, { strokeStyle: theme.text, lineWidth: 1.3, globalAlpha: 0.75 }).stroke();
  pen.globalAlpha = 1;
  // The two names stand back to back, so that they never cover each other.
  const outwards = Math.sign(threshold.cut);
  const sought = scene.classes[threshold.sought].name;
  const of = sought.length > LONGEST_NAME ? `${sought.slice(0, LONGEST_NAME - 1)}…` : sought;
  for (const [pieces, value, side] of /** @type {const} */ ([
    [moved, threshold.shown, outwards],
    [unmoved, threshold.usual, -outwards],
  ])) {
    if (pieces.length) name(pen, thresholdName(threshold, value, `(${of})`), pieces, side, drawing);
  }
  pen.restore();
}

/**
 * The pieces of the line between the two classes, with normals that point to the second.
 * @param {ScoreGrid} grid
 * @param {Drawing["viewport"]} viewport
 */
function boundaryOf({ model, scores, columns, nodes, cells }, viewport) {
  const lead = new Float32Array(nodes);
  for (let j = 0; j < columns; j++) {
    const sign = model.code[columns + j] - model.code[j];
    for (let node = 0; node < nodes; node++) lead[node] += sign * scores[node * columns + j];
  }
  return [...zeroCurve({ scores: lead, columns: 1, cells }, viewport, 0)];
}

/**
 * Pieces come in no order, so dashes are fixed to the stage and not counted along the line.
 * @param {Pen} pen
 * @param {Place} from
 * @param {Place} to
 */
function addDashes(pen, from, to) {
  const axis = Math.abs(to[0] - from[0]) > Math.abs(to[1] - from[1]) ? 0 : 1;
  const [low, high] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
  /** @type {(along: number) => Place} */
  const at = (along) => {
    const share = (along - from[axis]) / (to[axis] - from[axis]);
    return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
  };
  for (let start = Math.floor(low / DASH) * DASH; start < high; start += DASH) {
    const [a, b] = [Math.max(start, low), Math.min(start + 0.55 * DASH, high)];
    if (a >= b) continue;
    pen.moveTo(...at(a));
    pen.lineTo(...at(b));
  }
}

/**
 * Beside the line near the top, or at its left end if it lies flat.
 * @param {Pen} pen
 * @param {string} text
 * @param {ReturnType<typeof boundaryOf>} pieces
 * @param {number} side 1 for the second class's, and -1 for the first's.
 * @param {Drawing} drawing
 */
function name(pen, text, pieces, side, { scene, viewport, theme }) {
  const { width, height } = viewport;
  const level = scene.strip ? viewport.py(0.85) : 1.5 * theme.size; // A strip has points at the top.
  const distance = (/** @type {{from: Place}} */ { from: [x, y] }) =>
    Math.abs(y - level) + 0.01 * x;
  const { from, nx, ny } = pieces.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  pen.font = `600 ${0.93 * theme.size}px ${theme.font}`;
  const [across, up] = [pen.measureText(text).width / 2 + 2, 0.6 * theme.size];
  const reach = side * (GAP + Math.abs(nx) * across + Math.abs(ny) * up);
  const x = clamp(from[0] + reach * nx, across + 2, width - across - 2);
  const y = clamp(from[1] + reach * ny, up + 2, height - up - 2);
  Object.assign(pen, { fillStyle: theme.background, globalAlpha: 0.8 });
  pen.fillRect(x - across, y - up, 2 * across, 2 * up);
  Object.assign(pen, { fillStyle: theme.text, globalAlpha: 1 });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" }).fillText(text, x, y);
}
