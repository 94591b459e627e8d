/** Figures of the weights: as bars, or as images. */

/** @import {Images, Model, Scene} from "../types.js" */
/** @import {Figure} from "./sheet.js" */

import { number } from "../dom.js";
import { AGAINST, FOR, FULL } from "../insets/images.js";
import { furthest, largestFirst } from "../insets/ranking.js";
import { shownClassifiers } from "../insets/weights.js";
import { sideColor } from "../stage/overlays.js";
import { BOLD } from "./sheet.js";
import { NARROWEST, ROW, RULE, widest, write } from "./table.js";

/** @typedef {{terms: string[], values: Float32Array | Float64Array, note: string}} Weights */

const MOST_ROWS = 30;
const [IMAGE, GAP] = [112, 16];

/** @type {(model: Model, weights: Weights, step: number, classifier: number) => Weights["values"]} */
function rowOf({ classifiers }, { terms, values }, step, classifier) {
  const start = (step * classifiers.length + classifier) * terms.length;
  return values.subarray(start, start + terms.length);
}

/**
 * A row for each term and a column of bars for each classifier, all on one scale.
 * @param {Scene} scene
 * @param {Model} model
 * @param {Weights} weights
 * @param {number | null} chosen
 * @param {number[]} order The terms to show.
 * @returns {Figure}
 */
export function weightsFigure(scene, model, weights, chosen, order = [...weights.terms.keys()]) {
  const { classifiers } = model;
  const shown = shownClassifiers(classifiers, chosen);
  const labels = order.map((f) => (f || scene.projection ? weights.terms[f] : "bias"));
  const left = widest(labels) + 16;
  const names = shown.map((j) => classifiers[j]);
  const column = Math.max(170, widest(names, BOLD) + 16);
  const height = (order.length + 1) * ROW;
  const some = `${shown.length} of the ${classifiers.length} classifiers.`;
  const largest = `The ${order.length} largest of ${weights.terms.length} weights.`;
  return {
    name: "weights",
    title: "Weights",
    width: Math.max(NARROWEST, left + shown.length * column),
    height,
    paint(pen, step) {
      const rows = shown.map((j) => rowOf(model, weights, step, j));
      const longest = Math.max(...rows.map(furthest)) || 1;
      labels.forEach((label, at) => write(pen, label, [0, (at + 1.5) * ROW], "left"));
      shown.forEach((j, i) => {
        const zero = left + (i + 0.5) * column;
        write(pen, classifiers[j], [zero, ROW / 2], "center", BOLD);
        order.forEach((f, at) => {
          const [weight, y] = [rows[i][f], (at + 1.5) * ROW];
          pen.fillStyle = sideColor(model, scene.classes, j, 1);
          pen.fillRect(zero, y - 8, ((column / 2 - 10) * weight) / longest, 16);
          const side = weight < 0 ? 1 : -1;
          write(pen, number(weight, 3), [zero + 5 * side, y], side > 0 ? "left" : "right");
        });
        pen.fillStyle = RULE;
        pen.fillRect(zero - 0.5, ROW, 1, height - ROW);
      });
    },
    key: [],
    notes: [
      shown.length < classifiers.length ? some : "",
      order.length < weights.terms.length ? largest : "",
      weights.note,
    ],
  };
}

/**
 * The same for many columns, ranked by the largest weight that any classifier on show gives them.
 * @param {Scene} scene
 * @param {Model} model
 * @param {Weights} weights
 * @param {number} step
 * @param {number | null} chosen
 */
export function importanceFigure(scene, model, weights, step, chosen) {
  const rows = shownClassifiers(model.classifiers, chosen).map((j) =>
    rowOf(model, weights, step, j),
  );
  const sizes = weights.terms.map((_, f) => Math.max(...rows.map((row) => Math.abs(row[f]))));
  return weightsFigure(scene, model, weights, chosen, largestFirst(sizes, MOST_ROWS));
}

/**
 * @param {Model} model
 * @param {Images} images
 * @returns {Figure}
 */
export function imagesFigure(model, { side, weights, note }) {
  const { classifiers } = model;
  const columns = Math.max(5, Math.ceil(Math.sqrt(classifiers.length)));
  const across = Math.max(IMAGE, widest(classifiers, BOLD)) + GAP;
  const [down, pixel] = [ROW + IMAGE + GAP / 2, IMAGE / side];
  return {
    name: "weights",
    title: "Weights as images",
    width: columns * across - GAP,
    height: Math.ceil(classifiers.length / columns) * down,
    paint(pen, step) {
      classifiers.forEach((name, j) => {
        const [x, y] = [(j % columns) * across, Math.floor(j / columns) * down + ROW];
        const start = (step * classifiers.length + j) * side ** 2;
        write(pen, name, [x, y - ROW / 2], "left", BOLD);
        weights.subarray(start, start + side ** 2).forEach((value, i) => {
          pen.fillStyle = value < 0 ? AGAINST : FOR;
          pen.globalAlpha = Math.abs(value) / FULL;
          pen.fillRect(x + (i % side) * pixel, y + Math.floor(i / side) * pixel, pixel, pixel);
        });
        pen.globalAlpha = 1;
      });
    },
    key: [],
    notes: [note],
  };
}
