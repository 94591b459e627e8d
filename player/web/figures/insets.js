/** Figures of the views under the loss curve: the confusion matrices, weights, probe and tree. */

/** @import {Confusion, Model, Probe, Scene, Tree} from "../types.js" */
/** @import {Picture} from "../stage/stage.js" */
/** @import {Pen} from "../stage/pen.js" */
/** @import {Figure} from "./sheet.js" */

import { number, numberAmong, percent } from "../dom.js";
import { probeName } from "../insets/probe.js";
import { treeDiagram } from "../insets/tree.js";
import { Markers } from "../stage/markers.js";
import { line, swatch } from "./key.js";
import { NARROWEST, ROW, RULE, widest, write } from "./table.js";
import { imagesFigure, importanceFigure, weightsFigure } from "./weights.js";
import { ACCENT, BOLD, PAPER, PLAIN } from "./sheet.js";

const [RIGHT, WRONG] = ["#c5e8de", "#f4d6bf"];

/** @type {(scene: Scene, tab: string) => boolean} */
export const hasFigure = (scene, tab) => Boolean(makerOf(scene, tab));

/**
 * @param {Picture} picture
 * @returns {Figure}
 */
export function insetFigure({ scene, view, step }) {
  const make = makerOf(scene, view.tab);
  if (!make) throw new Error("It has not been drawn yet.");
  const status = () => `${scene.panels[0].model?.name} · step ${scene.steps[step]}`;
  return { ...make(step, view.classifier), step, status, when: `step-${scene.steps[step]}` };
}

/**
 * @param {Scene} scene
 * @param {string} tab
 * @returns {((step: number, chosen: number | null) => Figure) | null}
 */
function makerOf(scene, tab) {
  const { confusion, weights, importance, images, tree, probe } = scene;
  const [{ model }] = scene.panels;
  if (!model) return null;
  if (tab === "confusion" && Array.isArray(confusion))
    return () => confusionFigure(scene, confusion);
  if (tab === "weights" && weights)
    return (_, chosen) => weightsFigure(scene, model, weights, chosen);
  if (tab === "weights" && importance)
    return (step, chosen) => importanceFigure(scene, model, importance, step, chosen);
  if (tab === "weights" && images) return () => imagesFigure(model, images);
  if (tab === "probe" && tree !== undefined) return (step) => treeFigure(scene, model, tree, step);
  if (tab === "probe" && probe) return (step) => probeFigure(scene, model, probe, step);
  return null;
}

/**
 * One matrix under another. A column is headed by its class's marker, and its name if that is short.
 * @param {Scene} scene
 * @param {Confusion[]} matrices
 * @returns {Figure}
 */
function confusionFigure({ classes, total }, matrices) {
  const k = classes.length;
  const markers = new Markers(classes, 5, PAPER);
  const names = widest(classes.map(({ name }) => name));
  const named = names < 90;
  const left = Math.max(
    names + 34,
    widest(
      matrices.map(({ name }) => name),
      BOLD,
    ) + 12,
  );
  const cell = Math.max(widest([String(total)], BOLD) + 14, named ? names + 30 : 0);
  const right = left + k * cell + 66;
  return {
    name: "confusion",
    title: "Confusion matrix",
    width: Math.max(NARROWEST, right),
    height: (matrices.length * (k + 1.5) - 0.5) * ROW,
    paint(pen, step) {
      for (const { name, counts, accuracy } of matrices) {
        write(pen, name, [0, ROW / 2], "left", BOLD);
        write(pen, "Right", [right, ROW / 2], "right", BOLD);
        classes.forEach(({ name }, i) => {
          const [x, y] = [left + (i + 0.5) * cell, (i + 1.5) * ROW];
          const start = named ? x - widest([name]) / 2 - 3 : x;
          markers.stamp(pen, markers.training[i], start, ROW / 2);
          if (named) write(pen, name, [start + 10, ROW / 2], "left");
          markers.stamp(pen, markers.training[i], 8, y);
          write(pen, name, [20, y], "left");
          write(pen, percent(accuracy[step * k + i]), [right, y], "right");
          for (const j of classes.keys()) {
            const count = counts[(step * k + i) * k + j];
            pen.fillStyle = !count ? "#f5f5f7" : i === j ? RIGHT : WRONG;
            pen.fillRect(left + j * cell + 1, y - ROW / 2 + 1, cell - 2, ROW - 2);
            const font = count && i !== j ? BOLD : PLAIN;
            write(pen, String(count), [left + (j + 0.5) * cell, y], "center", font);
          }
        });
        pen.translate(0, (k + 1.5) * ROW);
      }
    },
    key: [
      { sample: swatch(RIGHT), text: "points classified correctly" },
      { sample: swatch(WRONG), text: "misclassified" },
    ],
    notes: ["Rows are the true class, columns the predicted one."],
  };
}

/**
 * A row for each class: what decides, and its share as a bar. The last row has the shares' sum.
 * @param {Scene} scene
 * @param {Model} model
 * @param {Probe} probe
 * @param {number} step
 * @returns {Figure}
 */
function probeFigure({ classes }, { contenders }, probe, step) {
  const { columns, shares, winner, rule } = probe;
  const left = widest(classes.map(({ name }) => name).concat("Sum"), BOLD);
  const cell = widest([...columns.map(({ name }) => name), "−0.00000"], BOLD) + 20;
  const [start, bar] = [left + columns.length * cell + 20, 160];
  const at = (/** @type {Float64Array} */ all) =>
    all.subarray(step * classes.length, (step + 1) * classes.length);
  /** @type {(pen: Pen, share: number, color: string, y: number) => void} */
  const drawShare = (pen, share, color, y) => {
    pen.fillStyle = color;
    pen.fillRect(start, y - 8, bar * Math.min(share, 1), 16);
    write(pen, percent(share), [start + bar + 60, y], "right");
  };
  return {
    name: "probe",
    title: `${probeName(probe)} ${classes[winner[step]].name} wins`,
    width: Math.max(NARROWEST, start + bar + 60),
    height: (contenders.length + (shares ? 2 : 1)) * ROW,
    paint(pen) {
      const right = (/** @type {number} */ j) => left + (j + 1) * cell;
      columns.forEach(({ name }, j) => write(pen, name, [right(j), ROW / 2], "right", BOLD));
      contenders.forEach((k, i) => {
        const y = (i + 1.5) * ROW;
        write(pen, classes[k].name, [0, y], "left", k === winner[step] ? BOLD : PLAIN);
        columns.forEach(({ values }, j) =>
          write(pen, numberAmong(at(values)[k], at(values)), [right(j), y], "right"),
        );
        if (shares) drawShare(pen, at(shares.values)[k], classes[k].color, y);
      });
      if (!shares) return;
      const y = (contenders.length + 1.5) * ROW;
      write(pen, shares.name, [start, ROW / 2], "left", BOLD);
      write(pen, "Sum", [0, y], "left");
      drawShare(pen, shares.total[step], RULE, y);
    },
    key: [],
    notes: [rule],
  };
}

/** What the style sheet does for the diagram on the screen. */
const TREE_STYLES = {
  ":scope > text": { "font-family": PAPER.font, "font-size": 13, fill: PAPER.text, dy: 4.3 },
  ":scope > path": { fill: "none", stroke: RULE, "stroke-width": 1.5 },
  ":scope > rect": { fill: PAPER.background, stroke: RULE },
  "path.bl-lit": { stroke: ACCENT, "stroke-width": 5 },
  "text.bl-lit": { "font-weight": "bold", "text-decoration": "underline" },
};

/**
 * @param {Scene} scene
 * @param {Model} model
 * @param {Tree} tree
 * @param {number} step
 * @returns {Figure}
 */
function treeFigure(scene, model, tree, step) {
  const { nodes, seek } = treeDiagram(scene, model, tree);
  const diagram = /** @type {SVGSVGElement} */ (nodes[0]);
  seek(step);
  for (const [selector, style] of Object.entries(TREE_STYLES)) {
    for (const part of diagram.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(style)) part.setAttribute(name, String(value));
    }
  }
  const ends = [...diagram.querySelectorAll("text")].map(
    (text) => Number(text.getAttribute("x")) + widest([text.textContent ?? ""], BOLD),
  );
  const place = scene.probe?.place.map((value) => number(value, 6)).join(", ");
  const path = { sample: line(ACCENT, 5), text: `the path of (${place}), with its scores` };
  return {
    name: "tree",
    title: "The tree of questions",
    width: Math.max(NARROWEST, ...ends),
    height: diagram.viewBox.baseVal.height,
    paint: (pen) => pen.embed(diagram),
    key: place ? [path] : [],
    notes: model.classifiers.map((name, j) => `#${j + 1} asks: ${name}`),
  };
}
