/** The weights in the data's own units, as a table with a row for each term. */

/** @import {Drawn, Subject} from "../registry.js" */

import { el, number, setText } from "../../dom.js";
import { shownClassifiers, someOf } from "../parts.js";
import { register } from "../registry.js";

/**
 * core.analysis.weight_table.WeightTable
 * @typedef {object} OwnUnits
 * @property {string[]} formulas
 * @property {string[]} terms The bias is the first.
 * @property {string[]} references For a category, the one that it is measured from.
 * @property {Float64Array} values steps x formulas x terms
 * @property {Float64Array | null} odds Like the values.
 * @property {string[][]} doubts formulas x terms: why the rows cannot support an odds ratio, or "".
 * @property {string} oddsHeading
 * @property {number} digits
 * @property {string} note
 */

/**
 * @param {OwnUnits} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function ownUnits(numbers, subject) {
  const { only, saved } = subject;
  const { formulas, terms, references, values, odds, oddsHeading, digits, note } = numbers;
  const shown = shownClassifiers(formulas, only);
  const alone = shown.length === 1;
  const columns = shown.map((formula) => ({
    heading: alone ? "Weight" : formulas[formula],
    formula,
    all: values,
    text: (/** @type {number} */ weight) => number(weight, digits),
  }));
  if (odds && alone) columns.push({ ...columns[0], heading: oddsHeading, all: odds, text: ratio });

  const cells = terms.map(() => columns.map(() => el("td")));
  const rows = terms.map((term, t) => {
    const against = references[t] ? el("small", {}, ` (against ${references[t]})`) : "";
    const doubts = shown.map((formula) => numbers.doubts[formula][t]);
    // The mark goes on the odds ratio, or on the weights while no odds ratio is on show.
    doubts.forEach((doubt, c) => doubt && cells[t].at(alone ? -1 : c)?.classList.add("bl-doubted"));
    const why = alone && doubts[0] ? el("small", { class: "bl-doubt" }, `† ${doubts[0]}`) : "";
    return el("tr", {}, el("th", { scope: "row" }, term, against, why), ...cells[t]);
  });
  const headings = [alone ? formulas[shown[0]] : "Term", ...columns.map(({ heading }) => heading)];
  const head = el("tr", {}, ...headings.map((name) => el("th", { title: name }, name)));
  const table = el(
    "table",
    { class: "bl-own-units", "data-testid": "own-units" },
    el("thead", {}, head),
    el("tbody", {}, ...rows),
  );

  let words = note;
  if (saved) words = someOf(shown, formulas) + note;
  else if (!alone && odds) words = `Choose a classifier in the menu for odds ratios. ${note}`;
  else if (!alone && shown.length < formulas.length) words = `Choose others in the menu. ${note}`;
  return {
    title: "Weights in the data's own units",
    room: terms.length > 5 ? "tall" : undefined,
    nodes: [caution(subject), table, el("p", {}, words)],
    seek(step) {
      columns.forEach(({ formula, all, text }, c) => {
        const start = (step * formulas.length + formula) * terms.length;
        cells.forEach((row, t) => {
          const mark = row[c].classList.contains("bl-doubted") ? "†" : "";
          setText(row[c], text(all[start + t]) + mark);
        });
      });
    },
  };
}

/** @param {Subject} subject That the weights have not settled, with the remedy. */
function caution({ scene: { unsettled }, follow }) {
  if (!unsettled) return "";
  const box = el("div", { class: "bl-unsettled", "data-testid": "unsettled" }, unsettled.message);
  if (unsettled.button && follow) {
    box.append(
      " ",
      el("button", { type: "button", click: () => follow(unsettled) }, unsettled.button),
    );
  }
  return box;
}

/** @param {number} value It gets enough digits to tell it from 1. */
function ratio(value) {
  const distance = Math.abs(value - 1);
  const extra = distance > 1e-12 && distance < 0.1 ? Math.ceil(-Math.log10(distance)) - 1 : 0;
  return number(value, 4 + extra);
}

register("own-units", ownUnits);
