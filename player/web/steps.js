/**
 * A scene lists the steps that it has: all of a short run's, and only some of a long one's. Within
 * the player a "step" or "position" counts along that list, as the scene's arrays do. The store,
 * and every number that a user reads, has the run's own step.
 */

/**
 * The run's own step at a position, which may lie between two of the list.
 * @param {ArrayLike<number>} steps
 * @param {number} position
 */
export function trueStep(steps, position) {
  const [before, after] = [steps[Math.floor(position)], steps[Math.ceil(position)]];
  return before + (after - before) * (position % 1);
}

/**
 * Where in the list a step is, or else the last one before it.
 * @param {ArrayLike<number>} steps
 * @param {number} step
 */
export function indexOfStep(steps, step) {
  let [low, high] = [0, steps.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (steps[middle] <= step) low = middle;
    else high = middle - 1;
  }
  return low;
}
