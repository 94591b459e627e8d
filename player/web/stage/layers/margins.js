/** The hinge losses' margins, a ring on each support vector, and the words that go with them. */

/** @import {Model, Place, Scene, View} from "../../types.js" */
/** @import {Pen} from "../pen.js" */
/** @import {Drawing} from "../stage.js" */

import { CLASS_BITS, classDecoder, decidingColumns } from "../decoders.js";
import { sideColor, whereAsked, zeroCurve } from "../overlays.js";
import { ScoreGrid } from "../score-grid.js";
import { layersOn } from "./chosen.js";

/**
 * For each step: a bit a point, and a line. With `ownSides`, each class has a classifier, and shows
 * only that one's margin and support vectors.
 * @typedef {{rings: Uint8Array, words: string[], ownSides?: boolean}} Support
 */

/**
 * player/scenes/margins.py. `scores` makes the raw scores from the model's lattice.
 * @typedef {Support & {scores: Pick<Model, "weights" | "gain" | "unit">,
 *   alone?: Support & {classifier: number}}} Margins
 */

export const MARGIN_WIDTH = 1.6;
/** Where two margins meet, a coarser grid would cut the corner. */
const FEWEST_CELLS = 64;
const SIDES = /** @type {const} */ ([-1, 1]);

/** @type {WeakMap<ScoreGrid, ScoreGrid>} For each grid of the regions, that of the raw scores. */
const rawGrids = new WeakMap();

/**
 * @param {Drawing} drawing
 * @returns {Margins | undefined}
 */
export function marginsOf({ shown, grid }) {
  return (shown.includes("margins") && grid?.model.layers?.margins) || undefined;
}

/** @type {(margins: Margins, alone: number | null) => Support} */
const supportOf = (margins, alone) =>
  margins.alone?.classifier === alone ? margins.alone : margins;

/**
 * Undefined unless margins are on show.
 * @param {{scene: Scene, view: View}} picture
 * @param {Model | null} model
 */
export function supportOnShow({ scene, view }, model) {
  const on = layersOn(scene, view);
  if (!model?.layers?.margins || !on.includes("margins")) return undefined;
  return supportOf(model.layers.margins, on.includes("boundaries") ? view.classifier : null);
}

/**
 * The margin's width and the count of support vectors, if margins are on show.
 * @param {{scene: Scene, view: View}} picture
 * @param {Model | null} model
 * @param {number} step
 */
export function marginWords(picture, model, step) {
  return supportOnShow(picture, model)?.words[Math.min(step, model?.steps ?? 0)] ?? "";
}

/** @param {{scene: Scene, view: View}} picture What the lines and the rings mean. */
export function marginKeys(picture) {
  const { panels } = picture.scene;
  return panels.some(({ model }) => supportOnShow(picture, model)?.ownSides)
    ? { line: "each class's margin", ring: "its support vectors", own: true }
    : { line: "margins", ring: "support vector", own: false };
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintMargins(pen, drawing) {
  const { scene, grid, dots, viewport, markers, step, position, alone } = drawing;
  const margins = marginsOf(drawing);
  if (!margins || !grid) return;
  const { model, box, cells } = grid;
  const raw =
    rawGrids.get(grid) ??
    new ScoreGrid({ ...model, ...margins.scores }, box, Math.max(cells, FEWEST_CELLS));
  rawGrids.set(grid, raw);
  const { rings, ownSides = false } = supportOf(margins, alone);
  pen.lineWidth = MARGIN_WIDTH;
  if (model.binary) paintSides(pen, drawing, grid.at(position), raw.at(position), ownSides);
  else paintLeads(pen, drawing, raw.at(position));

  const row = step * Math.ceil(scene.labels.length / 8);
  for (const { x, y, label, index } of dots) {
    if (index >= 0 && rings[row + (index >> 3)] & (1 << (index & 7))) {
      const ring = ownSides ? markers.ownSupport(label) : markers.support;
      markers.stamp(pen, ring, viewport.px(x), viewport.py(y));
    }
  }
}

/**
 * Where each binary classifier's score is +1 and -1. Among several, each margin is drawn only
 * through the regions of the classes on its side, in their colours.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ScoreGrid} grid The regions'.
 * @param {ScoreGrid} raw
 * @param {boolean} ownSides Whether to leave out the margins at -1, which are the rest's.
 */
function paintSides(pen, { scene, viewport, alone }, grid, raw, ownSides) {
  const { model, columns, cells } = grid;
  const decode = classDecoder(model, false);
  const scores = new Float32Array(columns);
  const classAt = (/** @type {Place} */ [x, y]) => {
    const [u, v] = [(x * cells) / viewport.width, (y * cells) / viewport.height];
    for (let j = 0; j < columns; j++) scores[j] = grid.scoreAt(j, u, v);
    return decode(scores, 0, 0, 0) & CLASS_BITS;
  };
  const whole = alone !== null || model.contenders.length < 3;
  const field = new Float32Array(raw.nodes);
  const { gain } = raw;
  for (const column of alone === null ? decidingColumns(model) : [alone]) {
    for (const side of ownSides ? SIDES.slice(1) : SIDES) {
      for (let node = 0; node < field.length; node++) {
        field[node] = side * gain * raw.scores[node * columns + column] - 1;
      }
      if (whole) {
        pen.strokeStyle = sideColor(model, scene.classes, column, side);
        strokeZeros(pen, field, raw, viewport, (from, to) =>
          whereAsked(grid, viewport, column, from, to),
        );
        continue;
      }
      for (const k of model.contenders) {
        if (model.code[k * columns + column] !== side) continue;
        pen.strokeStyle = scene.classes[k].color;
        strokeZeros(pen, field, raw, viewport, (from, to) =>
          classAt(from) === k ? [from, to] : null,
        );
      }
    }
  }
}

/**
 * Where each class's score leads every other by 1.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ScoreGrid} raw
 */
function paintLeads(pen, { scene, viewport }, raw) {
  const { scores, columns, nodes, gain, model } = raw;
  const [best, second] = [0, 1].map(() => new Float32Array(nodes).fill(-Infinity));
  for (const k of model.contenders) {
    for (let node = 0; node < nodes; node++) {
      const score = scores[node * columns + k];
      second[node] = Math.max(second[node], Math.min(best[node], score));
      best[node] = Math.max(best[node], score);
    }
  }
  const field = new Float32Array(nodes);
  for (const k of model.contenders) {
    for (let node = 0; node < nodes; node++) {
      const score = scores[node * columns + k];
      field[node] = gain * (score - (score === best[node] ? second[node] : best[node])) - 1;
    }
    pen.strokeStyle = scene.classes[k].color;
    strokeZeros(pen, field, raw, viewport, (from, to) => [from, to]);
  }
}

/**
 * @param {Pen} pen
 * @param {ScoreGrid["scores"]} field A value for each of the grid's nodes.
 * @param {ScoreGrid} grid
 * @param {Drawing["viewport"]} viewport
 * @param {(from: Place, to: Place) => Place[] | null} keep The part of a short piece to draw.
 */
function strokeZeros(pen, field, { cells }, viewport, keep) {
  pen.beginPath();
  for (const { from, to } of zeroCurve({ scores: field, columns: 1, cells }, viewport, 0)) {
    const kept = keep(from, to);
    if (!kept) continue;
    pen.moveTo(...kept[0]);
    pen.lineTo(...kept[1]);
  }
  pen.stroke();
}
