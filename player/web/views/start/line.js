/** The line of Start here on the stage. Its weights are a bias and two slopes in the data's units. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Model, Place} from "../../types.js" */
/** @import {Moment} from "../types.js" */
/** @import {Viewport} from "../../stage/viewport.js" */

import { clamp } from "../../dom.js";
import { rotated, shifted, withCornerScores } from "../dragging.js";
import { between, crossings, distanceToSegment, dot, rowsOf } from "../geometry.js";
import { drawHandle, stroke } from "../parts.js";

/** How far each weight's slider goes, either way. */
export const LIMITS = [15, 3, 3];
/** In pixels, for a finger. */
export const REACH = 24;
const HANDLE_ROOM = 17;

/**
 * The run's model with this line in place of its own.
 * @param {Model} model
 * @param {number[]} weights
 * @returns {Model}
 */
export function modelWith(model, weights) {
  const [left, right, bottom, top] = model.box;
  const corners = rowsOf([1, left, top, 1, right, top, 1, left, bottom, 1, right, bottom], 3);
  return withCornerScores(
    model,
    corners.map((corner) => dot(weights, corner)),
  );
}

/** @type {(viewport: Viewport, pixel: number[]) => number[]} */
const featuresAt = ({ box, pixel }, [x, y]) => [1, box[0] + x * pixel[0], box[3] - y * pixel[1]];

/**
 * The pixels where the line leaves the stage: two, or none if it misses the stage.
 * @param {Viewport} viewport
 * @param {number[]} weights
 */
export function endsOf(viewport, weights) {
  const { width, height } = viewport;
  const edge = rowsOf([0, 0, width, 0, width, height, 0, height], 2);
  return crossings(edge, (pixel) => dot(weights, featuresAt(viewport, pixel))).slice(0, 2);
}

/** @param {number[][]} ends */
const handlesOn = (ends) =>
  ends.length ? [0.08, 0.92].map((at) => between(ends[0], ends[1], at)) : [];

/**
 * Where the handles are drawn: beside the line, if on it they would be cut by the stage's edge.
 * @param {Viewport} viewport
 * @param {number[][]} ends
 */
function handlesInView({ width, height }, ends) {
  const inside = (/** @type {number} */ at, /** @type {number} */ size) =>
    clamp(at, HANDLE_ROOM, size - HANDLE_ROOM);
  return handlesOn(ends).map(([x, y]) => [inside(x, width), inside(y, height)]);
}

/**
 * @param {Pen} pen
 * @param {Moment<unknown>} moment
 * @param {number[]} weights
 * @param {boolean} movable
 */
export function paintLine(pen, { viewport, theme }, weights, movable) {
  const ends = endsOf(viewport, weights);
  stroke(pen, [ends], theme.text, movable ? 3.5 : 2);
  if (movable)
    for (const handle of handlesInView(viewport, ends)) drawHandle(pen, handle, "↻", theme);
}

/**
 * A handle turns the line about the other handle, and the rest of the line shifts it.
 * @param {Viewport} viewport
 * @param {number[]} weights
 * @param {Place} start
 * @returns {{distance: number, movedTo: (pixel: Place) => number[]} | null} Null if out of reach.
 */
export function hold(viewport, weights, start) {
  const ends = endsOf(viewport, weights);
  const distance = ends.length ? distanceToSegment(start, ends) : Infinity;
  const handles = handlesOn(ends);
  const held = handlesInView(viewport, ends).findIndex(
    ([x, y]) => Math.hypot(x - start[0], y - start[1]) < REACH,
  );
  if (distance > REACH && held < 0) return null;
  const from = featuresAt(viewport, start);
  const movedTo = (/** @type {Place} */ pixel) => {
    const to = featuresAt(viewport, pixel);
    const [moved] =
      held < 0
        ? shifted([weights], [1], from, to)
        : rotated([weights], [1], featuresAt(viewport, handles[1 - held]), from, to);
    return onSliders(moved);
  };
  return { distance, movedTo };
}

/**
 * The same line, with weights that its sliders can reach and that have two decimals.
 * @param {number[]} weights
 */
function onSliders(weights) {
  const excess = Math.max(1, ...weights.map((weight, i) => Math.abs(weight) / LIMITS[i]));
  return weights.map((weight) => Number((weight / excess).toFixed(2)));
}
