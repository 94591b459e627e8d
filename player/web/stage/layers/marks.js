/** What is drawn over the points: boundaries, arrows, the batch, mistakes and the crosshair. */

/** @import {Field} from "../field.js" */
/** @import {Drawing} from "../stage.js" */

import { el, freshPen } from "../../dom.js";
import { decidingColumns } from "../decoders.js";
import { Memos } from "../memo.js";
import { drawArrow, drawBoundary, drawCrosshair, sideColor } from "../overlays.js";

export class MarkLayer {
  canvas = el("canvas", { "data-testid": "marks" });
  #memos = new Memos();

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { field, step, theme, viewport, dots, view } = drawing;
    this.#memos.get("picture", [field, field && step, theme, viewport.key, dots, view], () => {
      const pen = freshPen(this.canvas, viewport.width, viewport.height, theme.density);
      if (!field) return;
      markClassifiers(pen, drawing, field.at(step));
      markPoints(pen, drawing, field);
      markPlace(pen, drawing);
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Drawing} drawing
 * @param {Field} field
 */
function markClassifiers(pen, { scene, theme, viewport, step, shown, chosen }, field) {
  const { model } = field;
  const columns = () => (chosen === null ? decidingColumns(model) : [chosen]);
  for (const column of shown.includes("boundaries") ? columns() : []) {
    drawBoundary(pen, field, viewport, scene.classes, column);
  }
  for (const column of shown.includes("arrows") ? columns() : []) {
    const length = model.lengths?.[step * field.columns + column] ?? 0;
    const color = sideColor(model, scene.classes, column, 1);
    drawArrow(pen, field, viewport, { column, length, color, theme });
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Drawing} drawing
 * @param {Field} field
 */
function markPoints(pen, { scene, dots, viewport, markers, step, shown, alone }, field) {
  const { heldOut, labels } = scene;
  const { predictions, batches } = field.model;
  const batch = shown.includes("batch") && step > 0;
  const members = new Set(batches?.points.subarray(batches.starts[step], batches.starts[step + 1]));
  for (const { x, y, index } of dots) {
    if (index < 0) continue;
    if (batch && (batches ? members.has(index) : !heldOut[index])) {
      markers.stamp(pen, markers.batch, viewport.px(x), viewport.py(y));
    }
    if (alone === null && predictions[step * labels.length + index] !== labels[index]) {
      markers.stamp(pen, markers.mistake, viewport.px(x), viewport.py(y));
    }
  }
}

/**
 * The point that is explained, or the place that is probed.
 * @param {CanvasRenderingContext2D} pen
 * @param {Drawing} drawing
 */
function markPlace(pen, { scene, view, viewport, theme }) {
  const explained = scene.rows.indexOf(scene.explained ?? -1);
  const probed = scene.kind === "playground" && view.tab === "probe" ? view.probe : null;
  const place = explained < 0 ? probed : scene.points.subarray(2 * explained);
  if (place) drawCrosshair(pen, viewport.px(place[0]), viewport.py(place[1]), theme);
}
