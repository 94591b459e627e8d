/** What outlives a scene and a page: the place in the run, the view, and edits on their way. */

/** @import {Edit, View} from "./types.js" */

/**
 * Events: "change" when the player should redraw; "step" when it has moved; "pause" when it
 * should stop; "rest" when it has; and "drag" when Python should hear of the view without delay.
 */
export class Store extends EventTarget {
  /** @type {number | null} */
  #step = null;
  /** @type {Edit[]} Not yet part of a scene, so drawn over it. */
  edits = [];
  canUndo = false;
  canRedo = false;
  /** While this is set, a run that is playing stands still. A "change" lets it go on. */
  held = false;
  /** @type {((action: Edit) => void) | undefined} The way to Python, if there is one. */
  send;

  /** @param {View} view */
  constructor(view) {
    super();
    this.view = view;
  }

  /** Whether there is a Python to train again. */
  get online() {
    return Boolean(this.send);
  }

  /** Null is the last step, however long the run. */
  get step() {
    return this.#step;
  }

  set step(step) {
    if (step === this.#step) return;
    this.#step = step;
    this.emit("step");
  }

  /** @param {"change" | "step" | "pause" | "rest" | "drag"} name */
  emit(name) {
    this.dispatchEvent(new Event(name));
  }

  /** @param {Partial<View>} values */
  setView(values) {
    this.view = { ...this.view, ...values };
    this.send?.({ kind: "view", values });
    this.emit("change");
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.send?.(edit);
  }
}
