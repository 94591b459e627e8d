/** Columns as bars, the longest first: a classifier's weights, or what pushed a point's score. */

import { el, number, setText } from "../dom.js";

/**
 * The places of the `count` values that are furthest from zero, the furthest first.
 * @param {ArrayLike<number>} values
 * @param {number} count
 */
const largestFirst = (values, count) =>
  Array.from(values, (_, i) => i)
    .sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]))
    .slice(0, count);

/**
 * @param {string[]} names
 * @param {number} most
 * @param {boolean} saved A saved figure has room for one more digit.
 */
export function ranking(names, most, saved) {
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
      setText(value, number(Number(values[column].toFixed(4)), saved ? 3 : 2));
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
