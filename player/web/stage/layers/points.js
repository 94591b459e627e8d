/** The data. Nothing here depends on the step, so playing never repaints it. */

/** @import {Pen} from "../pen.js" */
/** @import {Drawing} from "../stage.js" */

import { el, freshPen } from "../../dom.js";
import { drawBandEdges } from "../axes.js";
import { Memos } from "../memo.js";

export const UNSEEN = 0.15;

export class PointLayer {
  canvas = el("canvas");
  #memos = new Memos();

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { dots, theme, viewport, markers, alone } = drawing;
    this.#memos.get("picture", [dots, viewport.key, markers, alone], () => {
      paintPoints(freshPen(this.canvas, viewport.width, viewport.height, theme.density), drawing);
    });
  }
}

/**
 * Points that a lone classifier never sees are faded.
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintPoints(pen, { scene, dots, viewport, grid, markers, alone, theme }) {
  drawBandEdges(pen, viewport, scene.bands, theme);
  for (const { x, y, label, index } of dots) {
    const seen = alone === null || grid?.model.code[label * grid.columns + alone];
    const sprite = (scene.heldOut[index] ? markers.validation : markers.training)[label];
    pen.globalAlpha = seen ? 1 : UNSEEN;
    if (sprite) markers.stamp(pen, sprite, viewport.px(x), viewport.py(y));
  }
  pen.globalAlpha = 1;
}
