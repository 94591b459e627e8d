/** What outlives a scene and a page: the place in the run, the view, and edits on their way. */

/** @import {Edit, View} from "./types.js" */

/**
 * Events: "change" when the player should redraw; "step" when it has moved; "pause" when it
 * should stop; "rest" and "edit" when Python should be told, and "drag" when it should be told as
 * often as it can answer.
 */
export class Store extends EventTarget {
  /** @type {number | null} */
  #step = null;
  /** @type {(Edit & {seq: number})[]} Not yet part of a scene, so drawn over it. */
  edits = [];
  seq = 0;
  /** @type {(() => void) | undefined} A host that presents its whole page toggles that here. */
  present;
  /** Whether the visitor came with no link and no work, and so may want the tour. */
  newcomer = false;
  canUndo = false;
  canRedo = false;
  /** The data's fingerprint on the server, and the last edit that went into it. */
  confirmed = { fingerprint: "", seq: 0 };

  /**
   * @param {View} view
   * @param {boolean} online Whether there is a server to retrain.
   */
  constructor(view, online) {
    super();
    this.view = view;
    this.online = online;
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

  /** @param {"change" | "step" | "pause" | "rest" | "drag" | "edit"} name */
  emit(name) {
    this.dispatchEvent(new Event(name));
  }

  /** @param {Partial<View>} changes */
  setView(changes) {
    this.view = { ...this.view, ...changes };
    this.emit("change");
    this.emit("rest");
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.edits = [...this.edits, { ...edit, seq: ++this.seq }];
    this.emit("edit");
    this.emit("change");
  }

  /**
   * Drop the edits that a scene of this data already holds.
   * @param {string} fingerprint
   */
  dropApplied(fingerprint) {
    const { seq } = this.confirmed;
    if (fingerprint === this.confirmed.fingerprint && this.edits.some((edit) => edit.seq <= seq)) {
      this.edits = this.edits.filter((edit) => edit.seq > seq);
    }
  }
}
