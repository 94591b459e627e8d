/** Where the boundaries were at steps 0, 1, 2, 4, 8 and so on, fainter the longer ago. */

/** @import {ScoreGrid} from "../score-grid.js" */
/** @import {Drawing} from "../stage.js" */

import { context, el } from "../../dom.js";
import { decoderFor } from "../decoders.js";
import { Memos } from "../memo.js";
import { channels } from "../pixels.js";
import { edgesOf, rasterSize, rasterize } from "../raster.js";

const [OLDEST, NEWEST] = [0.14, 0.6];

/** @param {Drawing} drawing */
export function trailSteps({ shown, position }) {
  const steps = [];
  if (shown.includes("trails")) {
    for (let step = 0; step < position; step = 2 * step || 1) steps.push(step);
  }
  return steps;
}

/** @param {number} age How many trails are newer. */
export function trailOpacity(age) {
  return OLDEST + (NEWEST - OLDEST) * 0.8 ** age;
}

export class TrailLayer {
  canvas = el("canvas", { "data-testid": "trails", width: 1, height: 1, hidden: true });
  #memos = new Memos();

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { grid, alone, scale, theme } = drawing;
    const steps = trailSteps(drawing);
    this.#memos.get("picture", [grid, alone, scale, theme, `${steps}`], () => {
      this.canvas.hidden = !grid || !steps.length;
      if (grid && steps.length) this.#paint(drawing, grid, steps);
    });
  }

  /**
   * @param {Drawing} drawing
   * @param {ScoreGrid} grid
   * @param {number[]} steps
   */
  #paint({ viewport, alone, scale: wanted, theme }, grid, steps) {
    const { width, height, scale } = rasterSize(viewport, wanted);
    const image = new ImageData(width, height);
    const pixels = new Int32Array(image.data.buffer);
    const map = new Uint8Array(width * height);
    const [r, g, b] = channels(theme.text);
    const opaque = 255 * Math.min(scale, 1); // A coarse picture has thick lines.
    steps.forEach((step, i) => {
      const edges = this.#memos.get(`step ${step}`, [grid, alone, scale], () => {
        rasterize(grid.at(step), decoderFor(grid.model, alone, false), map, width, height);
        return edgesOf(map, width, Math.max(1, Math.round(scale)));
      });
      const alpha = opaque * trailOpacity(steps.length - 1 - i);
      const color = (alpha << 24) | (b << 16) | (g << 8) | r;
      for (const pixel of edges) pixels[pixel] = color;
    });
    context(Object.assign(this.canvas, { width, height })).putImageData(image, 0, 0);
  }
}
