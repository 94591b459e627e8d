/**
 * The charts' axis of steps. The logarithmic one has no place for step 0, so puts it where step ½
 * would be, one doubling to the left of step 1.
 */

import { ticks } from "../stage/axes.js";
import { indexOfStep, trueStep } from "../steps.js";

export class StepAxis {
  /**
   * @param {ArrayLike<number>} steps The scene's.
   * @param {boolean} log
   */
  constructor(steps, log) {
    this.steps = steps;
    this.last = steps[steps.length - 1] || 1;
    this.log = log;
  }

  /** @param {number} step */
  #distance(step) {
    return this.log && step > 1 ? 1 + Math.log2(step) : step;
  }

  /** @param {number} step */
  #shareOf(step) {
    return this.#distance(step) / this.#distance(this.last);
  }

  /**
   * How far along the axis a position lies, from 0 to 1.
   * @param {number} position
   */
  share(position) {
    return this.#shareOf(trueStep(this.steps, position));
  }

  /** @param {number} share */
  stepAt(share) {
    const distance = share * this.#distance(this.last);
    const step = this.log && distance > 1 ? 2 ** (distance - 1) : distance;
    return indexOfStep(this.steps, Math.round(step));
  }

  /**
   * @param {number} most
   * @returns {[number, string][]} Each one's share of the axis, and its label.
   */
  ticks(most) {
    const powers = Array.from(String(this.last), (_, power) => 10 ** power);
    const roomy = 2 * powers.length <= most;
    const steps = this.log
      ? [0, ...powers.flatMap((power) => (roomy ? [power, 3 * power] : [power]))]
      : ticks(0, this.last, Math.min(most, this.last)).map(([step]) => step);
    return steps
      .filter((step) => Number.isInteger(step) && step <= this.last)
      .map((step) => [this.#shareOf(step), String(step)]);
  }
}
