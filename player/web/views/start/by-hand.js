/** The first four chapters of Start here, in which the line is moved by hand. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Child} from "../../vdom.js" */
/** @import {Place} from "../../types.js" */
/** @import {Prompt} from "./chapter.js" */

import { h } from "../../vdom.js";
import { haloRadius, paintHalo } from "../../stage/layers/halos.js";
import { between } from "../geometry.js";
import { Chapter, pixelsOf, radiusOf, readout, short } from "./chapter.js";
import { LIMITS, REACH, endsOf, hold, modelWith, paintLine } from "./line.js";

/**
 * Each chapter is sent those that it shows.
 * @typedef {object} Numbers
 * @property {number[][] | null} hand The choice that these numbers are for.
 * @property {number | null} point The same.
 * @property {number[]} weights
 * @property {boolean[]} right
 * @property {number} loss
 * @property {Prompt} prompt
 * @property {string} sentence About the picked point.
 * @property {number[]} hours Its place.
 * @property {number} score
 * @property {Float64Array} losses
 * @property {Record<"own" | "score" | "power" | "chance" | "loss", string> | null} working
 * @property {Uint8Array} halos
 * @property {Float64Array} gradient
 * @property {number[]} next The weights after a step.
 * @property {Prompt} stepped What to say after that step.
 */

/** @typedef {import("../types.js").Moment<Numbers>} Moment */

const WEIGHTS = ["Bias", "Reading weight", "Practice weight"];
const GLIDE_MS = 450;

/** @param {Moment} moment Whether Python has answered the latest move. */
const isMeasured = ({ choices, numbers }) => `${choices.hand}` === `${numbers.hand}`;

/** @type {(text: Child[], meaning: string) => Child} One part of a sum, over its name. */
const term = (text, meaning) => h("span", {}, h("span", {}, text), h("small", {}, meaning));

class ByHand extends Chapter {
  movable = true;
  picks = false;
  /** @type {number[]} The weights of the regions on the stage. */
  #painted = [];

  /** @param {Moment} moment The line follows the hand at once, and its numbers come after. */
  weightsOf(moment) {
    const [hand] = moment.choices.hand ?? [];
    return isMeasured(moment) || hand?.length !== 3 ? moment.numbers.weights : hand;
  }

  /** @param {Moment} moment The weights that are drawn. */
  shown(moment) {
    return this.weightsOf(moment);
  }

  /** @param {Moment} moment */
  model(moment) {
    const [{ model, numbers, scene }, weights] = [moment, this.shown(moment)];
    this.#painted = weights;
    return this.memos.get("model", [model, `${weights}`], () => ({
      ...modelWith(model, weights),
      predictions: scene.labels.map((label, i) => (numbers.right[i] ? label : 1 - label)),
      accuracy: Float64Array.of(numbers.right.filter(Boolean).length / numbers.right.length),
    }));
  }

  /**
   * @param {Pen} pen
   * @param {Moment} moment
   */
  mark(pen, moment) {
    const [{ numbers }, weights] = [moment, this.#painted];
    paintLine(pen, moment, weights, this.movable);
    this.markPoints(pen, moment, `${weights}` === `${numbers.weights}` ? numbers.right : null);
    const picked = this.picks && pixelsOf(moment)[moment.choices.point ?? -1];
    if (!picked) return;
    pen.beginPath();
    pen.arc(picked[0], picked[1], 1.8 * radiusOf(moment), 0, 7);
    Object.assign(pen, { strokeStyle: moment.theme.text, lineWidth: 2 }).stroke();
  }

  /**
   * A press takes a point or the line, whichever is nearer.
   * @param {Place} start
   * @param {Moment} moment
   */
  grab(start, moment) {
    if (!endsOf(moment.viewport, this.weightsOf(moment)).length) this.remote.choose({ hand: null });
    const distances = pixelsOf(moment).map(([x, y]) => Math.hypot(x - start[0], y - start[1]));
    const nearest = Math.min(...distances);
    const held = this.movable ? hold(moment.viewport, this.weightsOf(moment), start) : null;
    const onPoint = nearest < Math.max(held?.distance ?? 1.5 * REACH, radiusOf(moment));
    if (this.picks && onPoint) this.remote.choose({ point: distances.indexOf(nearest) });
    return (/** @type {Place} */ to) => {
      // A finger that only taps still moves a little.
      const isTap = this.picks && onPoint && Math.hypot(to[0] - start[0], to[1] - start[1]) < 8;
      if (held && !isTap) this.remote.choose({ hand: [held.movedTo(to)] });
    };
  }

  /**
   * @param {Moment} moment
   * @param {Prompt} prompt
   * @param {Child[]} parts
   */
  show(moment, prompt, ...parts) {
    const isLost = !endsOf(moment.viewport, this.weightsOf(moment)).length;
    const lost = {
      words: "The line is out of sight. Slide back, or tap the picture to start over.",
      done: false,
    };
    super.show(moment, isLost ? lost : prompt, ...parts);
  }

  /**
   * @param {Moment} moment
   * @param {Child[]} [remarks] Beside each.
   */
  sliders(moment, remarks = []) {
    const rows = this.shown(moment).map((weight, i) => {
      const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
        const now = this.weightsOf({ ...moment, choices: this.remote.choices() });
        this.remote.choose({ hand: [now.map((old, j) => (i === j ? target.valueAsNumber : old))] });
      };
      const range = { type: "range", min: -LIMITS[i], max: LIMITS[i], step: 0.1 };
      const named = { "aria-label": WEIGHTS[i], "aria-valuetext": short(weight) };
      return [
        h("span", { "aria-hidden": true }, h("small", {}, WEIGHTS[i]), h("b", {}, short(weight))),
        h("input", { ...range, ...named, value: Number(weight.toFixed(1)), oninput }),
        remarks[i],
      ];
    });
    const group = {
      role: "group",
      "aria-label": "Weights",
      "data-slopes": remarks.length > 0 && "",
    };
    return h("div.bl-hand", group, rows);
  }

  /** @param {Moment} moment The keyboard's way to pick a point. */
  pointButton({ scene }) {
    const onclick = () => {
      const point = ((this.remote.choices().point ?? -1) + 1) % scene.labels.length;
      this.remote.choose({ point });
    };
    return h("button", { onclick }, "Pick a point");
  }
}

export class LineChapter extends ByHand {
  /** @param {Moment} moment */
  draw(moment) {
    const { right, prompt } = moment.numbers;
    const count = `${right.filter(Boolean).length} of ${right.length}`;
    const hint = "Drag the line to shift it, and ↻ to turn it.";
    this.show(moment, prompt, readout("Right", count, hint), this.sliders(moment));
  }
}

export class ScoreChapter extends ByHand {
  movable = false;
  picks = true;

  /** @param {Moment} moment */
  draw(moment) {
    const { weights, hours, score, sentence, prompt } = moment.numbers;
    const [bias, first, second] = weights.map((weight) => short(weight));
    const [x, y] = hours?.map((each) => short(each)) ?? ["?", "?"];
    const sum = h(
      "p.bl-sum",
      { "data-testid": "sum" },
      term([bias], "bias"),
      " + ",
      term([`${first} × `, h("b", {}, x)], "weight × reading"),
      " + ",
      term([`${second} × `, h("b", {}, y)], "weight × practice"),
      " = ",
      term([h("b", { "data-testid": "readout" }, hours ? short(score) : "?")], "score"),
    );
    const point = h("div", { "aria-live": "polite" }, sum, h("p.bl-about-point", {}, sentence));
    this.show(moment, prompt, point, h("div", {}, this.pointButton(moment)));
  }
}

export class LossChapter extends ByHand {
  picks = true;

  /** @param {Moment} moment */
  draw(moment) {
    const { loss, losses, working, prompt } = moment.numbers;
    const mean = readout("Loss", loss.toFixed(3), `the mean of ${losses.length}`);
    const why = working
      ? [
          term([h("b", {}, working.score)], "score"),
          " → ",
          term(
            ["1 / (1 + e", h("sup", {}, working.power), ") = ", h("b", {}, working.chance)],
            `chance of ${working.own} (e: a calculator key)`,
          ),
          " → ",
          term([`−ln ${working.chance} = `, h("b", {}, working.loss)], "loss (ln: another)"),
        ]
      : "Under each point is its loss. Pick one to see why.";
    this.show(
      moment,
      prompt,
      h("div.bl-picking", {}, mean, this.pointButton(moment)),
      this.sliders(moment),
      h("p.bl-why", { "aria-live": "polite", "data-testid": "why" }, why),
    );
  }

  /**
   * @param {Pen} pen
   * @param {Moment} moment
   */
  mark(pen, moment) {
    super.mark(pen, moment);
    const { theme, numbers } = moment;
    pen.font = `600 ${theme.size}px ${theme.font}`;
    Object.assign(pen, { textAlign: "center", textBaseline: "top" });
    pixelsOf(moment).forEach(([x, y], i) => {
      const below = y + (i === moment.choices.point ? 2.1 : 1.4) * radiusOf(moment);
      const loss = numbers.losses[i].toFixed(2);
      // On a plate, so that the line passes behind it.
      const width = pen.measureText(loss).width + 4;
      pen.fillStyle = theme.background;
      pen.fillRect(x - width / 2, below - 1, width, theme.size + 1);
      pen.fillStyle = theme.text;
      pen.fillText(loss, x, below);
    });
  }
}

export class SlopeChapter extends ByHand {
  /** Steps that were asked for, and wait for Python to say where they lead. */
  #owed = 0;
  /** @type {{from: number[], to: number[], at: number, prompt: Prompt} | null} */
  #last = null;
  #calm = matchMedia("(prefers-reduced-motion: reduce)");

  /** @param {Moment} moment The last step, unless the hand has moved the line since. */
  #stepTo(moment) {
    return `${this.#last?.to}` === `${this.weightsOf(moment)}` ? this.#last : null;
  }

  /** @param {Moment} moment */
  shown(moment) {
    const step = this.#calm.matches ? null : this.#stepTo(moment);
    const part = step ? (performance.now() - step.at) / GLIDE_MS : 1;
    if (!step || part >= 1) return this.weightsOf(moment);
    this.remote.redraw();
    return between(step.from, step.to, part * (2 - part));
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { loss, gradient, next, stepped, prompt } = moment.numbers;
    if (this.#owed && isMeasured(moment)) {
      this.#owed--;
      this.#last = { from: this.shown(moment), to: next, at: performance.now(), prompt: stepped };
      this.remote.choose({ hand: [next] });
    }
    const slopes = Array.from(gradient, (slope) => {
      const way = short(slope) === "0" ? "level" : slope > 0 ? "← lower it" : "raise it →";
      return h("span.bl-slope", {}, h("small", {}, `gradient ${short(slope)}`), " ", way);
    });
    const onclick = () => {
      this.#owed++;
      this.remote.redraw();
    };
    const step = h("button.bl-action", { onclick }, "Take a step downhill");
    this.show(
      moment,
      this.#stepTo(moment)?.prompt ?? prompt,
      h("div.bl-picking", {}, readout("Loss", loss.toFixed(3), ""), step),
      this.sliders(moment, slopes),
    );
  }

  /**
   * @param {Pen} pen
   * @param {Moment} moment
   */
  mark(pen, moment) {
    const { scene, numbers } = moment;
    const radius = radiusOf(moment);
    pixelsOf(moment).forEach(([x, y], i) => {
      const { color } = scene.classes[scene.labels[i]];
      paintHalo(pen, x, y, haloRadius(numbers.halos[i], radius, 2 * radius), color);
    });
    pen.globalAlpha = 1;
    super.mark(pen, moment);
  }
}
