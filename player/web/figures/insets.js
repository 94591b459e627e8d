/** The figure of an inset: the drawing that the screen has, laid out on paper and then copied. */

/** @import {Drawn} from "../insets/registry.js" */
/** @import {Scene} from "../types.js" */
/** @import {Figure} from "./sheet.js" */

import { el } from "../dom.js";
import { SvgPen } from "../stage/pen.js";
import { copyHtml } from "./html.js";
import { ACCENT, PAPER } from "./sheet.js";

const PAPER_THEME = `
  --st-background-color: ${PAPER.background};
  --st-text-color: ${PAPER.text};
  --st-primary-color: ${ACCENT};
  --st-font: ${PAPER.font};`;

/**
 * @param {string} name For its file.
 * @param {Drawn} drawn Made for this figure alone.
 * @param {{scene: Scene, step: number}} moment
 * @param {HTMLElement} player The drawing is laid out in here, where the player's styles reach it.
 * @returns {Figure}
 */
export function insetFigure(name, drawn, { scene, step }, player) {
  const paper = el("div", { class: "bl-ui bl-inset bl-paper", style: PAPER_THEME }, ...drawn.nodes);
  const copy = new SvgPen(0, 0);
  drawn.seek(step);
  player.append(paper);
  try {
    copyHtml(copy, paper);
    return {
      name,
      title: drawn.title,
      step,
      when: `step-${scene.steps[step]}`,
      status: () => `${scene.panels[0].model?.name} · step ${scene.steps[step]}`,
      width: paper.scrollWidth,
      height: paper.scrollHeight,
      paint: (pen) => pen.embed(copy.root),
      key: [],
    };
  } finally {
    paper.remove();
  }
}

/**
 * One figure over another, with the first's title and the second's key.
 * @param {Figure} upper
 * @param {Figure} lower
 * @returns {Figure}
 */
export function above(upper, lower) {
  const top = upper.height + 16;
  return {
    ...upper,
    width: Math.max(upper.width, lower.width),
    height: top + lower.height,
    key: lower.key,
    paint(pen, step) {
      upper.paint(pen, step);
      pen.translate(0, top);
      lower.paint(pen, step);
    },
  };
}
