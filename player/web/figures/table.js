/** What the figures that are laid out in rows have in common. */

/** @import {Pen} from "../stage/pen.js" */

import { measure } from "../stage/pen.js";
import { PAPER, PLAIN } from "./sheet.js";

export const [ROW, NARROWEST, RULE] = [26, 480, "#888888"];

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} place
 * @param {CanvasTextAlign} textAlign
 */
export function write(pen, text, [x, y], textAlign, font = PLAIN) {
  Object.assign(pen, { font, textAlign, textBaseline: "middle", fillStyle: PAPER.text });
  pen.fillText(text, x, y);
}

/** @param {string[]} texts */
export const widest = (texts, font = PLAIN) =>
  Math.ceil(Math.max(...texts.map((text) => measure(text, font).width)));
