/** How one place is decided: each class's score, or its votes. */

/** @import {Probe} from "../../types.js" */
/** @import {Drawn, Part, Subject} from "../registry.js" */

import { el, glyph, number, numberAmong, percent, setText } from "../../dom.js";
import { classHeadings } from "../parts.js";
import { register } from "../registry.js";
import { roomFor, verdict } from "../verdict.js";

/**
 * @param {{probe: Probe}} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function probed({ probe }, subject) {
  return {
    title: `How one ${probe.row ? "point" : "place"} is decided`,
    shrinks: true,
    room: roomFor(probe, subject),
    ...verdict(probe, subject, table(probe, subject)),
  };
}

/**
 * A row for each class, with what decides first. Where each classifier is a duel, a column for
 * each opponent follows.
 * @param {Probe} probe
 * @param {Subject} subject
 * @returns {Part}
 */
function table(probe, { scene: { classes }, model, saved }) {
  const { code, contenders, votes, classifiers } = model;
  const columns = classifiers.length;
  const alone = probe.listed.length === 1;
  const duels = votes && !alone && code.filter(Boolean).length === 2 * columns;
  const opponents = duels ? [...contenders] : [];
  /** @type {((step: number) => void)[]} */
  const updates = [];

  const duel = (/** @type {number} */ k, /** @type {number} */ other) => {
    const cell = el("td");
    const j = classifiers.findIndex(
      (_, j) => code[k * columns + j] * code[other * columns + j] < 0,
    );
    if (j < 0) return cell;
    updates.push((step) => {
      const support = code[k * columns + j] * probe.scores[step * columns + j];
      setText(cell, `${support < 0 ? "" : "✓ "}${number(support, 3)}`);
    });
    return cell;
  };
  const { shares } = probe;
  /** @type {(color: string, share: (step: number) => number) => HTMLElement} */
  const bar = (color, share) => {
    const [fill, text] = [el("i", { style: `background: ${color}` }), el("span")];
    updates.push((step) => {
      fill.style.width = `${100 * Math.min(share(step), 1)}%`;
      setText(text, percent(share(step)));
    });
    return el("td", { class: "bl-share" }, el("div", {}, fill), text);
  };
  const sum =
    shares &&
    !alone &&
    el(
      "tr",
      {},
      el("th", { scope: "row", colspan: 1 + probe.columns.length }, "Sum"),
      bar("#888", (step) => shares.total[step]),
    );
  const rows = probe.listed.map((k) => {
    const style = classes[k];
    const totals = probe.columns.map(({ values }) => {
      const cell = el("td");
      updates.push((step) => {
        const all = values.subarray(step * classes.length, (step + 1) * classes.length);
        setText(cell, numberAmong(all[k], all));
      });
      return cell;
    });
    const name = el("th", { scope: "row" }, glyph(style), style.name);
    const bars = shares
      ? [bar(style.color, (step) => shares.values[step * classes.length + k])]
      : [];
    const row = el("tr", {}, name, ...totals, ...bars, ...opponents.map((other) => duel(k, other)));
    updates.push((step) => row.classList.toggle("bl-winner", probe.winner[step] === k));
    return row;
  });
  const headings = classHeadings(classes, saved);
  const head = el(
    "tr",
    {},
    el("th", {}, "Class"),
    ...probe.columns.map(({ name }) => el("th", {}, name)),
    shares ? el("th", {}, shares.name) : "",
    ...opponents.map((k) => el("th", { title: classes[k].name }, "vs ", headings[k])),
  );
  return {
    nodes: [
      el(
        "table",
        { "data-testid": "probe" },
        el("thead", alone ? { class: "bl-one-line" } : {}, head),
        el("tbody", {}, ...rows),
        el("tfoot", {}, sum || ""),
      ),
    ],
    seek: (step) => updates.forEach((update) => update(step)),
  };
}

register("probe", probed);
