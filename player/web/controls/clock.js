/**
 * Where the picture is in a run. `step` is the true step that every number on show belongs to;
 * `position` is the same at rest, and a fraction while the picture glides between steps.
 */

/** @import {Pace} from "../types.js" */

import { clamp } from "../dom.js";

/** A single step takes this long to glide, unless steps are coming faster. */
const GLIDE_SECONDS = 0.45;
/** At more steps a second than this, a glide would last too few frames to be seen. */
const FASTEST_GLIDING = 5;

export class Clock {
  step = 0;
  position = 0;
  #owed = 0;

  /**
   * @param {number} step
   * @param {boolean} glide Whether the picture follows in `catchUp`, instead of jumping.
   */
  goTo(step, glide) {
    this.step = step;
    this.#owed = 0;
    if (!glide) this.position = step;
  }

  /**
   * Let the picture glide towards the step.
   * @param {number} seconds
   * @param {number} [speed] Steps a second that it must keep up with.
   */
  catchUp(seconds, speed = 0) {
    const gap = this.step - this.position;
    const reach = seconds * Math.max(1 / GLIDE_SECONDS, speed) * Math.max(1, gap * gap);
    this.position = Math.abs(gap) <= reach ? this.step : this.position + Math.sign(gap) * reach;
  }

  /**
   * Play at a fixed speed.
   * @param {number} seconds
   * @param {number} speed Steps a second.
   * @param {number} last
   */
  tick(seconds, speed, last) {
    // Slightly early rather than a frame late, when the speed matches the frame rate.
    this.#owed += seconds * speed;
    const steps = Math.floor(this.#owed + 0.1);
    this.#owed -= steps;
    this.step = Math.min(this.step + steps, last);
    if (speed > FASTEST_GLIDING) this.position = this.step;
    else this.catchUp(seconds, speed);
  }

  /**
   * Play at the automatic pace.
   * @param {number} seconds
   * @param {Pace} pace
   */
  follow(seconds, pace) {
    const time = interpolate(this.position, pace.positions, pace.seconds) + seconds;
    this.position = interpolate(time, pace.seconds, pace.positions);
    this.step = Math.round(this.position);
  }
}

/**
 * How long the automatic pace takes from a step to the next.
 * @param {Pace} pace
 * @param {number} step
 */
export function secondsOfStep({ positions, seconds }, step) {
  return interpolate(step + 1, positions, seconds) - interpolate(step, positions, seconds);
}

/**
 * @param {number} x
 * @param {Float64Array} xs Rising.
 * @param {Float64Array} ys
 */
function interpolate(x, xs, ys) {
  const i = xs.findIndex((value) => value > x);
  if (i <= 0) return ys[i ? ys.length - 1 : 0];
  return ys[i - 1] + (ys[i] - ys[i - 1]) * clamp((x - xs[i - 1]) / (xs[i] - xs[i - 1]), 0, 1);
}
