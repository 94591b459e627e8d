/** A square picture whose pixels are some of the data's columns, or their weights. */

import { context, el } from "../dom.js";
import { channels } from "../stage/pixels.js";

/** For pixels that raise a score, that lower it, and for ink. All lie on white. */
export const [FOR, AGAINST, INK] = ["#0b4ea2", "#d7301f", "#111111"];
const FULL = 127;

/**
 * A canvas with one pixel for each value, which the style sheet enlarges.
 * @param {number} side
 */
export function pixelImage(side) {
  const canvas = el("canvas", { class: "bl-image", width: side, height: side });
  const image = new ImageData(side, side);
  /** @type {(all: Int8Array, index: number, color: string) => void} */
  const paint = (all, index, color) => {
    const [above, below] = [channels(color), channels(AGAINST)];
    all.subarray(index * side ** 2, (index + 1) * side ** 2).forEach((value, i) => {
      image.data.set(value < 0 ? below : above, 4 * i);
      image.data[4 * i + 3] = (255 * Math.abs(value)) / FULL;
    });
    context(canvas).putImageData(image, 0, 0);
  };
  return { canvas, paint };
}
