/** Columns as bars, the longest first: a classifier's weights, or what pushed a point's score. */

/** @import {Model, Scene} from "../types.js" */
/** @import {Inset} from "../views/side.js" */

import { el, number, setText } from "../dom.js";
import { sideColor } from "../stage/overlays.js";

/** Of each classifier when they share the room, and of one alone. */
const [FEW, MANY] = [5, 60];

/**
 * The places of the `count` values that are furthest from zero, the furthest first.
 * @param {ArrayLike<number>} values
 * @param {number} count
 */
export const largestFirst = (values, count) =>
  Array.from(values, (_, i) => i)
    .sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]))
    .slice(0, count);

/**
 * @param {string[]} names
 * @param {number} most
 */
export function ranking(names, most = MANY) {
  const lines = names.slice(0, most).map(() => {
    const [name, bar, value] = [el("span"), el("i"), el("b")];
    return { name, bar, value, root: el("li", {}, name, el("div", {}, bar), value) };
  });
  const root = el("ol", { class: "bl-ranking" }, ...lines.map((line) => line.root));
  /** @type {(values: Float32Array, largest: number, color: string) => void} */
  const show = (values, largest, color) => {
    root.style.setProperty("--bar", color);
    largestFirst(values, most).forEach((column, place) => {
      const { root: line, name, bar, value } = lines[place];
      setText(name, (name.title = names[column]));
      setText(value, number(Number(values[column].toFixed(4)), 2));
      bar.style.scale = `${values[column] / (largest || 1)} 1`;
      line.classList.toggle("bl-off", !values[column]);
    });
  };
  return { root, show };
}

/** @param {Float32Array | Float64Array} values */
export function furthest(values) {
  let most = 0;
  for (const value of values) most = Math.max(most, Math.abs(value));
  return most;
}

/**
 * @param {Scene} scene
 * @param {Model} model
 * @param {NonNullable<Scene["importance"]>} importance
 * @param {number | null} only
 * @returns {Inset}
 */
export function importanceInset({ classes }, model, { terms, values, note }, only) {
  const { classifiers } = model;
  const largest = furthest(values);
  const parts = (only === null ? [...classifiers.keys()] : [only]).map((j) => {
    const [{ root, show }, used] = [ranking(terms, only === null ? FEW : MANY), el("small")];
    const color = sideColor(model, classes, j, 1);
    const seek = (/** @type {number} */ step) => {
      const start = (step * classifiers.length + j) * terms.length;
      const own = values.subarray(start, start + terms.length);
      show(own, largest, color);
      setText(used, ` ${own.filter(Boolean).length} of ${terms.length} in use`);
    };
    const head = el("p", {}, el("strong", {}, classifiers[j]), used);
    return { node: el("div", { "data-testid": "ranking" }, head, root), seek };
  });
  const more = only === null && terms.length > FEW ? " Choose one in the menu for more." : "";
  return {
    nodes: [...parts.map(({ node }) => node), el("p", {}, note + more)],
    seek: (step) => parts.forEach(({ seek }) => seek(step)),
  };
}
