/** Ticks and titles around the plot, in the data's own names and units. */

/** @import {Pen} from "./pen.js" */
/** @import {Theme} from "../types.js" */
/** @import {Viewport} from "./viewport.js" */

import { number } from "../dom.js";
import { roundTo } from "./viewport.js";

/**
 * Round values between two ends, each with its label.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @returns {[number, string][]}
 */
export function ticks(low, high, most) {
  const rough = (high - low) / Math.max(most, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const size = Math.max(Math.abs(low), Math.abs(high));
  const digits = Math.min(16, Math.ceil(Math.log10(size / power)) + 1);
  if (!(digits >= 1)) return [];
  return Array.from({ length: Math.ceil(most) + 3 }, (_, i) => (Math.ceil(low / gap) + i) * gap)
    .filter((value) => value <= high)
    .map((value) => [value, number(roundTo(value, power), digits)]);
}

/**
 * @param {Pen} pen With its origin at the plot's top left corner.
 * @param {Viewport} view
 * @param {[string, string]} names
 * @param {number} margin The room to the left of the plot.
 * @param {Theme} theme
 */
export function drawAxes(pen, view, names, margin, theme) {
  const { width, height, box } = view;
  const em = 0.85 * theme.size;
  pen.font = `${em}px ${theme.font}`;
  pen.fillStyle = pen.strokeStyle = theme.text;
  pen.globalAlpha = 0.35;
  pen.strokeRect(-0.5, -0.5, width + 1, height + 1);
  pen.globalAlpha = 0.8;

  pen.textAlign = "center";
  pen.textBaseline = "top";
  const longest = Math.max(...ticks(box[0], box[1], 8).map(([, label]) => label.length), 6);
  for (const [value, label] of ticks(box[0], box[1], width / (0.7 * em * longest))) {
    pen.fillRect(view.px(value) - 0.5, height, 1, 4);
    pen.fillText(label, view.px(value), height + 0.45 * em);
  }
  pen.textAlign = "right";
  pen.textBaseline = "middle";
  for (const [value, label] of ticks(box[2], box[3], height / (3 * em))) {
    pen.fillRect(-4, view.py(value) - 0.5, 4, 1);
    pen.fillText(label, -0.5 * em, Math.max(view.py(value), 0.35 * em), margin - 1.7 * em);
  }

  pen.globalAlpha = 1;
  pen.font = `600 ${em}px ${theme.font}`;
  pen.textAlign = "center";
  pen.fillText(names[0], width / 2, height + 2.1 * em, width);
  pen.rotate(-Math.PI / 2);
  pen.fillText(names[1], -height / 2, 0.6 * em - margin, height);
}
