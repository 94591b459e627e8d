/** Each discriminant as a formula, with its weights as bars. */

/** @import {Drawn, Subject} from "../registry.js" */

import { el, numberAmong, setText } from "../../dom.js";
import { formulaColor, shownClassifiers, someOf } from "../parts.js";
import { furthest } from "../ranking.js";
import { register } from "../registry.js";

/** With more terms than this, the screen has no room to name each bar. */
const MOST_NAMED = 15;

/**
 * @param {{formulas: string[], terms: string[], values: Float64Array, note: string}} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function weights({ formulas, terms, values, note }, subject) {
  const { only, saved } = subject;
  const shown = shownClassifiers(formulas, only);
  const largest = furthest(values) || 1;
  const named = saved || terms.length <= MOST_NAMED;
  const rows = shown.map((column) => {
    const formula = el("span", { "data-testid": "formula" });
    const slots = terms.map((term) => {
      // On paper the bars lie on their sides, each with its value, in place of the formula.
      const [bar, value] = [el("i"), el("b")];
      const parts = [el("div", {}, bar), el("small", {}, named ? term : ""), saved ? value : ""];
      return { bar, value, node: el("span", { title: term }, ...parts) };
    });
    const style = `color: ${formulaColor(subject, column)}`;
    const node = el(
      "div",
      { class: "bl-weights" },
      el("p", {}, el("strong", {}, formulas[column]), saved ? "" : formula),
      el("div", { class: "bl-bars", style, "aria-hidden": true }, ...slots.map(({ node }) => node)),
    );
    const seek = (/** @type {number} */ step) => {
      const start = (step * formulas.length + column) * terms.length;
      const [bias, ...rest] = values.subarray(start, start + terms.length);
      const sum = rest.map((w, f) => {
        return w
          ? ` ${w < 0 ? "−" : "+"}\u00a0${numberAmong(Math.abs(w), [bias, ...rest], 3)}\u00a0${terms[f + 1]}`
          : "";
      });
      setText(formula, `s = ${numberAmong(bias, rest, 3)}${sum.join("")}`);
      slots.forEach(({ bar, value }, f) => {
        const weight = values[start + f];
        bar.style.scale = saved ? `${weight / largest} 1` : `1 ${weight / largest}`;
        if (saved) setText(value, numberAmong(weight, [bias, ...rest], 3));
      });
    };
    return { node, seek };
  });
  const others = only === null && shown.length < formulas.length;
  const more = saved ? someOf(shown, formulas) : others ? "Choose others in the menu. " : "";
  return {
    title: "Weights",
    nodes: [
      el("div", { class: "bl-each" }, ...rows.map(({ node }) => node)),
      el("p", {}, more + note),
    ],
    seek: (step) => rows.forEach(({ seek }) => seek(step)),
  };
}

register("weights", weights);
