/** Under the stage: a plain sentence on what the model is doing, or advice if its run went wrong. */

/** @import {Advice, Scene} from "../types.js" */
/** @import {Store} from "../store.js" */

import { el, setText } from "../dom.js";

export class Story {
  #sentence = el("p", { "data-testid": "sentence" });
  #sentences = el("div", { class: "bl-sentences" });
  /** @type {Scene["commentary"]} */
  #commentary;
  #message = el("p", { role: "status", "data-testid": "advice" });
  #remedy = el("button", { type: "button" });
  /** @type {Advice | null} */
  #advice = null;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.#remedy.onclick = () => {
      if (!this.#advice) return;
      // The button is about to go, and would take the keyboard's place with it.
      const player = /** @type {HTMLElement} */ (this.root.closest(".bl-player"));
      player.focus({ preventScroll: true });
      store.step = null;
      store.edit(this.#advice.action);
    };
    const advice = el("div", { class: "bl-advice" }, this.#message, this.#remedy);
    this.root = el("div", { class: "bl-story" }, this.#sentences, advice);
  }

  /**
   * @param {Scene} scene
   * @param {number} step
   * @param {boolean} byHand Whether the stage shows the user's boundaries in place of the run's.
   */
  draw(scene, step, byHand) {
    const { commentary } = scene;
    const advice = (this.#advice = (!byHand && scene.advice) || null);
    if (commentary !== this.#commentary) {
      const all = commentary?.sentences.map((sentence) => el("p", {}, sentence)) ?? [];
      this.#sentences.replaceChildren(this.#sentence, ...all);
    }
    this.#commentary = commentary;
    const now = commentary?.sentences.findLast((_, i) => commentary.starts[i] <= step);
    setText(
      this.#sentence,
      byHand ? "These are the boundaries that you have set by hand." : (now ?? ""),
    );
    setText(this.#message, advice?.message ?? "");
    setText(this.#remedy, advice?.button ?? "");
    this.#remedy.toggleAttribute("hidden", !advice?.button || !this.store.online);
    const isDue = advice && (!advice.waits || step === scene.last);
    this.root.classList.toggle("bl-advising", Boolean(isDue));
  }
}
