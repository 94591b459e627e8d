/** Columns as bars, the longest first: a classifier's weights, or what pushed a point's score. */

import { el, number, setText } from "../dom.js";

/**
 * The places of `count` values that are far from zero. Each group stays together, and comes as
 * early as its furthest value would.
 * @param {ArrayLike<number>} values
 * @param {ArrayLike<number>} groups For each value, the number of its group.
 * @param {number} count
 * @param {number} each The most that are taken from one group.
 */
export function largestFirst(values, groups, count, each) {
  const places = Array.from(values, (_, i) => i);
  places.sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
  /** @type {Map<number, number[]>} */
  const members = new Map();
  let taken = 0;
  for (const place of places) {
    const group = members.get(groups[place]) ?? [];
    if (taken === count || group.length === each) continue;
    group.push(place);
    members.set(groups[place], group);
    taken++;
  }
  return [...members.values()].flat();
}

/**
 * @param {string[]} names
 * @param {number} most
 * @param {boolean} saved A saved figure has room for one more digit.
 * @param {ArrayLike<number>} [groups] The categories of one column are a group.
 */
export function ranking(names, most, saved, groups = [...names.keys()]) {
  // Where not all fit, a column with many categories leaves room for the others.
  const hasRivals = new Set(Array.from(groups)).size > 3;
  const each = names.length > most && hasRivals ? Math.ceil(most / 4) : most;
  const listed = largestFirst(new Float32Array(names.length), groups, most, each);
  const lines = listed.map(() => {
    const [name, bar, value] = [el("span"), el("i"), el("b")];
    return { name, bar, value, root: el("li", {}, name, el("div", {}, bar), value) };
  });
  const root = el("ol", { class: "bl-ranking" }, ...lines.map((line) => line.root));
  /** @type {(values: Float32Array, largest: number, color: string) => void} */
  const show = (values, largest, color) => {
    root.style.setProperty("--bar", color);
    largestFirst(values, groups, most, each).forEach((column, place) => {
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
