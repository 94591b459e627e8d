/** Between the data's units and the plot's pixels. */

/** @import {Box, Place, Scene} from "../types.js" */

import { clamp } from "../dom.js";

/** @type {Box} */
export const WHOLE = [0, 1, 0, 1];

export class Viewport {
  /**
   * @param {Box} extent
   * @param {Box} zoom The part of the extent in view.
   * @param {number} width
   * @param {number} height
   * @param {Scene["shapes"]} shapes For one scale on both axes. More than the zoom is then in view.
   */
  constructor([left, right, bottom, top], zoom, width, height, shapes = null) {
    const [x0, x1] = [zoom[0], zoom[1]].map((part) => left + part * (right - left));
    const [y0, y1] = [zoom[2], zoom[3]].map((part) => bottom + part * (top - bottom));
    const stretch = shapes ? (clamp(width / height, ...shapes) * (y1 - y0)) / (x1 - x0) : 1;
    /** @type {Place} Along each axis, how many times the zoom's range is in view. */
    this.widening = [Math.max(stretch, 1), Math.max(1 / stretch, 1)];
    const dx = ((this.widening[0] - 1) * (x1 - x0)) / 2;
    const dy = ((this.widening[1] - 1) * (y1 - y0)) / 2;
    /** @type {Box} */
    this.box = [x0 - dx, x1 + dx, y0 - dy, y1 + dy];
    this.width = width;
    this.height = height;
    /** @type {Place} The size of a pixel in the data's units. */
    this.pixel = [(this.box[1] - this.box[0]) / width, (this.box[3] - this.box[2]) / height];
    this.key = `${this.box} ${width} ${height}`;
  }

  /** @param {number} x */
  px(x) {
    return (x - this.box[0]) / this.pixel[0];
  }

  /** @param {number} y */
  py(y) {
    return (this.box[3] - y) / this.pixel[1];
  }

  /**
   * A pixel as fractions of the zoom's range, y up, which is how `rezoom` takes places.
   * @param {Place} pixel
   * @returns {Place}
   */
  inZoom([px, py]) {
    const [across, up] = this.widening;
    return [0.5 + (px / this.width - 0.5) * across, 0.5 - (py / this.height - 0.5) * up];
  }

  /**
   * The place under a pixel, with no more digits than a pixel is worth: links stay short.
   * @param {Place} pixel
   * @returns {Place}
   */
  place([px, py]) {
    const [x, y] = [this.box[0] + px * this.pixel[0], this.box[3] - py * this.pixel[1]];
    return [roundTo(x, this.pixel[0]), roundTo(y, this.pixel[1])];
  }
}

/**
 * Round to the greatest power of ten that is no more than `precision`.
 * @param {number} value
 * @param {number} precision
 */
export function roundTo(value, precision) {
  const exponent = Math.floor(Math.log10(precision));
  const rounded = Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
  return Number.isFinite(rounded) ? rounded : value;
}

/**
 * Scale a zoom about a fixed point, then shift it. Both are in fractions of its range, y up.
 * @param {Box} zoom
 * @param {number} factor
 * @param {Place} [about]
 * @param {Place} [shift]
 * @returns {Box}
 */
export function rezoom(zoom, factor, about = [0.5, 0.5], shift = [0, 0]) {
  const [left, right, bottom, top] = [0, 1].flatMap((axis) => {
    const [low, span] = [zoom[2 * axis], zoom[2 * axis + 1] - zoom[2 * axis]];
    const next = clamp(span * factor, 0.002, 20);
    const start = clamp(low + about[axis] * (span - next) + shift[axis] * span, -25, 25);
    return [start, start + next].map((edge) => Number(edge.toFixed(6)));
  });
  return [left, right, bottom, top];
}
