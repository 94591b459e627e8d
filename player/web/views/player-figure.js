/** The figures of a player, as it is now. */

/** @import {Player} from "./player.js" */
/** @import {Scene} from "../types.js" */
/** @import {Picture} from "../stage/stage.js" */

import { curvesFigure } from "../figures/curves.js";
import { overlayOf } from "./exploration-figure.js";
import { PAPER } from "../figures/sheet.js";
import { TILE, comparisonFigure, stageFigure } from "../figures/stages.js";

/**
 * @param {Player} player
 * @returns {Picture}
 */
export function onPaper({ scene, store: { view }, dots, painted, step }) {
  const shown = /** @type {Scene} */ (scene);
  return { scene: shown, view, dots, painted, step, position: step, scale: 2, theme: PAPER };
}

/**
 * The stage, or all of Compare's panels.
 * @param {Player} player
 * @param {boolean} playing Whether it is for an animation.
 */
export function mainFigure(player, playing) {
  const picture = onPaper(player);
  const open = player.explorer?.open;
  if (!player.comparison) return stageFigure(picture, 0, open ? overlayOf(open, playing) : {});
  const { curves } = player.comparison;
  const chart = picture.scene.charts.accuracy
    ? curvesFigure(curves, TILE[0] + 60, TILE[1] + 38)
    : null;
  const key = chart?.key.map(({ sample, text }) => ({ sample, text })) ?? [];
  return comparisonFigure(picture, chart && { ...chart, key });
}
