/** Convexity: a segment on the stage, and the scores along it. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Place} from "../../types.js" */
/** @import {Caption, Moment, RemoteControl, Size} from "../types.js" */

import { register } from "../explorer.js";
import { el, number, setText } from "../../dom.js";
import { line } from "../../figures/key.js";
import { CLASS_BITS, UNKNOWN, classDecoder, decidingColumns } from "../../stage/decoders.js";
import { ScoreGrid } from "../../stage/score-grid.js";
import { Memos } from "../../stage/memo.js";
import { MANY, sideColor } from "../../stage/overlays.js";
import { between, rowsOf } from "../geometry.js";
import { Easel, drawHandle, row, stroke } from "../parts.js";

/**
 * @typedef {object} Numbers
 * @property {number[]} segment The one that the sentences are about.
 * @property {string} height What is compared between the classes.
 * @property {string[]} sentences
 * @property {Int32Array} byStep Which sentence holds at each step.
 * @property {string} guarantee Why the regions must be convex, if they must.
 */

const SAMPLES = 241;
const REACH = 22;
const ENDS = ["P", "Q"];

class Convexity {
  #memos = new Memos();
  #route = el("p", { class: "bl-verdict", "data-testid": "route" });
  #guarantee = el("p");
  /** @type {number[]} */
  #segment = [];

  /** @param {RemoteControl} remote */
  constructor(remote) {
    this.remote = remote;
    this.easel = new Easel(remote, { "aria-label": "The scores along the segment" });
    const names = ENDS.flatMap((end) => [`${end}'s x`, `${end}'s y`]);
    const change = () =>
      remote.edit({ kind: "segment", ends: names.map((name, i) => [name, this.inputs[i].value]) });
    /** @type {HTMLInputElement[]} */
    this.inputs = names.map((name) => el("input", { "aria-label": name, change }));
    const [px, py, qx, qy] = this.inputs;
    const form = row("P", px, py, "Q", qx, qy);
    const hint = el("p", {}, "Drag on the stage to draw a segment, or move its ends.");
    form.hidden = hint.hidden = !remote.online;
    const parts = [hint, form, this.easel.root, this.#route, this.#guarantee];
    this.root = el("div", { class: "bl-exhibit" }, ...parts);
  }

  /** @param {Moment<Numbers>} moment */
  draw(moment) {
    const { numbers, choices, step } = moment;
    const segment = choices.segment ?? numbers.segment;
    if (`${segment}` !== `${this.#segment}`) {
      this.inputs.forEach((input, i) => {
        const typing = input.matches(":focus") && input.value !== input.defaultValue;
        input.defaultValue = String(segment[i]);
        if (!typing) input.value = input.defaultValue;
      });
    }
    this.#segment = segment;
    setText(this.#route, numbers.sentences[numbers.byStep[step]]);
    this.#route.classList.toggle("bl-stale", `${segment}` !== `${numbers.segment}`);
    setText(this.#guarantee, numbers.guarantee);
    this.paint(this.easel.pen(moment.theme), this.easel, moment);
  }

  /**
   * @param {Moment<Numbers>} moment
   * @returns {Caption}
   */
  caption({ model, numbers, choices, step, playing, theme }) {
    const ends = (choices.segment ?? numbers.segment).map((value) => number(value));
    const [p, q] = [ends.slice(0, 2), ends.slice(2)].map((end) => `(${end.join(", ")})`);
    const thin = model.votes
      ? "a classifier's score, in the colour of its positive side"
      : `a class's ${numbers.height}`;
    const key = [{ sample: line(MANY, 1.5), text: thin }];
    if (!model.votes) key.push({ sample: line(MANY, 5), text: "the highest" });
    return {
      marks: [{ sample: line(theme.text, 2.5), text: `the segment from P ${p} to Q ${q}` }],
      key,
      notes: [playing ? "" : numbers.sentences[numbers.byStep[step]], numbers.guarantee],
    };
  }

  /**
   * @param {Pen} pen
   * @param {Moment<Numbers>} moment
   */
  mark(pen, moment) {
    const ends = endsOf(moment);
    stroke(pen, [ends], moment.theme.background, 5);
    stroke(pen, [ends], moment.theme.text, 2.5);
    ends.forEach((end, i) => drawHandle(pen, end, ENDS[i], moment.theme));
  }

  /**
   * Moves an end, or draws a new segment.
   * @param {Place} start
   * @param {Moment<Numbers>} moment
   */
  grab(start, moment) {
    const { viewport } = moment;
    const near = endsOf(moment).findIndex(
      ([x, y]) => Math.hypot(x - start[0], y - start[1]) < REACH,
    );
    const places = near < 0 ? [viewport.place(start)] : rowsOf(this.#segment, 2);
    return (/** @type {Place} */ pixel) => {
      if (near < 0 && !places[1] && Math.hypot(pixel[0] - start[0], pixel[1] - start[1]) < 8)
        return;
      places[near < 0 ? 1 : near] = viewport.place(pixel);
      this.remote.choose({ segment: places.flat() });
    };
  }

  /** Keeps the segment on show, which would otherwise be chosen afresh for another model. */
  beforeOffer() {
    if (this.#segment.length) this.remote.choose({ segment: this.#segment });
  }

  /**
   * @param {Pen} pen
   * @param {Size} size
   * @param {Moment<Numbers>} moment
   */
  paint(pen, { width, height }, { scene, model, numbers, choices, step, theme, viewport }) {
    const segment = choices.segment ?? numbers.segment;
    const grid = this.#memos.get(
      "grid",
      [model, viewport.key],
      () => new ScoreGrid(model, viewport.box, model.size - 1),
    );
    const decode = this.#memos.get("decode", [model], () => classDecoder(model, false));
    const scores = Array.from({ length: SAMPLES }, (_, i) =>
      scoresAt(grid.at(step), between(segment.slice(0, 2), segment.slice(2), i / (SAMPLES - 1))),
    );
    const winners = scores.map((each) => decode(Float32Array.from(each), 0, 0, 0));
    const columns = [...decidingColumns(model)];
    let [low, high] = model.votes ? [0, 0] : [Infinity, -Infinity];
    for (const each of scores.filter(([first]) => !Number.isNaN(first))) {
      for (const j of columns) [low, high] = [Math.min(low, each[j]), Math.max(high, each[j])];
    }

    const em = theme.size;
    const [left, right, top, bottom] = [em, width - em, 1.9 * em, height - 2.2 * em];
    const x = (/** @type {number} */ i) => left + ((right - left) * i) / (SAMPLES - 1);
    const y = (/** @type {number} */ s) =>
      bottom - (bottom - top) * ((s - low) / (high - low) || 0);
    const title = model.votes
      ? "Each classifier's score along the segment"
      : `Each class's ${numbers.height} along the segment; the highest is bold`;
    pen.fillText(title, 0, 0.6 * em, width);
    for (let from = 0, to = 1; from < SAMPLES; from = to++) {
      while (to < SAMPLES && (winners[to] & 255) === (winners[from] & 255)) to++;
      if (winners[from] & UNKNOWN) continue;
      const k = winners[from] & CLASS_BITS;
      const { color, name } = scene.classes[k];
      const [start, end] = [x(Math.max(from - 0.5, 0)), x(Math.min(to - 0.5, SAMPLES - 1))];
      Object.assign(pen, { fillStyle: color, globalAlpha: scene.tint });
      pen.fillRect(start, top - 0.4 * em, end - start, height - top + 0.4 * em);
      Object.assign(pen, { fillStyle: theme.text, globalAlpha: 1, textAlign: "center" });
      if (pen.measureText(name).width + 2 * em < end - start) {
        pen.fillText(name, (start + end) / 2, height - em);
      }
      const lead = scores.slice(from, to).map((each, i) => [x(from + i), y(each[k])]);
      if (!model.votes) stroke(pen, [lead], color, 5);
    }
    if (model.votes) {
      stroke(pen, [[left, right].map((edge) => [edge, y(0)])], theme.text, 1, 0.6);
      pen.fillText("0", left / 2, y(0));
    }
    for (const j of columns) {
      const curve = scores.map((each, i) => [x(i), y(each[j])]);
      stroke(pen, [curve], sideColor(model, scene.classes, j, 1), 1.5);
    }
    [left, right].forEach((edge, i) => drawHandle(pen, [edge, height - em], ENDS[i], theme));
  }
}

/** @param {Moment<Numbers>} moment */
function endsOf({ choices, numbers, viewport }) {
  const places = rowsOf(choices.segment ?? numbers.segment, 2);
  return places.map(([x, y]) => [viewport.px(x), viewport.py(y)]);
}

/**
 * Interpolated between the grid's nodes, as the stage's are. NaN beyond a curved model's grid.
 * @param {ScoreGrid} grid
 * @param {number[]} place
 */
function scoresAt({ scores, columns, cells, box }, [x, y]) {
  const [left, right, bottom, top] = box;
  const [u, v] = [(cells * (x - left)) / (right - left), (cells * (top - y)) / (top - bottom)];
  const outside = cells > 1 && (Math.min(u, v) < 0 || Math.max(u, v) > cells);
  const [i, j] = [u, v].map((at) => Math.min(Math.max(Math.floor(at), 0), cells - 1));
  const [upper, lower] = [j, j + 1].map((level) => {
    const [a, b] = rowsOf(scores, columns, (level * (cells + 1) + i) * columns, 2);
    return between(a, b, u - i);
  });
  return between(upper, lower, outside ? NaN : v - j);
}

register("convexity", Convexity);
