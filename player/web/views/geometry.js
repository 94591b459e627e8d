/**
 * Cutting shapes. A vertex is an array: its position, then any values that vary linearly with it.
 */

/** @typedef {number[]} Vertex */

/** @type {(a: ArrayLike<number>, b: ArrayLike<number>, start?: number) => number} */
export function dot(a, b, start = 0) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[start + i];
  return sum;
}

/** @type {(a: Vertex, b: Vertex, part: number) => Vertex} */
export const between = (a, b, part) => a.map((value, i) => value + (b[i] - value) * part);

/**
 * The rows of a flat matrix, from `start`.
 * @param {ArrayLike<number>} values
 * @param {number} width
 */
export function rowsOf(values, width, start = 0, count = values.length / width) {
  return Array.from({ length: count }, (_, row) =>
    Array.from({ length: width }, (_, i) => values[start + row * width + i]),
  );
}

/** @type {(mix: ArrayLike<number>, rows: number[][]) => number[]} The sum of mix[j] rows[j]. */
export const mixed = (mix, rows) =>
  rows[0].map((_, i) => rows.reduce((sum, row, j) => sum + mix[j] * row[i], 0));

/**
 * The part of a convex polygon, or of a segment, where a linear function is not negative.
 * @param {Vertex[]} shape
 * @param {(vertex: Vertex) => number} value
 */
export function clip(shape, value) {
  const values = shape.map(value);
  if (values.every((each) => each >= 0)) return shape;
  return shape.flatMap((vertex, i) => {
    const next = (i + 1) % shape.length;
    const [a, b] = [values[i], values[next]];
    const kept = a >= 0 ? [vertex] : [];
    const crosses = (a < 0 && b >= 0) || (a >= 0 && b < 0);
    if (!crosses || (shape.length === 2 && i === 1)) return kept;
    return [...kept, between(vertex, shape[next], a / (a - b))];
  });
}

/**
 * The places on a polygon's edges where a linear function is zero: two, or none.
 * @param {Vertex[]} polygon
 * @param {(vertex: Vertex) => number} value
 */
export function crossings(polygon, value) {
  const values = polygon.map(value);
  return polygon.flatMap((vertex, i) => {
    const next = (i + 1) % polygon.length;
    const [a, b] = [values[i], values[next]];
    return a < 0 !== b < 0 ? [between(vertex, polygon[next], a / (a - b))] : [];
  });
}

/**
 * A square grid of vertices, row by row, cut into triangles.
 * @param {Vertex[]} nodes
 */
export function triangles(nodes) {
  const side = Math.sqrt(nodes.length);
  return nodes.flatMap((node, i) => {
    if (i % side === side - 1 || i >= nodes.length - side) return [];
    const across = nodes[i + side + 1];
    return [
      [node, nodes[i + 1], across],
      [node, across, nodes[i + side]],
    ];
  });
}

/**
 * Every so many of a square grid's rows and columns, as segments between neighbours.
 * @param {Vertex[]} nodes
 * @param {number} every
 */
export function gridLines(nodes, every) {
  const side = Math.sqrt(nodes.length);
  const segments = [];
  for (let line = 0; line < side; line += every) {
    for (let i = 1; i < side; i++) {
      segments.push([nodes[line * side + i - 1], nodes[line * side + i]]);
      segments.push([nodes[(i - 1) * side + line], nodes[i * side + line]]);
    }
  }
  return segments;
}

/** @type {(pixel: Vertex, ends: Vertex[]) => number} */
export function distanceToSegment([x, y], [[ax, ay], [bx, by]]) {
  const [dx, dy] = [bx - ax, by - ay];
  const part = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - ax - part * dx, y - ay - part * dy);
}
