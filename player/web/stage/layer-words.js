/** What the layers have to say. It stands above the plot, where it can hide no point. */

/** @import {Model, Scene, View} from "../types.js" */

import { el, setText } from "../dom.js";
import { exactWords } from "./layers/exact.js";
import { marginWords, supportOnShow } from "./layers/margins.js";

export class LayerWords {
  root = el("p", { class: "bl-layer-words", "data-testid": "layer-words" });

  /**
   * The pixels that the longest words of any step take, so that the plot stays still while playing.
   * @param {{scene: Scene, view: View}} picture
   * @param {Model | null} model
   */
  height(picture, model) {
    const lengths = supportOnShow(picture, model)?.words.map(({ length }) => length) ?? [];
    const wordiest = lengths.reduce((best, length, i) => (length > lengths[best] ? i : best), 0);
    this.show(picture, model, wordiest);
    return this.root.textContent ? this.root.offsetHeight : 0;
  }

  /**
   * @param {{scene: Scene, view: View}} picture
   * @param {Model | null} model
   * @param {number} step
   */
  show(picture, model, step) {
    const lines = [marginWords(picture, model, step), exactWords(picture, model)];
    setText(this.root, lines.filter(Boolean).join("\n"));
  }
}
