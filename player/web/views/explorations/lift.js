/** The lift: the points raised into three features, where a boundary is a flat plane. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Boundary, Caption, Moment, RemoteControl, Size} from "../types.js" */
/** @import {Vertex} from "../geometry.js" */

import { register } from "../explorer.js";
import { el } from "../../dom.js";
import { line, swatch } from "../../figures/key.js";
import { Memos } from "../../stage/memo.js";
import { Cube, SQUARE } from "../cube.js";
import { between, clip, crossings, dot, gridLines, mixed, rowsOf, triangles } from "../geometry.js";
import { boundarySelect, button, fill, fillSelect, picked, row, stroke } from "../parts.js";
import { Space, turned } from "../space.js";
import { onFloor } from "./surfaces.js";

/**
 * @typedef {object} Numbers
 * @property {Boundary[]} boundaries
 * @property {string[]} terms The feature along each axis.
 * @property {Record<string, string>} choices Every term of the basis, with its label.
 * @property {Float32Array} points points x 3, in the cube.
 * @property {number} side
 * @property {Float64Array} sheet side x side x 3: the stage, lifted in the same way.
 * @property {Float64Array} planes steps x classifiers x 4: a constant, and a slope along each axis.
 */

const AXES = ["First feature", "Second feature", "Upward feature"];
const WORDS = "The flat plane cuts the lifted sheet along the pink curve on the stage.";

class Lift {
  #memos = new Memos();
  /** @type {Moment<Numbers> | undefined} */
  #moment;
  #raised = el("input", { type: "range", min: 0, max: 1, step: 0.02 });

  /** @param {RemoteControl} remote */
  constructor(remote) {
    this.remote = remote;
    this.space = new Space(remote, "The points lifted into three features, and a boundary's plane");
    this.boundary = boundarySelect(remote);
    this.terms = AXES.map((label, axis) => {
      const select = el("select", { "aria-label": label });
      select.onchange = () => this.#chooseTerm(axis, select.selectedIndex);
      return select;
    });
    this.#raised.oninput = () => remote.choose({ raised: this.#raised.valueAsNumber });
    const restore = () => remote.changeSettings({ terms_off: [] });
    const features = row(
      "Features",
      ...this.terms,
      button("All terms", restore, "Switch the model's other terms back on"),
    );
    features.hidden = !remote.online;
    this.root = el(
      "div",
      { class: "bl-exhibit" },
      features,
      this.space.root,
      row(
        el("label", { class: "bl-grow" }, "Lift", this.#raised),
        this.boundary,
        button("Edge on", () => this.#lookAlongPlane(), "Turn until the plane is seen as a line"),
      ),
      el("p", {}, WORDS),
    );
  }

  /** @param {Moment<Numbers>} moment */
  draw(moment) {
    const { numbers, choices, theme } = (this.#moment = moment);
    const { space } = this;
    if (space.shows([numbers, moment.step, choices, theme])) return;
    const [names, labels] = [Object.keys(numbers.choices), Object.values(numbers.choices)];
    this.terms.forEach((select, i) => fillSelect(select, labels, names.indexOf(numbers.terms[i])));
    const boundaries = numbers.boundaries.map(({ name }) => name);
    fillSelect(this.boundary, boundaries, picked(numbers.boundaries, choices.boundary));
    this.#raised.value = String(choices.raised);
    this.paint(space.pen(theme), space, moment);
  }

  /**
   * @param {Moment<Numbers>} moment
   * @returns {Caption}
   */
  caption({ scene: { contrast }, numbers: { boundaries }, choices, theme }) {
    const { name = "" } = boundaries[picked(boundaries, choices.boundary)] ?? {};
    return {
      marks: [{ sample: line(contrast, 3), text: "the lifted boundary:", value: name }],
      key: [
        { sample: swatch(contrast, 0, 1, 0.2), text: "its plane" },
        { sample: line(theme.text, 1, [], 0.3), text: "the stage, lifted into a sheet" },
      ],
      notes: [WORDS],
    };
  }

  /**
   * @param {Pen} pen
   * @param {Size} size
   * @param {Moment<Numbers>} moment
   */
  paint(pen, size, moment) {
    const { scene, model, numbers, choices, theme } = moment;
    const { raised } = choices;
    /** @type {(vertex: Vertex) => Vertex} Part of the way from the floor to its lifted place. */
    const rising = (vertex) => between([vertex[3], vertex[4], -1], vertex, raised);
    const { sheet, points } = this.#memos.get("raised", [numbers, raised], () => ({
      sheet: gridLines(this.#sheet(numbers).nodes, 2).map((thread) => inCube(thread.map(rising))),
      points: onFloor(scene.points, model.box).map((flat) => {
        const i = flat[3];
        return between(flat, [...numbers.points.subarray(3 * i, 3 * i + 3), i], raised);
      }),
    }));
    const cube = new Cube(pen, size, choices.camera, theme);
    stroke(pen, cube.projected(sheet), theme.text, 1, 0.14);

    // Points behind the plane are seen through it.
    const plane = planeOf(moment);
    const eye = [0, 1, 2].map((axis) => -cube.project([0, 1, 2].map((i) => +(i === axis)))[2]);
    const facing = dot(eye, plane, 1);
    /** @type {(point: Vertex) => boolean} */
    const behind = (point) => valueAt(plane, point) * facing < 0;
    cube.stamp(scene, points.filter(behind));
    const slice = cube.projected([sliceOfCube(plane)]);
    const presence = Math.max(0, 5 * raised - 4);
    fill(pen, slice, scene.contrast, 0.2 * presence);
    stroke(pen, [[...slice[0], ...slice[0].slice(0, 1)]], scene.contrast, 1, 0.7 * presence);
    const inFront = points.filter((point) => !behind(point));
    cube.stamp(scene, inFront);
    const cut = this.#cut(moment).map((ends) => inCube(ends.map(rising)));
    stroke(pen, cube.projected(cut), scene.contrast, 2.5);
    const axes = raised < 0.5 ? [...scene.axes, ""] : numbers.terms.map((t) => numbers.choices[t]);
    cube.label(axes);
  }

  /**
   * @param {Pen} pen
   * @param {Moment<Numbers>} moment
   */
  mark(pen, moment) {
    const { viewport, model, scene } = moment;
    const [left, right, bottom, top] = model.box;
    /** @type {(vertex: Vertex) => Vertex} */
    const pixel = ([, , , x, y]) => [
      viewport.px(left + ((x + 1) / 2) * (right - left)),
      viewport.py(bottom + ((y + 1) / 2) * (top - bottom)),
    ];
    const curve = this.#cut(moment).map((ends) => ends.map(pixel));
    stroke(pen, curve, scene.contrast, 3);
  }

  /** @param {Numbers} numbers Each node is its lifted place, and then its place on the floor. */
  #sheet(numbers) {
    return this.#memos.get("sheet", [numbers], () => {
      const last = numbers.side - 1;
      const nodes = rowsOf(numbers.sheet, 3).map((lifted, i) => [
        ...lifted,
        (2 * (i % numbers.side)) / last - 1,
        1 - (2 * Math.floor(i / numbers.side)) / last,
      ]);
      return { nodes, pieces: triangles(nodes) };
    });
  }

  /** @param {Moment<Numbers>} moment The segments along which the plane meets the sheet. */
  #cut(moment) {
    const { numbers, step, choices } = moment;
    return this.#memos.get("cut", [numbers, step, choices.boundary], () => {
      const plane = planeOf(moment);
      const { pieces } = this.#sheet(numbers);
      const cuts = pieces.map((piece) => crossings(piece, (vertex) => valueAt(plane, vertex)));
      return cuts.filter((ends) => ends.length);
    });
  }

  /**
   * @param {number} axis
   * @param {number} index Among the choices. A term that another axis has is swapped with it.
   */
  #chooseTerm(axis, index) {
    if (!this.#moment) return;
    const { terms, choices } = this.#moment.numbers;
    const wanted = Object.keys(choices)[index];
    const lift = terms.map((term, i) =>
      i === axis ? wanted : term === wanted ? terms[axis] : term,
    );
    this.remote.choose({ lift });
    this.remote.changeSettings({
      terms_off: Object.keys(choices).filter((t) => !lift.includes(t)),
    });
  }

  #lookAlongPlane() {
    if (!this.#moment) return;
    const [, x, y] = planeOf(this.#moment);
    this.remote.choose({
      camera: turned([(Math.atan2(-y, x) * 180) / Math.PI, 0], [0, 0]),
      raised: 1,
    });
  }
}

/** @param {Moment<Numbers>} moment */
function planeOf({ numbers, choices, step, model }) {
  const { boundaries, planes } = numbers;
  const count = model.classifiers.length;
  const boundary = boundaries[picked(boundaries, choices.boundary)];
  return boundary ? mixed(boundary.mix, rowsOf(planes, 4, 4 * count * step, count)) : [1, 0, 0, 0];
}

/** @type {(plane: number[], point: Vertex) => number} */
const valueAt = ([constant, a, b, c], [x, y, z]) => constant + a * x + b * y + c * z;

/** @param {Vertex[]} shape */
function inCube(shape) {
  for (const axis of [0, 1, 2]) {
    for (const side of [1, -1]) shape = clip(shape, (vertex) => 1 + side * vertex[axis]);
  }
  return shape;
}

/**
 * The polygon in which a plane meets the cube: a square, moved onto it along its steepest axis.
 * @param {number[]} plane
 */
function sliceOfCube(plane) {
  const slopes = plane.slice(1).map(Math.abs);
  const axis = slopes.indexOf(Math.max(...slopes));
  if (!slopes[axis]) return [];
  const corners = SQUARE.map((corner) => {
    const point = [...corner];
    point.splice(axis, 0, 0);
    point[axis] = -valueAt(plane, point) / plane[1 + axis];
    return point;
  });
  return inCube(corners);
}

register("lift", Lift);
