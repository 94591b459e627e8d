/** How good the model is: its accuracy against the baseline, each class, and the ROC curve. */

/** @import {Drawn, Part, Subject} from "../registry.js" */
/** @import {Chart} from "../../types.js" */

import { el, glyph, percent, setText, svg } from "../../dom.js";
import { thresholdName } from "../../stage/layers/threshold.js";
import { indexOfStep } from "../../steps.js";
import { register } from "../registry.js";

/**
 * Rows of figures. Those by class are rows x classes.
 * @typedef {Record<"accuracy" | "low" | "high" | "recall" | "precision" | "found" | "said",
 *   Float64Array>} Measures
 */

/**
 * The last step at each stop of the threshold's slider.
 * @typedef {object} Slider
 * @property {string} words
 * @property {Float64Array} thresholds The setting's values, which are on the second class.
 * @property {Float64Array} cuts The same, as scores.
 * @property {Float64Array} shown The same, on the class that is sought.
 * @property {Uint8Array} passed For each drawn point, how many of the thresholds it is above.
 * @property {Measures} measures
 * @property {Float64Array} training The accuracy on the training points.
 * @property {string[]} sentences
 */

/**
 * player/scenes/result.py
 * @typedef {object} Result
 * @property {string} heading
 * @property {boolean} heldOut
 * @property {string} commonest
 * @property {number} baseline
 * @property {number[]} totals Each class's points.
 * @property {Float64Array} positions From which each row of `measures` holds.
 * @property {Measures} measures
 * @property {Chart} chart
 * @property {number} [sought] Of two classes, the one that the curve and the slider are about.
 * @property {{places: Uint8Array, auc: Float64Array} | null} [roc] Places run from 0 to 255.
 * @property {Slider} [slider]
 */

/** @type {(share: number) => string} Only a perfect share reads 100%. */
const whole = (share) =>
  Number.isNaN(share) ? "–" : `${Math.round(100 * (share < 1 ? Math.min(share, 0.99) : 1))}%`;
/** @type {(count: number) => string} */
const counted = (count) => count.toLocaleString("en");

/**
 * @param {Result} result
 * @param {Subject} subject
 * @returns {Part}
 */
export function summary(result, { scene: { classes } }) {
  const { heading, heldOut, commonest, baseline, totals, positions, measures } = result;
  const accuracy = el("b", { "data-testid": "accuracy" });
  const range = el("span", {
    title: "The 95% interval: how far luck could have moved this figure",
  });
  const cells = classes.map(() => [0, 1].map(() => [el("b"), el("small")]));
  const rows = classes.map((style, k) => {
    const name = el("th", { scope: "row", title: style.name }, glyph(style), style.name);
    return el("tr", {}, name, ...cells[k].map((parts) => el("td", {}, ...parts)));
  });
  const head = el(
    "tr",
    {},
    el("td"),
    el("th", { title: "Of the class's points, the share that it finds" }, "Found (recall)"),
    el("th", { title: "When it names the class, how often it is right" }, "Right (precision)"),
  );
  const nodes = [
    el("p", { class: "bl-result-heading" }, heading),
    el("p", { class: "bl-result-figure" }, accuracy, " ", range),
    el("p", {}, `Always answering ${commonest} scores ${percent(baseline)}.`),
    el("table", { "data-testid": "by-class" }, el("thead", {}, head), el("tbody", {}, ...rows)),
  ];
  let shown = -1;
  return {
    nodes,
    seek(step, position = step) {
      const row = indexOfStep(positions, position);
      if (row === shown) return;
      shown = row;
      setText(accuracy, percent(measures.accuracy[row]));
      const [low, high] = [measures.low[row], measures.high[row]].map(percent);
      setText(range, heldOut ? `likely ${low} to ${high}` : "new points may do worse");
      cells.forEach(([recall, precision], k) => {
        const at = row * classes.length + k;
        const found = counted(measures.found[at]);
        setText(recall[0], whole(measures.recall[at]));
        setText(recall[1], `${found} of ${counted(totals[k])}`);
        setText(precision[0], whole(measures.precision[at]));
        const said = measures.said[at];
        setText(precision[1], said ? `${found} of ${counted(said)}` : "never said");
        rows[k].classList.toggle("bl-missed", measures.recall[at] < 0.5);
      });
    },
  };
}

/**
 * @param {Result} result
 * @param {Subject} subject
 * @returns {Part}
 */
export function rocCurve({ roc, sought = 1, positions, measures }, { scene: { classes } }) {
  if (!roc) return { nodes: [], seek() {} };
  const curve = svg("polyline", { class: "bl-roc-curve" });
  const dot = svg("circle", { r: 10, "data-testid": "roc-dot" });
  const auc = svg("text", { x: 245, y: 240, "text-anchor": "end", "data-testid": "auc" });
  const middle = { "text-anchor": "middle" };
  const what =
    `The ROC curve: at every threshold, the share of ${classes[sought].name} that is found, ` +
    `against the share of ${classes[1 - sought].name} that raises a false alarm`;
  const frame = { viewBox: "-38 -12 305 302", preserveAspectRatio: "xMinYMin" };
  const picture = svg(
    "svg",
    { class: "bl-roc", ...frame, role: "img", "data-testid": "roc" },
    svg("title", {}, what),
    svg("path", { d: "M0 0h255v255h-255z" }),
    svg("path", { d: "M0 255L255 0", "stroke-dasharray": "8 8" }),
    curve,
    dot,
    auc,
    svg("text", { x: 128, y: 284, ...middle }, "false alarms"),
    svg("text", { transform: "translate(-14 128) rotate(-90)", ...middle }, "found"),
  );
  const each = roc.places.length / roc.auc.length;
  let shown = -1;
  return {
    nodes: [el("strong", {}, `ROC curve of ${classes[sought].name}`), picture],
    seek(step, position = step) {
      const row = indexOfStep(positions, position);
      dot.setAttribute("cx", String(255 * (1 - measures.recall[2 * row + 1 - sought])));
      dot.setAttribute("cy", String(255 * (1 - measures.recall[2 * row + sought])));
      if (step === shown) return;
      shown = step;
      const places = roc.places.subarray(step * each, (step + 1) * each);
      curve.setAttribute("points", places.map((at, i) => (i % 2 ? 255 - at : at)).join(" "));
      setText(auc, `AUC ${roc.auc[step].toFixed(3)}`);
    },
  };
}

/**
 * For a saved figure. On the screen, views/result.js puts the same parts among its controls.
 * @param {Result} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function result(numbers, subject) {
  const parts = [summary, rocCurve].map((part) => part(numbers, subject));
  const [words, curve] = parts.map(({ nodes }) => el("div", {}, ...nodes));
  const { threshold } = subject.model;
  if (numbers.slider && threshold) {
    words.append(
      el("p", {}, `${numbers.slider.words}: ${thresholdName(threshold, threshold.shown)}`),
    );
  }
  return {
    title: "Result",
    nodes: [el("div", { class: "bl-result-sheet" }, words, curve)],
    seek: (step) => parts.forEach((part) => part.seek(step)),
  };
}

register("result", result);
