/** A stage's caption and its layers' words. They stand above the plot, and so hide no point. */

/** @import {Model, Scene, View} from "../types.js" */

import { el, setText } from "../dom.js";
import { exactWords } from "./layers/exact.js";
import { marginWords, supportOnShow } from "./layers/margins.js";

export class Heading {
  #caption = el("p", { class: "bl-caption", "data-testid": "caption" });
  #words = el("p", { "data-testid": "layer-words" });
  root = el("div", { class: "bl-stage-heading" }, this.#caption, this.#words);

  /**
   * The pixels that the longest words of any step take, so that the plot stays still while playing.
   * @param {{scene: Scene, view: View}} picture
   * @param {Model | null} model
   * @param {string} caption
   */
  height(picture, model, caption) {
    const lengths = supportOnShow(picture, model)?.words.map(({ length }) => length) ?? [];
    const wordiest = lengths.reduce((best, length, i) => (length > lengths[best] ? i : best), 0);
    this.caption(caption);
    this.show(picture, model, wordiest);
    return this.root.textContent ? this.root.offsetHeight : 0;
  }

  /** @param {string} words They never take more than one line. */
  caption(words) {
    setText(this.#caption, words);
  }

  /**
   * @param {{scene: Scene, view: View}} picture
   * @param {Model | null} model
   * @param {number} step
   */
  show(picture, model, step) {
    const lines = [marginWords(picture, model, step), exactWords(picture, model)];
    setText(this.#words, lines.filter(Boolean).join("\n"));
  }
}
