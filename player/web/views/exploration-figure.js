/** An open exploration on paper: its marks on the stage, and its own picture beside that. */

/** @import {Picture} from "../stage/stage.js" */
/** @import {Open} from "./types.js" */
/** @import {Figure} from "../figures/sheet.js" */
/** @import {Overlay} from "../figures/stages.js" */

import { restyle } from "./parts.js";
import { PAPER } from "../figures/sheet.js";
import { stageFigure } from "../figures/stages.js";

/** @type {import("../figures/stages.js").Size} */
const STAGE = [460, 440];
const [GAP, BESIDE] = [12, 500];

/**
 * @param {Open} open
 * @param {boolean} playing Whether the figure is for an animation.
 */
const onPaper = ({ moment }, playing) => ({ ...moment, playing, theme: PAPER, saved: true });

/**
 * @param {Open} open
 * @param {boolean} playing
 * @returns {Overlay}
 */
export function overlayOf(open, playing) {
  const [{ exhibit }, moment] = [open, onPaper(open, playing)];
  return {
    model: exhibit.model?.(moment) ?? moment.model,
    mark(pen, viewport, step) {
      pen.lineCap = "round";
      exhibit.mark?.(pen, { ...moment, viewport, step });
    },
    key: exhibit.caption(moment).marks,
  };
}

/**
 * @param {Picture} picture
 * @param {Open} open
 * @param {boolean} playing
 * @returns {Figure}
 */
export function explorationFigure(picture, open, playing) {
  const [{ exhibit, title }, moment] = [open, onPaper(open, playing)];
  const { key, notes, blank } = exhibit.caption(moment);
  const stage = stageFigure(picture, 0, overlayOf(open, playing), blank ? undefined : STAGE);
  const size = { width: blank ? 0 : BESIDE, height: stage.height };
  return {
    ...stage,
    name: moment.choices.explore,
    title: `${title}. ${stage.title}`,
    width: stage.width + GAP + size.width,
    paint(pen, step) {
      pen.save();
      stage.paint(pen, step);
      pen.restore();
      if (blank) return;
      pen.translate(stage.width + GAP, 0);
      pen.beginPath();
      pen.rect(0, 0, size.width, size.height);
      pen.clip();
      exhibit.paint(restyle(pen, PAPER), size, { ...moment, step });
    },
    key: [...stage.key, ...key],
    notes: [...notes, ...(stage.notes ?? [])],
  };
}
