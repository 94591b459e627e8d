/**
 * Copies HTML, as the browser has laid it out, into plain SVG shapes and text.
 *
 * It knows background colours, borders, text, inline SVG, and canvases of a few large pixels. It
 * leaves out whatever else a style sheet can draw, such as gradients, shadows and `::before`.
 */

/** @import {SvgPen} from "../stage/pen.js" */

import { context, el } from "../dom.js";
import { measure } from "../stage/pen.js";

/** What a style sheet may have given to the parts of an inline SVG. */
const SHAPE_STYLES = ["fill", "stroke", "stroke-width"];
const TEXT_STYLES = ["fill", "font-family", "font-size", "font-weight"];

/**
 * @param {SvgPen} pen The element's top left corner goes at its origin.
 * @param {HTMLElement} root It must be in the page, though it need not be in view.
 */
export function copyHtml(pen, root) {
  const { left, top } = root.getBoundingClientRect();
  pen.save();
  pen.translate(-left, -top);
  copyElement(pen, root);
  pen.restore();
}

/**
 * @param {SvgPen} pen
 * @param {Element} element
 */
function copyElement(pen, element) {
  const style = getComputedStyle(element);
  const onlyForScreenReaders = style.clipPath !== "none";
  if (style.display === "none" || onlyForScreenReaders) return;
  copyBox(pen, element.getBoundingClientRect(), style);
  if (element instanceof SVGSVGElement) return copySvg(pen, element);
  if (element instanceof HTMLCanvasElement) return copyPixels(pen, element);
  for (const child of element.childNodes) {
    if (child instanceof Text) copyText(pen, child, style);
    else if (child instanceof Element) copyElement(pen, child);
  }
}

/**
 * @param {SvgPen} pen
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function copyBox(pen, { left, top, right, bottom, width, height }, style) {
  /** @type {(color: string, ...area: [number, number, number, number]) => void} */
  const fill = (color, x, y, across, down) => {
    if (across > 0 && down > 0 && useColor(pen, color)) pen.fillRect(x, y, across, down);
  };
  const [above, below, before, after] = ["top", "bottom", "left", "right"].map((side) =>
    parseFloat(style.getPropertyValue(`border-${side}-width`)),
  );
  fill(style.backgroundColor, left, top, width, height);
  fill(style.borderTopColor, left, top, width, above);
  fill(style.borderBottomColor, left, bottom - below, width, below);
  fill(style.borderLeftColor, left, top, before, height);
  fill(style.borderRightColor, right - after, top, after, height);
}

/**
 * @param {SvgPen} pen
 * @param {Text} node
 * @param {CSSStyleDeclaration} style Its parent's.
 */
function copyText(pen, node, style) {
  const weight = Number(style.fontWeight) >= 600 ? "700 " : "";
  pen.font = `${weight}${style.fontSize} ${style.fontFamily}`;
  useColor(pen, style.color);
  for (const line of linesOf(node)) {
    const [text, { left, top }] = [line.toString(), line.getBoundingClientRect()];
    pen.fillText(text, left, top + measure(text, pen.font).fontBoundingBoxAscent);
  }
}

/**
 * The lines into which the browser has broken a text, without the spaces at their ends.
 * @param {Text} node
 */
function linesOf(node) {
  /** @type {Range[]} */
  const lines = [];
  let lineBottom = -Infinity;
  for (const { index, 0: character } of node.data.matchAll(/\S/gu)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const { top, bottom } = range.getBoundingClientRect();
    if ((top + bottom) / 2 > lineBottom) {
      lines.push(range);
      lineBottom = bottom;
    } else {
      lines[lines.length - 1].setEnd(node, range.endOffset);
    }
  }
  return lines;
}

/**
 * A saved figure has no style sheet, so each part is given its styles as attributes.
 * @param {SvgPen} pen
 * @param {SVGSVGElement} picture
 */
function copySvg(pen, picture) {
  const copy = /** @type {Element} */ (picture.cloneNode(true));
  const copiedParts = copy.querySelectorAll("*");
  picture.querySelectorAll("*").forEach((part, i) => {
    const style = getComputedStyle(part);
    for (const name of part instanceof SVGTextContentElement ? TEXT_STYLES : SHAPE_STYLES) {
      copiedParts[i].setAttribute(name, style.getPropertyValue(name));
    }
    if (style.textDecorationLine !== "none") {
      copiedParts[i].setAttribute("text-decoration", style.textDecorationLine);
    }
  });
  const { a: size, e: left, f: top } = /** @type {DOMMatrix} */ (picture.getScreenCTM());
  pen.save();
  pen.translate(left, top);
  pen.scale(size);
  pen.embed(copy);
  pen.restore();
}

/**
 * A square for each pixel, since a saved SVG holds no bitmap.
 * @param {SvgPen} pen
 * @param {HTMLCanvasElement} canvas
 */
function copyPixels(pen, canvas) {
  const box = canvas.getBoundingClientRect();
  const border = canvas.clientLeft;
  const [left, top] = [box.left + border, box.top + border];
  const across = (box.width - 2 * border) / canvas.width;
  const down = (box.height - 2 * border) / canvas.height;
  const { data } = context(canvas).getImageData(0, 0, canvas.width, canvas.height);
  for (let i = 0; 4 * i < data.length; i++) {
    const [column, row] = [i % canvas.width, Math.floor(i / canvas.width)];
    if (useChannels(pen, data.subarray(4 * i, 4 * i + 4))) {
      pen.fillRect(left + column * across, top + row * down, across, down);
    }
  }
}

const colorReader = context(el("canvas", { width: 1, height: 1 }));
/** @type {Map<string, Uint8ClampedArray>} */
const knownColors = new Map();

/**
 * Not every program that reads SVG knows all of CSS's ways to write a colour. So one pixel is
 * painted in it, and read back.
 * @param {SvgPen} pen
 * @param {string} color
 * @returns {boolean} Whether it can be seen.
 */
function useColor(pen, color) {
  let channels = knownColors.get(color);
  if (!channels) {
    colorReader.clearRect(0, 0, 1, 1);
    colorReader.fillStyle = color;
    colorReader.fillRect(0, 0, 1, 1);
    channels = colorReader.getImageData(0, 0, 1, 1).data;
    knownColors.set(color, channels);
  }
  return useChannels(pen, channels);
}

/** @type {(pen: SvgPen, channels: Uint8ClampedArray) => boolean} The same, for one pixel's. */
function useChannels(pen, [red, green, blue, alpha]) {
  const digits = [red, green, blue].map((channel) => channel.toString(16).padStart(2, "0"));
  pen.fillStyle = `#${digits.join("")}`;
  pen.globalAlpha = alpha / 255;
  return alpha > 0;
}
