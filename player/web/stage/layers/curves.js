/** Over the strip of a single column: the model's probabilities or scores, as curves. */

/** @import {Curves, Model} from "../../types.js" */
/** @import {Pen} from "../pen.js" */
/** @import {Drawing} from "../stage.js" */

import { clamp } from "../../dom.js";
import { MANY } from "../overlays.js";

export const CURVE_WIDTH = 2.5;

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintCurves(pen, { grid, scene, viewport, position, step, theme }) {
  const curves = grid?.model.curves;
  if (!grid || !curves) return;
  const { width, height } = viewport;
  const middle = clamp(viewport.py(0.5), 0, height);
  const [top, bottom] = [viewport.py(1.06), viewport.py(-0.04)];

  pen.save();
  pen.beginPath();
  for (const level of [0, 0.5, 1]) {
    pen.moveTo(0, viewport.py(level));
    pen.lineTo(width, viewport.py(level));
  }
  Object.assign(pen, { strokeStyle: theme.text, lineWidth: 1, globalAlpha: 0.18 }).stroke();
  pen.restore();

  curves.sides.forEach(([upper, lower], curve) => {
    const heights = heightsAt(grid.model, curves, curve, position, step);
    // A classifier's curve has the colour of the side that it favours there.
    const whole = [[upper, top, bottom]];
    const halves = [
      [upper, top, middle],
      [lower, middle, bottom],
    ];
    for (const [k, from, to] of upper === lower ? whole : halves) {
      pen.save();
      pen.beginPath();
      pen.rect(0, from, width, to - from);
      pen.clip();
      pen.beginPath();
      curves.along.forEach((x, i) => {
        const y = viewport.py(clamp(heights[i], -50, 50));
        if (!scene.bands[0].length) return pen.lineTo(viewport.px(x), y);
        pen.moveTo(viewport.px(x - 0.45), y);
        pen.lineTo(viewport.px(x + 0.45), y);
      });
      pen.lineJoin = "round";
      Object.assign(pen, { strokeStyle: theme.background, lineWidth: CURVE_WIDTH + 2 }).stroke();
      const color = scene.classes[k]?.color ?? MANY;
      Object.assign(pen, { strokeStyle: color, lineWidth: CURVE_WIDTH }).stroke();
      pen.restore();
    }
  });
}

/**
 * One curve's heights on the stage. Between two steps it is blended as the regions' weights are.
 * @param {Model} model
 * @param {Curves} curves
 * @param {number} curve
 * @param {number} position
 * @param {number} step The one whose range is on the axis.
 */
export function heightsAt({ gain, unit }, { values, ranges, along, sides }, curve, position, step) {
  const [before, after, part] = [Math.floor(position), Math.ceil(position), position % 1];
  const earlier = ((1 - part) * unit[before]) / gain[before];
  const later = (part * unit[after]) / gain[after];
  const share = later / (earlier + later) || 0;
  const [low, high] = ranges.subarray(2 * step);
  return along.map((_, i) => {
    const [from, to] = [before, after].map((at) => {
      return values[(at * sides.length + curve) * along.length + i];
    });
    return (from + (to - from) * share - low) / (high - low);
  });
}
