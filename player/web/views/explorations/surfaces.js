/** Score surfaces: each class's score as a height over the stage. The highest is drawn solid. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Caption, Moment, RemoteControl, Size} from "../types.js" */
/** @import {Vertex} from "../geometry.js" */

import { register } from "../explorer.js";
import { clamp, el, number, setText } from "../../dom.js";
import { line, swatch } from "../../figures/key.js";
import { ScoreGrid } from "../../stage/score-grid.js";
import { Memos } from "../../stage/memo.js";
import { MANY } from "../../stage/overlays.js";
import { Cube } from "../cube.js";
import { clip, gridLines, rowsOf, triangles } from "../geometry.js";
import { fill, stroke, trace } from "../parts.js";
import { Space } from "../space.js";

/**
 * @typedef {object} Numbers
 * @property {string} height What the heights are.
 * @property {Float64Array} range steps x 2: the lowest and highest to show.
 * @property {number[]} classes Those that have a surface.
 */

/** Cells along a side: for planes, and for curved surfaces while playing and at rest. */
const [FLAT, COARSE, FINE] = [6, 18, 36];
/** With more classes than this, the surfaces that lose would be a tangle, and are left out. */
const MOST_LOSERS = 6;
/** The heights are drawn between these, which leaves the floor in view. */
const [BOTTOM, TOP] = [-0.45, 0.85];

class Surfaces {
  #memos = new Memos();
  #words = el("p");

  /** @param {RemoteControl} remote */
  constructor(remote) {
    this.space = new Space(remote, "Each class's score as a surface over the stage");
    this.root = el("div", { class: "bl-exhibit" }, this.space.root, this.#words);
  }

  /** @param {Moment<Numbers>} moment */
  draw(moment) {
    const { numbers, choices, step, theme, playing } = moment;
    const { space } = this;
    if (space.shows([numbers, step, choices.camera, theme, playing])) return;
    this.paint(space.pen(theme), space, moment);
    const [low, high] = numbers.range.subarray(2 * step);
    space.root.dataset.range = `${number(low, 3)} ${number(high, 3)}`;
    setText(this.#words, `${inWords(moment)} Drag to turn.`);
  }

  /**
   * @param {Moment<Numbers>} moment
   * @returns {Caption}
   */
  caption(moment) {
    const { classes, height } = moment.numbers;
    const key = [{ sample: swatch(this.#shade(MANY, 0.1)), text: `the highest ${height}` }];
    if (classes.length <= MOST_LOSERS) {
      key.push({ sample: line(MANY, 1, [], 0.7), text: `a lower ${height}, as a mesh` });
    }
    return { marks: [], key, notes: [inWords(moment)] };
  }

  /**
   * @param {Pen} pen
   * @param {Size} size
   * @param {Moment<Numbers>} moment
   */
  paint(pen, size, { scene, model, numbers, choices, step, theme, playing }) {
    const flat = model.size === 2;
    const cells = flat ? FLAT : playing ? COARSE : FINE;
    const grid = this.#memos.get(
      "grid",
      [model, cells],
      () => new ScoreGrid(model, model.box, cells),
    );
    const [low, high] = numbers.range.subarray(2 * step);
    const { classes } = numbers;
    const { nodes, tops } = this.#memos.get("shapes", [grid, step], () => {
      // Each node is x, y and then every class's score.
      const nodes = rowsOf(grid.at(step).scores, grid.columns).map((scores, i) => [
        (2 * (i % (cells + 1))) / cells - 1,
        1 - (2 * Math.floor(i / (cells + 1))) / cells,
        ...scores.map((score) => score * model.gain[step]),
      ]);
      return { nodes, tops: winningParts(triangles(nodes), classes) };
    });
    const cube = new Cube(pen, size, choices.camera, theme);
    /** @type {(k: number) => (vertex: Vertex) => Vertex} */
    const raise = (k) => (vertex) => {
      const part = clamp((vertex[2 + k] - low) / (high - low) || 0, 0, 1);
      return cube.project([vertex[0], vertex[1], BOTTOM + (TOP - BOTTOM) * part]);
    };

    for (const k of classes) {
      const ofClass = tops.filter((top) => top.k === k);
      const shadow = ofClass.map(({ shape }) => shape.map(([x, y]) => [x, y, -1]));
      fill(pen, cube.projected(shadow), scene.classes[k].color, scene.tint);
    }
    cube.stamp(scene, onFloor(scene.points, model.box), 0.6);

    const mesh = gridLines(nodes, flat ? 1 : cells / 9);
    for (const k of classes.length > MOST_LOSERS ? [] : classes) {
      const inRange = mesh.map((thread) =>
        clip(
          clip(thread, (v) => v[2 + k] - low),
          (v) => high - v[2 + k],
        ),
      );
      const lines = inRange.map((thread) => thread.map(raise(k)));
      stroke(pen, lines, scene.classes[k].color, 1, 0.5);
    }
    const seen = tops
      .map(({ k, shape }) => ({ k, shape: flat ? shape : clip(shape, (v) => high - v[2 + k]) }))
      .filter(({ shape }) => shape.length > 2);
    /** @type {(shape: Vertex[]) => number} A part can only be hidden by one on nearer ground. */
    const depth = (shape) =>
      shape.reduce((sum, [x, y]) => sum + cube.project([x, y, 0])[2], 0) / shape.length;
    const order = seen.map((part) => ({ ...part, depth: depth(part.shape) }));
    for (const { k, shape } of order.sort((a, b) => b.depth - a.depth)) {
      const light = flat ? 0.1 : 0.45 * steepness(shape, 2 + k, high - low);
      const color = this.#shade(scene.classes[k].color, light);
      pen.beginPath();
      trace(pen, shape.map(raise(k)));
      pen.closePath();
      Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: 0.8 });
      pen.fill();
      pen.stroke();
    }
    cube.label(
      [...scene.axes, numbers.height],
      [
        [BOTTOM, number(low, 3)],
        [TOP, number(high, 3)],
      ],
    );
  }

  /**
   * @param {string} color As #rrggbb.
   * @param {number} darkness
   */
  #shade(color, darkness) {
    const channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
    return `rgb(${channels.map((value) => Math.round((0.75 * value + 64) * (1 - darkness)))})`;
  }
}

/** @param {Moment<Numbers>} moment */
function inWords({ model, numbers }) {
  const flat = model.size === 2;
  const cut = flat ? "" : " Far from the points they are cut off.";
  return (
    `Each class's ${numbers.height} is a ${flat ? "flat plane" : "curved surface"}. The highest ` +
    `is drawn solid, and its shadow on the floor is that class's region.${cut}`
  );
}

/**
 * Each triangle cut into the parts where one class is highest.
 * @param {Vertex[][]} pieces
 * @param {number[]} classes
 */
function winningParts(pieces, classes) {
  /** @type {(vertex: Vertex) => number} */
  const highest = (vertex) => classes.reduce((a, b) => (vertex[2 + b] > vertex[2 + a] ? b : a));
  return pieces.flatMap((piece) => {
    const [first, ...others] = piece.map(highest);
    if (others.every((k) => k === first)) return [{ k: first, shape: piece }];
    const parts = classes.map((k) => ({
      k,
      shape: classes.reduce((shape, rival) => clip(shape, (v) => v[2 + k] - v[2 + rival]), piece),
    }));
    return parts.filter(({ shape }) => shape.length > 2);
  });
}

/**
 * From 0 for a slope that faces the light to 1 for one that faces away.
 * @param {Vertex[]} shape
 * @param {number} z Where its vertices hold their heights.
 * @param {number} span Of the heights on show.
 */
function steepness([a, b, c], z, span) {
  const [u, v] = [b, c].map((p) => [p[0] - a[0], p[1] - a[1], (2 * (p[z] - a[z])) / span]);
  const area = u[0] * v[1] - u[1] * v[0];
  const [dx, dy] = [(u[2] * v[1] - v[2] * u[1]) / area, (v[2] * u[0] - u[2] * v[0]) / area];
  return 0.5 - (0.5 * (0.6 * dx + 0.4 * dy + 0.7)) / Math.hypot(dx, dy, 1) || 0;
}

/**
 * The points that lie within a box, on the cube's floor, each with its index.
 * @param {Float64Array} points
 * @param {number[]} box
 */
export function onFloor(points, [left, right, bottom, top]) {
  return rowsOf(points, 2)
    .map(([x, y], i) => [
      (2 * (x - left)) / (right - left) - 1,
      (2 * (y - bottom)) / (top - bottom) - 1,
      -1,
      i,
    ])
    .filter(([x, y]) => Math.abs(x) <= 1 && Math.abs(y) <= 1);
}

register("surfaces", Surfaces);
