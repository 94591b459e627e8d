/** What is drawn over the points: boundaries, arrows, curves, the batch, mistakes and the crosshair. */

/** @import {Pen} from "../pen.js" */
/** @import {ScoreGrid} from "../score-grid.js" */
/** @import {Drawing} from "../stage.js" */
/** @import {RegionLayer} from "./regions.js" */

import { el, freshPen } from "../../dom.js";
import { decidingColumns } from "../decoders.js";
import { Memos } from "../memo.js";
import { leadOfSecond, showsOneBoundary } from "../one-boundary.js";
import { drawArrow, drawBoundary, drawCrosshair, sideColor } from "../overlays.js";
import { paintCurves } from "./curves.js";
import { paintExact } from "./exact.js";
import { paintMargins } from "./margins.js";
import { paintThreshold } from "./threshold.js";

/** A class with at most this share of the commonest one's points is easily buried. */
const RARE = 1 / 3;

export class MarkLayer {
  canvas = el("canvas", { "data-testid": "marks" });
  #memos = new Memos();

  /** @param {RegionLayer} regions */
  constructor(regions) {
    this.regions = regions;
  }

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { grid, step, position, theme, viewport, dots, view } = drawing;
    this.#memos.get("picture", [grid, step, position, theme, viewport.key, dots, view], () => {
      const pen = freshPen(this.canvas, viewport.width, viewport.height, theme.density);
      paintMarks(pen, drawing, this.regions);
    });
  }
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {RegionLayer} [regions] Needed only between two steps.
 */
export function paintMarks(pen, drawing, regions) {
  const { grid, step, position } = drawing;
  if (!grid) return;
  paintMargins(pen, drawing);
  paintExact(pen, drawing);
  markClassifiers(pen, drawing, grid.at(position));
  if (drawing.shown.includes("batch") && step > 0) markBatch(pen, drawing, grid);
  if (drawing.alone === null || drawing.faded) markMistakes(pen, drawing, grid, regions);
  paintThreshold(pen, drawing);
  paintCurves(pen, drawing);
  markNewRows(pen, drawing);
  const place = markedPlace(drawing);
  if (place) {
    const { viewport, theme } = drawing;
    drawCrosshair(pen, viewport.px(place[0]), viewport.py(place[1]), theme);
  }
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ScoreGrid} grid
 */
function markClassifiers(pen, { scene, theme, viewport, shown, chosen }, grid) {
  if (!shown.includes("boundaries") && !shown.includes("arrows")) return;
  const { model } = grid;
  const scores = showsOneBoundary(scene) ? leadOfSecond(grid) : grid;
  const columns =
    chosen === null ? decidingColumns(model).filter((j) => j < scores.columns) : [chosen];
  for (const column of shown.includes("boundaries") ? columns : []) {
    drawBoundary(pen, scores, viewport, scene.classes, column);
  }
  for (const column of shown.includes("arrows") ? columns : []) {
    // Two mirrored rows grow together, so the first one's share of its longest serves for both.
    const length = model.lengths ? grid.between(model.lengths, grid.columns, column) : 0;
    const color = sideColor(scores.model, scene.classes, column, 1);
    drawArrow(pen, scores, viewport, { column, length, color, theme });
  }
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ScoreGrid} grid
 */
function markBatch(pen, { scene, dots, viewport, markers, step }, { model: { batches } }) {
  const members = new Set(batches?.points.subarray(batches.starts[step], batches.starts[step + 1]));
  for (const { x, y, index } of dots) {
    if (index >= 0 && (batches ? members.has(index) : !scene.heldOut[index])) {
      markers.stamp(pen, markers.batch, viewport.px(x), viewport.py(y));
    }
  }
}

/**
 * Between two steps there are no predictions, so the marks follow the painted regions, unless those
 * are only a slice of the model. A spread point is judged at its true place. Where the regions are
 * faded, a mistake takes its prediction's colour. A rare class's points come last, right or wrong, so that no mark hides them.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ScoreGrid} grid
 * @param {RegionLayer} [regions]
 */
function markMistakes(pen, drawing, { model }, regions) {
  const { scene, dots, viewport, markers, step, position, faded } = drawing;
  const { heldOut, labels } = scene;
  const most = Math.max(...scene.classes.map(({ count }) => count));
  const isRare = scene.classes.map(({ count }) => count <= RARE * most);
  const last = dots.filter(({ label }) => isRare[label]);
  for (const { x, y, label, index } of [...dots.filter(({ label }) => !isRare[label]), ...last]) {
    if (index < 0) continue;
    const [px, py] = [viewport.px(x), viewport.py(y)];
    const [trueX, trueY] = scene.places?.subarray(2 * index) ?? [x, y];
    const [across, down] = [viewport.px(trueX), viewport.py(trueY)];
    const given =
      Number.isInteger(position) || scene.projection
        ? model.predictions[step * labels.length + index]
        : regions?.classAt(across / viewport.width, down / viewport.height);
    if (given !== undefined && given !== labels[index]) {
      markers.stamp(pen, markers.mistaken(label, heldOut[index], faded ? given : label), px, py);
    } else if (isRare[label] && drawing.alone === null) {
      markers.stamp(pen, (heldOut[index] ? markers.validation : markers.training)[label], px, py);
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
function markNewRows(pen, { scene: { newRows }, viewport, markers, step }) {
  const { points = [], predictions = [], far = [] } = newRows ?? {};
  for (let i = 0; i < far.length; i++) {
    const sprite = markers.newRow(predictions[step * far.length + i], far[i]);
    markers.stamp(pen, sprite, viewport.px(points[2 * i]), viewport.py(points[2 * i + 1]));
  }
}

/**
 * The point that is explained, or the place that is probed.
 * @param {Drawing} drawing
 */
export function markedPlace({ scene, view }) {
  const explained = scene.rows.indexOf(scene.explained ?? -1);
  const probing = scene.kind === "compare" || (scene.kind === "playground" && view.tab === "probe");
  const probed = probing ? view.probe : null;
  return explained < 0 ? probed : scene.points.subarray(2 * explained);
}
