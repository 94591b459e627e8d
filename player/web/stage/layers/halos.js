/** Who pulls: a halo under each point, whose area grows with its pull on the weights. */

/** @import {Scene} from "../../types.js" */
/** @import {Pen} from "../pen.js" */
/** @import {Drawing} from "../stage.js" */

import { clamp, el, freshPen } from "../../dom.js";
import { Memos } from "../memo.js";

/**
 * player/scenes/halos.py
 * @typedef {object} Pull
 * @property {Uint8Array} sizes steps x points on show
 * @property {{classifier: number, sizes: Uint8Array}} [alone] The same for one classifier.
 */

/** A byte holds a halo's size, and whether its point is waiting for a later batch. */
const [USUAL_SIZE, LARGEST_SIZE, WAITING] = [42, 127, 128];
const [OPACITY, WAITING_OPACITY] = [0.36, 0.12];
/** So that the slightest pull can be told from none. */
const THINNEST = 1.3;

export class HaloLayer {
  canvas = el("canvas", { "data-testid": "halos", width: 1, height: 1, hidden: true });
  #memos = new Memos();

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { viewport, position, dots, markers, alone, scale, theme } = drawing;
    const pull = pullOf(drawing);
    const inputs = pull ? [pull, viewport.key, position, dots, markers, alone, scale] : [];
    this.#memos.get("picture", inputs, () => {
      this.canvas.hidden = !pull;
      if (!pull) return;
      // While the picture moves, halos are painted as coarsely as the regions are.
      const density = Math.min(theme.density, scale);
      paintHalos(freshPen(this.canvas, viewport.width, viewport.height, density), drawing);
    });
  }
}

/**
 * @param {Drawing} drawing
 * @returns {Pull | undefined}
 */
export function pullOf({ shown, grid }) {
  return shown.includes("pull") ? grid?.model.layers?.pull : undefined;
}

/** @param {Scene} scene What a halo means. */
export function pullKey({ kind, panels }) {
  const isPast = kind === "step";
  if (panels.some(({ model }) => model?.batches)) {
    return `pull (faint: not in the ${isPast ? "" : "next "}batch)`;
  }
  return isPast ? "how hard it pulled" : "how hard it pulls";
}

/**
 * Between two steps, a halo grows or shrinks from one size to the next.
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintHalos(pen, drawing) {
  const { scene, dots, viewport, markers, position, alone } = drawing;
  const pull = pullOf(drawing);
  if (!pull) return;
  const { sizes } = pull.alone?.classifier === alone ? pull.alone : pull;
  const count = scene.labels.length;
  const [before, after] = [Math.floor(position) * count, Math.ceil(position) * count];
  const room = Math.sqrt((viewport.width * viewport.height) / count);
  const reach = clamp(0.36 * room, markers.radius, 4.5 * markers.radius);
  let inked = -1;
  for (const { x, y, label, index } of dots) {
    if (index < 0) continue;
    const [from, to] = [sizes[before + index] & LARGEST_SIZE, sizes[after + index] & LARGEST_SIZE];
    const size = from + (to - from) * (position % 1);
    if (!size) continue;
    const radius = haloRadius(size, markers.radius, reach);
    const faint = sizes[before + index] >= WAITING;
    pen.globalAlpha = faint ? WAITING_OPACITY : OPACITY;
    // Reading a colour is slow, and neighbouring rows mostly share one.
    if (label !== inked) pen.fillStyle = scene.classes[label].color;
    inked = label;
    fillCircle(pen, viewport.px(x), viewport.py(y), radius);
  }
  pen.globalAlpha = 1;
}

/**
 * @param {number} size From `halo_sizes` in Python, and above 0.
 * @param {number} markerRadius
 * @param {number} reach How far the halo of a usual pull reaches beyond its marker.
 */
export function haloRadius(size, markerRadius, reach) {
  return markerRadius + THINNEST + (reach * size) / USUAL_SIZE;
}

/**
 * It leaves the pen's opacity changed.
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} color
 */
export function paintHalo(pen, x, y, radius, color) {
  pen.globalAlpha = OPACITY;
  pen.fillStyle = color;
  fillCircle(pen, x, y, radius);
}

/** @type {(pen: Pen, x: number, y: number, radius: number) => void} */
function fillCircle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
