/** A pen that writes SVG. It has the part of a canvas's interface that the painters use. */

import { context, el, svg } from "../dom.js";

/**
 * What a painter draws with: a canvas's context on the screen, an `SvgPen` in a saved figure.
 * @typedef {Pick<CanvasRenderingContext2D, keyof Style | "save" | "restore" | "translate"
 *   | "rotate" | "setLineDash" | "beginPath" | "moveTo" | "lineTo" | "rect" | "arc" | "closePath"
 *   | "fillRect" | "strokeRect" | "fillText" | "strokeText" | "measureText">
 *   & {fill(): void, stroke(): void, clip(): void}} Pen
 */

/** @typedef {Record<string, string | number>} Attributes */

const XLINK = "http://www.w3.org/1999/xlink";
/** Not every program that reads SVG knows `dominant-baseline`, so text is moved by these ems. */
const BASELINES = {
  top: 0.8,
  hanging: 0.7,
  middle: 0.33,
  alphabetic: 0,
  ideographic: -0.2,
  bottom: -0.2,
};
const ANCHORS = { left: "start", start: "start", center: "middle", right: "end", end: "end" };
const ruler = context(el("canvas"));

const short = (/** @type {number} */ value, digits = 2) => Number(value.toFixed(digits));

/**
 * @param {string} text
 * @param {string} font
 */
export function measure(text, font) {
  ruler.font = font;
  return ruler.measureText(text);
}

/** The properties that a painter sets, as a new canvas has them. */
class Style {
  /** @type {CanvasFillStrokeStyles["fillStyle"]} */
  fillStyle = "#000000";
  /** @type {CanvasFillStrokeStyles["strokeStyle"]} */
  strokeStyle = "#000000";
  globalAlpha = 1;
  lineWidth = 1;
  /** @type {CanvasLineCap} */
  lineCap = "butt";
  /** @type {CanvasLineJoin} */
  lineJoin = "miter";
  font = "10px sans-serif";
  /** @type {CanvasTextAlign} */
  textAlign = "start";
  /** @type {CanvasTextBaseline} */
  textBaseline = "alphabetic";
}

export class SvgPen extends Style {
  #defs = svg("defs");
  /** @type {{parent: Element, matrix: DOMMatrix, dashes: number[]}} */
  #place;
  /** @type {[object, {parent: Element, matrix: DOMMatrix, dashes: number[]}][]} */
  #saved = [];
  #path = "";
  /** @type {Map<unknown, string>} */
  #stamps = new Map();

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    super();
    this.root = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, this.#defs);
    this.root.setAttributeNS("http://www.w3.org/2000/xmlns/", "xmlns:xlink", XLINK);
    this.#place = { parent: this.root, matrix: new DOMMatrix(), dashes: [] };
  }

  save() {
    const style = Object.keys(new Style()).map((name) => [name, Reflect.get(this, name)]);
    this.#saved.push([Object.fromEntries(style), { ...this.#place }]);
  }

  restore() {
    const [style, place] = this.#saved.pop() ?? [{}, this.#place];
    Object.assign(this, style).#place = place;
  }

  /** @type {(x: number, y: number) => void} */
  translate = (x, y) => void (this.#place.matrix = this.#place.matrix.translate(x, y));

  /** @param {number} factor */
  scale(factor) {
    this.#place.matrix = this.#place.matrix.scale(factor);
  }

  /** @param {number} angle */
  rotate(angle) {
    this.#place.matrix = this.#place.matrix.rotate((180 * angle) / Math.PI);
  }

  /** @param {Iterable<number>} dashes */
  setLineDash(dashes) {
    this.#place.dashes = [...dashes];
  }

  beginPath() {
    this.#path = "";
  }

  /** @type {(x: number, y: number) => void} */
  moveTo = (x, y) => this.#extend("M", x, y);

  /** @type {(x: number, y: number) => void} */
  lineTo = (x, y) => this.#extend(this.#path ? "L" : "M", x, y);

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect = (x, y, width, height) => void (this.#path += rectangle(x, y, width, height));

  /** @type {(x: number, y: number, radius: number) => void} Always a whole circle. */
  arc = (x, y, radius) => {
    const half = `A${short(radius)} ${short(radius)} 0 0 1 `;
    this.moveTo(x + radius, y);
    this.#extend(half, x - radius, y);
    this.#extend(half, x + radius, y);
  };

  closePath() {
    this.#path &&= `${this.#path}Z`;
  }

  fill() {
    if (this.#path) this.#add(svg("path", { d: this.#path, ...this.#filled }));
  }

  stroke() {
    if (this.#path) this.#add(svg("path", { d: this.#path, ...this.#stroked }));
  }

  clip() {
    const id = this.#define(svg("clipPath", {}, this.#placed(svg("path", { d: this.#path }))));
    const group = svg("g", { "clip-path": `url(#${id})` });
    this.#place.parent = this.#place.parent.appendChild(group);
  }

  /** @type {(...box: [number, number, number, number]) => void} */
  fillRect = (...box) => this.#add(svg("path", { d: rectangle(...box), ...this.#filled }));

  /** @type {(...box: [number, number, number, number]) => void} */
  strokeRect = (...box) => this.#add(svg("path", { d: rectangle(...box), ...this.#stroked }));

  /** @type {(text: string, x: number, y: number, most?: number) => void} */
  fillText = (text, x, y, most) => this.#write(text, x, y, most, this.#filled);

  /** @type {(text: string, x: number, y: number, most?: number) => void} */
  strokeText = (text, x, y, most) => this.#write(text, x, y, most, this.#stroked);

  /** @param {string} text */
  measureText(text) {
    return measure(text, this.font);
  }

  /**
   * A drawing that is written once, however often it is used.
   * @param {(pen: Pen) => void} paint
   * @param {number} x
   * @param {number} y
   */
  stamp(paint, x, y) {
    if (!this.#stamps.has(paint)) {
      const stampPen = new SvgPen(0, 0);
      paint(stampPen);
      this.#stamps.set(
        paint,
        this.#define(svg("g", {}, ...stampPen.root.querySelectorAll("path"))),
      );
    }
    const { x: across, y: down } = this.#place.matrix.transformPoint({ x, y });
    const use = svg("use", { x: short(across), y: short(down), ...this.#opacity });
    use.setAttributeNS(XLINK, "xlink:href", `#${this.#stamps.get(paint)}`);
    this.#place.parent.append(use);
  }

  /** @param {Element} picture Another SVG, whose top left corner goes at the origin. */
  embed(picture) {
    this.#add(svg("g", {}, ...picture.cloneNode(true).childNodes));
  }

  /** @returns {Attributes} */
  get #opacity() {
    return this.globalAlpha < 1 ? { opacity: short(this.globalAlpha, 3) } : {};
  }

  get #filled() {
    return { fill: String(this.fillStyle), ...this.#opacity };
  }

  get #stroked() {
    const { dashes } = this.#place;
    return {
      fill: "none",
      stroke: String(this.strokeStyle),
      "stroke-width": short(this.lineWidth),
      ...(this.lineCap !== "butt" && { "stroke-linecap": this.lineCap }),
      ...(this.lineJoin !== "miter" && { "stroke-linejoin": this.lineJoin }),
      ...(dashes.length > 0 && { "stroke-dasharray": dashes.join(" ") }),
      ...this.#opacity,
    };
  }

  /**
   * As on a canvas, a place that is not finite is passed over.
   * @param {string} command
   * @param {number} x
   * @param {number} y
   */
  #extend(command, x, y) {
    if (Number.isFinite(x + y)) this.#path += `${command}${short(x)} ${short(y)}`;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number | undefined} most A longer text is squeezed to this width.
   * @param {Attributes} paint
   */
  #write(text, x, y, most = Infinity, paint) {
    if (!text) return;
    const [, weight, size, family] = this.font.match(/^(\d+ )?([\d.]+)px (.*)$/) ?? [];
    const attributes = {
      "font-family": family,
      "font-size": short(Number(size)),
      ...(weight && { "font-weight": "bold" }),
      "text-anchor": ANCHORS[this.textAlign],
      ...paint,
    };
    const squeeze = Math.min(1, most / this.measureText(text).width);
    const down = y + Number(size) * BASELINES[this.textBaseline];
    const matrix = this.#place.matrix.translate(x, down).scale(squeeze, 1);
    this.#add(svg("text", attributes, text), matrix);
  }

  /** @param {Element} element */
  #define(element) {
    this.#defs.append(element);
    return (element.id = `part${this.#defs.childElementCount}`);
  }

  /** @param {Element} element */
  #placed(element, { a, b, c, d, e, f, isIdentity } = this.#place.matrix) {
    const numbers = [a, b, c, d, e, f].map((value) => short(value, 4));
    if (!isIdentity) element.setAttribute("transform", `matrix(${numbers.join(" ")})`);
    return element;
  }

  /** @param {Element} element */
  #add(element, matrix = this.#place.matrix) {
    this.#place.parent.append(this.#placed(element, matrix));
  }
}

/** @type {(x: number, y: number, width: number, height: number) => string} */
export function rectangle(x, y, width, height) {
  return `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
}
