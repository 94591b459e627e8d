/** How one place is decided: the scores, the table of votes, or the path through the tree. */

/** @import {Model, Probe, ProbedRow, Scene} from "../types.js" */
/** @import {Store} from "../store.js" */

import { el, glyph, namedGlyph, number, numberAmong, percent, setText } from "../dom.js";
import { INK, pixelImage } from "./images.js";
import { furthest, ranking } from "./ranking.js";
import { treeDiagram } from "./tree.js";

/**
 * The form that moves the probe without a pointer.
 * @param {Store} store
 */
export function probeForm(store) {
  const inputs = ["x", "y"].map((axis) =>
    el("input", { placeholder: axis, "aria-label": `Probe ${axis}`, autocomplete: "off" }),
  );
  const change = () => {
    const [x, y] = inputs.map((input) => input.value);
    if (x.trim() && y.trim()) store.edit({ kind: "probe", x, y });
  };
  // What was typed stays until the probe moves, so that a refused number can be corrected.
  let shown = "";
  const show = () => {
    const { probe } = store.view;
    if (shown === String(probe)) return;
    shown = String(probe);
    inputs.forEach((input, axis) => {
      const typing = probe && input.matches(":focus") && input.value !== input.defaultValue;
      input.defaultValue = String(probe?.[axis] ?? "");
      if (!typing) input.value = input.defaultValue;
    });
  };
  store.addEventListener("change", show);
  show();
  return el("div", { class: "bl-form", change }, "Click the stage, or type", ...inputs);
}

/**
 * Its like for many columns, which picks a point by its number.
 * @param {Store} store
 */
export function pointForm(store) {
  const input = el("input", { "aria-label": "Point number", autocomplete: "off" });
  input.onchange = () => input.value.trim() && store.edit({ kind: "pick", number: input.value });
  /** @type {number | null | undefined} */
  let shown;
  const show = () => {
    if (shown !== (shown = store.view.point)) input.value = shown === null ? "" : `${shown + 1}`;
  };
  store.addEventListener("change", show);
  show();
  return el("div", { class: "bl-form" }, "Click a point, or type its number", input);
}

/** @param {Probe} probe */
export const probeName = ({ row, place }) =>
  row?.name ?? `At (${place.map((value) => number(value, 6)).join(", ")})`;

/**
 * @param {Scene} scene
 * @param {Model} model
 * @returns {import("../views/side.js").Inset}
 */
export function probeInset(scene, model) {
  const { probe, tree, classes } = scene;
  const figure =
    tree === undefined ? probe && table(scene, model, probe) : treeDiagram(scene, model, tree);
  const parts = [probe?.row && pushes(scene, probe, probe.row), figure];
  const verdict = el("strong");
  const sentence = probe ? el("p", {}, `${probeName(probe)} `, verdict, ` ${probe.rule}`) : "";
  return {
    nodes: [sentence, ...parts.flatMap((part) => part?.nodes ?? [])],
    seek(step) {
      if (probe) {
        const winner = probe.winner[step];
        // Among many classes, the winner's line of the table may be out of sight.
        const share = probe.row && probe.shares?.values[step * classes.length + winner];
        setText(verdict, `${classes[winner].name} wins${share ? `, with ${percent(share)}` : ""}.`);
      }
      for (const part of parts) part?.seek(step);
    },
  };
}

/**
 * A point's row, with the columns that did most for and against the winner first.
 * @param {Scene} scene
 * @param {Probe} probe
 * @param {ProbedRow} row
 * @returns {import("../views/side.js").Inset}
 */
function pushes({ classes }, { winner }, { terms, pushes: all, picture }) {
  const [heading, { root, show }] = [el("p"), ranking(terms, terms.length)];
  const image = picture && pixelImage(Math.sqrt(picture.length));
  if (picture) image?.paint(picture, 0, INK);
  const list = el("div", { role: "region", "aria-label": "Its columns", tabindex: 0 }, root);
  const figure = el(
    "div",
    { class: "bl-pushes", "data-testid": "pushes" },
    image?.canvas ?? "",
    list,
  );
  const largest = furthest(all);
  return {
    nodes: [heading, figure],
    seek(step) {
      const { name, color } = classes[winner[step]];
      setText(heading, `What pushed the score of ${name}, against the average point:`);
      show(all.subarray(step * terms.length, (step + 1) * terms.length), largest, color);
    },
  };
}

/**
 * A row for each class, with what decides first. Where each classifier is a duel, a column for
 * each opponent follows.
 * @param {Scene} scene
 * @param {Model} model
 * @param {Probe} probe
 * @returns {import("../views/side.js").Inset}
 */
function table({ classes }, { code, contenders, votes, classifiers }, probe) {
  const columns = classifiers.length;
  const duels = votes && code.filter(Boolean).length === 2 * columns;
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
    el(
      "tr",
      {},
      el("th", { scope: "row", colspan: 1 + probe.columns.length }, "Sum"),
      bar("#888", (step) => shares.total[step]),
    );
  const rows = [...contenders].map((k) => {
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
  const head = el(
    "tr",
    {},
    el("th", {}, "Class"),
    ...probe.columns.map(({ name }) => el("th", {}, name)),
    shares ? el("th", {}, shares.name) : "",
    ...opponents.map((k) => el("th", { title: classes[k].name }, "vs ", namedGlyph(classes[k]))),
  );
  return {
    nodes: [
      el(
        "table",
        { "data-testid": "probe" },
        el("thead", {}, head),
        el("tbody", {}, ...rows),
        el("tfoot", {}, sum ?? ""),
      ),
    ],
    seek: (step) => updates.forEach((update) => update(step)),
  };
}
