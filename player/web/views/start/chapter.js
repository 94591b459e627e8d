/** What the chapters of Start here share: a panel under its prompt, and points drawn large. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Child} from "../../vdom.js" */
/** @import {Place} from "../../types.js" */
/** @import {Moment, RemoteControl} from "../types.js" */

import { clamp, el, glyph } from "../../dom.js";
import { h, patch } from "../../vdom.js";
import { Markers } from "../../stage/markers.js";
import { Memos } from "../../stage/memo.js";
import { stroke } from "../parts.js";

/** @typedef {{words: string, done: boolean}} Prompt */

export class Chapter {
  root = el("div", { class: "bl-chapter" });
  memos = new Memos();

  /** @param {RemoteControl} remote */
  constructor(remote) {
    this.remote = remote;
  }

  /**
   * @param {Moment<unknown>} moment
   * @param {Prompt} prompt
   * @param {Child[]} parts
   */
  show({ scene }, { words, done }, ...parts) {
    const names = scene.classes.map(({ name }) => name).join();
    const key = this.memos.get("key", [names], () =>
      scene.classes.map((style) => el("span", {}, glyph(style), style.name)),
    );
    patch(
      this.root,
      h("p.bl-prompt", { role: "status", "data-done": done && "" }, words),
      parts,
      h("p.bl-chapter-key", {}, key, h("span", {}, "✕ guessed wrongly")),
    );
  }

  /**
   * @param {Pen} pen
   * @param {Moment<unknown>} moment
   * @param {boolean[] | null} [right] Python's verdicts, if they are of the very line on show.
   *   Otherwise a point is wrong where it lies on another class's colour.
   */
  markPoints(pen, moment, right = null) {
    const { scene, theme } = moment;
    const radius = radiusOf(moment);
    const markers = this.memos.get("markers", [scene.classes.length, radius, theme], () => {
      return new Markers(scene.classes, radius, theme);
    });
    pixelsOf(moment).forEach(([x, y], i) => {
      markers.stamp(pen, markers.training[scene.labels[i]], x, y);
      const painted = this.remote.paintedAt([x, y]) ?? scene.labels[i];
      if (right?.[i] ?? painted === scene.labels[i]) return;
      const [across, up, arm] = [x + 1.1 * radius, y - 1.1 * radius, 0.42 * radius];
      const cross = [1, -1].map((way) => [-arm, arm].map((end) => [across + end, up + way * end]));
      stroke(pen, cross, theme.background, 0.6 * radius);
      stroke(pen, cross, theme.text, 0.26 * radius);
    });
  }

  /** A saved figure has only the stage. */
  paint() {}

  caption() {
    return { marks: [], key: [], notes: [], blank: true };
  }
}

/** @param {Moment<unknown>} moment Of a point's marker. */
export function radiusOf({ viewport }) {
  return clamp(Math.round(Math.min(viewport.width, viewport.height) / 42), 8, 12);
}

/**
 * @param {Moment<unknown>} moment
 * @returns {Place[]}
 */
export function pixelsOf({ scene: { points, labels }, viewport }) {
  return Array.from(labels, (_, i) => [viewport.px(points[2 * i]), viewport.py(points[2 * i + 1])]);
}

/**
 * The number to watch, in large type.
 * @param {string} name
 * @param {string} value
 * @param {string} remark
 */
export function readout(name, value, remark) {
  const number = h("b", { "data-testid": "readout" }, value);
  return h("p.bl-readout", {}, name, " ", number, " ", h("small", {}, remark));
}

/** @type {(value: number, decimals?: number) => string} Without trailing zeros. */
export const short = (value, decimals = 2) =>
  String(Number(value.toFixed(decimals))).replace("-", "−");
