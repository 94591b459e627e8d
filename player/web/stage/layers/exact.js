/** The exact answer: a second model's boundary, dashed, and each class's ellipse if it has them. */

/** @import {Model, Place, Scene, View} from "../../types.js" */
/** @import {Pen} from "../pen.js" */
/** @import {Drawing} from "../stage.js" */

import { OUTSIDE, bordersOf } from "../borders.js";
import { BANDED_CELLS } from "../banding.js";
import { UNKNOWN, decoderFor } from "../decoders.js";
import { rasterSize, rasterize } from "../raster.js";
import { ScoreGrid } from "../score-grid.js";
import { layersOn } from "./chosen.js";
import { FADED } from "./regions.js";

/**
 * player/scenes/exact.py. `model` holds the parts in which it differs from the run's, and is
 * missing where there is no answer.
 * @typedef {object} Exact
 * @property {Record<string, string>} answers The labels of those on offer, by `view.exact`.
 * @property {string} name
 * @property {string} words
 * @property {string} note
 * @property {Partial<Model>} [model]
 * @property {boolean} [faded] Whether its slice in this plane misleads.
 * @property {{label: number, outline: Float64Array}[]} ellipses
 */

export const ELLIPSE_KEY = "2 standard deviations";
export const [EXACT_WIDTH, EXACT_DASHES, ELLIPSE_WIDTH] = [2.4, [9, 6], 2];
const [CELLS, PIXELS] = [96, 2];

/** @type {WeakMap<Exact, {key: string, lines: Place[][]}>} It stands still while the run plays. */
const traced = new WeakMap();

/**
 * @param {{scene: Scene, view: View}} picture
 * @param {Model | null | undefined} model
 * @returns {Exact | undefined}
 */
export function exactOf({ scene, view }, model) {
  return layersOn(scene, view).includes("exact") ? model?.layers?.exact : undefined;
}

/**
 * What the dashed boundary is and how well it does, or why there is none.
 * @param {{scene: Scene, view: View}} picture
 * @param {Model | null} model
 */
export function exactWords(picture, model) {
  const exact = exactOf(picture, model);
  return [exact?.words, exact?.note].filter(Boolean).join(". ");
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintExact(pen, drawing) {
  const { scene, grid, viewport, theme } = drawing;
  const exact = exactOf(drawing, grid?.model);
  if (!grid || !exact?.model) return;
  pen.save();
  for (const { label, outline } of exact.ellipses) {
    pen.beginPath();
    for (let i = 0; i < outline.length; i += 2) {
      pen[i ? "lineTo" : "moveTo"](viewport.px(outline[i]), viewport.py(outline[i + 1]));
    }
    pen.closePath();
    const { color } = scene.classes[label];
    Object.assign(pen, { strokeStyle: color, lineWidth: ELLIPSE_WIDTH }).stroke();
  }
  pen.beginPath();
  for (const [first, ...rest] of linesOf(exact, grid.model, drawing)) {
    pen.moveTo(...first);
    for (const place of rest) pen.lineTo(...place);
  }
  pen.setLineDash(EXACT_DASHES);
  pen.globalAlpha = exact.faded ? FADED : 1;
  Object.assign(pen, { strokeStyle: theme.text, lineWidth: EXACT_WIDTH }).stroke();
  pen.restore();
}

/**
 * The borders between its regions, in the stage's pixels.
 * @param {Exact} exact
 * @param {Model} run
 * @param {Drawing} drawing
 */
function linesOf(exact, run, { viewport, alone }) {
  // Only an answer with the run's own classifiers can show one of them alone.
  const column = exact.model?.code ? null : alone;
  const key = `${viewport.key} ${column}`;
  const known = traced.get(exact);
  if (known?.key === key) return known.lines;

  const model = { ...run, ...exact.model };
  const { width, height, scale } = rasterSize(viewport, PIXELS);
  const map = new Uint8Array(width * height);
  const grid = new ScoreGrid(model, viewport.box, model.bands ? BANDED_CELLS : CELLS).at(0);
  rasterize(grid, decoderFor(model, column, false), map, width, height);
  const isRegion = (/** @type {number} */ side) => side !== OUTSIDE && !(side & UNKNOWN);
  const lines = bordersOf(map, width)
    .filter(({ left, right }) => isRegion(left) && isRegion(right))
    .map(({ points }) => points.map(([x, y]) => /** @type {Place} */ ([x / scale, y / scale])));
  traced.set(exact, { key, lines });
  return lines;
}
