/** The confusion matrices, with each class's accuracy. */

/** @import {ClassStyle, Confusion} from "../types.js" */

import { el, glyph, namedGlyph, percent, setText } from "../dom.js";

/**
 * @param {ClassStyle[]} classes
 * @param {Confusion[]} matrices
 * @returns {import("../views/side.js").Inset}
 */
export function confusionInset(classes, matrices) {
  const k = classes.length;
  const tables = matrices.map(({ name, counts, accuracy }) => {
    const cells = Array.from({ length: k * k }, () => el("td"));
    const shares = classes.map(() => el("td"));
    const heads = classes.map((style) => el("th", { title: style.name }, namedGlyph(style)));
    const rows = classes.map((style, row) => {
      const head = el("th", { scope: "row" }, glyph(style), style.name);
      return el("tr", {}, head, ...cells.slice(row * k, row * k + k), shares[row]);
    });
    const head = el("tr", {}, el("th", {}, name), ...heads, el("th", {}, "Right"));
    const seek = (/** @type {number} */ step) => {
      cells.forEach((cell, i) => {
        const count = counts[step * k * k + i];
        setText(cell, String(count));
        cell.className = !count ? "" : i % (k + 1) ? "bl-wrong" : "bl-right";
      });
      shares.forEach((cell, row) => setText(cell, percent(accuracy[step * k + row])));
    };
    return { node: el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows)), seek };
  });
  return {
    nodes: [
      el("p", {}, "Rows are the true class, columns the predicted one."),
      el(
        "div",
        { class: "bl-pair", "data-testid": "confusion" },
        ...tables.map(({ node }) => node),
      ),
    ],
    seek: (step) => tables.forEach(({ seek }) => seek(step)),
  };
}
