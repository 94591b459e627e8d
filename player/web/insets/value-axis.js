/** A chart's upright axis: of a loss, which may be logarithmic, or of a share. */

/** @import {Chart} from "../types.js" */

import { number } from "../dom.js";
import { ticks } from "../stage/axes.js";

const ROOM = 0.05;
const MULTIPLES = [
  [1, 1.5, 2, 3, 5, 7],
  [1, 2, 5],
  [1, 3],
];

export class ValueAxis {
  /**
   * @param {Chart} chart
   * @param {boolean} log
   */
  constructor({ series, percent }, log) {
    this.log = log;
    this.percent = percent;
    let [low, high] = [Infinity, -Infinity];
    for (const { values } of series) {
      for (const value of values) {
        const height = this.#height(value);
        if (Number.isFinite(height)) [low, high] = [Math.min(low, height), Math.max(high, height)];
      }
    }
    if (low > high) [low, high] = [0, 0];
    if (percent) {
      const room = Math.max(ROOM * (high - low), 0.02);
      [low, high] = [Math.max(low - room, -0.01), Math.min(high + room, 1.005)];
    } else {
      if (!log) low = Math.min(low, 0);
      const room = ROOM * (high - low) || 1;
      [low, high] = [log ? low - room : low, Math.min(high + room, Number.MAX_VALUE)];
    }
    this.low = low;
    this.high = high;
  }

  /** @param {number} value */
  #height(value) {
    return this.log ? Math.log10(value) : value;
  }

  /**
   * From 0 at the bottom to 1 at the top. A zero on a logarithmic axis is below the bottom.
   * @param {number} value
   */
  share(value) {
    return Math.max((this.#height(value) - this.low) / (this.high - this.low), -1);
  }

  /**
   * @param {number} most
   * @returns {[number, string][]} Each one's share of the axis, and its label.
   */
  ticks(most) {
    return this.#marks(most)
      .map(([value, label]) => /** @type {[number, string]} */ ([this.share(value), label]))
      .filter(([share]) => share >= 0 && share <= 1);
  }

  /**
   * @param {number} most
   * @returns {[number, string][]}
   */
  #marks(most) {
    const { low, high } = this;
    if (this.percent) {
      const marks = ticks(100 * low, 100 * high, Math.min(most, 100 * (high - low)));
      return marks.map(([value]) => [value / 100, `${Math.round(value)}%`]);
    }
    if (!this.log) return ticks(low, high, most);
    const decades = high - low;
    if (decades < 0.8) return ticks(10 ** low, 10 ** high, most);
    const gap = Math.ceil(decades / most);
    const multiples = MULTIPLES.find(({ length }) => length * decades <= most) ?? [1];
    const powers = Array.from({ length: decades / gap + 2 }, (_, i) => Math.floor(low / gap) + i);
    return powers
      .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${gap * power}`)))
      .map((value) => [value, number(value, 2)]);
  }
}
