/**
 * The Result tab. Unlike other insets it outlives a scene, because its slider may be in the middle
 * of a drag when the next one comes.
 */

/** @import {Result} from "../insets/drawings/result.js" */
/** @import {Part} from "../insets/registry.js" */
/** @import {Model, Scene} from "../types.js" */
/** @import {Player} from "./player.js" */

import { ThresholdSlider } from "../controls/threshold.js";
import { el } from "../dom.js";
import { rocCurve, summary } from "../insets/drawings/result.js";

export class ResultView {
  /** For the shell to fill with what can be done with a result. */
  actions = el("div", { class: "bl-result-actions" });
  #summary = el("div", { class: "bl-result-summary" });
  #roc = el("div", { class: "bl-result-roc" });
  /** The accuracy curve joins the ROC curve in here. */
  charts = el("div", { class: "bl-result-charts" }, this.#roc);
  /** @type {Part[]} */
  #parts = [];
  /** @type {Result | undefined} */
  #numbers;

  /** @param {Player} player */
  constructor(player) {
    this.slider = new ThresholdSlider(player.store);
    this.root = el(
      "div",
      { class: "bl-inset bl-result", role: "region", "aria-label": "Result", tabindex: 0 },
      this.#summary,
      this.slider.root,
      this.charts,
      this.actions,
    );
  }

  /**
   * @param {Result} numbers
   * @param {Scene} scene
   * @param {Model} model
   */
  update(numbers, scene, model) {
    this.slider.update(numbers.slider, scene, model);
    if (numbers === this.#numbers) return;
    this.#numbers = numbers;
    const subject = { scene, model, only: null, saved: false };
    this.#parts = [summary, rocCurve].map((part) => part(numbers, subject));
    this.#summary.replaceChildren(...this.#parts[0].nodes);
    this.#roc.replaceChildren(...this.#parts[1].nodes);
  }

  /**
   * @param {number} step
   * @param {number} position
   */
  seek(step, position) {
    for (const part of this.#parts) part.seek(step, position);
  }
}
