/** Ticks and titles around the plot, in the data's own names and units. */

/** @import {Pen} from "./pen.js" */
/** @import {Model, Scene, Theme} from "../types.js" */
/** @import {Viewport} from "./viewport.js" */

import { number } from "../dom.js";
import { BANDED_CELLS } from "./banding.js";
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
 * What is written along one axis.
 * @typedef {object} Axis
 * @property {string} title
 * @property {string[]} bands Its categories, if it has them.
 * @property {[number, number]} [range] On a strip, the curves' values at heights 0 and 1.
 */

/**
 * Up a strip runs the axis of the model's curves, and with no model there is none.
 * @param {Scene} scene
 * @param {Model | null} model
 * @param {number} step
 * @returns {[Axis, Axis | null]}
 */
export function axesOf({ axes, bands, strip }, model, step) {
  const [across, up] = axes.map((title, i) => ({ title, bands: bands[i] }));
  if (!strip) return [across, up];
  if (!model?.curves) return [across, null];
  const [low, high] = model.curves.ranges.subarray(2 * Math.min(step, model.steps));
  return [across, { title: model.curves.name, bands: [], range: [low, high] }];
}

/**
 * The places and labels along an axis, between two ends. If bands are too many, some are skipped.
 * @param {Axis} axis
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @returns {[number, string][]}
 */
export function marksOn({ bands, range }, low, high, most) {
  /** @type {[number, string][]} */
  let marks;
  if (bands.length) {
    const every = Math.ceil((high - low) / most);
    marks = bands.flatMap((label, i) => (i % every ? [] : [[i, label]]));
  } else if (range) {
    const [bottom, top] = range;
    marks = ticks(bottom, top, most / (high - low)).map(([value, label]) => {
      return [(value - bottom) / (top - bottom), label];
    });
  } else {
    return ticks(low, high, most);
  }
  return marks.filter(([place]) => place >= low && place <= high);
}

/**
 * The room that the categories up the stage need, to the left of the plot. Zero if it has none.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Theme} theme
 * @param {number} most
 */
export function roomForBands(pen, { bands, extent }, theme, most) {
  const em = 0.85 * theme.size;
  const labels = bands[1].filter((_, i) => i < extent[3]);
  pen.font = `${em}px ${theme.font}`;
  const widths = labels.map((label) => pen.measureText(label).width);
  return labels.length ? Math.ceil(Math.min(Math.max(...widths) + 2.1 * em, most)) : 0;
}

/**
 * @param {Pen} pen With its origin at the plot's top left corner.
 * @param {Viewport} view
 * @param {[Axis, Axis | null]} axes
 * @param {number} margin The room to the left of the plot.
 * @param {Theme} theme
 */
export function drawAxes(pen, view, [across, up], margin, theme) {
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
  const longestBand = Math.max(...across.bands.slice(0, -1).map(({ length }) => length), 2);
  const letters = across.bands.length ? Math.min(longestBand, 4) : longest;
  const marks = marksOn(across, box[0], box[1], width / (0.7 * em * letters));
  const room = marks.length > 1 ? view.px(marks[1][0]) - view.px(marks[0][0]) - 0.3 * em : width;
  for (const [value, label] of marks) {
    const text = across.bands.length ? shortened(pen, label, room) : label;
    pen.fillRect(view.px(value) - 0.5, height, 1, 4);
    pen.fillText(text, view.px(value), height + 0.45 * em);
  }
  pen.textAlign = "right";
  pen.textBaseline = "middle";
  const most = height / (up?.bands.length ? 1.1 * em : 3 * em);
  for (const [value, label] of up ? marksOn(up, box[2], box[3], most) : []) {
    const text = up?.bands.length ? shortened(pen, label, margin - 1.7 * em) : label;
    pen.fillRect(-4, view.py(value) - 0.5, 4, 1);
    pen.fillText(text, -0.5 * em, Math.max(view.py(value), 0.35 * em), margin - 1.7 * em);
  }

  pen.globalAlpha = 1;
  pen.font = `600 ${em}px ${theme.font}`;
  pen.textAlign = "center";
  pen.fillText(across.title, width / 2, height + 2.1 * em, width);
  pen.rotate(-Math.PI / 2);
  pen.fillText(up?.title ?? "", -height / 2, 0.6 * em - margin, height);
}

/**
 * Lines between the bands of categories.
 * @param {Pen} pen
 * @param {Viewport} view
 * @param {Scene["bands"]} bands
 * @param {Theme} theme
 */
export function drawBandEdges(pen, view, [across, up], theme) {
  const [thickAcross, thickUp] = [view.width, view.height].map((side) => {
    return Math.max(2, (2 * side) / BANDED_CELLS);
  });
  pen.fillStyle = theme.background;
  for (let i = 1; i < across.length; i++) {
    pen.fillRect(view.px(i - 0.5) - thickAcross / 2, 0, thickAcross, view.height);
  }
  for (let i = 1; i < up.length; i++) {
    pen.fillRect(0, view.py(i - 0.5) - thickUp / 2, view.width, thickUp);
  }
}

/**
 * @param {Pen} pen
 * @param {string} label
 * @param {number} room
 */
function shortened(pen, label, room) {
  if (pen.measureText(label).width <= room) return label;
  const letters = [...label].slice(0, 80);
  while (letters.length > 1 && pen.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}
