/** The sum that makes a score, written out with each term's name under its numbers. */

/** @import {Part} from "./registry.js" */

import { el, number, setText } from "../dom.js";

/**
 * core.analysis.score_sum.ScoreSum. The arrays but `values` run over the steps.
 * @typedef {object} ScoreSum
 * @property {string[]} titles For each formula, what its score is called.
 * @property {string[]} terms
 * @property {Float64Array} values
 * @property {number} digits
 * @property {Int32Array} formula
 * @property {Float64Array} bias
 * @property {Int32Array} written Some of the terms.
 * @property {Float64Array} weights Theirs.
 * @property {Float64Array} rest What the others add up to.
 * @property {Float64Array} score
 */

/** One piece of the sum. */
function piece() {
  const [numbers, name] = [el("span"), el("small")];
  /** @type {(text: string, words: string) => void} */
  const show = (text, words) => {
    setText(numbers, text);
    setText(name, (name.title = words));
  };
  return { root: el("span", {}, numbers, name), show };
}

/**
 * @param {ScoreSum} sum
 * @returns {Part}
 */
export function scoreSum(sum) {
  const { titles, terms, values, digits, formula, bias, written, weights, rest, score } = sum;
  const count = written.length / score.length;
  const others = terms.length - count;
  const [first, remainder, total] = [piece(), piece(), piece()];
  const products = Array.from({ length: count }, piece);
  const pieces = [total, first, ...products, ...(others ? [remainder] : [])];
  const added = (/** @type {number} */ value) =>
    `${value < 0 ? "−" : "+"} ${number(Math.abs(value), digits)}`;
  const factor = (/** @type {number} */ value) =>
    value < 0 ? `(${number(value, digits)})` : number(value, digits);
  return {
    nodes: [
      el("div", { class: "bl-score-sum", "data-testid": "sum" }, ...pieces.map(({ root }) => root)),
    ],
    seek(step) {
      total.show(number(score[step]), titles[formula[step]]);
      first.show(`= ${number(bias[step], digits)}`, "bias");
      products.forEach(({ show }, i) => {
        const term = written[step * count + i];
        show(`${added(weights[step * count + i])} × ${factor(values[term])}`, terms[term]);
      });
      remainder.show(added(rest[step]), `${others.toLocaleString("en")} more`);
    },
  };
}
