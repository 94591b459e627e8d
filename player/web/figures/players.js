/** The figures of a player, as it is now. */

/** @import {Player} from "../player.js" */
/** @import {Scene} from "../types.js" */
/** @import {Picture} from "../stage/stage.js" */

import { el, iconButton } from "../dom.js";
import { overlayOf } from "./explorations.js";
import { save, saveMenu } from "./save.js";
import { PAPER } from "./sheet.js";
import { TILE, comparisonFigure, stageFigure } from "./stages.js";

/**
 * A button that saves the main figure as a PNG, and a menu of the other formats.
 * @param {Player} player
 * @param {Scene["kind"]} kind
 */
export function saveButtons(player, kind) {
  /** @type {import("./save.js").Source} */
  const source = (playing) => mainFigure(player, playing);
  const help = `Save the ${kind === "compare" ? "panels" : "stage"} as PNG`;
  return el(
    "div",
    { class: "bl-group bl-saves" },
    iconButton("picture", "Save picture", () => save(source, "png"), help),
    saveMenu("Save in another format", source, { animated: kind !== "still", narrow: true }),
  );
}

/**
 * @param {Player} player
 * @returns {Picture}
 */
export function onPaper({ scene, store: { view }, dots, step }) {
  const shown = /** @type {Scene} */ (scene);
  return { scene: shown, view, dots, step, position: step, scale: 2, theme: PAPER };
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
  const chart = picture.scene.charts.accuracy ? curves.figure(TILE[0] + 60, TILE[1] + 38) : null;
  const key = chart?.key.map(({ sample, text }) => ({ sample, text })) ?? [];
  return comparisonFigure(picture, chart && { ...chart, key });
}
