/** The threshold's slider, and the scene as it will be once Python has the slider's value. */

/** @import {Measures, Result, Slider} from "../insets/drawings/result.js" */
/** @import {Model, Scene, Series, Threshold} from "../types.js" */
/** @import {Store} from "../store.js" */

import { el, setText } from "../dom.js";
import { thresholdName, withCut } from "../stage/layers/threshold.js";
import { indexOfStep } from "../steps.js";

export class ThresholdSlider {
  #words = el("span");
  #value = el("b", { "data-testid": "threshold" });
  #input = el("input", { type: "range", "aria-label": "Threshold", min: 0 });
  root = el("label", { class: "bl-threshold" }, this.#words, this.#value, this.#input);
  /** @type {ArrayLike<number>} */
  #stops = [];
  #usual = 0;
  #isReversed = false;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.#input.oninput = () => {
      const stop = this.#stops[this.#turned(this.#input.valueAsNumber)];
      const threshold = stop === this.#usual ? null : stop;
      store.emit("pause");
      store.edit({ kind: "settings", values: { threshold }, key: "threshold" });
    };
  }

  /**
   * @param {Slider | undefined} slider
   * @param {Scene} scene
   * @param {Model} model
   */
  update(slider, { locked }, { threshold }) {
    this.root.hidden = !slider || !threshold;
    if (!slider || !threshold) return;
    const value = wantedThreshold(this.store, threshold);
    [this.#stops, this.#usual] = [slider.thresholds, threshold.usual];
    this.#isReversed = threshold.sought === 0;
    const stop = indexOfStep(this.#stops, value);
    const shown = value === threshold.value ? threshold.shown : slider.shown[stop];
    this.root.dataset.scale = threshold.name;
    setText(this.#words, slider.words);
    setText(this.#value, thresholdName(threshold, shown));
    const input = this.#input;
    input.max = String(this.#stops.length - 1);
    input.value = String(this.#turned(stop));
    input.ariaValueText = this.#value.textContent;
    input.hidden = !this.store.online;
    input.disabled = Boolean(locked?.includes("threshold"));
    this.root.title = input.disabled
      ? "The open challenge locks the threshold."
      : "The model says this class above it. Lower it to find more, with more false alarms";
  }

  /**
   * From a stop to its place on the slider, or back. To the left, more of the sought class is found.
   * @param {number} index
   */
  #turned(index) {
    return this.#isReversed ? this.#stops.length - 1 - index : index;
  }
}

/**
 * The value that is on its way to Python, or else the model's.
 * @param {Store} store
 * @param {Threshold} threshold
 * @returns {number}
 */
function wantedThreshold({ edits }, { value, usual }) {
  const edit = edits.findLast((each) => each.kind === "settings" && "threshold" in each.values);
  return edit?.kind === "settings" ? /** @type {any} */ (edit.values.threshold ?? usual) : value;
}

/**
 * The stop of the slider that the scene does not show yet, or -1.
 * @param {Scene} scene
 * @param {Store} store
 */
export function pendingStop({ insets, panels }, store) {
  const [slider, threshold] = [insets?.accuracy?.numbers?.slider, panels[0].model?.threshold];
  if (!slider || !threshold) return -1;
  const wanted = wantedThreshold(store, threshold);
  return wanted === threshold.value ? -1 : slider.thresholds.indexOf(wanted);
}

/**
 * The scene with its last step as it is at one of the slider's stops. All of it is looked up.
 * @param {Scene} scene
 * @param {number} stop
 * @returns {Scene}
 */
export function atStop(scene, stop) {
  const [panel, inset] = [scene.panels[0], /** @type {any} */ (scene.insets).accuracy];
  const old = /** @type {Model} */ (panel.model);
  /** @type {Result & {slider: Slider}} */
  const result = inset.numbers;
  const { slider } = result;
  const { commentary } = scene;

  const [cut, value, shown] = [slider.cuts[stop], slider.thresholds[stop], slider.shown[stop]];
  const model = withCut(old, { cut, value, shown });
  const classes = slider.passed.map((passed) => Number(passed > stop));
  model.predictions = endingWith(old.predictions, classes);

  const measures = /** @type {Measures} */ ({});
  for (const name of /** @type {(keyof Measures)[]} */ (Object.keys(result.measures))) {
    const width = slider.measures[name].length / slider.cuts.length;
    const row = slider.measures[name].subarray(stop * width, (stop + 1) * width);
    measures[name] = endingWith(result.measures[name], row);
  }
  const [training, heldOut] = [slider.training[stop], slider.measures.accuracy[stop]];
  const series = result.chart.series.map((/** @type {Series} */ each) => {
    if (!each.gliding) return each;
    const end = [each.name === "training" ? training : heldOut];
    const gliding = { ...each.gliding, values: endingWith(each.gliding.values, end) };
    return { ...each, values: endingWith(each.values, end), gliding };
  });
  const numbers = { ...result, measures, chart: { ...result.chart, series } };

  return {
    ...scene,
    panels: [{ ...panel, model }],
    insets: { ...scene.insets, accuracy: { ...inset, numbers } },
    commentary: commentary && {
      ...commentary,
      sentences: commentary.sentences.with(-1, slider.sentences[stop]),
    },
    advice: scene.advice?.lasting ? scene.advice : null,
  };
}

/**
 * @template {Float64Array | Uint8Array} Values
 * @param {Values} values
 * @param {ArrayLike<number>} end
 */
function endingWith(values, end) {
  const copy = /** @type {Values} */ (values.slice());
  copy.set(end, values.length - end.length);
  return copy;
}
