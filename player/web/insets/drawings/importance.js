/** With many columns: each classifier's largest weights, as bars. */

/** @import {Drawn, Subject} from "../registry.js" */

import { el, setText } from "../../dom.js";
import { formulaColor, shownClassifiers, someOf } from "../parts.js";
import { furthest, ranking } from "../ranking.js";
import { register } from "../registry.js";

/** How many bars a classifier has: when they share the screen, alone on it, and on paper. */
const [SHARING, ALONE, ON_PAPER] = [5, 60, 30];

/**
 * @param {{formulas: string[], terms: string[], groups: Int32Array, values: Float32Array, note: string}} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function importance({ formulas, terms, groups, values, note }, subject) {
  const { saved } = subject;
  const only = formulas.length === 1 ? 0 : subject.only;
  const largest = furthest(values);
  const scrolls = only === null && !saved;
  const shown = scrolls ? [...formulas.keys()] : shownClassifiers(formulas, only);
  const onScreen = only === null ? SHARING : ALONE;
  const most = saved ? ON_PAPER : onScreen;
  const parts = shown.map((j) => {
    const [{ root, show }, used] = [ranking(terms, most, saved, groups), el("small")];
    const color = formulaColor(subject, j);
    const seek = (/** @type {number} */ step) => {
      const start = (step * formulas.length + j) * terms.length;
      const weights = values.subarray(start, start + terms.length);
      show(weights, largest, color);
      setText(used, ` ${weights.filter(Boolean).length} of ${terms.length} in use`);
    };
    const head = el("p", {}, el("strong", {}, formulas[j]), used);
    return { node: el("div", { "data-testid": "ranking" }, head, root), seek };
  });

  let words = note;
  if (saved && terms.length > most) words = `The largest weights of each. ${words}`;
  if (saved) words = someOf(shown, formulas) + words;
  if (scrolls && terms.length > most) words += " Choose one in the menu for more.";
  return {
    title: "Weights",
    nodes: [el("div", { class: "bl-each" }, ...parts.map(({ node }) => node)), el("p", {}, words)],
    seek: (step) => parts.forEach(({ seek }) => seek(step)),
  };
}

register("importance", importance);
