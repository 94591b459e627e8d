/** A figure laid out for paper: its title, the picture, the key and any notes. */

/** @import {Theme} from "../types.js" */
/** @import {Pen} from "../stage/pen.js" */

import { context, el, svg } from "../dom.js";
import { SvgPen, measure } from "../stage/pen.js";

/**
 * One line of a key. Its sample is painted about the origin.
 * @typedef {{sample: (pen: Pen) => void, text: string, value?: string}} Entry
 */

/**
 * @typedef {object} Figure
 * @property {string} name For its file.
 * @property {string} title
 * @property {number} width Of the picture.
 * @property {number} height
 * @property {(pen: SvgPen, step: number) => void} paint
 * @property {Entry[]} key
 * @property {string[]} [notes]
 * @property {number} [step] The one on show, in a figure of a run.
 * @property {string} [when] That step, for its file.
 * @property {[number, number]} [steps] The run's first and last.
 * @property {(step: number) => string} [status] A line under the title.
 */

/** @type {Theme} Whatever the screen's. These fonts share their widths, and every system has one. */
export const PAPER = {
  background: "#ffffff",
  text: "#1f2129",
  font: "Arial, Helvetica, 'Liberation Sans', sans-serif",
  size: 15,
  density: 1,
};
export const ACCENT = "#3b52c4";
export const [PLAIN, BOLD] = ["14px", "600 14px"].map((size) => `${size} ${PAPER.font}`);
const TITLE = `600 17px ${PAPER.font}`;
const [MARGIN, ROW, SAMPLE] = [14, 22, 30];

/**
 * @param {Figure} figure
 * @param {number} step Every step's sheet has the same size.
 */
export function sheetOf(figure, step = figure.step ?? 0) {
  const { width, title, status } = figure;
  const heading = wrapped(title, TITLE, width).map((text) => [text, TITLE]);
  if (status) heading.push([status(step), PLAIN]);
  const key = inRows(figure.key, width);
  const notes = (figure.notes ?? []).flatMap((note) => wrapped(note, PLAIN, width));
  const rows = heading.length + key.length + notes.length;
  const size = /** @type {const} */ ([
    width + 2 * MARGIN,
    figure.height + ROW * rows + 2 * MARGIN + 12,
  ]);

  const pen = new SvgPen(...size);
  pen.root.prepend(svg("title", {}, title));
  pen.fillStyle = PAPER.background;
  pen.fillRect(0, 0, ...size);
  pen.translate(MARGIN, MARGIN);
  for (const [text, font] of heading) writeRow(pen, text, font, width);
  pen.translate(0, 6);
  pen.save();
  figure.paint(pen, step);
  pen.restore();
  pen.translate(0, figure.height + 6);
  for (const row of key) {
    for (const [entry, left] of row) writeEntry(pen, entry, left, width);
    pen.translate(0, ROW);
  }
  for (const note of notes) writeRow(pen, note, PLAIN, width);
  return pen.root;
}

/** @param {string} text XML cannot hold a control character, and a name from a file may. */
export const wellFormed = (text) => text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");

/** @param {Element} sheet */
export function asSvg(sheet) {
  const text = wellFormed(new XMLSerializer().serializeToString(sheet));
  return new Blob([`<?xml version="1.0" encoding="UTF-8"?>\n${text}\n`], { type: "image/svg+xml" });
}

/**
 * The browser's own rendering of the SVG, so that the two cannot differ.
 * @param {Element} sheet
 * @param {number} scale
 * @returns {Promise<Blob>}
 */
export async function asPng(sheet, scale) {
  const image = el("img", { src: URL.createObjectURL(asSvg(sheet)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const [width, height] = [image.width, image.height].map((side) => Math.round(scale * side));
  const canvas = el("canvas", { width, height });
  context(canvas).drawImage(image, 0, 0, width, height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("It is too large.")))),
  );
}

/**
 * Writes one line, and moves down past it.
 * @param {Pen} pen
 * @param {string} text
 * @param {string} font
 * @param {number} width
 */
function writeRow(pen, text, font, width) {
  Object.assign(pen, { font, fillStyle: PAPER.text, textBaseline: "middle" });
  pen.fillText(text, 0, ROW / 2, width);
  pen.translate(0, ROW);
}

/**
 * The value is a text of its own, or a name that runs from right to left would swallow it.
 * @param {Pen} pen
 * @param {Entry} entry
 * @param {number} left
 * @param {number} width
 */
function writeEntry(pen, { sample, text, value = "" }, left, width) {
  pen.save();
  pen.translate(left + 12, ROW / 2);
  sample(pen);
  pen.restore();
  const most = width - SAMPLE - measure(` ${value}`, PLAIN).width;
  const end = left + SAMPLE + Math.min(most, measure(text, PLAIN).width);
  Object.assign(pen, { font: PLAIN, fillStyle: PAPER.text, textBaseline: "middle" });
  pen.fillText(text, left + SAMPLE, ROW / 2, most);
  pen.fillStyle = "#5b6070";
  pen.fillText(value, end + 4, ROW / 2);
}

/**
 * @param {Entry[]} entries
 * @param {number} width
 */
function inRows(entries, width) {
  /** @type {[Entry, number][][]} */
  const rows = [];
  let left = Infinity;
  for (const entry of entries) {
    const room = SAMPLE + measure(`${entry.text} ${entry.value ?? ""}`, PLAIN).width;
    if (left + room > width) {
      rows.push([]);
      left = 0;
    }
    rows[rows.length - 1].push([entry, left]);
    left += room + 16;
  }
  return rows;
}

/**
 * @param {string} text
 * @param {string} font
 * @param {number} width
 */
export function wrapped(text, font, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && measure(longer, font).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
