/** Points, drawn once into sprites and then stamped. */

/** @import {Pen} from "./pen.js" */
/** @import {ClassStyle, Theme} from "../types.js" */

import { context } from "../dom.js";
import { SvgPen } from "./pen.js";

/** @typedef {{image: HTMLCanvasElement, paint: (pen: Pen) => void}} Sprite */

const BATCH_COLOR = "#F5C400";

export class Markers {
  /**
   * @param {ClassStyle[]} classes
   * @param {number} radius
   * @param {Theme} theme
   */
  constructor(classes, radius, theme) {
    this.radius = radius;
    this.density = theme.density;
    /** @type {(style: ClassStyle, hollow: boolean, mistaken: boolean) => Sprite} */
    const marker = (style, hollow, mistaken) =>
      this.#sprite((pen) => {
        // A border that hugs the marker, which the next one covers: a crowd keeps its colours.
        if (mistaken) this.#shape(pen, style, theme.text, theme.text, hollow ? 4.8 : 3.7);
        if (hollow) this.#shape(pen, style, theme.background, style.color, 1.7);
        else this.#shape(pen, style, style.color, mistaken ? style.color : theme.background, 0.8);
      });
    this.training = classes.map((style) => marker(style, false, false));
    this.validation = classes.map((style) => marker(style, true, false));
    /** For training points, then for validation points. */
    this.mistaken = [false, true].map((hollow) =>
      classes.map((style) => marker(style, hollow, true)),
    );
    this.batch = this.#sprite((pen) => {
      pen.arc(0, 0, 2.05 * radius, 0, 7);
      pen.strokeStyle = BATCH_COLOR;
      pen.lineWidth = 1.1 * radius;
      pen.stroke();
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
