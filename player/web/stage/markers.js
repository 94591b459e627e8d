/** Points, drawn once into sprites and then stamped. */

/** @import {ClassStyle, Theme} from "../types.js" */

import { context } from "../dom.js";

export const BATCH_COLOR = "#F5C400";

export class Markers {
  /**
   * @param {ClassStyle[]} classes
   * @param {number} radius
   * @param {Theme} theme
   */
  constructor(classes, radius, theme) {
    this.radius = radius;
    this.density = theme.density;
    this.training = classes.map((style) => this.#marker(style, style.color, "#fffb", 0.8));
    this.validation = classes.map((style) =>
      this.#marker(style, theme.background, style.color, 1.7),
    );
    this.mistake = this.#sprite((pen) => {
      pen.arc(0, 0, 1.75 * radius, 0, 7);
      pen.strokeStyle = theme.text;
      pen.lineWidth = radius / 3;
      pen.stroke();
    });
    this.batch = this.#sprite((pen) => {
      pen.arc(0, 0, 2.05 * radius, 0, 7);
      pen.strokeStyle = BATCH_COLOR;
      pen.lineWidth = 1.1 * radius;
      pen.stroke();
    });
  }

  /**
   * @param {ClassStyle} style
   * @param {string} fill
   * @param {string} stroke
   * @param {number} lineWidth
   */
  #marker({ outline }, fill, stroke, lineWidth) {
    return this.#sprite((pen) => {
      if (!outline.length) pen.arc(0, 0, this.radius, 0, 7);
      for (const [x, y] of outline) pen.lineTo(x * this.radius, y * this.radius);
      pen.closePath();
      Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineJoin: "round" });
      pen.lineWidth = (lineWidth * this.radius) / 4.5;
      pen.fill();
      pen.stroke();
    });
  }

  /** @param {(pen: CanvasRenderingContext2D) => void} draw */
  #sprite(draw) {
    const sprite = document.createElement("canvas");
    sprite.width = sprite.height = 2 * Math.ceil(2.7 * this.radius * this.density);
    const pen = context(sprite);
    pen.translate(sprite.width / 2, sprite.width / 2);
    pen.scale(this.density, this.density);
    draw(pen);
    return sprite;
  }

  /**
   * On whole device pixels, which keeps a sprite crisp and quick.
   * @param {CanvasRenderingContext2D} pen
   * @param {HTMLCanvasElement} sprite
   * @param {number} x
   * @param {number} y
   */
  stamp(pen, sprite, x, y) {
    const { density } = this;
    const size = sprite.width / density;
    const [left, top] = [Math.round(x * density) / density, Math.round(y * density) / density];
    pen.drawImage(sprite, left - size / 2, top - size / 2, size, size);
  }
}
