/** Where the columns are pixels: each classifier's weights as a picture, and the mistaken ones. */

/** @import {Drawn, Subject} from "../registry.js" */

import { el, setText } from "../../dom.js";
import { FOR, INK, pixelImage } from "../pixel-image.js";
import { register } from "../registry.js";

/**
 * Pixels run from -127 to 127.
 * @typedef {object} Images
 * @property {string[]} formulas
 * @property {number} side
 * @property {Int8Array} weights steps x formulas x pixels
 * @property {Int32Array} pictured Some of the points on show.
 * @property {Int8Array} pictures Theirs.
 * @property {Int32Array} mistakes For each step, some places in `pictured`, filled up with -1.
 * @property {Int32Array} mistakeCounts
 * @property {string} note
 */

/**
 * @param {Images} numbers
 * @param {Subject} subject
 * @returns {Drawn}
 */
function images(numbers, { scene: { classes, labels, total }, model }) {
  const { formulas, side, weights, mistakes, mistakeCounts, pictured, pictures, note } = numbers;
  const tile = (caption = "") => {
    const [image, words] = [pixelImage(side), el("figcaption", { title: caption }, caption)];
    return { ...image, words, root: el("figure", {}, image.canvas, words) };
  };
  const tiles = formulas.map((name) => tile(name));
  const slots = Array.from({ length: mistakes.length / mistakeCounts.length }, () => tile());
  const heading = el("strong");
  const among = labels.length < total ? ` of the ${labels.length.toLocaleString("en")} drawn` : "";
  /** @type {(name: string, parts: typeof tiles) => HTMLElement} */
  const grid = (name, parts) =>
    el("div", { class: `bl-${name}`, "data-testid": name }, ...parts.map(({ root }) => root));
  let shown = -1;
  return {
    title: "Weights as images",
    room: "large",
    nodes: [
      el("p", {}, note),
      grid("weight-images", tiles),
      el("p", {}, heading, el("small", {}, ` (up to ${slots.length} shown, true → predicted)`)),
      grid("mistakes", slots),
    ],
    seek(step) {
      if (step === shown) return;
      shown = step;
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

register("images", images);
