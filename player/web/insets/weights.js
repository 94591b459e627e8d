/** Each discriminant as a formula, with its weights as bars. */

/** @import {Model, Scene} from "../types.js" */

import { el, numberAmong, setText } from "../dom.js";
import { sideColor } from "../stage/overlays.js";

const MOST_SHOWN = 6;

/** @type {(classifiers: string[], only: number | null) => number[]} */
export const shownClassifiers = (classifiers, only) =>
  only !== null && only < classifiers.length
    ? [only]
    : [...classifiers.keys()].slice(0, MOST_SHOWN);

/**
 * @param {Scene} scene
 * @param {Model} model
 * @param {NonNullable<Scene["weights"]>} weights
 * @param {number | null} only
 * @returns {import("../views/side.js").Inset}
 */
export function weightsInset({ classes }, model, { terms, values, note }, only) {
  const { classifiers } = model;
  const shown = shownClassifiers(classifiers, only);
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const rows = shown.map((column) => {
    const formula = el("span", { "data-testid": "formula" });
    const bars = terms.map(() => el("i"));
    const slots = bars.map((bar, f) => {
      return el(
        "span",
        { title: terms[f] },
        bar,
        el("small", {}, terms.length > 15 ? "" : terms[f]),
      );
    });
    const style = `color: ${sideColor(model, classes, column, 1)}`;
    const node = el(
      "div",
      { class: "bl-weights" },
      el("p", {}, el("strong", {}, classifiers[column]), formula),
      el("div", { class: "bl-bars", style, "aria-hidden": true }, ...slots),
    );
    const seek = (/** @type {number} */ step) => {
      const start = (step * classifiers.length + column) * terms.length;
      const [bias, ...rest] = values.subarray(start, start + terms.length);
      const sum = rest.map((w, f) => {
        return w
          ? ` ${w < 0 ? "−" : "+"}\u00a0${numberAmong(Math.abs(w), [bias, ...rest], 3)}\u00a0${terms[f + 1]}`
          : "";
      });
      setText(formula, `s = ${numberAmong(bias, rest, 3)}${sum.join("")}`);
      bars.forEach((bar, f) => (bar.style.scale = `1 ${values[start + f] / largest}`));
    };
    return { node, seek };
  });
  const more =
    only === null && classifiers.length > MOST_SHOWN ? "Choose others in the menu. " : "";
  return {
    nodes: [...rows.map(({ node }) => node), el("p", {}, more + note)],
    seek: (step) => rows.forEach(({ seek }) => seek(step)),
  };
}
