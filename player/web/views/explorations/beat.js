/** Beat the machine: boundaries dragged by hand, with their loss and accuracy beside the run's. */

/** @import {Pen} from "../../stage/pen.js" */
/** @import {Model, Place} from "../../types.js" */
/** @import {Boundary, Caption, Moment, RemoteControl, Size} from "../types.js" */
/** @import {Vertex} from "../geometry.js" */

import { register } from "../explorer.js";
import { el, number, percent, setText } from "../../dom.js";
import { line } from "../../figures/key.js";
import { Memos } from "../../stage/memo.js";
import { rotated, shifted, withCornerScores } from "../dragging.js";
import { between, clip, crossings, distanceToSegment, dot, mixed, rowsOf } from "../geometry.js";
import { Easel, boundarySelect, button, drawHandle, fillSelect } from "../parts.js";
import { picked, row, stroke } from "../parts.js";

/** @typedef {{loss: Float64Array, accuracy: Float64Array, validation: Float64Array | null}} Measures */

/**
 * The measures are by scale.
 * @typedef {Measures & {weights: number[][], factors: Float64Array, predictions: Uint8Array,
 *   scales: number[], verdicts: string[]}} Hand
 */

/**
 * @typedef {object} Numbers
 * @property {Boundary[]} boundaries
 * @property {Float64Array} corners 4 x 3: the features at the corners of the model's box.
 * @property {Float64Array} weights steps x classifiers x 3
 * @property {Float64Array} factors steps x classifiers: on each score, before the decision.
 * @property {string} height What the classes are compared by.
 * @property {number[]} scales
 * @property {Measures} machine By step.
 * @property {Hand | null} hand
 */

const REACH = 18;
const [NUDGE_PIXELS, NUDGE_ANGLE] = [6, Math.PI / 60];
/** @type {[keyof Measures, string, (value: number) => string][]} */
const MEASURES = [
  ["loss", "Loss", number],
  ["accuracy", "Training accuracy", percent],
  ["validation", "Validation accuracy", percent],
];

class Beat {
  #memos = new Memos();
  /** @type {Moment<Numbers> | undefined} */
  #moment;
  /** @type {number[] | null} The weights that a run has been asked to start from. */
  #handedOver = null;
  #heading = el("th");
  #lines = MEASURES.map(([, name]) => el("tr", {}, el("th", {}, name), el("td"), el("td")));
  #verdict = el("p", { class: "bl-verdict" });
  #scale = el("input", { type: "range", min: 0, step: 1, "aria-label": "Scale all weights" });
  #times = el("b");

  /** @param {RemoteControl} remote */
  constructor(remote) {
    this.remote = remote;
    this.boundary = boundarySelect(remote);
    this.easel = new Easel(remote, { "aria-label": "Your loss against the scale of the weights" });
    this.#scale.oninput = () => this.#rescale();
    this.descend = button("Descend from here", () => this.#handOver(), "Train from your weights");
    this.startOver = button("Start over", () => remote.choose({ hand: null, scale: 1 }));
    /** @type {[string, string, number, number][]} */
    const moves = [
      ["−", "Shift it back", -NUDGE_PIXELS, 0],
      ["+", "Shift it forward", NUDGE_PIXELS, 0],
      ["↺", "Turn it anticlockwise", 0, -NUDGE_ANGLE],
      ["↻", "Turn it clockwise", 0, NUDGE_ANGLE],
    ];
    const nudges = moves.map(([sign, label, pixels, angle]) => {
      const nudge = button(sign, () => this.#nudge(pixels, angle), label);
      nudge.setAttribute("aria-label", label);
      return nudge;
    });
    const head = el("tr", {}, el("td"), el("th", {}, "You"), this.#heading);
    const controls = [
      el("p", {}, "Drag a boundary to shift it, or a round handle to turn it."),
      row(this.boundary, el("div", { class: "bl-group bl-nudges" }, ...nudges)),
      row(this.descend, this.startOver),
    ];
    for (const part of controls) part.hidden = !remote.online;
    this.table = el("table", { "data-testid": "scoreboard" }, head, ...this.#lines);
    this.root = el(
      "div",
      { class: "bl-exhibit" },
      controls[0],
      controls[1],
      this.table,
      this.#verdict,
      row(el("label", { class: "bl-grow" }, "Scale all weights", this.#scale), this.#times),
      this.easel.root,
      controls[2],
    );
  }

  /**
   * The run's model with the hand's weights in place of its own. While the run plays, its regions
   * move under the hand's lines.
   * @param {Moment<Numbers>} moment
   * @returns {Model}
   */
  model(moment) {
    const { model, numbers, choices, step } = moment;
    const hand = handOf(moment);
    if (!hand || moment.playing) return model;
    const { hand: measured } = numbers;
    const inputs = [model, hand, choices.scale, measured ? 0 : step];
    return this.#memos.get("model", inputs, () => {
      const points = moment.scene.labels.length;
      const factors = measured?.factors ?? numbers.factors.subarray(step * hand.length);
      const corners = rowsOf(numbers.corners, 3);
      const scores = hand.flatMap((w, j) => corners.map((h) => factors[j] * dot(w, h)));
      return {
        ...withCornerScores(model, scores, numbers.height === "score" ? choices.scale : 1),
        predictions: measured?.predictions ?? model.predictions.subarray(step * points),
        accuracy: measured?.accuracy ?? model.accuracy.subarray(step),
        lengths: model.lengths?.subarray(step * hand.length) ?? null,
      };
    });
  }

  /** @param {Moment<Numbers>} moment */
  draw(moment) {
    const { numbers, choices, step } = (this.#moment = moment);
    if (this.#handedOver?.every((weight, i) => weight === numbers.weights[i])) {
      this.#handedOver = null;
      this.remote.choose({ hand: null, scale: 1 });
      this.remote.replay();
    }
    const hand = handOf(moment);
    const { measured, scales, at } = scalingOf(moment);
    const names = numbers.boundaries.map(({ name }) => name);
    fillSelect(this.boundary, names, picked(numbers.boundaries, choices.boundary));
    setText(this.#heading, `Machine, step ${moment.scene.steps[step]}`);
    MEASURES.forEach(([name, , format], i) => {
      const [, yours, theirs] = this.#lines[i].children;
      this.#lines[i].hidden = !numbers.machine[name];
      setText(yours, format(measured?.[name]?.[at] ?? NaN));
      setText(theirs, format(numbers.machine[name]?.[step] ?? NaN));
    });
    setText(
      this.#verdict,
      measured?.verdicts[at] ?? "Your boundaries start from the step on show.",
    );
    const stale = Boolean(hand) && `${hand}` !== `${measured?.weights}`;
    for (const part of [this.table, this.#verdict]) part.classList.toggle("bl-stale", stale);
    this.#scale.disabled = !measured && !this.remote.online;
    Object.assign(this.#scale, { max: scales.length - 1, value: at });
    setText(this.#times, `× ${scales[at] ?? choices.scale}`);
    this.#scale.setAttribute("aria-valuetext", this.#times.textContent ?? "");
    this.descend.disabled = this.startOver.disabled = !hand;
    this.paint(this.easel.pen(moment.theme), this.easel, moment);
  }

  /**
   * @param {Moment<Numbers>} moment
   * @returns {Caption}
   */
  caption(moment) {
    const { scene, numbers, choices, step, playing, theme } = moment;
    const { measured, scales, at } = scalingOf(moment);
    const { name = "" } = numbers.boundaries[picked(numbers.boundaries, choices.boundary)] ?? {};
    /** @type {(measures: Measures, i: number) => string} */
    const listed = (measures, i) =>
      MEASURES.filter(([kind]) => measures[kind])
        .map(
          ([kind, label, format]) => `${label.toLowerCase()} ${format(measures[kind]?.[i] ?? NaN)}`,
        )
        .join(", ");
    const curve = { sample: line(scene.contrast, 2), text: "your loss as all weights are scaled" };
    return {
      marks: [
        { sample: line(theme.text, 2.5), text: "your boundaries" },
        { sample: line(scene.contrast, 4), text: "the one picked:", value: name },
        { sample: line(scene.contrast, 1.5, [3, 7]), text: "the rest of its line" },
      ],
      key: measured ? [curve] : [],
      notes: [
        measured ? `You, at × ${scales[at]}: ${listed(measured, at)}.` : "",
        playing
          ? ""
          : `The machine, at step ${scene.steps[step]}: ${listed(numbers.machine, step)}.`,
      ],
      blank: !measured,
    };
  }

  /**
   * @param {Pen} pen
   * @param {Moment<Numbers>} moment
   */
  mark(pen, moment) {
    const { numbers, choices, theme, scene } = moment;
    const lines = linesOf(moment);
    const parts = lines.map(({ part }) => part);
    stroke(pen, parts, theme.text, 2.5);
    const chosen = lines[picked(numbers.boundaries, choices.boundary)];
    if (!chosen?.whole.length) return;
    pen.setLineDash([3, 7]);
    stroke(pen, [chosen.whole], scene.contrast, 1.5);
    pen.setLineDash([]);
    stroke(pen, [chosen.part], scene.contrast, 4);
    if (moment.saved) return;
    for (const handle of chosen.handles) drawHandle(pen, handle, "↻", theme);
  }

  /**
   * A handle turns the picked boundary about its other handle; any boundary can be shifted.
   * @param {Place} start
   * @param {Moment<Numbers>} moment
   */
  grab(start, moment) {
    const { boundaries } = moment.numbers;
    const [lines, weights, h] = [linesOf(moment), weightsOf(moment), featuresOf(moment)];
    const chosen = picked(boundaries, moment.choices.boundary);
    const { handles = [] } = lines[chosen] ?? {};
    const held = handles.findIndex(([x, y]) => Math.hypot(x - start[0], y - start[1]) < REACH);
    if (held >= 0) {
      const [from, pivot] = [h(start), h(handles[1 - held])];
      return (/** @type {Place} */ to) =>
        this.remote.choose({ hand: rotated(weights, boundaries[chosen].mix, pivot, from, h(to)) });
    }
    const distances = lines.map(({ part, whole }, i) => {
      const ends = i === chosen ? whole : part;
      return ends.length ? distanceToSegment(start, ends) : Infinity;
    });
    const boundary = distances.indexOf(Math.min(...distances));
    if (!(distances[boundary] < REACH)) return null;
    this.remote.choose({ boundary });
    return (/** @type {Place} */ to) =>
      this.remote.choose({ hand: shifted(weights, boundaries[boundary].mix, h(start), h(to)) });
  }

  /**
   * @param {number} pixels
   * @param {number} angle
   */
  #nudge(pixels, angle) {
    if (!this.#moment) return;
    const moment = { ...this.#moment, choices: this.remote.choices() };
    const chosen = picked(moment.numbers.boundaries, moment.choices.boundary);
    const { mix } = moment.numbers.boundaries[chosen] ?? {};
    if (!mix) return;
    const [weights, h] = [weightsOf(moment), featuresOf(moment)];
    const { handles } = linesOf(moment)[chosen];
    const centre = [moment.viewport.width / 2, moment.viewport.height / 2];
    const [x, y] = handles.length ? between(handles[0], handles[1], 0.5) : centre;
    // The way in which the boundary's own score rises, in pixels.
    const value = (/** @type {Vertex} */ pixel) => dot(mixed(mix, weights), h(pixel));
    const way = Math.atan2(value([x, y + 1]) - value([x, y]), value([x + 1, y]) - value([x, y]));
    /** @type {(turn: number, length: number) => number[]} */
    const out = (turn, length) =>
      h([x + length * Math.cos(way + turn), y + length * Math.sin(way + turn)]);
    const hand =
      angle && handles.length
        ? rotated(weights, mix, h([x, y]), out(Math.PI / 2, 50), out(Math.PI / 2 + angle, 50))
        : shifted(weights, mix, h([x, y]), out(0, -pixels));
    this.remote.choose({ hand });
  }

  #rescale() {
    if (!this.#moment) return;
    const { numbers } = this.#moment;
    const scales = (handOf(this.#moment) && numbers.hand?.scales) ?? numbers.scales;
    this.remote.choose({ hand: weightsOf(this.#moment), scale: scales[this.#scale.valueAsNumber] });
  }

  #handOver() {
    if (!this.#moment) return;
    const { scale } = this.#moment.choices;
    const start = weightsOf(this.#moment).map((w) => w.map((v) => +(v * scale).toPrecision(7)));
    this.#handedOver = start.flat();
    this.remote.changeSettings({ initial_weights: start });
  }

  /**
   * @param {Pen} pen
   * @param {Size} size
   * @param {Moment<Numbers>} moment
   */
  paint(pen, { width, height }, moment) {
    const { theme, scene, numbers, step } = moment;
    const { measured, at } = scalingOf(moment);
    const em = theme.size;
    pen.fillText(
      "Scaling leaves the regions where they are, but changes the loss.",
      0,
      0.6 * em,
      width,
    );
    if (!measured || height < 5 * em) return;
    const { loss, scales } = measured;
    const machine = numbers.machine.loss[step];
    const most = Math.max(...loss, machine) || 1;
    const [left, right, top, bottom] = [3.4 * em, width - 1.2 * em, 2 * em, height - 1.5 * em];
    const x = (/** @type {number} */ i) => left + ((right - left) * i) / (scales.length - 1);
    const y = (/** @type {number} */ value) => bottom - ((bottom - top) * value) / most;
    pen.textAlign = "right";
    for (const value of [0, most])
      pen.fillText(number(value, 3), left - 0.5 * em, y(value), 2.9 * em);
    pen.fillText("machine", right, y(machine) - 0.6 * em);
    pen.textAlign = "center";
    for (const i of [0, scales.indexOf(1), scales.length - 1]) {
      pen.fillText(`× ${scales[i]}`, x(i), height - 0.6 * em);
    }
    const level = (/** @type {number} */ value) => [left, right].map((edge) => [edge, y(value)]);
    stroke(pen, [[[left, top], ...level(0)]], theme.text, 1, 0.35);
    pen.setLineDash([4, 5]);
    stroke(pen, [level(machine)], theme.text, 1);
    pen.setLineDash([]);
    const curve = Array.from(loss, (value, i) => [x(i), y(value)]);
    stroke(pen, [curve], scene.contrast, 2);
    if (at >= 0) stroke(pen, [[curve[at], [curve[at][0] + 0.1, curve[at][1]]]], scene.contrast, 10);
  }
}

/** @param {Moment<Numbers>} moment The hand's weights, if there are any that fit this model. */
function handOf({ choices: { hand }, model }) {
  return hand?.length === model.classifiers.length && hand[0].length === 3 ? hand : null;
}

/** @param {Moment<Numbers>} moment The hand's measures, their scales, and which one is chosen. */
function scalingOf(moment) {
  const [{ numbers, choices }, hand] = [moment, handOf(moment)];
  const measured = hand && numbers.hand;
  const scales = measured?.scales ?? numbers.scales;
  return { measured, scales, at: scales.indexOf(hand ? choices.scale : 1) };
}

/** @param {Moment<Numbers>} moment The hand's weights, or else those of the step on show. */
function weightsOf(moment) {
  const count = moment.model.classifiers.length;
  return handOf(moment) ?? rowsOf(moment.numbers.weights, 3, 3 * count * moment.step, count);
}

/**
 * From a pixel of the stage to its features, which vary evenly between the corners'.
 * @param {Moment<Numbers>} moment
 * @returns {(pixel: Vertex) => number[]}
 */
function featuresOf({ numbers, model, viewport }) {
  const [topLeft, topRight, bottomLeft] = rowsOf(numbers.corners, 3);
  const [left, right] = model.box.slice(0, 2).map((x) => viewport.px(x));
  const [bottom, top] = model.box.slice(2).map((y) => viewport.py(y));
  return ([x, y]) => [
    1,
    between(topLeft, topRight, (x - left) / (right - left))[1],
    between(topLeft, bottomLeft, (y - top) / (bottom - top))[2],
  ];
}

/**
 * In pixels, each boundary's whole line, the part of it that parts two regions, and its handles.
 * @param {Moment<Numbers>} moment
 */
function linesOf(moment) {
  const [weights, h] = [weightsOf(moment), featuresOf(moment)];
  const { width, height } = moment.viewport;
  const edge = rowsOf([0, 0, width, 0, width, height, 0, height], 2);
  const corners = edge.map((pixel) => [...pixel, ...weights.map((w) => dot(w, h(pixel)))]);
  return moment.numbers.boundaries.map(({ mix, rivals }) => {
    const whole = crossings(corners, (vertex) => dot(mix, vertex, 2)).slice(0, 2);
    const part = rowsOf(rivals, weights.length).reduce(
      (ends, rival) => clip(ends, (vertex) => dot(rival, vertex, 2)),
      whole,
    );
    const handles = whole.length ? [0.15, 0.85].map((at) => between(whole[0], whole[1], at)) : [];
    return { whole, part, handles };
  });
}

register("beat", Beat);
