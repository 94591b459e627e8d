/** The play controls and their clock. */

/** @import {Scene} from "../types.js" */
/** @import {Store} from "../store.js" */

import { clamp, el, icon, iconButton, setText } from "../dom.js";

const SPEEDS = [1, 2, 5, 15, 30, 60, 120, 300, 1000];

export class Transport {
  playing = false;
  first = 0;
  last = 0;
  #owed = 0;
  /** Whether to play as soon as a longer run arrives. */
  #extending = false;
  #play = el("button", { type: "button", class: "bl-play", title: "Play or pause (Space)" });
  #slider = el("input", { type: "range", "aria-label": "Step" });
  #count = el("span", { class: "bl-count" });
  #further = el("button", { type: "button", title: "Add more steps to the run" }, "Train further");
  #speed = el(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((speed) =>
      el("option", { value: speed }, `${speed} step${speed > 1 ? "s" : ""}/s`),
    ),
  );

  /**
   * @param {Store} store
   * @param {() => void} moved Called whenever the picture should be redrawn.
   * @param {HTMLElement[]} extras
   */
  constructor(store, moved, extras) {
    this.store = store;
    this.moved = moved;
    this.#speed.value = matchMedia("(prefers-reduced-motion: reduce)").matches ? "2" : "30";
    this.#play.onclick = () => this.toggle();
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
    this.#further.onclick = () => {
      this.#extending = true;
      store.step = this.step;
      store.edit({ kind: "extend" });
    };
    this.root = el(
      "div",
      { class: "bl-transport" },
      iconButton("rewind", "Rewind", () => this.seek(0), "Rewind (Home)"),
      iconButton("back", "Step back", () => this.seek(this.step - 1), "One step back (←)"),
      this.#play,
      iconButton("forward", "Step forward", () => this.seek(this.step + 1), "One step forward (→)"),
      this.#slider,
      this.#count,
      this.#speed,
      this.#further,
      ...extras,
    );
    this.#setPlaying(false);
  }

  get step() {
    return clamp(this.store.step ?? this.last, this.first, this.last);
  }

  /** @param {Scene} scene */
  update({ kind, first, last, extendable }) {
    const longer = last > this.last;
    [this.first, this.last] = [first, last];
    Object.assign(this.#slider, { min: first, max: last });
    this.#play.disabled = this.#slider.disabled = first === last;
    this.#further.hidden = !this.store.online || kind !== "playground";
    this.#further.disabled = !extendable;
    this.#count.style.minWidth = `${7 + 2 * String(last).length}ch`;
    if (this.#extending && longer) {
      this.#extending = false;
      this.#setPlaying(true);
    }
  }

  /** Show the current step in the controls. */
  render() {
    this.#slider.value = String(this.step);
    setText(this.#count, `Step ${this.step} / ${this.last}`);
  }

  toggle() {
    if (this.playing) return this.seek(this.step);
    if (this.step === this.last) this.store.step = this.first;
    return this.#setPlaying(true);
  }

  /**
   * Go to a step and rest there.
   * @param {number} step
   */
  seek(step) {
    this.store.step = step >= this.last ? null : Math.max(step, this.first);
    this.#setPlaying(false);
    this.store.emit("rest");
  }

  /** @param {number} elapsed Milliseconds since the last frame. */
  advance(elapsed) {
    // Slightly early rather than a frame late, when the speed matches the frame rate.
    this.#owed += (Math.min(elapsed, 250) * Number(this.#speed.value)) / 1000;
    const steps = Math.floor(this.#owed + 0.1);
    this.#owed -= steps;
    if (this.step + steps >= this.last) this.seek(this.last);
    else this.store.step = this.step + steps;
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing !== this.playing || !this.#play.firstChild) {
      this.#play.replaceChildren(icon(playing ? "pause" : "play"), playing ? "Pause" : "Play");
    }
    this.playing = playing;
    this.#owed = 0;
    this.moved();
  }
}
