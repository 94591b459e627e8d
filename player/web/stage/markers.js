/** Points, drawn once into sprites and then stamped. */

/** @import {Pen} from "./pen.js" */
/** @import {ClassStyle, Theme} from "../types.js" */

import { luminance, onDark } from "../colors.js";
import { context } from "../dom.js";
import { SvgPen } from "./pen.js";
import { channels } from "./pixels.js";

/** @typedef {{image: HTMLCanvasElement, paint: (pen: Pen) => void}} Sprite */

const BATCH_COLOR = "#F5C400";

export class Markers {
  /** @type {Map<number, Sprite>} Those that are made when first wanted. */
  #mistaken = new Map();
  /** @type {Sprite[]} */
  #newRows = [];
  /** @type {Sprite[]} */
  #ownSupport = [];

  /**
   * @param {ClassStyle[]} classes
   * @param {number} radius
   * @param {Theme} theme
   */
  constructor(classes, radius, theme) {
    this.radius = radius;
    this.density = theme.density;
    this.classes = classes;
    this.theme = theme;
    this.training = classes.map((style) => this.#marker(style, false, false));
    this.validation = classes.map((style) => this.#marker(style, true, false));
    this.support = this.#ring(theme.text);
    this.batch = this.#sprite((pen) => {
      pen.arc(0, 0, 2.05 * radius, 0, 7);
      pen.strokeStyle = BATCH_COLOR;
      pen.lineWidth = 1.1 * radius;
      pen.stroke();
    });
  }

  /**
   * @param {number} label The class whose shape it has.
   * @param {number} hollow 1 for a validation point.
   * @param {number} colored The class whose colour it has.
   */
  mistaken(label, hollow, colored = label) {
    const { classes } = this;
    const key = 2 * (label * classes.length + colored) + hollow;
    const sprite =
      this.#mistaken.get(key) ??
      this.#marker({ ...classes[label], color: classes[colored].color }, hollow > 0, true);
    this.#mistaken.set(key, sprite);
    return sprite;
  }

  /** @param {number} label The ring of a support vector of that class's own classifier. */
  ownSupport(label) {
    return (this.#ownSupport[label] ??= this.#ring(this.classes[label].color));
  }

  /** @param {string} color */
  #ring(color) {
    return this.#sprite((pen) => {
      pen.arc(0, 0, 2 * this.radius, 0, 7);
      Object.assign(pen, { strokeStyle: color, lineWidth: 0.26 * this.radius }).stroke();
    });
  }

  /**
   * The marker of the class that it is given, in a ring.
   * @param {number} given
   * @param {number} far 1 for a broken ring.
   */
  newRow(given, far) {
    const { radius, theme } = this;
    return (this.#newRows[2 * given + far] ??= this.#sprite((pen) => {
      pen.beginPath();
      pen.arc(0, 0, 2.1 * radius, 0, 7);
      Object.assign(pen, { fillStyle: theme.background, strokeStyle: theme.text }).fill();
      pen.setLineDash(far ? [0.7 * radius, 0.6 * radius] : []);
      Object.assign(pen, { lineWidth: 0.33 * radius }).stroke();
      pen.setLineDash([]);
      this.training[given].paint(pen);
    }));
  }

  /** @type {(style: ClassStyle, hollow: boolean, mistaken: boolean) => Sprite} */
  #marker(style, hollow, mistaken) {
    const { text, background } = this.theme;
    const dark = luminance(channels(background)) < luminance(channels(text));
    const color = dark ? onDark(style.color) : style.color;
    return this.#sprite((pen) => {
      // A border that hugs the marker, which the next one covers: a crowd keeps its colours.
      if (mistaken) this.#shape(pen, style, text, text, hollow ? 4.8 : 3.7);
      if (hollow) this.#shape(pen, style, background, color, 1.7);
      else this.#shape(pen, style, color, mistaken ? color : background, 0.8);
    });
  }

  /**
   * @param {Pen} pen
   * @param {ClassStyle} style
   * @param {string} fill
   * @param {string} stroke
   * @param {number} lineWidth
   */
  #shape(pen, { outline }, fill, stroke, lineWidth) {
    pen.beginPath();
    if (!outline.length) pen.arc(0, 0, this.radius, 0, 7);
    for (const [x, y] of outline) pen.lineTo(x * this.radius, y * this.radius);
    pen.closePath();
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineJoin: "round" });
    pen.lineWidth = (lineWidth * this.radius) / 4.5;
    pen.fill();
    pen.stroke();
  }

  /** @param {Sprite["paint"]} paint */
  #sprite(paint) {
    const image = document.createElement("canvas");
    image.width = image.height = 2 * Math.ceil(2.7 * this.radius * this.density);
    const pen = context(image);
    pen.translate(image.width / 2, image.width / 2);
    pen.scale(this.density, this.density);
    paint(pen);
    return { image, paint };
  }

  /**
   * On whole device pixels, which keeps a sprite crisp and quick.
   * @param {Pen} pen
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y
   */
  stamp(pen, { image, paint }, x, y) {
    if (pen instanceof SvgPen) return pen.stamp(paint, x, y);
    const { density } = this;
    const size = image.width / density;
    const [left, top] = [Math.round(x * density) / density, Math.round(y * density) / density];
    /** @type {CanvasRenderingContext2D} */ (pen).drawImage(
      image,
      left - size / 2,
      top - size / 2,
      size,
      size,
    );
  }
}
