/** The confusion matrices, with each class's recall. */

/** @import {Drawn, Subject} from "../registry.js" */

import { el, glyph, percent, setText } from "../../dom.js";
import { indexOfStep } from "../../steps.js";
import { classHeadings, key } from "../parts.js";
import { register } from "../registry.js";

/** @typedef {{name: string, positions: Float64Array, counts: Uint32Array, accuracy: Float32Array}} Matrix */

/**
 * @param {{matrices: Matrix[]}} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function confusion({ matrices }, { scene: { classes }, saved }) {
  const k = classes.length;
  const tables = matrices.map(({ name, positions, counts, accuracy }) => {
    const cells = Array.from({ length: k * k }, () => el("td"));
    const shares = classes.map(() => el("td"));
    const heads = classHeadings(classes, saved).map((heading, i) =>
      el("th", { title: classes[i].name }, heading),
    );
    const rows = classes.map((style, row) => {
      const head = el("th", { scope: "row" }, glyph(style), style.name);
      return el("tr", {}, head, ...cells.slice(row * k, row * k + k), shares[row]);
    });
    const head = el("tr", {}, el("th", {}, name), ...heads, el("th", {}, "Found"));
    const seek = (/** @type {number} */ position) => {
      const at = indexOfStep(positions, position);
      cells.forEach((cell, i) => {
        const count = counts[at * k * k + i];
        setText(cell, String(count));
        cell.className = !count ? "bl-none" : i % (k + 1) ? "bl-wrong" : "bl-right";
      });
      shares.forEach((cell, row) => setText(cell, percent(accuracy[at * k + row])));
    };
    return { node: el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows)), seek };
  });
  return {
    title: "Confusion matrix",
    shrinks: true,
    room: k > 4 ? "tall" : undefined,
    nodes: [
      el("p", {}, "Rows are the true class, columns the predicted one."),
      el(
        "div",
        { class: "bl-pair", "data-testid": "confusion" },
        ...tables.map(({ node }) => node),
      ),
      saved ? key({ "bl-right": "points classified correctly", "bl-wrong": "misclassified" }) : "",
    ],
    seek: (step, position = step) => tables.forEach(({ seek }) => seek(position)),
  };
}

register("confusion", confusion);
