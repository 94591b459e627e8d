/** Which class wins at the probe, and for a point with many columns, which of them made it win. */

/** @import {Probe, ProbedRow} from "../types.js" */
/** @import {Part, Subject} from "./registry.js" */

import { el, number, percent, setText } from "../dom.js";
import { INK, pixelImage } from "./pixel-image.js";
import { furthest, ranking } from "./ranking.js";
import { scoreSum } from "./score-sum.js";

const PUSHES_ON_PAPER = 10;

/**
 * @param {Probe} probe
 * @param {Subject} subject
 * @param {Part} reasons The table or the tree that leads to the verdict.
 * @returns {Part}
 */
export function verdict(probe, subject, reasons) {
  const { classes } = subject.scene;
  const { row, place, shares, rule } = probe;
  const where =
    row?.name || probe.where || `At (${place.map((value) => number(value, 6)).join(", ")})`;
  const wins = el("strong");
  const parts = [reasons, scoreSum(probe.sum)];
  // A line for each of many classes would push the columns out of sight.
  if (row) parts.splice(classes.length === 2 ? 2 : 0, 0, pushes(subject, probe, row));
  return {
    nodes: [el("p", {}, `${where} `, wins, ` ${rule}`), ...parts.flatMap((part) => part.nodes)],
    seek(step) {
      const winner = probe.winner[step];
      // Among many classes, the winner's line of the table may be out of sight.
      const share = row && classes.length > 2 && shares?.values[step * classes.length + winner];
      setText(wins, `${classes[winner].name} wins${share ? `, with ${percent(share)}` : ""}.`);
      for (const part of parts) part.seek(step);
    },
  };
}

/**
 * The room that a verdict needs: more than usual with many classes, or a long sum.
 * @param {Probe | null} probe
 * @param {Subject} subject
 */
export function roomFor(probe, { scene }) {
  const isLong = probe && (probe.sum.terms.length > 2 || probe.listed.length > 3);
  return isLong || scene.classes.length > 8 ? "tall" : undefined;
}

/**
 * A point's row, with the columns that did most for and against the winner first.
 * @param {Subject} subject
 * @param {Probe} probe
 * @param {ProbedRow} row
 * @returns {Part}
 */
function pushes(
  { scene: { classes }, saved },
  { winner, listed },
  { terms, pushes: all, picture },
) {
  const most = saved ? PUSHES_ON_PAPER : terms.length;
  const [heading, { root, show }] = [el("p"), ranking(terms, most, saved)];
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
      // Two classes have one score, which is the sought one's.
      const { name, color } = classes[classes.length === 2 ? listed[0] : winner[step]];
      setText(heading, `What pushed the score of ${name}, against the average point:`);
      show(all.subarray(step * terms.length, (step + 1) * terms.length), largest, color);
    },
  };
}
