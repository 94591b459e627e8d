/** From a map with a key for every pixel to the lines between its areas, and their outlines. */

/** @import {Place} from "../types.js" */

/**
 * A line with one key all along each side. It runs between junctions, or round an island.
 * @typedef {{points: Place[], left: number, right: number}} Border
 */

/** The key of whatever lies beyond the map. */
export const OUTSIDE = -1;
/** A straight line's staircase of pixels strays this far from the line between its ends. */
const TOLERANCE = 1.1;
/** East, south, west and north. */
const [DX, DY] = [
  [1, 0, -1, 0],
  [0, 1, 0, -1],
];

/**
 * Walks along the pixels' edges. Neighbouring areas share a border, so they meet without a gap.
 * @param {Uint8Array} map
 * @param {number} width
 * @returns {Border[]} In pixels.
 */
export function bordersOf(map, width) {
  const height = map.length / width;
  /** @type {(x: number, y: number) => number} */
  const at = (x, y) => (x < 0 || y < 0 || x >= width || y >= height ? OUTSIDE : map[y * width + x]);
  /** @type {(x: number, y: number) => number[]} Going one way, keys[way] is on the left. */
  const around = (x, y) => [at(x, y - 1), at(x, y), at(x - 1, y), at(x - 1, y - 1)];
  /** @type {(keys: number[]) => number[]} */
  const waysOut = (keys) => [0, 1, 2, 3].filter((way) => keys[way] !== keys[(way + 1) % 4]);
  /** @type {(x: number, y: number) => boolean} */
  const isJunction = (x, y) => waysOut(around(x, y)).length > 2 || !(x % width || y % height);
  /** A bit for each way that has been walked from each corner. */
  const walked = new Uint8Array((width + 1) * (height + 1));

  /** @type {(x: number, y: number, way: number) => Border} */
  const walk = (x, y, way) => {
    const keys = around(x, y);
    /** @type {Border} */
    const border = { points: [[x, y]], left: keys[way], right: keys[(way + 1) % 4] };
    for (const [startX, startY] = [x, y]; ;) {
      const back = (way + 2) % 4;
      walked[y * (width + 1) + x] |= 1 << way;
      border.points.push([x + DX[way] / 2, y + DY[way] / 2]);
      [x, y] = [x + DX[way], y + DY[way]];
      walked[y * (width + 1) + x] |= 1 << back;
      if (isJunction(x, y) || (x === startX && y === startY)) break;
      [way] = waysOut(around(x, y)).filter((other) => other !== back);
    }
    return { ...border, points: simplified([...border.points, [x, y]]) };
  };

  /** @type {Place[]} Every border has one of these corners, and every junction is one. */
  const corners = [];
  for (let y = 0; y <= height; y++) {
    for (let x = 0, i = y * width; x <= width; x++, i++) {
      const inner = x > 0 && y > 0 && x < width && y < height;
      if (!inner || map[i] !== map[i - 1] || map[i - width] !== map[i - width - 1]) {
        corners.push([x, y]);
      }
    }
  }
  const borders = [];
  for (const [x, y] of [...corners.filter((corner) => isJunction(...corner)), ...corners]) {
    for (const way of waysOut(around(x, y))) {
      if (!(walked[y * (width + 1) + x] & (1 << way))) borders.push(walk(x, y, way));
    }
  }
  return borders;
}

/**
 * The loops round the areas whose keys pass a test. Holes run the other way, so a fill skips them.
 * @param {Border[]} borders
 * @param {(key: number) => boolean} test
 */
export function outlinesOf(borders, test) {
  const within = (/** @type {number} */ key) => key !== OUTSIDE && test(key);
  /** @type {Map<string, Place[][]>} */
  const byStart = new Map();
  for (const { points, left, right } of borders) {
    if (within(left) === within(right)) continue;
    const line = within(left) ? points : [...points].reverse();
    byStart.set(`${line[0]}`, [...(byStart.get(`${line[0]}`) ?? []), line]);
  }
  const loops = [];
  for (const lines of byStart.values()) {
    while (lines.length) {
      const loop = [];
      for (let line = lines.pop(); line; line = byStart.get(`${line.at(-1)}`)?.pop()) {
        loop.push(...line.slice(1));
      }
      loops.push(loop);
    }
  }
  return loops;
}

/**
 * Douglas and Peucker's method: keep the point that strays furthest, and treat each half alike.
 * @param {Place[]} points
 * @returns {Place[]}
 */
function simplified(points) {
  const [first, last] = [points[0], points[points.length - 1]];
  const [dx, dy] = [last[0] - first[0], last[1] - first[1]];
  let [furthest, distance] = [0, TOLERANCE];
  points.forEach(([x, y], i) => {
    const [u, v] = [x - first[0], y - first[1]];
    const along = Math.min(Math.max((u * dx + v * dy) / (dx * dx + dy * dy) || 0, 0), 1);
    const away = Math.hypot(u - along * dx, v - along * dy);
    if (away > distance) [furthest, distance] = [i, away];
  });
  if (!furthest) return [first, last];
  const [head, tail] = [points.slice(0, furthest + 1), points.slice(furthest)].map(simplified);
  return [...head, ...tail.slice(1)];
}
