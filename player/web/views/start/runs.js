/** The last two chapters of Start here, in which the machine moves the line. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Moment, RemoteControl} from "../types.js" */
/** @import {Prompt} from "./chapter.js" */

import { glyph } from "../../dom.js";
import { h } from "../../vdom.js";
import { ticks } from "../../stage/axes.js";
import { rowsOf } from "../geometry.js";
import { Easel, stroke } from "../parts.js";
import { Chapter, readout, short } from "./chapter.js";

/** @typedef {{prompt: Prompt, ending: Prompt}} Prompts Before the run, and after it. */
/** @typedef {Prompts & {rates: number[], curves: Float64Array[], trial: number}} Rates */
/** @typedef {Prompts & {weights: Float64Array, loss: Float64Array}} Classes By step. */

/** @type {Prompt} */
const WATCH = { words: "Watch the picture and the loss.", done: false };

class Running extends Chapter {
  /**
   * @param {Pen} pen
   * @param {Moment<unknown>} moment
   */
  mark(pen, moment) {
    this.markPoints(pen, moment);
  }

  /** No press reaches the stage's own tools. */
  grab() {
    return () => {};
  }

  /** @param {number} trial */
  play(trial) {
    this.remote.edit({ kind: "start_trial", trial });
  }
}

export class RateChapter extends Running {
  /** @type {Set<number>} The runs that have been seen to their end. */
  #seen = new Set();

  /** @param {RemoteControl} remote */
  constructor(remote) {
    super(remote);
    this.easel = new Easel(remote, { "aria-label": "The loss at each step" });
  }

  /** @param {Moment<Rates>} moment */
  draw(moment) {
    const { numbers, scene, step, playing } = moment;
    const { rates, curves, trial } = numbers;
    const [begun, ended] = [playing || step > 0, step === scene.last];
    if (!begun) this.#seen.clear();
    if (ended) this.#seen.add(trial);
    const suggested = playing ? -1 : rates.findIndex((_, i) => !this.#seen.has(i));
    const buttons = rates.map((rate, i) => {
      const state = {
        "aria-pressed": begun && i === trial,
        "data-suggested": i === suggested && "",
      };
      return h("button", { ...state, onclick: () => this.play(i) }, `Run at ${rate}`);
    });
    this.show(
      moment,
      ended ? numbers.ending : begun ? WATCH : numbers.prompt,
      h("div.bl-rates", { role: "group", "aria-label": "Learning rate" }, buttons),
      readout("Loss", curves[trial][step].toFixed(3), `at step ${step} of ${scene.last}`),
      this.easel.root,
    );
    this.#chart(this.easel.pen(moment.theme), moment);
  }

  /**
   * The run so far, over those that came before it.
   * @param {Pen} pen
   * @param {Moment<Rates>} moment
   */
  #chart(pen, { numbers: { rates, curves, trial }, scene, step, theme }) {
    const [{ width, height }, em] = [this.easel, theme.size];
    const most = 1.1 * Math.max(...curves[trial]);
    // A run that leaps off this scale would only be a tangle, so it is told in words.
    const leaping = [...this.#seen].find((i) => Math.max(...curves[i]) > most);
    const top = (leaping === undefined ? 0.5 : 1.5) * em;
    const [left, right, bottom] = [2 * em, width - 5 * em, height - 1.3 * em];
    const x = (/** @type {number} */ at) => left + ((right - left) * at) / scene.last;
    const y = (/** @type {number} */ loss) => bottom - ((bottom - top) * loss) / most;
    pen.textAlign = "right";
    for (const [loss, label] of ticks(0, most, Math.max(3, height / (3 * em)))) {
      pen.fillText(label, left - 0.4 * em, y(loss));
      stroke(pen, [[left, right].map((edge) => [edge, y(loss)])], theme.text, 1, 0.15);
    }
    pen.fillText(`step ${scene.last}`, right, height - 0.5 * em);
    pen.textAlign = "left";
    pen.fillText("step 0", left, height - 0.5 * em);
    if (leaping !== undefined) {
      const highest = Math.max(...curves[leaping]).toFixed(1);
      pen.fillText(
        `↑ rate ${rates[leaping]} leapt off this chart, up to ${highest}`,
        left,
        0.7 * em,
      );
    }
    /** @type {number[]} */
    const labelled = [];
    for (const i of new Set([trial, ...this.#seen])) {
      if (i === leaping) continue;
      const isNow = i === trial;
      const losses = curves[i].subarray(0, isNow ? step + 1 : undefined);
      const curve = Array.from(losses, (loss, at) => [x(at), y(loss)]);
      const [endX, endY] = curve[curve.length - 1];
      stroke(pen, [curve], theme.text, isNow ? 2.5 : 1.5, isNow ? 1 : 0.4);
      if (isNow) stroke(pen, [[endX, endX + 0.1].map((end) => [end, endY])], theme.text, 8);
      const hasRoom = labelled.every((other) => Math.abs(other - endY) > em);
      if (hasRoom) pen.fillText(`rate ${rates[i]}`, endX + 0.5 * em, endY);
      if (endX === right) labelled.push(endY);
    }
  }
}

export class ClassesChapter extends Running {
  /** @param {Moment<Classes>} moment */
  draw(moment) {
    const { numbers, scene, model, step } = moment;
    const count = model.classifiers.length;
    const glyphs = this.memos.get("glyphs", [count], () => scene.classes.map(glyph));
    const rows = rowsOf(numbers.weights, 3, 3 * count * step, count).map((weights, k) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, glyphs[k], ` ${scene.classes[k].name}`),
        weights.map((weight) => h("td", {}, short(weight))),
      ),
    );
    const head = ["Score for", "Bias", "Reading", "Practice"].map((name) =>
      h("th", { scope: "col" }, name),
    );
    // The button stays, so that it keeps the keyboard's focus.
    const label = count > 1 ? "Play it again" : "Add a third class";
    const props = { onclick: () => this.play(0), "data-again": count > 1 && "" };
    this.show(
      moment,
      count === 1 ? numbers.prompt : step === scene.last ? numbers.ending : WATCH,
      h(
        "div.bl-picking",
        {},
        readout("Loss", numbers.loss[step].toFixed(3), ""),
        h("button.bl-action", props, label),
      ),
      h("div.bl-class-weights", {}, h("table", {}, h("tr", {}, head), rows)),
    );
  }
}
