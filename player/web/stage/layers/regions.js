/** The decision regions, or the two sides of one classifier. */

/** @import {ClassStyle, Model} from "../../types.js" */
/** @import {Drawing} from "../stage.js" */

import { CLASS_BITS, CONTESTED, UNKNOWN, decoderFor, leads } from "../decoders.js";
import { Memos } from "../memo.js";
import { sideColor } from "../overlays.js";
import { Colors, Pixels } from "../pixels.js";
import { rasterSize, rasterize } from "../raster.js";

/** The opacity of regions that cannot be trusted. */
export const FADED = 0.35;

export class RegionLayer {
  pixels = new Pixels();
  canvas = this.pixels.canvas;
  #memos = new Memos();

  constructor() {
    this.canvas.dataset.testid = "regions";
  }

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { viewport, grid, step, position, theme, shown, alone, scale } = drawing;
    const inputs = [viewport.key, grid, step, position, theme, `${shown}`, alone, scale];
    this.#memos.get("picture", inputs, () => {
      this.canvas.style.opacity = drawing.faded ? String(FADED) : "";
      this.#paint(drawing);
      this.pixels.show();
    });
  }

  /**
   * The class that is painted at a fraction of the way across and down, if any is.
   * @param {number} across
   * @param {number} down
   */
  classAt(across, down) {
    const { width, height } = this.canvas;
    const key = this.pixels.map[Math.floor(down * height) * width + Math.floor(across * width)];
    return across < 0 || across >= 1 || !(key < UNKNOWN) ? undefined : key & CLASS_BITS;
  }

  /**
   * @param {Drawing} drawing
   * @param {RegionLayer} one
   * @param {RegionLayer} other
   */
  drawDifference(drawing, one, other) {
    const { theme, scale } = drawing;
    const { pixels } = this;
    const { width, height } = one.canvas;
    const colors = this.#memos.get("colors", [theme], () => differenceColors(drawing));
    const [a, b] = [one.pixels.map, other.pixels.map];
    const { width: otherWidth, height: otherHeight } = other.canvas;
    pixels.resize(width, height);
    // The grid's cells can differ by a pixel.
    for (let y = 0, i = 0; y < height; y++) {
      const line = Math.min(y, otherHeight - 1) * otherWidth;
      for (let x = 0; x < width; x++, i++) {
        const theirs = b[line + (x < otherWidth ? x : otherWidth - 1)];
        pixels.map[i] = markDifference(a[i], theirs);
      }
    }
    pixels.tint(colors);
    pixels.hatch(colors, scale);
    pixels.outline(colors, pixels.map, scale, false);
    pixels.show();
  }

  /** @param {Drawing} drawing */
  #paint(drawing) {
    const { scene, theme, viewport, grid, step, position, shown, alone, scale: wanted } = drawing;
    const { pixels } = this;
    const { width, height, scale } = rasterSize(viewport, wanted);
    pixels.resize(width, height);
    const colors = this.#memos.get("colors", [scene, theme, alone], () => regionColors(drawing));
    if (!grid) {
      pixels.map.fill(UNKNOWN);
      pixels.tint(colors);
      return;
    }
    const zones = shown.includes("ambiguity");
    const decode = this.#memos.get("decode", [grid.model, zones, alone], () =>
      decoderFor(grid.model, alone, zones),
    );
    rasterize(grid.at(position), decode, pixels.map, width, height);
    if (shown.includes("confidence")) pixels.shade(colors, leads(grid, alone), grid.gain);
    else pixels.tint(colors);
    if (zones) pixels.hatch(colors, scale);
    pixels.outline(colors, pixels.map, scale, false);
    if (scene.kind === "step" && step > 0) {
      const before = this.#memos.get(
        "before",
        [width, height],
        () => new Uint8Array(width * height),
      );
      rasterize(grid.at(step - 1), decode, before, width, height);
      pixels.outline(colors, before, scale, true);
    }
  }
}

/** @param {Drawing} drawing */
export function regionColors({ scene, theme, grid, alone }) {
  const fills =
    alone === null || !grid
      ? scene.classes.map(({ color }) => color)
      : sideFills(grid.model, scene.classes, alone, theme.background);
  return new Colors(fills, theme, scene.tint);
}

/** @param {Drawing} drawing */
export function differenceColors({ scene, theme }) {
  return new Colors([theme.background, scene.contrast], theme, scene.tint);
}

/**
 * The key for a place in the map of where two runs disagree.
 * @param {number} one
 * @param {number} other
 */
export function markDifference(one, other) {
  return one === other || (one | other) & UNKNOWN ? 0 : 1 | CONTESTED;
}

/**
 * The negative side is left blank, unless blank is needed for where the classifier is not asked.
 * @param {Model} model
 * @param {ClassStyle[]} classes
 * @param {number} column
 * @param {string} blank
 */
function sideFills(model, classes, column, blank) {
  const negative = model.within[column].length ? sideColor(model, classes, column, -1) : blank;
  return [sideColor(model, classes, column, 1), negative];
}
