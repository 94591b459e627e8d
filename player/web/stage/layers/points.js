/** The data. Nothing here depends on the step, so playing never repaints it. */

/** @import {Drawing} from "../stage.js" */

import { el, freshPen } from "../../dom.js";
import { Memos } from "../memo.js";

export class PointLayer {
  canvas = el("canvas");
  #memos = new Memos();

  /** @param {Drawing} drawing Points that a lone classifier never sees are faded. */
  draw({ scene, dots, theme, viewport, field, markers, alone }) {
    this.#memos.get("picture", [dots, viewport.key, markers, alone], () => {
      const pen = freshPen(this.canvas, viewport.width, viewport.height, theme.density);
      for (const { x, y, label, index } of dots) {
        const seen = alone === null || field?.model.code[label * field.columns + alone];
        const sprite = (scene.heldOut[index] ? markers.validation : markers.training)[label];
        pen.globalAlpha = seen ? 1 : 0.15;
        if (sprite) markers.stamp(pen, sprite, viewport.px(x), viewport.py(y));
      }
    });
  }
}
