/** Where the columns are pixels: each classifier's weights as a picture, and the mistaken ones. */

/** @import {Images, Model, Scene} from "../types.js" */
/** @import {Inset} from "../views/side.js" */

import { context, el, setText } from "../dom.js";
import { channels } from "../stage/pixels.js";

/** For pixels that raise a score, that lower it, and for ink. All lie on white. */
export const [FOR, AGAINST, INK] = ["#0b4ea2", "#d7301f", "#111111"];
export const FULL = 127;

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

/**
 * @param {Scene} scene
 * @param {Model} model
 * @param {Images} images
 * @returns {Inset}
 */
export function imagesInset({ classes, labels, total }, model, images) {
  const { side, weights, mistakes, mistakeCounts, pictured, pictures, note } = images;
  const { classifiers } = model;
  const tile = (caption = "") => {
    const [image, words] = [pixelImage(side), el("figcaption", { title: caption }, caption)];
    return { ...image, words, root: el("figure", {}, image.canvas, words) };
  };
  const tiles = classifiers.map((name) => tile(name));
  const slots = Array.from({ length: mistakes.length / mistakeCounts.length }, () => tile());
  const heading = el("strong");
  const among = labels.length < total ? ` of the ${labels.length.toLocaleString("en")} drawn` : "";
  /** @type {(name: string, parts: typeof tiles) => HTMLElement} */
  const grid = (name, parts) =>
    el("div", { class: `bl-${name}`, "data-testid": name }, ...parts.map(({ root }) => root));
  let shown = -1;
  return {
    nodes: [
      el("p", {}, note),
      grid("weight-images", tiles),
      el("p", {}, heading, el("small", {}, ` (up to ${slots.length} shown, true → predicted)`)),
      grid("mistakes", slots),
    ],
    seek(step) {
      if (shown === (shown = step)) return;
      tiles.forEach(({ paint }, j) => paint(weights, step * tiles.length + j, FOR));
      setText(heading, `${mistakeCounts[step].toLocaleString("en")}${among} mistaken`);
      slots.forEach(({ root, paint, words }, i) => {
        const picture = mistakes[step * slots.length + i];
        root.hidden = picture < 0;
        if (picture < 0) return;
        const point = pictured[picture];
        const given = model.predictions[step * labels.length + point];
        paint(pictures, picture, INK);
        setText(words, (words.title = `${classes[labels[point]].name}→${classes[given].name}`));
      });
    },
  };
}
