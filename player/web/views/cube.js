/** A cube, from -1 to 1 with z up, as a camera sees it. */

/** @import {Pen} from "../stage/pen.js" */
/** @import {Scene, Theme} from "../types.js" */
/** @import {Vertex} from "./geometry.js" */
/** @import {Size} from "./types.js" */

import { clamp } from "../dom.js";
import { Markers } from "../stage/markers.js";
import { Memos } from "../stage/memo.js";
import { stroke } from "./parts.js";

/** The corners of a level square, in order round it. */
export const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

const memos = new Memos();

export class Cube {
  /**
   * Aims the camera, and draws the floor and the far walls.
   * @param {Pen} pen
   * @param {Size} size
   * @param {number[]} camera
   * @param {Theme} theme
   */
  constructor(pen, { width, height }, camera, theme) {
    this.pen = pen;
    this.width = width;
    this.theme = theme;
    const [yaw, pitch] = camera.map((degrees) => (degrees * Math.PI) / 180);
    const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
    // Large enough for any turn, so that the cube keeps its size while turning.
    const [wide, tall] = [2 * Math.SQRT2, 2 * Math.SQRT2 * sp + 2 * cp];
    const margin = 3 * theme.size;
    const size = Math.max(1, Math.min((width - margin) / wide, (height - margin) / tall));
    /** @type {(point: Vertex) => Vertex} To pixels, and a depth that grows away from the eye. */
    this.project = ([x, y, z]) => {
      const away = x * sy + y * cy;
      return [
        width / 2 + size * (x * cy - y * sy),
        height / 2 - 0.4 * theme.size - size * (away * sp + z * cp),
        away * cp - z * sp,
      ];
    };
    const [far, left, right] = [0, 1, 3].map((i) => this.#corner(this.#farthest + i));
    const walls = [[left, far, right].map(([x, y]) => [x, y, 1])];
    for (const [x, y] of [left, far, right]) walls.push([-1, 1].map((z) => [x, y, z]));
    walls.push([...SQUARE, SQUARE[0]].map(([x, y]) => [x, y, -1]));
    stroke(pen, this.projected(walls), theme.text, 1, 0.3);
  }

  /** @param {Vertex[][]} shapes */
  projected(shapes) {
    return shapes.map((shape) => shape.map(this.project));
  }

  /**
   * Names the two near edges of the floor and the upright on the left, with any ticks.
   * @param {string[]} names
   * @param {[number, string][]} ticks Each is a z and its text.
   */
  label(names, ticks = []) {
    const { pen, theme } = this;
    const near = this.#corner(this.#farthest + 2);
    const [x, y] = this.#corner(this.#farthest + 1);
    /** @type {(text: string, at: Vertex, shift: number[], align: CanvasTextAlign) => void} */
    const write = (text, at, [dx, dy], align) => {
      const [px, py] = this.project(at);
      const width = Math.min(pen.measureText(text).width, this.width / 2);
      const left = px + dx * theme.size - (align === "center" ? width / 2 : 0);
      const place = /** @type {const} */ ([
        clamp(left, 1, this.width - width - 1),
        py + dy * theme.size,
      ]);
      Object.assign(pen, { strokeStyle: theme.background, lineWidth: 3, fillStyle: theme.text });
      pen.strokeText(text, ...place, width);
      pen.fillText(text, ...place, width);
    };
    for (const [z, text] of ticks) write(text, [x, y, z], [0.3, 0], "left");
    pen.font = `600 ${0.95 * theme.size}px ${theme.font}`;
    write(names[0], [0, 1.2 * near[1], -1], [0, 0.9], "center");
    write(names[1], [1.2 * near[0], 0, -1], [0, 0.9], "center");
    write(names[2], [x, y, 1], [0, -1.2], "center");
  }

  /**
   * Stamps some of the scene's points, the farthest first.
   * @param {Scene} scene
   * @param {Vertex[]} points Each is x, y, z and the point's index.
   * @param {number} size Relative to the usual one.
   */
  stamp(scene, points, size = 1) {
    const { pen, theme } = this;
    const crowding = Math.min(1, (300 / scene.labels.length) ** 0.25);
    const radius = Math.max(1.5, 0.26 * theme.size * size * crowding);
    const markers = memos.get("markers", [scene.classes, radius, theme], () => {
      return new Markers(scene.classes, radius, theme);
    });
    const seen = points.map((point) => [...this.project(point), point[3]]);
    for (const [x, y, , i] of seen.sort((a, b) => b[2] - a[2])) {
      const sprites = scene.heldOut[i] ? markers.validation : markers.training;
      markers.stamp(pen, sprites[scene.labels[i]], x, y);
    }
  }

  /** @param {number} i */
  #corner(i) {
    return SQUARE[i % 4];
  }

  /** Which of the floor's corners is at the back. Seen from straight above, the top one. */
  get #farthest() {
    const depths = SQUARE.map(([x, y]) => this.project([x, y, 0])).map(([, y, depth]) => depth - y);
    return depths.indexOf(Math.max(...depths));
  }
}
