/** Two classes have one boundary, however many rows of weights were trained for it. */

/** @import {Model, Scene} from "../types.js" */
/** @import {Scores} from "./overlays.js" */
/** @import {ScoreGrid} from "./score-grid.js" */

/**
 * Whether the stage shows one score. The pages that work through each trained row keep them all.
 * @param {Scene} scene
 */
export function showsOneBoundary({ classes, kind }) {
  return classes.length === 2 && kind !== "step" && kind !== "start";
}

/**
 * The lead of the second class over the first, as the scores of a single binary classifier.
 * @param {ScoreGrid} grid
 * @returns {Scores}
 */
export function leadOfSecond({ model, scores, columns, cells, nodes }) {
  const lead = new Float32Array(nodes);
  for (let j = 0; j < columns; j++) {
    const share = model.code[columns + j] - model.code[j];
    for (let node = 0; node < nodes; node++) lead[node] += share * scores[node * columns + j];
  }
  /** @type {Model} */
  const single = {
    ...model,
    code: Int8Array.of(-1, 1),
    classifiers: [""],
    within: [[]],
    binary: true,
  };
  return { model: single, scores: lead, columns: 1, cells, scoreAt: () => 0 };
}
