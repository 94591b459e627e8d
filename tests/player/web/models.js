/** Small models to paint, in the form that a scene holds. */

export const BOX = [-1, 1, -1, 1];
export const ONE_VS_ALL = [
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
];
export const ALL_PAIRS = [
  [1, 1, 0],
  [-1, 0, 1],
  [0, -1, -1],
];

/** A linear model over BOX. `steps` holds a matrix a step, each row a bias and two slopes. */
export function linearModel(steps, code = ONE_VS_ALL, changes = {}) {
  return {
    steps: steps.length - 1,
    box: BOX,
    size: 2,
    nodes: [
      [-1, 1],
      [1, -1],
    ],
    smooth: true,
    features: 3,
    lattice: Float32Array.of(1, -1, 1, 1, 1, 1, 1, -1, -1, 1, 1, -1),
    weights: Float32Array.from(steps.flat(2)),
    gain: steps.map(() => 1),
    unit: steps.map(() => 1),
    within: code[0].map(() => []),
    code: Int8Array.from(code.flat()),
    deciding: Int8Array.from(code.flat()),
    contenders: Uint8Array.from(code.keys()),
    votes: code.flat().includes(0),
    classifiers: code[0].map((_, j) => `#${j}`),
    ...changes,
  };
}

/** Seeded numbers between -1 and 1. */
export function randomNumbers(seed) {
  return () => (2 * (seed = (seed * 48271) % 2147483647)) / 2147483647 - 1;
}
