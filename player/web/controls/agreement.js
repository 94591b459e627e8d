/** Under a stage that shows many columns on one plane: how far the picture can be trusted. */

/** @import {Model, Scene} from "../types.js" */

import { el, percent, setText } from "../dom.js";

/** @type {(model: Model | null, step: number) => boolean} */
export const isFaded = (model, step) => Boolean(model?.faded?.[Math.min(step, model.steps)]);

/** @type {(model: Model | null, step: number) => string} Empty for two columns. */
export const agreementAt = (model, step) =>
  model?.agreement ? percent(model.agreement[Math.min(step, model.steps)]) : "";

export class Agreement {
  #share = el("strong", { "data-testid": "agreement" });
  #which = el("span");
  #stated = el("span", {}, "The regions agree with the model on ", this.#share, this.#which);
  #why = el("span");
  root = el("p", { class: "bl-agreement" }, this.#stated, this.#why);

  /**
   * Compare's panels each state their own share, and have this reason in common.
   * @param {Scene} scene
   * @param {number} step
   */
  draw({ projection, panels, labels, total }, step) {
    this.root.hidden = !projection || !panels.some(({ model }) => model);
    if (!projection) return;
    const faded = panels.some(({ model }) => isFaded(model, step));
    this.#stated.hidden = panels.length > 1;
    setText(this.#share, agreementAt(panels[0].model, step));
    setText(this.#which, labels.length < total ? " of the points drawn. " : " of the points. ");
    setText(this.#why, faded ? projection.whyFaded : projection.about);
    this.root.classList.toggle("bl-doubtful", faded);
  }
}
