/** Lines over the regions: each classifier's own boundary, and its weight vector. */

/** @import {Pen} from "./pen.js" */
/** @import {ClassStyle, Model, Place, Theme} from "../types.js" */
/** @import {ScoreGrid} from "./score-grid.js" */
/** @import {Viewport} from "./viewport.js" */

/** @typedef {Pick<ScoreGrid, "model" | "scores" | "columns" | "cells" | "scoreAt">} Scores */

export const MANY = "#888888";

/**
 * The colour of one side of a classifier: its class's, or grey for several.
 * @param {Model} model
 * @param {ClassStyle[]} classes
 * @param {number} column
 * @param {1 | -1} side
 */
export function sideColor({ code, classifiers }, classes, column, side) {
  const members = classes.filter((_, k) => code[k * classifiers.length + column] === side);
  return members.length === 1 ? members[0].color : MANY;
}

/**
 * The pieces of the curve where a score is zero, each with its unit normal to the positive side.
 * @param {Pick<ScoreGrid, "scores" | "columns" | "cells">} grid
 * @param {Viewport} view
 * @param {number} column
 */
export function* zeroCurve({ scores, columns, cells }, view, column) {
  const [dx, dy] = [view.width / cells, view.height / cells];
  for (let j = 0; j < cells; j++) {
    for (let i = 0; i < cells; i++) {
      const at = (j * (cells + 1) + i) * columns + column;
      const under = at + (cells + 1) * columns;
      const a = scores[at];
      const b = scores[at + columns];
      const c = scores[under + columns];
      const d = scores[under];
      if (!(Math.min(a, b, c, d) <= 0 && Math.max(a, b, c, d) > 0)) continue;
      /** @type {Place[]} */
      const ends = [];
      if (a > 0 !== b > 0) ends.push([(i + a / (a - b)) * dx, j * dy]);
      if (b > 0 !== c > 0) ends.push([(i + 1) * dx, (j + b / (b - c)) * dy]);
      if (d > 0 !== c > 0) ends.push([(i + d / (d - c)) * dx, (j + 1) * dy]);
      if (a > 0 !== d > 0) ends.push([i * dx, (j + a / (a - d)) * dy]);
      const [gx, gy] = [(b + c - a - d) / dx, (c + d - a - b) / dy];
      const [nx, ny] = [gx / Math.hypot(gx, gy), gy / Math.hypot(gx, gy)];
      // Ticks stand where the curve crosses rows of the grid if it is steep, else columns.
      const [axis, line] = Math.abs(nx) > Math.abs(ny) ? [1, j] : [0, i];
      const ticks =
        (32 * line) % cells ? [] : ends.filter((end) => end[axis] === line * [dx, dy][axis]);
      for (let end = 0; end < ends.length; end += 2) {
        yield { from: ends[end], to: ends[end + 1], nx, ny, ticks };
      }
    }
  }
}

/**
 * The part of a short line that lies where a classifier is asked: in a hierarchy, on the side of
 * each earlier question that leads to it.
 * @param {Scores} grid
 * @param {{width: number, height: number}} view
 * @param {number} column
 * @param {Place} from
 * @param {Place} to
 * @returns {[Place, Place] | null}
 */
export function whereAsked(grid, { width, height }, column, from, to) {
  for (const [earlier, side] of grid.model.within[column]) {
    const [a, b] = [from, to].map(([x, y]) => {
      return side * grid.scoreAt(earlier, (x * grid.cells) / width, (y * grid.cells) / height);
    });
    if (a < 0 && b < 0) return null;
    const t = a / (a - b);
    /** @type {Place} */
    const crossing = [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t];
    if (a < 0) from = crossing;
    if (b < 0) to = crossing;
  }
  return [from, to];
}

/**
 * Each side of the line has that side's colour, and ticks point to the positive one.
 * @param {Pen} pen
 * @param {Scores} grid
 * @param {Viewport} view
 * @param {ClassStyle[]} classes
 * @param {number} column
 */
export function drawBoundary(pen, grid, view, classes, column) {
  const pieces = [...zeroCurve(grid, view, column)].flatMap((piece) => {
    const kept = whereAsked(grid, view, column, piece.from, piece.to);
    return kept ? [{ ...piece, kept }] : [];
  });
  pen.lineWidth = 1.8;
  for (const side of /** @type {const} */ ([-1, 1])) {
    const shift = side > 0 ? 1 : -0.8;
    pen.beginPath();
    for (const { nx, ny, ticks, kept } of pieces) {
      const [from, to] = kept;
      pen.moveTo(from[0] + shift * nx, from[1] + shift * ny);
      pen.lineTo(to[0] + shift * nx, to[1] + shift * ny);
      for (const [x, y] of ticks.filter((tick) => side > 0 && kept.includes(tick))) {
        pen.moveTo(x, y);
        pen.lineTo(x + 8 * nx, y + 8 * ny);
      }
    }
    pen.strokeStyle = sideColor(grid.model, classes, column, side);
    pen.stroke();
  }
}

/**
 * A linear score's uphill direction on the screen. A binary classifier's arrow stands on its
 * boundary; the rows of a joint matrix, which have none of their own, start from the centre.
 * @param {Pen} pen
 * @param {Scores} grid
 * @param {Viewport} view
 * @param {{column: number, length: number, color: string, theme: Theme}} arrow
 */
export function drawArrow(pen, grid, { width, height }, { column, length, color, theme }) {
  const score = (/** @type {number} */ node) => grid.scores[node * grid.columns + column];
  const [topLeft, topRight] = [score(0), score(grid.cells)];
  const bottomLeft = score(grid.cells * (grid.cells + 1));
  const [gx, gy] = [(topRight - topLeft) / width, (bottomLeft - topLeft) / height];
  const slope = Math.hypot(gx, gy);
  if (!slope) return;
  const size = 10 + 0.3 * Math.min(width, height) * length;
  const start = grid.model.binary ? -(topRight + bottomLeft) / 2 / slope : 0;
  pen.save();
  pen.translate(width / 2, height / 2);
  pen.rotate(Math.atan2(gy, gx));
  arrowAlongX(pen, start, start + size, color, theme);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {number} start
 * @param {number} tip
 * @param {string} color
 * @param {Theme} theme
 */
export function arrowAlongX(pen, start, tip, color, theme) {
  const neck = tip - 9;
  pen.beginPath();
  pen.moveTo(tip, 0);
  pen.lineTo(neck, 5.5);
  pen.lineTo(neck, 1.3);
  pen.lineTo(start, 1.3);
  pen.lineTo(start, -1.3);
  pen.lineTo(neck, -1.3);
  pen.lineTo(neck, -5.5);
  pen.closePath();
  Object.assign(pen, { fillStyle: color, strokeStyle: theme.text, lineWidth: 1.5 });
  pen.stroke();
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {Theme} theme
 */
export function drawCrosshair(pen, x, y, theme, size = 1) {
  pen.beginPath();
  pen.arc(x, y, 11 * size, 0, 7);
  for (const way of [size, -size]) {
    pen.moveTo(x + 8 * way, y);
    pen.lineTo(x + 17 * way, y);
    pen.moveTo(x, y + 8 * way);
    pen.lineTo(x, y + 17 * way);
  }
  Object.assign(pen, { strokeStyle: theme.background, lineWidth: 5 * size }).stroke();
  Object.assign(pen, { strokeStyle: theme.text, lineWidth: 2 * size }).stroke();
}
