/**
 * Decoders turn scores into a key for painting, by the code matrix's rule (docs/math.md).
 *
 * A key's low byte is the class, plus any zone flag. Its high bits are set so that all places with
 * one key form a convex set in score space: if two ends of a run of pixels agree, so does the rest.
 */

/** @import {Model} from "../types.js" */

/**
 * Decodes the scores that lie a fraction `t` of the way from `v[a...]` to `v[b...]`.
 * @typedef {(v: Float32Array, a: number, b: number, t: number) => number} Decoder
 */

export const CLASS_BITS = 31;
export const UNCLAIMED = 32;
export const CONTESTED = 64;
export const UNKNOWN = 128;

/**
 * For each class, the columns that have a say about it.
 * @param {Model} model
 */
function columnsOfEachClass({ deciding, classifiers }) {
  const columns = classifiers.length;
  return Array.from({ length: deciding.length / columns }, (_, k) =>
    Int32Array.from(classifiers.keys()).filter((j) => deciding[k * columns + j]),
  );
}

/**
 * The classifiers that take part in the decision.
 * @param {Model} model
 */
export function decidingColumns({ deciding, contenders, classifiers }) {
  const columns = classifiers.length;
  return [...classifiers.keys()].filter((j) => contenders.some((k) => deciding[k * columns + j]));
}

/**
 * @param {Model} model
 * @param {boolean} zones Whether to flag the ambiguous areas.
 * @returns {Decoder}
 */
export function classDecoder(model, zones) {
  return model.votes ? votingDecoder(model, zones) : highestDecoder(model, zones);
}

/**
 * @param {Model} model
 * @param {boolean} zones
 * @returns {Decoder}
 */
function highestDecoder({ contenders }, zones) {
  return (v, a, b, t) => {
    let winner = UNKNOWN;
    let best = -Infinity;
    let claims = 0;
    let signs = 0;
    for (let i = 0; i < contenders.length; i++) {
      const j = contenders[i];
      const score = v[a + j] + (v[b + j] - v[a + j]) * t;
      if (score > best) {
        best = score;
        winner = j;
      }
      if (zones && score > 0) {
        claims++;
        signs = Math.imul(signs, 31) + j + 1;
      }
    }
    if (!zones) return winner;
    return winner | (claims === 0 ? UNCLAIMED : claims > 1 ? CONTESTED : 0) | (signs << 8);
  };
}

/**
 * @param {Model} model
 * @param {boolean} zones
 * @returns {Decoder}
 */
function votingDecoder(model, zones) {
  const { deciding: code, contenders } = model;
  const columns = model.classifiers.length;
  const byClass = columnsOfEachClass(model);
  let winner = contenders[0];
  return (v, a, b, t) => {
    // Neighbours mostly share a winner, and a class with no column against it has won.
    let unbeaten = true;
    for (let i = 0, list = byClass[winner]; unbeaten && i < list.length; i++) {
      const j = list[i];
      unbeaten = code[winner * columns + j] * (v[a + j] + (v[b + j] - v[a + j]) * t) > 0;
    }
    if (unbeaten) return winner;
    if (Number.isNaN(v[a] + v[b])) return UNKNOWN;

    let fewest = columns + 1;
    let best = 0;
    let tied = false;
    let signs = 0;
    for (let c = 0; c < contenders.length; c++) {
      const k = contenders[c];
      const list = byClass[k];
      let against = 0;
      let sum = 0;
      for (let i = 0; i < list.length; i++) {
        const j = list[i];
        const support = code[k * columns + j] * (v[a + j] + (v[b + j] - v[a + j]) * t);
        sum += support;
        if (support < 0) {
          against++;
          signs = (Math.imul(signs, 31) + j + k) | 0;
        }
      }
      if (against > fewest) continue;
      tied = against === fewest;
      if (!tied || sum > best) {
        winner = k;
        best = sum;
      }
      fewest = against;
    }
    return winner | (zones && tied ? CONTESTED : 0) | (fewest ? (signs | 1) << 8 : 0);
  };
}

/**
 * 0 on one classifier's positive side, 1 on its negative side, and unknown where it is not asked.
 * @param {Model} model
 * @param {number} j
 * @returns {Decoder}
 */
export function sideDecoder({ within }, j) {
  return (v, a, b, t) => {
    for (const [i, side] of within[j]) {
      if (side * (v[a + i] + (v[b + i] - v[a + i]) * t) < 0) return UNKNOWN | ((i + 1) << 8);
    }
    const score = v[a + j] + (v[b + j] - v[a + j]) * t;
    return score > 0 ? 0 : score <= 0 ? 1 : UNKNOWN;
  };
}

/**
 * @param {Model} model
 * @param {number | null} alone The classifier whose sides take the place of the classes.
 * @param {boolean} zones
 */
export function decoderFor(model, alone, zones) {
  return alone === null ? classDecoder(model, zones) : sideDecoder(model, alone);
}

/**
 * For each node, how far the winner is from losing: its lead, or its closest vote.
 * @param {import("./score-grid.js").ScoreGrid} grid
 * @param {number | null} alone A classifier whose own score to take.
 */
export function leads({ model, scores, columns, nodes }, alone) {
  const byClass = columnsOfEachClass(model);
  return Float32Array.from({ length: nodes }, (_, node) => {
    const at = node * columns;
    if (alone !== null) return Math.abs(scores[at + alone]);
    let [first, second] = [-Infinity, -Infinity];
    for (const k of model.contenders) {
      let value = model.votes ? Infinity : scores[at + k];
      if (model.votes) {
        for (const j of byClass[k])
          value = Math.min(value, model.deciding[k * columns + j] * scores[at + j]);
      }
      second = Math.max(second, Math.min(first, value));
      first = Math.max(first, value);
    }
    return model.votes ? Math.max(first, 0) : first - second;
  });
}
