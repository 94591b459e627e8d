/** The play controls. */

/** @import {Pace, Scene} from "../types.js" */
/** @import {Store} from "../store.js" */

import { Clock, secondsOfStep } from "./clock.js";
import { clamp, el, icon, iconButton, setText } from "../dom.js";
import { Menu } from "./menu.js";
import { indexOfStep } from "../steps.js";

const SPEEDS = [1, 2, 5, 15, 30, 60, 120, 300, 1000];
/** The counter names both ends of a step that takes longer than this to glide through. */
const LINGERING_SECONDS = 0.3;

export class Transport {
  playing = false;
  first = 0;
  last = 0;
  /** @type {ArrayLike<number>} */
  steps = [0];
  /** @type {Pace | undefined} */
  pace;
  #ownClock = new Clock();
  #calm = matchMedia("(prefers-reduced-motion: reduce)");
  /** Whether to play as soon as a longer run arrives. */
  #extending = false;
  #play = el("button", { type: "button", class: "bl-play", title: "Play or pause (Space)" });
  #slider = el("input", { type: "range", "aria-label": "Step" });
  #count = el("span", { class: "bl-count" });
  #further = el("button", { type: "button", title: "Add more steps to the run" }, "Train further");
  #speed = el(
    "select",
    { "aria-label": "Speed", title: "Automatic is slow where the picture changes fast" },
    el("option", { value: "automatic" }, "Automatic"),
    ...SPEEDS.map((speed) =>
      el("option", { value: speed }, `${speed} step${speed > 1 ? "s" : ""}/s`),
    ),
  );

  /**
   * @param {Store} store
   * @param {() => void} moved Called whenever the picture should be redrawn.
   * @param {HTMLElement[]} extras
   * @param {boolean} slow Whether to start at a speed at which each step can be read.
   */
  constructor(store, moved, extras, slow) {
    this.store = store;
    this.moved = moved;
    this.#speed.value = slow || this.#calm.matches ? "2" : "automatic";
    store.addEventListener("pause", () => this.playing && this.seek(this.step));
    this.#play.onclick = () => this.toggle();
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber, false);
    this.#further.onclick = () => {
      more.close();
      this.#extending = true;
      store.step = this.steps[this.step];
      store.edit({ kind: "extend" });
    };
    const label = { "aria-label": "Speed and steps", title: "Speed and steps" };
    const speed = el("label", {}, el("span", { "aria-hidden": true }, "Speed"), this.#speed);
    const more = new Menu("", el("button", label, icon("more")), speed, this.#further);
    this.root = el(
      "div",
      { class: "bl-transport" },
      this.#play,
      iconButton("rewind", "Rewind", () => this.seek(0), "Rewind (Home)"),
      iconButton("back", "Step back", () => this.seek(this.step - 1), "One step back (←)"),
      iconButton("forward", "Step forward", () => this.seek(this.step + 1), "One step forward (→)"),
      this.#slider,
      this.#count,
      more.root,
      ...extras,
    );
    this.#setPlaying(false);
  }

  get step() {
    return Math.max(indexOfStep(this.steps, this.store.step ?? Infinity), this.first);
  }

  /** Where the picture is: the step, or a fraction while it glides. */
  get position() {
    return this.#calm.matches ? this.step : clamp(this.#clock.position, this.first, this.last);
  }

  get moving() {
    return this.playing || this.position !== this.step;
  }

  /** Steps a second, or 0 for the automatic pace. */
  get speed() {
    return Number(this.#speed.value) || 0;
  }

  /** Anyone may set the store's step, and then the clock jumps to it. */
  get #clock() {
    if (this.#ownClock.step !== this.step) this.#ownClock.goTo(this.step, false);
    return this.#ownClock;
  }

  /** @param {Scene} scene */
  update({ kind, steps, first, last, pace, extendable }) {
    const longer = steps[last] > this.steps[this.last];
    [this.steps, this.first, this.last] = [steps, first, last];
    this.#slider.title = this.#count.title =
      steps[last] > last
        ? `This run is so large that ${last} of its ${steps[last]} steps can be shown`
        : "";
    this.pace = pace;
    Object.assign(this.#slider, { min: first, max: last });
    this.#play.disabled = this.#slider.disabled = first === last;
    this.#further.hidden = !this.store.online || kind !== "playground";
    this.#further.disabled = !extendable;
    this.#count.style.minWidth = `${7 + 2 * String(steps[last]).length}ch`;
    if (this.#extending && longer) {
      this.#extending = false;
      this.#setPlaying(true);
    }
  }

  /** Show the current step in the controls. */
  render() {
    const { steps, step, position, pace } = this;
    const from = Math.floor(position);
    const lingering =
      this.playing &&
      !this.speed &&
      from < position &&
      pace &&
      secondsOfStep(pace, from) > LINGERING_SECONDS;
    this.#slider.value = String(step);
    this.#slider.ariaValueText = steps[step] === step ? null : String(steps[step]);
    const [now, ends] = [
      `${steps[step]} / ${steps[this.last]}`,
      `${steps[from]} → ${steps[from + 1]}`,
    ];
    setText(this.#count, `Step ${lingering ? ends : now}`);
  }

  /** By itself, which reduced motion rules out. */
  playFromStart() {
    if (this.#calm.matches || this.first === this.last) return;
    this.store.step = this.steps[this.first];
    this.#setPlaying(true);
  }

  toggle() {
    if (this.playing) return this.seek(this.step);
    if (this.step === this.last) this.store.step = this.steps[this.first];
    return this.#setPlaying(true);
  }

  /**
   * Go to a step and rest there. The picture glides to a neighbouring step, and jumps to any other.
   * @param {number} step
   */
  seek(step, glide = Math.abs(step - this.step) <= 1) {
    this.#clock.goTo(clamp(step, this.first, this.last), glide && !this.#calm.matches);
    this.store.step = step >= this.last ? null : this.steps[Math.max(step, this.first)];
    this.#setPlaying(false);
    this.store.emit("rest");
  }

  /** @param {number} elapsed Milliseconds since the last frame. */
  advance(elapsed) {
    const { speed, pace, steps, step } = this;
    const clock = this.#clock;
    const seconds = Math.min(elapsed, 250) / 1000;
    if (!this.playing) return clock.catchUp(seconds);
    if (speed) clock.tick(seconds, speed / (steps[step + 1] - steps[step] || 1), this.last);
    else if (pace) clock.follow(seconds, pace);
    this.store.step = steps[clock.step];
    if ((speed ? clock.step : clock.position) >= this.last) this.seek(this.last);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing !== this.playing || !this.#play.firstChild) {
      this.#play.replaceChildren(icon(playing ? "pause" : "play"), playing ? "Pause" : "Play");
    }
    this.playing = playing;
    this.moved();
  }
}
