/** How one place is decided: the scores, the table of votes, or the path through the tree. */

/** @import {Model, Probe, Scene} from "../types.js" */
/** @import {Store} from "../store.js" */

import { el, glyph, namedGlyph, number, setText } from "../dom.js";
import { treeDiagram } from "./tree.js";

/**
 * The form that moves the probe without a pointer.
 * @param {Store} store
 */
export function probeForm(store) {
  const inputs = ["x", "y"].map((axis) =>
    el("input", { type: "number", step: "any", placeholder: axis, "aria-label": `Probe ${axis}` }),
  );
  const change = () => {
    const [x, y] = inputs.map((input) => input.valueAsNumber);
    if (Math.abs(x) + Math.abs(y) < 1e100) store.setView({ probe: [x, y] });
  };
  const show = () => {
    const { probe } = store.view;
    if (inputs.some((input) => input === document.activeElement) || !probe) return;
    inputs.forEach((input, axis) => (input.value = String(probe[axis])));
  };
  store.addEventListener("change", show);
  show();
  return el("div", { class: "bl-form", change }, "Click the stage, or type", ...inputs);
}

/**
 * @param {Scene} scene
 * @param {Model} model
 * @returns {import("./side.js").Inset}
 */
export function probeInset(scene, model) {
  const { probe, tree, classes } = scene;
  const figure =
    tree === undefined ? probe && table(scene, model, probe) : treeDiagram(scene, model, tree);
  const verdict = el("strong");
  const place = probe ? `At (${probe.place.map((value) => number(value, 10)).join(", ")}) ` : "";
  return {
    nodes: [probe ? el("p", {}, place, verdict, ` ${probe.rule}`) : "", ...(figure?.nodes ?? [])],
    seek(step) {
      if (probe) setText(verdict, `${classes[probe.winner[step]].name} wins.`);
      figure?.seek(step);
    },
  };
}

/**
 * A row for each class; where each classifier is a duel, also a column for each opponent.
 * @param {Scene} scene
 * @param {Model} model
 * @param {Probe} probe
 * @returns {import("./side.js").Inset}
 */
function table({ classes }, { code, votes, classifiers }, probe) {
  const columns = classifiers.length;
  const duels = votes && code.filter(Boolean).length === 2 * columns;
  const opponents = duels ? classes : [];
  /** @type {((step: number) => void)[]} */
  const updates = [];

  const duel = (/** @type {number} */ k, /** @type {number} */ other) => {
    const cell = el("td");
    const j = classifiers.findIndex(
      (_, j) => code[k * columns + j] * code[other * columns + j] < 0,
    );
    if (j < 0) return cell;
    updates.push((step) => {
      const support = code[k * columns + j] * probe.scores[step * columns + j];
      setText(cell, `${support < 0 ? "" : "✓ "}${number(support, 3)}`);
    });
    return cell;
  };
  const rows = classes.map((style, k) => {
    const totals = probe.columns.map(({ values }) => {
      const cell = el("td");
      updates.push((step) => setText(cell, number(values[step * classes.length + k])));
      return cell;
    });
    const name = el("th", { scope: "row" }, glyph(style), style.name);
    const row = el("tr", {}, name, ...opponents.map((_, other) => duel(k, other)), ...totals);
    updates.push((step) => row.classList.toggle("bl-winner", probe.winner[step] === k));
    return row;
  });
  const head = el(
    "tr",
    {},
    el("th", {}, "Class"),
    ...opponents.map((style) => el("th", { title: style.name }, "vs ", namedGlyph(style))),
    ...probe.columns.map(({ name }) => el("th", {}, name)),
  );
  return {
    nodes: [
      el("table", { "data-testid": "probe" }, el("thead", {}, head), el("tbody", {}, ...rows)),
    ],
    seek: (step) => updates.forEach((update) => update(step)),
  };
}
